#include "costs/sides.h"

#include <math.h>

bool exceeds_sampling_error(const Diff *diff, double before, double now) {
    double variance = diff->period[BEFORE] * before + diff->period[NOW] * fmax(now, 0);
    double rounding = 1e-9 * fmax(diff->total[BEFORE], diff->total[NOW]);
    return fabs(now - before) > fmax(rounding, LEAST_ERRORS * sqrt(variance));
}

bool stands_out(double before, double change, double whole_before, double whole_change) {
    double sign = change < 0 ? -1 : 1;
    return sign * change * (whole_before - before) >= 2 * sign * (whole_change - change) * before;
}
