/* Why a result changed, where its runs kept their parts. */
#pragma once

#include "doc/document.h"
#include "site/site.h"

/* Such as "src/ui +10.8 s, parser.o +5.6 s", for the first run after the step; or NULL. */
const char *step_cause(const Site *site, const MachineResult *result, const Step *step);

/* Appends to `lead` the cause of the change behind the result's state, and returns the results that
 * hold it; or NULL. */
Dataset *result_describe_cause(Rich *lead, const Site *site, const SiteResult *result);

/* The table of those results. */
void result_add_causes(Section *section, const Dataset *causes);
