/* Quicksort and quickselect over one partition that has no branch on the data. */
#include "stats/order.h"

#include <glib.h>
#include <gsl/gsl_sort.h>
#include <math.h>
#include <string.h>

/* After MOST_PARTITIONS the pivots have been so poor that GSL's heapsort takes over. */
enum { FEW_VALUES = 16, MOST_PARTITIONS = 64 };

/* The values from `start` to before `end` equal the pivot; smaller ones precede them, and no
 * smaller one follows. */
typedef struct {
    size_t start, end;
} Split;

/* Returns how many values are below `bound`, which then come first. */
static size_t move_smaller_first(double *values, size_t n, double bound) {
    size_t smaller = 0;
    for (size_t i = 0; i < n; i++) {
        double value = values[i];
        values[i] = values[smaller];
        values[smaller] = value;
        smaller += value < bound;
    }
    return smaller;
}

static double middle_of(double a, double b, double c) {
    double low = a < b ? a : b, high = a < b ? b : a;
    if (c < low)
        return low;
    return c < high ? c : high;
}

static Split partition(double *values, size_t n) {
    double pivot = middle_of(values[n / 4], values[n / 2], values[n - 1 - n / 4]);
    size_t smaller = move_smaller_first(values, n, pivot);
    if (smaller)
        return (Split){smaller, smaller};
    /* The pivot is the least value. Setting its copies aside keeps many ties from costing time. */
    return (Split){0, move_smaller_first(values, n, nextafter(pivot, INFINITY))};
}

static void sort_rest(double *values, size_t n) {
    if (n > FEW_VALUES) {
        gsl_sort(values, 1, n);
        return;
    }
    /* An insertion sort that always goes all the way. */
    for (size_t i = 1; i < n; i++) {
        double value = values[i];
        for (size_t at = i; at > 0; at--) {
            double lower = values[at] < value ? values[at] : value;
            values[at] = values[at - 1] > lower ? values[at - 1] : lower;
        }
        values[0] = values[0] < value ? values[0] : value;
    }
}

static void sort_within(double *values, size_t n, int partitions) {
    while (n > FEW_VALUES && partitions++ < MOST_PARTITIONS) {
        Split split = partition(values, n);
        sort_within(values, split.start, partitions);
        values += split.end;
        n -= split.end;
    }
    sort_rest(values, n);
}

void stats_sort(double *values, size_t n) {
    sort_within(values, n, 0);
}

double stats_select(double *values, size_t n, size_t rank) {
    for (int partitions = 0; n > FEW_VALUES && partitions < MOST_PARTITIONS; partitions++) {
        Split split = partition(values, n);
        if (rank < split.start) {
            n = split.start;
        } else if (rank < split.end) {
            return values[rank];
        } else {
            values += split.end;
            n -= split.end;
            rank -= split.end;
        }
    }
    sort_rest(values, n);
    return values[rank];
}

static OrderPair select_pair(double *values, size_t n, size_t low, size_t high) {
    if (n <= FEW_VALUES) {
        sort_rest(values, n);
        return (OrderPair){values[low], values[high]};
    }
    double high_value = stats_select(values, n, high);
    return (OrderPair){low == high ? high_value : stats_select(values, high, low), high_value};
}

/* Two values of an even sample, between which those of the ranks nearly always lie. */
static OrderPair bracket_of(const double *values, size_t n, size_t low, size_t high) {
    enum { SAMPLED = 2048, MARGIN = 80 }; /* 3.5 standard deviations of a rank in the sample */
    double sample[SAMPLED];
    for (size_t i = 0; i < SAMPLED; i++)
        sample[i] = values[(guint64)i * n / SAMPLED];
    size_t first = (guint64)low * SAMPLED / n, last = (guint64)high * SAMPLED / n + MARGIN;
    return (OrderPair){first < MARGIN ? -INFINITY : stats_select(sample, SAMPLED, first - MARGIN),
                       last >= SAMPLED ? INFINITY : stats_select(sample, SAMPLED, last)};
}

/* Of a long array, only the values within a bracket are copied, as Floyd and Rivest do. */
OrderPair stats_order_pair(const double *values, size_t n, size_t low, size_t high) {
    enum { ON_STACK = 128, WORTH_SAMPLING = 16384 };
    if (n <= ON_STACK) {
        double copy[ON_STACK];
        return select_pair(memcpy(copy, values, n * sizeof *values), n, low, high);
    }
    g_autofree double *kept = g_new(double, n);
    if (n >= WORTH_SAMPLING) {
        OrderPair bracket = bracket_of(values, n, low, high);
        size_t below = 0, count = 0;
        for (size_t i = 0; i < n; i++) {
            kept[count] = values[i];
            below += values[i] < bracket.low;
            count += (values[i] >= bracket.low) & (values[i] <= bracket.high);
        }
        if (below <= low && high < below + count)
            return select_pair(kept, count, low - below, high - below);
    }
    return select_pair(memcpy(kept, values, n * sizeof *values), n, low, high);
}
