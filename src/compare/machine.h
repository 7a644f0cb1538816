/* What the series of one run have in common: the speed of the machine that it ran on. */
#pragma once

#include "compare/noise.h"

/* Fewer series cannot tell the machine's change from their own. */
enum { MACHINE_SERIES = 4 };

/* Gives `machine` a cost for each of the calendar's nights: the median, over the series, of their
 * distance from their recent level. `nights[i]` says when the costs of `series[i]` were measured.
 */
void machine_estimate(Noise *machine, const Calendar *calendar, Noise *const *series,
                      const Nights *const *nights, size_t count);

/* Takes the machine's part out of a series' costs. Series follow the machine to different degrees,
 * so the share is fitted to the earlier nights. Returns its standard error. */
double machine_remove(const Noise *machine, Noise *series, const Nights *nights);

/* Whether the current night's speed is like that of some earlier night on its level. */
bool machine_is_ordinary(const Noise *machine);
