#include "stats/paired.h"

#include <glib.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sort.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

PairedRatio stats_paired_ratio(const double *above, const double *below, size_t rounds) {
    const PairedRatio none = {NAN, NAN, NAN, NAN};
    if (rounds < 2)
        return none;
    g_autofree double *logs = g_new(double, rounds);
    for (size_t i = 0; i < rounds; i++) {
        if (!(above[i] > 0 && below[i] > 0))
            return none;
        logs[i] = log(above[i] / below[i]);
    }
    gsl_sort(logs, 1, rounds);
    size_t cut = rounds / 5, kept = rounds - 2 * cut;
    double mean = gsl_stats_mean(logs + cut, 1, kept);
    for (size_t i = 0; i < cut; i++) {
        logs[i] = logs[cut];
        logs[rounds - 1 - i] = logs[rounds - 1 - cut];
    }
    double degrees = (double)kept - 1;
    double error = sqrt(gsl_stats_tss(logs, 1, rounds) / ((double)kept * degrees));
    double reach = error * gsl_cdf_tdist_Qinv(0.025, degrees);
    double p = error > 0 ? 2 * gsl_cdf_tdist_Q(fabs(mean) / error, degrees) : mean == 0;
    return (PairedRatio){
        .ratio = exp(mean), .low = exp(mean - reach), .high = exp(mean + reach), .p = p};
}
