/* What has happened to the regressions of a history since some run. */
#pragma once

#include "compare/timeline.h"

/* Fills the table `digest` from timelines whose last runs have been judged. Runs after `since`
 * count as new. */
void digest_compute(const GPtrArray *timelines, gint64 since, const Settings *settings,
                    Dataset *results);
