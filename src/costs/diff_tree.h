/* Lays the frames of two sides over each other, and finds the groups that changed. */
#pragma once

#include "costs/sides.h"

void diff_join_trees(Diff *diff);

/* The name of the ancestor, `level` steps up, that has most of the part's change below it. It is ""
 * for the root, and NULL if there is none. */
const char *diff_ancestor(const Diff *diff, const DiffPart *part, int level);

/* The key, or the name that it was cut from if that was too long. */
const char *diff_whole_name(const Diff *diff, const char *key);

/* Takes the part's change out of what is left in the branches. */
void diff_take_part(const Diff *diff, const DiffPart *part);

/* Gives a named part's change back to a named group around it in which much more has changed.
 * False if there is none. */
bool diff_absorb_part(const Diff *diff, const DiffPart *part);

/* Names the innermost group that has at least `least` left, which may be negative, and that grew
 * more than its neighbours. False if there is none. */
bool diff_name_group(const Diff *diff, double least);
