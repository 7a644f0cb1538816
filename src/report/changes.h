/* The section "Changes": every verdict that is not "unchanged", and how they were reached. */
#pragma once

#include "doc/document.h"

void changes_add_section(Document *document, const Dataset *results);
