#include "stats/ranks.h"

#include "stats/order.h"

#include <glib.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sort.h>
#include <math.h>
#include <string.h>

enum { WILCOXON_EXACT = 50, MANN_WHITNEY_EXACT = 60 };

typedef struct {
    double value;
    size_t index;
} Ranked;

static int compare_ranked(const void *first, const void *second) {
    double a = ((const Ranked *)first)->value, b = ((const Ranked *)second)->value;
    return (a > b) - (a < b);
}

/* Twice each value's mid-rank, which is whole. The caller frees the result. */
static size_t *doubled_ranks(const double *values, size_t n) {
    g_autofree Ranked *sorted = g_new(Ranked, n);
    for (size_t i = 0; i < n; i++)
        sorted[i] = (Ranked){.value = values[i], .index = i};
    qsort(sorted, n, sizeof *sorted, compare_ranked);
    size_t *ranks = g_new0(size_t, n);
    for (size_t first = 0, end = 0; first < n; first = end) {
        while (end < n && sorted[end].value == sorted[first].value)
            end++;
        for (size_t i = first; i < end; i++)
            ranks[sorted[i].index] = first + end + 1;
    }
    return ranks;
}

/* Twice the smaller tail at `observed`, where ways[s] counts the arrangements with the sum s. */
static double two_sided(const double *ways, size_t most, size_t observed) {
    double below = 0, above = 0;
    for (size_t sum = 0; sum <= most; sum++) {
        below += sum <= observed ? ways[sum] : 0;
        above += sum >= observed ? ways[sum] : 0;
    }
    return fmin(1, 2 * fmin(below, above) / (below + above - ways[observed]));
}

static double normal_two_sided(double distance, double variance) {
    return variance > 0 ? fmin(1, 2 * gsl_cdf_ugaussian_Q(distance / sqrt(variance))) : 1;
}

static double signed_rank_p(const size_t *ranks, size_t n, size_t observed) {
    size_t total = n * (n + 1);
    if (n > WILCOXON_EXACT) {
        double variance = 0;
        for (size_t i = 0; i < n; i++)
            variance += (double)ranks[i] * (double)ranks[i] / 4;
        return normal_two_sided(fabs((double)observed - (double)total / 2), variance);
    }
    g_autofree double *ways = g_new0(double, total + 1);
    ways[0] = 1;
    for (size_t i = 0; i < n; i++)
        for (size_t sum = total; sum >= ranks[i]; sum--)
            ways[sum] += ways[sum - ranks[i]];
    return two_sided(ways, total, observed);
}

double stats_wilcoxon_p(const double *values, size_t n) {
    if (n == 0)
        return NAN;
    g_autofree double *sizes = g_new(double, n);
    size_t count = 0;
    for (size_t i = 0; i < n; i++)
        if (values[i] != 0)
            sizes[count++] = fabs(values[i]);
    if (count == 0)
        return 1;
    g_autofree size_t *ranks = doubled_ranks(sizes, count);
    size_t positive = 0;
    for (size_t i = 0, k = 0; i < n; i++) {
        if (values[i] > 0)
            positive += ranks[k];
        if (values[i] != 0)
            k++;
    }
    return signed_rank_p(ranks, count, positive);
}

static double rank_sum_exact_p(const size_t *ranks, size_t n, size_t chosen, size_t observed) {
    size_t most = 2 * n * chosen, width = most + 1;
    g_autofree double *ways = g_new0(double, (chosen + 1) * width); /* by count chosen, then sum */
    ways[0] = 1;
    for (size_t i = 0; i < n; i++)
        for (size_t k = MIN(i + 1, chosen); k >= 1; k--)
            for (size_t sum = ranks[i]; sum <= 2 * n * k; sum++)
                ways[k * width + sum] += ways[(k - 1) * width + sum - ranks[i]];
    return two_sided(ways + chosen * width, most, observed);
}

/* Walks both sorted samples at once, a run of equal values at a time. */
static double rank_sum_normal_p(const double *a, size_t a_count, const double *b, size_t b_count) {
    double n = (double)(a_count + b_count), distance = 0, squares = 0;
    for (size_t i = 0, k = 0; i < a_count || k < b_count;) {
        double value = k == b_count || (i < a_count && a[i] < b[k]) ? a[i] : b[k];
        size_t first = i + k, first_of_a = i;
        while (i < a_count && !(a[i] > value))
            i++;
        while (k < b_count && !(b[k] > value))
            k++;
        double deviation = (double)(first + i + k) - n; /* of the doubled mid-rank from its mean */
        distance += (double)(i - first_of_a) * deviation;
        squares += (double)(i + k - first) * deviation * deviation;
    }
    double variance = (double)a_count * (double)b_count * squares / (n * (n - 1));
    double continuity = 1; /* half a rank */
    return normal_two_sided(fabs(distance) - continuity, variance);
}

double stats_mann_whitney_p(const double *a, size_t a_count, const double *b, size_t b_count) {
    if (a_count == 0 || b_count == 0)
        return NAN;
    size_t n = a_count + b_count, observed = 0;
    if (n > MANN_WHITNEY_EXACT) {
        g_autofree double *sorted_a = g_memdup2(a, a_count * sizeof *a);
        g_autofree double *sorted_b = g_memdup2(b, b_count * sizeof *b);
        stats_sort(sorted_a, a_count);
        stats_sort(sorted_b, b_count);
        return rank_sum_normal_p(sorted_a, a_count, sorted_b, b_count);
    }
    g_autofree double *pooled = g_new(double, n);
    memcpy(mempcpy(pooled, a, a_count * sizeof *a), b, b_count * sizeof *b);
    g_autofree size_t *ranks = doubled_ranks(pooled, n);
    for (size_t i = 0; i < a_count; i++)
        observed += ranks[i];
    return rank_sum_exact_p(ranks, n, a_count, observed);
}

/* The indices of `p` from the smallest, with the NaNs last; `*count` is how many are not NaN. */
static size_t *order_tests(const double *p, size_t n, size_t *count) {
    g_autofree double *keys = g_new(double, n);
    *count = 0;
    for (size_t i = 0; i < n; i++) {
        keys[i] = isnan(p[i]) ? INFINITY : p[i];
        *count += !isnan(p[i]);
    }
    size_t *order = g_new(size_t, n);
    gsl_sort_index(order, keys, 1, n);
    return order;
}

void stats_holm(double *p, size_t n) {
    size_t count;
    g_autofree size_t *order = order_tests(p, n, &count);
    double running = 0;
    for (size_t i = 0; i < count; i++) {
        running = fmax(running, p[order[i]] * (double)(count - i));
        p[order[i]] = fmin(1, running);
    }
}

void stats_benjamini_hochberg(double *p, size_t n) {
    size_t count;
    g_autofree size_t *order = order_tests(p, n, &count);
    double running = 1;
    for (size_t i = count; i > 0; i--) {
        running = fmin(running, p[order[i - 1]] * (double)count / (double)i);
        p[order[i - 1]] = running;
    }
}
