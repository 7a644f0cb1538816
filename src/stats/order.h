/* Sorting and order statistics of arrays without NaN. They are quicker than GSL's on long arrays
 * of measurements, whose comparisons a processor cannot predict. */
#pragma once

#include <stddef.h>

/* In rising order. */
void stats_sort(double *values, size_t n);

/* Returns the value of this rank, from 0. It moves there, with no greater value before it and no
 * smaller one after it. */
double stats_select(double *values, size_t n, size_t rank);

typedef struct {
    double low, high;
} OrderPair;

/* The values of two ranks, from 0, of which `low` is not above `high`. `values` stays as it is. It
 * is quickest where the ranks are close. */
OrderPair stats_order_pair(const double *values, size_t n, size_t low, size_t high);
