/* What has happened to the regressions of a history since some run. */
#pragma once

#include "compare/timeline.h"

/* Fills the table `digest` from timelines whose last runs have been judged. Runs after `since`
 * count as new; if it is NULL, only what fails on the last night does. */
void digest_compute(const GPtrArray *timelines, const gint64 *since, const Settings *settings,
                    Dataset *results);
