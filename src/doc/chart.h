/* What a chart shows. It has no size and no colours: src/plot lays it out for each output.
 *
 * A chart with categories is horizontal: y is a category's index and x the value. If it is
 * `upright`, x is the index and y the value. Most charts are best declared: see figure/figure.h.
 * Data that is missing, or not positive on a log axis, is a gap. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    SCALE_LINEAR,
    SCALE_LOG,
    SCALE_LOG2, /* ticks on powers of two; a log axis in bytes has them anyway */
    SCALE_AUTO, /* log when the data is positive and spans more than a factor of 50 */
    SCALE_DATE, /* linear, in seconds since 1970 */
} Scale;

typedef struct {
    const char *title; /* the unit is added, unless each tick carries it */
    const char *unit;  /* see table/format.h */
    Scale scale;
    bool from_zero;        /* if linear; bars and areas imply it */
    bool whole;            /* ticks only on whole numbers */
    double min, max;       /* fixed ends, beyond which marks are cut; NaN to follow the data */
    GPtrArray *names;      /* optional, for x: the tick text of the positions 0, 1, 2… */
    bool title_is_whole;   /* the user's own, to which no unit is added */
    const char *tick_unit; /* if set, every tick is a plain number in this unit */
} Axis;

typedef struct {
    const char *name;
    const char *detail; /* a second, quieter line; or NULL */
    const char *group;  /* neighbours with the same one stand together, under its name if not "" */
} Category;

typedef enum {
    MARK_LINE,  /* joins the data in order, with error bars, and markers where there is room */
    MARK_POINT, /* markers alone, with error bars */
    MARK_BAR,   /* from 0 to the value; see BARS_AS_PLACED for spans */
    /* A flame graph's frames, depth first and alone in their chart: each spans `low` to `high` at
     * the depth y, and costs `box_low` itself. `color` is that cost, or on a two-sided scale its
     * change. */
    MARK_FLAME,
    MARK_BAND,  /* the area from `low` to `high` along x */
    MARK_STEP,  /* an area under a line that holds each y until the next x */
    MARK_GUIDE, /* a thin line named along its length, such as a ceiling; it widens no axis */
    MARK_CURVE, /* a line without markers */
    MARK_BOX,   /* a box around the value, with whiskers from `low` to `high` */
    MARK_CELL,  /* of a heat map: x is a position of `x.names`, and y a category */
} Mark;

/* Series from 0 up take the theme's colours, markers and dashes in turn. */
enum {
    STYLE_REFERENCE = -1, /* grey and dashed, with hollow markers */
    STYLE_QUIET = -2,     /* small and light: single runs, background */
    STYLE_INK = -3,       /* the colour of text */
    STYLE_GOOD = -4,
    STYLE_BAD = -5,
};

#define MARKER_NAMES "circle|square|triangle|diamond|wedge"
#define DASH_NAMES "solid|dashed|dotted|dashdot|long"

/* What the user chose for a series in place of its style's. NULL leaves it to the style. */
typedef struct {
    const char *color;  /* "#rrggbb" */
    const char *marker; /* one of MARKER_NAMES */
    const char *dash;   /* one of DASH_NAMES */
} Pin;

typedef struct {
    double x, y;
    double low, high;         /* along the value axis; NaN for none */
    const char *label;        /* drawn beside the mark if there is room; or NULL */
    const char *tip;          /* a tooltip; NULL gives one from the series and the values */
    double box_low, box_high; /* the ends of a MARK_BOX */
    double color;             /* the value of a MARK_CELL */
} Datum;

typedef struct {
    const char *name; /* NULL keeps the series out of the legend */
    Mark mark;
    int style;
    GArray *data;   /* Datum */
    bool in_legend; /* a guide that is named in the legend, not along its length */
    unsigned panel; /* an index of the chart's `panels` */
    Pin pin;
} Series;

/* A line across the whole plot at `from`, or a shaded strip up to `to`. It widens its axis. */
typedef struct {
    bool on_x;
    double from, to;
    const char *label;
    int style; /* a line's: STYLE_GOOD, STYLE_BAD, STYLE_REFERENCE for dashes; else grey */
} Rule;

typedef enum {
    NAMES_AT_ENDS,   /* right of the plot, level with each line's end */
    NAMES_BESIDE,    /* inside the plot, next to each series */
    NAMES_IN_LEGEND, /* above the plot; also what the others fall back on without room */
    NAMES_NONE,      /* the categories name the series */
} Naming;

/* How the bars, boxes and points of several series share a category. */
typedef enum {
    BARS_AS_PLACED, /* where their data says; a horizontal bar with a `low` spans from there */
    BARS_GROUPED,   /* side by side */
    BARS_STACKED,   /* end to end, the positive and the negative apart */
} Bars;

typedef struct {
    Axis x, y;
    Axis color;         /* of a heat map; ratios and signed values get a second hue below 1 or 0 */
    GArray *categories; /* Category, from the top */
    GPtrArray *series;  /* Series, from the back */
    GArray *rules;      /* Rule */
    Naming naming;
    double aspect; /* height over width, as a wish; 0 for the usual */
    bool upright;  /* the categories run along x, unless their names need a horizontal chart */
    Bars bars;
    GPtrArray *panels; /* titles of small charts that share the axes and the legend; often none */
} Chart;

Chart *chart_new(void);
void chart_free(Chart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Chart, chart_free)

/* All text given to a chart must be interned or literal. */
void chart_axis(Axis *axis, const char *title, const char *unit, Scale scale);

/* Names the next position of the x axis, and returns that position. */
double chart_name_position(Chart *chart, const char *name);

/* Returns the category's y. Data may sit up to 0.4 above or below it, to share the row.
 * With an empty name the rows are lanes, which shrink to fit however many there are. */
double chart_category(Chart *chart, const char *name, const char *detail);

Series *chart_series(Chart *chart, const char *name, Mark mark, int style);

/* Returns the new datum, valid until the next is added to the series. */
Datum *series_add(Series *series, double x, double y);
Datum *series_add_range(Series *series, double x, double y, double low, double high);

void chart_rule(Chart *chart, Rule rule);

/* A copy that shares nothing but text. */
Chart *chart_copy(const Chart *chart);

/* Turns an upright chart with categories into a horizontal one. */
void chart_make_horizontal(Chart *chart);

static inline bool chart_is_horizontal(const Chart *chart) {
    return chart->categories->len > 0 && !chart->upright;
}

static inline Series *chart_series_at(const Chart *chart, unsigned index) {
    return chart->series->pdata[index];
}

static inline Category *chart_category_at(const Chart *chart, unsigned index) {
    return &g_array_index(chart->categories, Category, index);
}

bool chart_has_mark(const Chart *chart, Mark mark);

/* Whether any mark has a position. */
bool chart_has_data(const Chart *chart);
