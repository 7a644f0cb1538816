/* What a chart shows. It has no size and no colours: src/plot lays it out for each output.
 *
 * A chart with categories is horizontal: y is a category's index and x the value. If it is
 * `upright`, x is the index and y the value. Most charts are best declared: see figure/figure.h.
 * Data that is missing, or not positive on a log axis, is a gap.
 *
 * A chart is one frame, whose series may lie in layers, or a grid of panels that are charts. */
#pragma once

#include "table/schema.h"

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
    const Samples *ticks;  /* the values to mark; NULL for round ones */
    double centre;         /* of a two-sided colour scale; or NaN */
    bool is_own;           /* a panel's; else the panel has the grid's axis, and shares its range */
} Axis;

typedef struct {
    const char *name;
    const char *detail; /* a second, quieter line; or NULL */
    const char *group;  /* neighbours with the same one stand together, under its name if not "" */
} Category;

typedef enum {
    MARK_LINE,   /* joins the data in order, with error bars, and markers where there is room */
    MARK_POINT,  /* markers alone, with error bars */
    MARK_BAR,    /* from 0 to the value; see BARS_AS_PLACED for spans */
    MARK_BAND,   /* the area from `low` to `high` along x */
    MARK_STEP,   /* an area under a line that holds each y until the next x */
    MARK_GUIDE,  /* a thin line named along its length, such as a ceiling; it widens no axis */
    MARK_CURVE,  /* a line without markers */
    MARK_BOX,    /* a box around the value, with whiskers from `low` to `high` */
    MARK_CELL,   /* of a heat map: x is a position of `x.names`, and y a category */
    MARK_STAIRS, /* a line that holds each y until the next x */
    MARK_AREA,   /* lies on the areas before it */
    MARK_BIN,    /* of a histogram, from `box_low` to `box_high` along x */
    MARK_VIOLIN, /* the density of `values` around a box */
    MARK_NOTE,   /* its label, with a leader line; or with `needs_labels`, just beyond the marks */
    /* A flame graph's frames, depth first and alone in their chart: each spans `low` to `high` at
     * the depth y, and costs `box_low` itself. `color` is that cost, or on a two-sided scale its
     * change. */
    MARK_FLAME,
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
    const Samples *values;    /* of a MARK_VIOLIN */
} Datum;

typedef struct {
    const char *name; /* NULL keeps the series out of the legend */
    Mark mark;
    int style;
    GArray *data;   /* Datum */
    bool in_legend; /* a guide that is named in the legend, not along its length */
    Pin pin;
    /* Of a name in two parts, the first chooses the style's colour, and the second its dash, marker
     * and hatching. Both are NULL for any other name. */
    const char *family, *variant;
    unsigned variant_style;
    unsigned layer;    /* series of one name in different layers stand in the same place */
    bool on_y2;        /* it belongs to the axis on the right */
    bool is_light;     /* its fill lets a later layer of its colour show */
    bool is_swarm;     /* small dots, scattered across their place in a category */
    bool needs_labels; /* a label without room is worth a warning */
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
    const char *title; /* of a panel */
    Axis x, y;
    Axis y2;            /* on the right, if some series is on it */
    Axis color;         /* of a heat map; ratios and signed values get a second hue below 1 or 0 */
    GArray *categories; /* Category, from the top */
    GPtrArray *series;  /* Series, from the back */
    GArray *rules;      /* Rule */
    Naming naming;
    double aspect;      /* height over width, as a wish; 0 for the usual */
    bool upright;       /* the categories run along x, unless their names need a horizontal chart */
    bool stays_upright; /* even then */
    Bars bars;
    /* Chart; often none. A grid has no series or categories of its own, and its rules cross every
     * panel. With NAMES_IN_LEGEND it has one legend; else each panel names its series. */
    GPtrArray *panels;
    unsigned columns; /* of the grid; 0 for as many as fit */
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

/* The series of this name, which is added if there is none yet. */
Series *chart_series_named(Chart *chart, const char *name, Mark mark, int style);

/* Adds a series like that one, without its data. */
Series *chart_series_like(Chart *chart, const Series *like);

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

/* The charts that hold the series: the panels, or else the chart itself. */
static inline unsigned chart_frame_count(const Chart *chart) {
    return MAX(1, chart->panels->len);
}

static inline Chart *chart_frame_at(const Chart *chart, unsigned index) {
    return chart->panels->len ? chart->panels->pdata[index] : (Chart *)chart;
}

/* A copy of the nth frame that stands alone: with the axes and rules that it has from its grid. */
Chart *chart_copy_frame(const Chart *chart, unsigned index);

/* The series of all frames, in an array that the caller frees. */
GPtrArray *chart_all_series(const Chart *chart);

/* Where a datum has the index of its category. */
static inline double *chart_category_of(const Chart *chart, Datum *datum) {
    return chart->upright ? &datum->x : &datum->y;
}

/* Equal for categories of the same name and group. Interned. */
const char *category_key(const Category *category);

/* Gives the chart a copy of these categories. Its data moves to those of the same key, and is
 * dropped where there is none. */
void chart_set_categories(Chart *chart, const GArray *categories);

/* Adds the key of each category that has data to a set. */
void chart_find_used_categories(const Chart *chart, GHashTable *keys);
void chart_keep_categories(Chart *chart, GHashTable *keys);

bool chart_has_y2(const Chart *chart);
bool chart_has_mark(const Chart *chart, Mark mark);

/* Whether any mark has a position. */
bool chart_has_data(const Chart *chart);
