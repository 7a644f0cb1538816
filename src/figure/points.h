/* The points of a declared figure: what its chart, its table, its CSV and its numbers all show. */
#pragma once

#include "figure/figure.h"
#include "figure/levels.h"

typedef struct {
    unsigned panel, series;           /* indexes of those levels */
    unsigned row;                     /* of a heat map */
    unsigned count;                   /* of the values behind it */
    double x;                         /* a category's index, or the number itself */
    double value;                     /* NaN for a gap */
    double low, high;                 /* its error bar, or a box's quartiles */
    double whisker_low, whisker_high; /* of a box; or the edges of a bin */
    const Samples *repeats; /* only where a violin or the interval of a ratio needs them */
    const char *label;      /* from the column of the labels; or NULL */
    const char *failure;    /* why it is a gap; or NULL */
    const void *source;     /* the first of its rows, valid while those are; NULL for a total */
} FigurePoint;

typedef struct {
    GArray *items; /* FigurePoint, by panel, series and x */
    Levels panels, series, categories, rows;
    bool has_categories;   /* else x is a number */
    Channel x, y, value;   /* with their labels and units settled; y is that of a heat map's rows */
    const char *reference; /* the name of the series that the others are set against; or NULL */
    double reference_x;    /* the x that they are set against; or NaN */
    bool whiskers_span_all; /* else they reach the 1st and 99th percentiles */
    GPtrArray *notes;       /* sentences about what was left out */
} Points;

/* Converts the x of every point, or its value, to a unit. False if it does not convert. */
bool points_convert(Points *points, bool on_x, const char *unit);

void points_free(Points *points);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Points, points_free)
