/* Filters, groups and summarises any table by column names that a user wrote. Unlike the functions
 * of rows.h, it checks each name, and reports a wrong one with the nearest and those that exist. */
#pragma once

#include "base/diag.h"
#include "table/rows.h"

typedef enum {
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

/* Keeps the rows whose cell is one of `values`, in the order of those. Numbers match by value. */
typedef struct {
    const char *column;
    const char *const *values; /* NULL-terminated */
} Filter;

typedef struct {
    const Filter *filters;
    size_t filter_count;
    const char *const *keys; /* the columns to group by, NULL-terminated; NULL for one group */
    const char *measure;     /* the column of numbers or samples to summarise; or NULL */
    Statistic statistic;
    Place place; /* where the user wrote it */
} Query;

typedef struct {
    Rows *rows;     /* never empty; the first has the group's keys */
    GArray *values; /* double: the measure's present values, with samples one by one */
    double summary; /* the statistic of those */
} QueryGroup;

/* A GArray of QueryGroup that frees its contents, in order of first appearance. NULL after a usage
 * error. */
GArray *query_run(const Rows *rows, const Query *query, Diagnostics *diagnostics);

/* The column with that id; NULL after a usage error at `place`. */
const Column *query_column(const Schema *schema, const char *id, Place place,
                           Diagnostics *diagnostics);
