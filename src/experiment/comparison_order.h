/* Where the winner of a comparison is not ahead, or how its lead moves. */
#pragma once

#include "experiment/standings.h"

/* It opens the sentence for a crossover along a swept factor. */
#define ORDER_CHANGES "The order changes with"

/* With a space before it; or "". `duels` are those of the best variant with `against`. */
const char *order_sentence(const Standings *standings, const GArray *duels);
