/* Ranks the findings of all sections, and puts the weightiest on the first screen. */
#pragma once

#include "doc/document.h"

/* Fills the table `findings` anew: the verdict, if there is one, and what the sections state. */
void headline_rank_findings(const Document *document, Dataset *results);

/* Adds the headline with its chart, which leaves its section, and a list of the next findings.
 * False if no section has a finding. */
bool headline_add(Section *summary, const Document *document);
