/* What the series of one run have in common: the speed of the machine that it ran on. */
#pragma once

#include "compare/noise.h"

/* A night's cost is the median, over the `members`, of their distance from their recent level.
 * They are Accounts of times or rates. */
MachineSpeed *machine_speed_new(const Accounts *accounts, GPtrArray *members);

/* Takes the machine's part out of a series' costs. Series follow the machine to different degrees,
 * so the share is fitted to the earlier nights. Returns its standard error. */
double machine_remove(const Noise *machine, Noise *series, const Nights *nights);

/* Whether the current night's speed is like that of some earlier night on its level. */
bool machine_is_ordinary(const Noise *machine);
