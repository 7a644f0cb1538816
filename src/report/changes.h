/* What the report says of changes: the first screen's verdict, and their section. */
#pragma once

#include "doc/document.h"
#include "records/changes.h"

/* Adds the statement and the table that open the report; false when nothing was to be compared. */
bool changes_add_verdict(Section *summary, const Dataset *results, const Document *document);

void changes_add_section(Document *document, const Dataset *results);
