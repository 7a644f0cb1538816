/* Which profile explains a benchmark. */
#pragma once

#include "base/settings.h"
#include "records/metrics.h"

/* How well a profile's total suits a result, from 0 for not at all. One that changes.profiles
 * names comes first, then one that bears the result's name, in its folder and in its unit. */
int profile_fit(const Metric *profile, const Metric *result, const Settings *settings);

/* Most harnesses repeat their work for a fixed time, so the total of a sampled profile that
 * explains a benchmark is neither better nor worse. Takes the direction from each such total. */
void profiles_defer_to_benchmarks(Dataset *results, const Settings *settings);
