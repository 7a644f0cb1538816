/* A folder that gains a file named by a hash each night gives new series beside the old ones. */
#pragma once

#include "compare/case.h"

/* Sets each new result of such a file against that of the file which the folder gained before; if
 * several came at once, against the best. The cases' run is the last of `timeline`. */
void gained_files_compare(const Timeline *timeline, GArray *cases, PreviousKind kind);
