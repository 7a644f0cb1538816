/* A chart declared over a table's rows. It groups, summarises, stacks and makes panels:
 *
 *     figure_draw(node->chart, rows,
 *                 &(FigureSpec){.mark = FIGURE_BAR, .x = {"case"}, .y = {"speedup"},
 *                               .by = "candidate", .low = "ci_low", .high = "ci_high"});
 *
 * Titles and units come from the schema. Text keeps the order of the rows, and numbers rise.
 * Afterwards the chart can be changed like any other: limits, rules, names and styles. */
#pragma once

#include "doc/chart.h"
#include "table/query.h"

typedef enum {
    FIGURE_BAR,     /* x: categories. Panels are groups on one axis */
    FIGURE_STACKED, /* the same, with the series end to end */
    FIGURE_LINE,
    FIGURE_POINT,
    FIGURE_CDF,     /* x: the values; there is no y */
    FIGURE_BOX,     /* x: categories; y: the values */
    FIGURE_HEATMAP, /* x: columns; y: rows; color: the values */
    FIGURE_TABLE,   /* x: rows; the series are columns */
} FigureMark;

typedef enum { SPREAD_QUARTILES, SPREAD_RANGE, SPREAD_SD, SPREAD_CI, SPREAD_NONE } SpreadKind;
typedef enum { RATIO_SPEEDUP, RATIO_NORMALIZED, RATIO_EFFICIENCY } RatioKind;
typedef enum { TOTAL_NONE, TOTAL_GEOMEAN, TOTAL_MEAN } TotalKind;

typedef struct {
    const char *column;
    const char *label;     /* NULL for the column's title; "" for none */
    const char *unit;      /* NULL for the column's */
    Scale scale;           /* a log x axis whose values double gets ticks on powers of two */
    const char *tick_unit; /* as in Axis */
    Better better;         /* BETTER_NEITHER for the column's; a speed-up needs one */
} Channel;

typedef struct {
    FigureMark mark;
    Channel x, y, color;
    const char *const *y_columns; /* instead of y.column: each is a series. NULL-terminated */
    const char *by, *panel;       /* the columns that make series and panels; or NULL */
    const Filter *where;          /* chooses rows; its lists also give the order and the styles */
    const char *order;            /* the column in whose order a line joins its points; else x */

    Aggregate summary;      /* of the rows that repeat a point; the median unless set */
    bool keeps_repeats;     /* each row is a point of its own instead */
    SpreadKind spread;      /* their error bars */
    const char *low, *high; /* columns with the error bar of a point that has one row */

    const Filter *relative_to; /* the reference rows, matched on the other keys */
    const char
        *reference_column; /* one of y_columns that is the reference; relative_to is then empty */
    RatioKind ratio;
    TotalKind total; /* a closing category */
    bool ideal;      /* adds the line of ideal scaling */

    const char *reference; /* the series to draw in grey */
    const Rows
        *baseline;       /* an earlier run's rows, for thin grey lines behind the others; or NULL */
    const char *failure; /* a column that says why a value is missing, such as "OOM"; or NULL */
    bool horizontal;     /* else categories run along x while their names fit there */
    bool labels;         /* writes the value of each bar or stack at its end */
} FigureSpec;

/* Fills an empty chart. An unknown column is a bug, and aborts. */
void figure_draw(Chart *chart, const Rows *rows, const FigureSpec *spec);

/* For rows with a column x: logarithmic where it doubles. */
Scale parameter_scale(const Rows *points);
