/* The verdicts on the last runs of a history, for its trends and its site. */
#pragma once

#include "base/settings.h"
#include "table/table.h"

/* Settles the timelines, and fills changes, open_regressions and undirected_changes for the last
 * run of each. A track keeps the samples of that run alone, so no test on samples is made. */
void compare_latest(const GPtrArray *timelines, const Settings *settings, int threads,
                    Dataset *results);
