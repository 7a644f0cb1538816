/* Tracked results: what any analysis offers for comparison between runs. */
#pragma once

#include "table/table.h"

typedef struct Metric {
    const char *series; /* set by metrics_identify */
    const char *analysis;
    const char *name;   /* what was measured; never a label, a date or a folder */
    const char *metric; /* a stable id, such as "time" or "busbw" */
    const char *unit;
    const char *better; /* "lower" or "higher"; NULL when unknown, and then it is never gated */
    double value;
    const Samples *samples; /* the repeats behind `value`, in its unit; or NULL */
    double low, high;       /* a range given in place of samples; or missing */
    double failed;          /* 1 when the measurement failed or gave wrong results */
    const char *source;     /* the file; it joins `series` only to tell equal results apart */
    const char *dimensions; /* see records/dimensions.h */
    const char *suite;      /* it opens `name`, as "SUITE: ", only to tell equal names apart */
    const Samples *rounds;  /* for each sample, the number of its round; or NULL */

    /* Not a column: the same result in the baseline, once they have been matched; or NULL. */
    const struct Metric *in_baseline;
    /* Not a column: what it is the total of (costs/costs.h); or NULL. */
    const struct Costs *costs;
} Metric;
extern const Schema metrics_schema;

/* Tracks the cell of `row` in `column`, which gives its unit and direction. The result is valid
 * until the next metric is added; the caller may set its source, dimensions, samples, range and
 * failure. One without a value is dropped later unless it is marked as failed. */
Metric *metrics_track(Dataset *results, const char *name, const char *metric, const void *row,
                      const Column *column);

/* One result in two units is two series, which cannot be compared. Interned. */
const char *series_key(const Metric *metric);

/* The same for a series on the machine with these labels. Any part may be NULL. */
const char *labelled_series_key(const char *series, const char *unit, const char *labels);

/* Matches the numbers that stand by themselves, as in "sort/1024" and "all_reduce, 4 MiB". */
GRegex *sweep_numbers_new(void);

/* The name with "*" for each of those `numbers`, which is equal for the sizes of one sweep. */
const char *sweep_name(const GRegex *numbers, const char *name);

/* What the series id adds after "@" to tell it from an equal one; or NULL. */
const char *series_qualifier(const char *series, const char *name);

/* The name, with whatever the series id adds to tell it from an equal one: "parse @a". */
const char *series_name(const char *series, const char *name);

/* Gives the metrics that have no series yet their `analysis` and their ids. */
void metrics_identify(Dataset *results, const char *analysis);
