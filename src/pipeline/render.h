/* From a run's results to the files of its report. */
#pragma once

#include "output/styling.h"
#include "pipeline/nightly.h"

/* Fills `files` with every format asked for, and returns the line that sums up the inputs.
 * `site` is the way from the report to the site that it goes into, or NULL.
 * NULL after an error, which has been reported. */
const char *render_report(Run *run, const Nightly *nightly, Styling *styling, const char *site,
                          Bundle *files);
