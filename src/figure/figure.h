/* A chart declared over a table's rows. It groups, summarises, stacks and makes panels:
 *
 *     figure_draw(node->chart, rows,
 *                 &(FigureSpec){.mark = FIGURE_BAR, .x = {"case"}, .y = {"speedup"},
 *                               .by = "candidate", .low = "ci_low", .high = "ci_high"});
 *
 * Titles and units come from the schema. Text keeps the order of the rows, and numbers rise.
 * Afterwards the chart can be changed like any other: limits, rules, names and styles. */
#pragma once

#include "base/value.h"
#include "doc/chart.h"
#include "table/query.h"

typedef enum {
    FIGURE_BAR,     /* x: categories. Panels are groups on one axis */
    FIGURE_STACKED, /* the same, with the series end to end */
    FIGURE_LINE,
    FIGURE_POINT,
    FIGURE_CDF,       /* x: the values; there is no y */
    FIGURE_BOX,       /* x: categories; y: the values */
    FIGURE_HEATMAP,   /* x: columns; y: rows; color: the values */
    FIGURE_HISTOGRAM, /* x: the values; there is no y */
    FIGURE_AREA,      /* as a line; the series lie on one another */
    FIGURE_STEP,      /* as a line */
    FIGURE_VIOLIN,    /* as a box */
    FIGURE_TABLE,     /* x: rows; the series are columns */
} FigureMark;

static inline bool mark_has_values_on_x(FigureMark mark) {
    return mark == FIGURE_CDF || mark == FIGURE_HISTOGRAM;
}

static inline bool mark_has_quartiles(FigureMark mark) {
    return mark == FIGURE_BOX || mark == FIGURE_VIOLIN;
}

/* Whether it takes up the width of a category. */
static inline bool mark_is_wide(FigureMark mark) {
    return mark == FIGURE_BAR || mark == FIGURE_STACKED || mark_has_quartiles(mark);
}

/* Whether its x may be numbers or dates as well as categories. */
static inline bool mark_has_positions(FigureMark mark) {
    return mark == FIGURE_LINE || mark == FIGURE_POINT || mark == FIGURE_AREA ||
           mark == FIGURE_STEP;
}

typedef enum {
    SPREAD_QUARTILES,
    SPREAD_RANGE,
    SPREAD_SD,
    SPREAD_CI,
    SPREAD_SEM,
    SPREAD_NONE
} SpreadKind;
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
    const char *column; /* to write in place of the value; or NULL */
    const char *unit;   /* "auto" for the one that suits each; NULL for the axis's */
    bool has_decimals;  /* else three significant digits */
    int decimals;
    bool of_reference; /* once for each category: the value that its ratios are set against */
    bool are_needed;   /* one that finds no room is worth a warning */
} LabelFormat;

typedef struct {
    const Value *map; /* from values to new names */
    GHashTable *used; /* gets each member of it that was applied */
} Renames;

typedef struct {
    FigureMark mark;
    Channel x, y, color;
    const char *const *y_columns; /* instead of y.column: each is a series. NULL-terminated */
    const char *by, *panel;       /* the columns that make series and panels; or NULL */
    /* More columns for x, by and panel, NULL-terminated; or NULL. Those of x group its categories.
     */
    const char *const *x_outer, *const *by_inner, *const *panel_inner;
    bool x_is_category;      /* also where it has numbers, as it must under bars */
    const char *series_name; /* of the one column of y, among others in the same frame; or NULL */
    Renames renames;
    const Filter *where; /* chooses rows; its lists also give the order and the styles */
    const char *order;   /* the column in whose order a line joins its points; else x */

    Aggregate summary;       /* of the rows that repeat a point; the median unless set */
    bool keeps_repeats;      /* each row is a point of its own instead */
    SpreadKind spread;       /* their error bars */
    bool has_tukey_whiskers; /* a box's reach the last values within 1.5 times its length */
    const char *low, *high;  /* columns with the error bar of a point that has one row */

    const Filter *relative_to; /* the reference rows, matched on the other keys */
    const char
        *reference_column; /* one of y_columns that is the reference; relative_to is then empty */
    RatioKind ratio;
    TotalKind total;          /* a closing category */
    bool ideal;               /* adds the line of ideal scaling */
    const char *ideal_series; /* where it starts: a value of `by`, or one of y_columns; or NULL */
    unsigned bin_count;       /* of a histogram; 0 for round bins */
    const Samples *bin_edges; /* in place of that; or NULL */

    const char *reference; /* the series to draw in grey */
    const Rows
        *baseline; /* an earlier run's rows, for thin grey lines behind the others; or NULL */

    bool horizontal; /* else categories run along x while their names fit there */
    bool labels;     /* writes the value of each bar, stack or point */
    LabelFormat label_format;
} FigureSpec;

/* The channel of the values that are summarised. */
static inline const Channel *spec_values(const FigureSpec *spec) {
    if (mark_has_values_on_x(spec->mark))
        return &spec->x;
    return spec->mark == FIGURE_HEATMAP ? &spec->color : &spec->y;
}

/* Whether numbers under x are positions, and not categories. */
static inline bool spec_has_positions(const FigureSpec *spec) {
    return mark_has_positions(spec->mark) && !spec->x_is_category && !spec->x_outer;
}

/* Fills an empty chart. An unknown column is a bug, and aborts. */
void figure_draw(Chart *chart, const Rows *rows, const FigureSpec *spec);

/* Adds the rows to a chart whose axes and categories are set, under one name and in one style. Rows
 * of other categories are left out. Without rows it adds nothing. */
void figure_add(Chart *chart, const Rows *rows, const char *name, int style, FigureSpec spec);

/* For rows with a column x: logarithmic where it doubles. */
Scale parameter_scale(const Rows *points);
