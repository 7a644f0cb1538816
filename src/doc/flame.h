/* The flame graph of a tracked total. */
#pragma once

#include "doc/document.h"

/* Draws the series' rows of cost_frames, against the earlier run where they have been compared with
 * one, and adds to `caption` how to read them. It takes over the caption, and returns NULL if there
 * are no such rows. */
Node *section_flame_graph(Section *section, const char *name, const Dataset *results,
                          const char *series, Rich *caption);

/* As format_quantity, but a whole count has no decimals. */
const char *cost_in_words(double cost, const char *unit);

/* The same with its sign: "+112 ms". */
const char *cost_change_in_words(double change, const char *unit);
