/* Chooses and summarises rows by columns that are named at run time. */
#pragma once

#include "base/diag.h"
#include "table/rows.h"

typedef enum {
    STATISTIC_MEDIAN,
    STATISTIC_PERCENTILE,
    STATISTIC_MEAN,
    STATISTIC_GEOMEAN,
    STATISTIC_SUM,
    STATISTIC_COUNT,
} StatisticKind;

typedef struct {
    StatisticKind kind;
    double percentile; /* from 0 to 100 */
} Statistic;

/* Takes median, mean, geomean, min, max, sum, count and pNN. */
bool statistic_parse(const char *text, Statistic *statistic);

/* NaN for no values, except that their count is 0. */
double statistic_of(Statistic statistic, const double *values, size_t count);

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

/* The column with an id that a user wrote. If there is none, reports a usage error at `place`
 * with the nearest column and those that exist, and returns NULL. */
const Column *query_column(const Schema *schema, const char *id, Place place,
                           Diagnostics *diagnostics);
