/* What the first screen and the section on changes say of causes. */
#pragma once

#include "doc/document.h"
#include "report/outcome.h"

/* Appends the sentence on the first regression whose cause is known. */
void causes_add_to_lead(Rich *lead, const Outcome *outcome, const Dataset *results);

/* Adds that regression's table and flame graph, and a sentence on each of the next changes. The
 * summary must end with the list for those. */
void causes_add_to_summary(Section *summary, const Document *document, const Outcome *outcome,
                           const Dataset *results);

/* Adds the tables of the other changes that a profile explains. */
void causes_add_tables(Section *section, const Outcome *outcome, const Dataset *results);
