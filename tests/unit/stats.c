/* Statistics, against plain enumeration and published values. */
#include "stats/order.h"
#include "stats/ranks.h"
#include "stats/summary.h"

#include <glib.h>
#include <gsl/gsl_sort.h>
#include <math.h>

#define assert_near(a, b) g_assert_cmpfloat_with_epsilon(a, b, 1e-9)

static double mid_rank(const double *values, int n, double value) {
    double rank = 0.5;
    for (int i = 0; i < n; i++)
        rank += values[i] < value ? 1 : values[i] == value ? 0.5 : 0;
    return rank;
}

static double masked_sum(const double *ranks, int n, unsigned mask) {
    double sum = 0;
    for (int i = 0; i < n; i++)
        sum += mask >> i & 1 ? ranks[i] : 0;
    return sum;
}

/* Over every subset, or with `size` of 0 or more over every subset of that size. */
static double enumerated_p(const double *values, int n, unsigned observed, int size) {
    double ranks[16], below = 0, above = 0, all = 0;
    for (int i = 0; i < n; i++)
        ranks[i] = mid_rank(values, n, values[i]);
    for (unsigned mask = 0; mask < 1U << n; mask++) {
        if (size >= 0 && __builtin_popcount(mask) != size)
            continue;
        below += masked_sum(ranks, n, mask) <= masked_sum(ranks, n, observed);
        above += masked_sum(ranks, n, mask) >= masked_sum(ranks, n, observed);
        all++;
    }
    return fmin(1, 2 * fmin(below, above) / all);
}

static void wilcoxon_matches_enumeration(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 300; trial++) {
        double values[12], sizes[12];
        int n = g_rand_int_range(random, 1, 13), kept = 0;
        unsigned positive = 0;
        for (int i = 0; i < n; i++) {
            values[i] = g_rand_int_range(random, -3, 6); /* many ties and zeros */
            positive |= (unsigned)(values[i] > 0) << kept;
            if (values[i] != 0)
                sizes[kept++] = fabs(values[i]);
        }
        assert_near(stats_wilcoxon_p(values, n), enumerated_p(sizes, kept, positive, -1));
    }
}

static void mann_whitney_matches_enumeration(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int trial = 0; trial < 300; trial++) {
        double values[14] = {0};
        int a = g_rand_int_range(random, 1, 8), b = g_rand_int_range(random, 1, 7);
        for (int i = 0; i < a + b; i++)
            values[i] = g_rand_int_range(random, 0, i < a ? 6 : 9);
        assert_near(stats_mann_whitney_p(values, a, values + a, b),
                    enumerated_p(values, a + b, (1U << a) - 1, a));
    }
}

/* Darwin's differences in the height of maize, as Fisher gives them: W = 24, p = 0.04126. */
static void wilcoxon_on_darwins_maize(void) {
    const double eighths[] = {6, 8, 14, 16, 23, 24, 28, 29, 41, -48, 49, 56, 60, -67, 75};
    g_assert_cmpfloat_with_epsilon(stats_wilcoxon_p(eighths, 15), 0.04126, 5e-6);
}

/* Expected values from SciPy 1.10, which is right where there are no ties. */
static void large_samples_use_the_normal_curve(void) {
    double a[60], b[40];
    for (int i = 0; i < 60; i++)
        a[i] = (i + 1) * (i % 3 ? 1 : -1);
    for (int i = 0; i < 40; i++)
        b[i] = 2 * i - 45.5;
    assert_near(stats_wilcoxon_p(a, 60), 0.016733071607703435);
    assert_near(stats_mann_whitney_p(a, 60, b, 40), 0.0041417357072768115);
}

/* Student's sleep data: the paired differences have a mean of 1.58 and an interval of 0.70 to 2.46.
 */
