/* Chooses and summarises rows by columns that are named at run time. */
#pragma once

#include "table/rows.h"

typedef enum {
    AGGREGATE_MEDIAN,
    AGGREGATE_PERCENTILE,
    AGGREGATE_MEAN,
    AGGREGATE_GEOMEAN,
    AGGREGATE_SUM,
    AGGREGATE_COUNT,
    AGGREGATE_SD,
    AGGREGATE_FIRST,
    AGGREGATE_LAST,
} AggregateKind;

typedef struct {
    AggregateKind kind;
    double percentile; /* from 0 to 100 */
} Aggregate;

/* Takes median, mean, geomean, min, max, sum, count, sd, first, last and pNN. */
bool aggregate_parse(const char *text, Aggregate *aggregate);

/* Whether a failed run among the values leaves the summary without one. A count, an extreme, the
 * first and the last are those of the runs that finished. */
bool aggregate_needs_every_run(Aggregate aggregate);

/* NaN for no values, except that their count is 0. */
double aggregate_of(Aggregate aggregate, const double *values, size_t count);

/* Matches the rows whose cell is one of `values`. Numbers match by value. A list of filters ends
 * with one whose column is NULL, and may itself be NULL. */
typedef struct {
    const char *column;
    const char *const *values; /* NULL-terminated */
} Filter;

/* The index of the first of the filter's values that the cell equals, or -1. */
int filter_rank(const Filter *filter, const void *row, const Column *column);

/* The filter on that column, or NULL. */
const Filter *filters_find(const Filter *filters, const char *column);

/* A new selection of the rows that match all filters; or with `matching` false, of the others. */
Rows *query_filter(const Rows *rows, const Filter *filters, bool matching);

/* A GArray of the column's present values, with samples one by one. */
GArray *query_values(const Rows *rows, const Column *column);
