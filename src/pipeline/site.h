/* Brings a site up to date with its history and the reports below it. */
#pragma once

#include "pipeline/nightly.h"

/* From a report that --site wrote to the top of the site. */
#define SITE_FROM_REPORT "../../"

/* False after a usage error: an anonymous site cannot have a history, or runs with real names. */
bool site_check_settings(const Run *run, const char *folder);

/* The same for --site, which also needs a report that the site can list. */
bool site_check_report_settings(const Run *run, const char *folder);

/* False, after a usage error, if the site would have to leave out an anonymous run. */
bool site_check_labels(const Run *run, const Nightly *nightly);

/* Where the report goes within the site at `folder`. A repeated job gets the same place. A run that
 * has its report there already and is given a baseline becomes a comparison. */
const char *site_report_folder(const char *folder, Run *run, const Nightly *nightly);

/* Returns what the site holds, in words; NULL after an error, which has been reported. With
 * `prunes`, runs that are not in the history (or without one, in a report) leave the site. */
const char *site_update(Run *run, const char *folder, bool prunes);

/* The same after this run's report. Faults in older runs and reports are then only warnings, as
 * they do not bear on its exit status. */
const char *site_update_after_report(Run *run, const Nightly *nightly, const char *folder);
