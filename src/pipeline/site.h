/* Brings a site up to date with its history and the reports below it. */
#pragma once

#include "pipeline/nightly.h"

/* From a report that --site wrote to the top of the site. */
#define SITE_FROM_REPORT "../../"

/* False after a usage error. */
bool site_check_settings(const Run *run);

/* The same for --site, which also needs a report that the site can list. */
bool site_check_report_settings(const Run *run, const char *folder);

/* Where tonight's report goes within the site at `folder`. A repeated job gets the same place. */
const char *site_report_folder(const char *folder, const Run *run, const Nightly *nightly);

/* Returns what the site holds, in words; NULL after an error, which has been reported. */
const char *site_update(Run *run, const char *folder);

/* The same after this run's report. Faults in older runs and reports are then only warnings, as
 * they do not bear on its exit status. */
const char *site_update_after_report(Run *run, const char *folder);
