/* --anonymous. Files and folders get aliases before they are read (base/aliases.h). This deals with
 * the rest, before any writer sees it: the run's description, names within files, and stored
 * results and histories, which hold real names. */
#pragma once

#include "report/masks_collect.h"

/* Gives the jobs' metrics their real names, by which they are compared and stored. `revealed` maps
 * each text that changes back to what it was. */
void anonymous_reveal_metrics(const GPtrArray *jobs, GHashTable *revealed);

/* Each value of a column marked `identifies`, and each private name (input/private_names.h), gets
 * a neutral name, the same wherever it occurs.
 * In other text, absolute paths, addresses and this machine's host and user names are masked. */
void anonymise(const ReportToAnonymise *report);
