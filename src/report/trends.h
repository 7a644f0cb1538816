/* The section on a history: trend charts, lasting steps and drift. */
#pragma once

#include "doc/document.h"

void trends_add_section(Document *document, const Dataset *results);

/* For a report of trends alone. */
void trends_add_lead(Section *summary, const Dataset *results);
