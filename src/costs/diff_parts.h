/* Matches the parts of two sides, and says what else differs about each. */
#pragma once

#include "costs/sides.h"

void diff_match_parts(Diff *diff);
const char *diff_key(const Diff *diff, const char *name, int side);
const char *part_detail(const Diff *diff, const DiffPart *part);

/* For what the side `absent` lacks: "new", "gone" or "under 3 ms before". */
const char *absence_detail(const Diff *diff, int absent, double bound);
