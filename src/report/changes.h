/* What the report says of changes: the first screen's verdict, and the sections on changes and
 * trends. */
#pragma once

#include "doc/document.h"
#include "history/tables.h"

/* Adds the statement and the table that open the report; false when nothing was to be compared. */
bool changes_add_verdict(Section *summary, const Dataset *results, const Document *document);

void changes_add_section(Document *document, const Dataset *results);
void trends_add_section(Document *document, const Dataset *results);

/* For a report of trends alone. */
void trends_add_lead(Section *summary, const Dataset *results);

/* "parse · time (machine=a)". Labels are shown only when the report has more than one set. */
const char *result_title(const char *name, const char *metric, const char *labels);

/* A metric's id in words: "bus bandwidth" for busbw. */
const char *metric_words(const char *metric);
