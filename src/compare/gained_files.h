/* A folder that gains a file named by a hash each night gives new series beside the old ones. */
#pragma once

#include "compare/timeline.h"

/* Gives each result of the newest such file a past: in each run, that of the file which was then
 * the newest. Call it once, when the timeline has its last run. */
void gained_files_join(Timeline *timeline);
