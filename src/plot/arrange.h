/* Settles where a chart's categories and bars stand, before anything is drawn. */
#pragma once

#include "doc/chart.h"
#include "draw/scene.h"
#include "plot/size.h"

/* Categories along one axis. They are 1 apart, and further between groups. */
typedef struct {
    GArray *items;     /* Category; empty on an axis of numbers */
    GArray *positions; /* double */
    double low, high;  /* the ends of the axis */
    double
        group_names; /* the width of the groups' names left of rows; 0 if they stand above them */
} Categories;

typedef struct {
    /* Its data is at the categories' positions, side by side or stacked. A stacked datum has the
     * end of its bar as its value, and the start in `box_low`, as has one of an area. */
    const Chart *chart;
    Chart *copy; /* the same, where the given chart had to be changed; else NULL */
    Categories x, y;
    unsigned side_by_side; /* how many series share a category */
    double thickness;      /* of a grouped or stacked bar, in the units of the positions */
    double total_pitch;    /* between the bars of a closing total, whose labels need room */
} Arrangement;

/* Whether an upright chart could lie on its side, and whether its names or bars need that. */
bool chart_may_be_horizontal(const Chart *chart);
bool chart_needs_horizontal(const Chart *chart, PlotSize size, Fonts *fonts);

Arrangement arrangement_of(const Chart *chart, PlotSize size, Fonts *fonts);
void arrangement_clear(Arrangement *arrangement);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arrangement, arrangement_clear)

/* Whether the nth category is the first of a group, or the first after one. */
bool categories_start_group(const Categories *categories, unsigned index);

/* The last category of the group that the nth is in. */
unsigned categories_group_end(const Categories *categories, unsigned index);

/* The text of a datum's tooltip, where the datum is still as the chart's maker gave it. */
const char *datum_tip(const Chart *chart, const Series *series, const Datum *datum);

#define GROUP_WRAP_EMS 7.5 /* a wider name left of its rows takes two lines */

enum { MOST_TIPS = 300 }; /* in one series */