static void summary_of_students_sleep_data(void) {
    const double hours[] = {1.2, 2.4, 1.3, 1.3, 0, 1, 1.8, 0.8, 4.6, 1.4};
    Summary summary = stats_summarise(hours, 10);
    assert_near(summary.mean, 1.58);
    g_assert_cmpfloat_with_epsilon(summary.sd, 1.23, 1e-4);
    g_assert_cmpfloat_with_epsilon(summary.ci_low, 0.7001142, 1e-6);
    g_assert_cmpfloat_with_epsilon(summary.ci_high, 2.4598858, 1e-6);
    assert_near(stats_median(hours, 10), 1.3);
    assert_near(hours[0], 1.2);
}

static void too_little_data_is_missing(void) {
    const double one[] = {3};
    g_assert_true(isnan(stats_summarise(one, 0).mean));
    g_assert_true(isnan(stats_summarise(one, 1).sd));
    g_assert_true(isnan(stats_median(one, 0)));
    g_assert_true(isnan(stats_geometric_mean((double[]){2, 0}, 2)));
    assert_near(stats_geometric_mean((double[]){2, 8}, 2), 4);
}

static void corrections(void) {
    double holm[] = {0.04, NAN, 0.01, 0.03}, hochberg[] = {0.04, NAN, 0.01, 0.03};
    stats_holm(holm, 4);
    stats_benjamini_hochberg(hochberg, 4);
    assert_near(holm[2], 0.01 * 3);
    assert_near(holm[3], 0.03 * 2);
    assert_near(holm[0], 0.03 * 2);
    assert_near(hochberg[2], 0.01 * 3);
    assert_near(hochberg[3], 0.04);
    assert_near(hochberg[0], 0.04);
    g_assert_true(isnan(holm[1]) && isnan(hochberg[1]));
}

static void overlaps_count_once(void) {
    Interval spans[] = {{10, 12}, {0, 4}, {1, 2}, {3, 6}};
    assert_near(stats_union_length(spans, 4), 8);
}

/* Random, with many ties, rising, rising then falling, and in step with an even sample. */
static void order_matches_gsl(void) {
    g_autoptr(GRand) chance = g_rand_new_with_seed(3);
    for (int n = 1; n < 70000; n += 1 + n / 4) {
        for (int shape = 0; shape < 5; shape++) {
            g_autofree double *values = g_new(double, n);
            for (int i = 0; i < n; i++)
                values[i] = (double[]){g_rand_double(chance), g_rand_int_range(chance, -1, 2), i,
                                       MIN(i, n - i), i % MAX(1, n / 2048)}[shape];
            g_autofree double *expected = g_memdup2(values, n * sizeof *values);
            g_autofree double *sorted = g_memdup2(values, n * sizeof *values);
            gsl_sort(expected, 1, n);
            stats_sort(sorted, n);
            g_assert_cmpmem(sorted, n * sizeof *values, expected, n * sizeof *values);
            int rank = g_rand_int_range(chance, 0, n);
            int above = MIN(rank + n / 100, n - 1);
            OrderPair pair = stats_order_pair(values, n, rank, above);
            g_assert_true(pair.low == expected[rank] && pair.high == expected[above]);
            g_assert_cmpfloat(stats_select(values, n, rank), ==, expected[rank]);
            for (int i = 0; i < n; i++)
                g_assert_true(i < rank ? values[i] <= expected[rank] : values[i] >= expected[rank]);
        }
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/wilcoxon/enumeration", wilcoxon_matches_enumeration);
    g_test_add_func("/wilcoxon/darwin", wilcoxon_on_darwins_maize);
    g_test_add_func("/mann-whitney/enumeration", mann_whitney_matches_enumeration);
    g_test_add_func("/ranks/large", large_samples_use_the_normal_curve);
    g_test_add_func("/summary/sleep", summary_of_students_sleep_data);
    g_test_add_func("/summary/missing", too_little_data_is_missing);
    g_test_add_func("/corrections", corrections);
    g_test_add_func("/union", overlaps_count_once);
    g_test_add_func("/order", order_matches_gsl);
    return g_test_run();
}
