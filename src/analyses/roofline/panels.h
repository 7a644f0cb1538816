/* How the section divides its points, and the parts that it is made from. */
#pragma once

#include "analyses/roofline/roofline.h"

enum {
    MOST_SERIES = 6,      /* as many as differ by their markers alone */
    MOST_PANEL_ROWS = 30, /* of a panel's table */
};

/* Points that share a chart: one architecture, machine and unit, and all with sizes or none. */
typedef struct {
    const char *title;
    const char *id; /* starts the names of its figures and tables; "" for a lone panel */
    const char *unit;
    bool has_sizes;
    double best_performance; /* among the points that have an intensity */
    Rows *points;
    Rows *listed;        /* the points in its table */
    Rows *earlier;       /* the baseline run's points of the same variants */
    Rows *roofs;         /* its machine's ceilings */
    Rows *usage;         /* RooflineUsage of the listed points */
    GPtrArray *series;   /* Rows: the points of each label, by size */
    GPtrArray *coloured; /* labels, each at the index of its style */
    const Counterparts *counterparts;
} RooflinePanel;

/* The first `most` panels, which the array owns; `*hidden` counts the points of the others.
 * A machine that no point uses has a panel without points. */
GPtrArray *panels_new(const Presentation *presentation, unsigned most, size_t *hidden);

/* With too many kernels to tell by marker, points carry the numbers of the table's rows. */
static inline bool panel_is_numbered(const RooflinePanel *panel) {
    return panel->series->len > MOST_SERIES;
}

/* Whether a point does so few flops beside the panel's best that the roofline leaves it out. */
bool panel_is_negligible(const RooflinePanel *panel, double intensity, double performance);

/* The baseline run's counterpart of `point`, or NULL. */
const RooflinePoint *panel_earlier_point(const RooflinePanel *panel, const RooflinePoint *point);

/* Whether its points are sums of GPU launches. */
bool panel_is_gpu_profile(const RooflinePanel *panel);

/* The rows of `usage` that belong to `point`. */
Rows *panel_usage_of(const RooflinePanel *panel, const RooflinePoint *point);

void roofline_add_charts(Section *section, const RooflinePanel *panel);

/* The opening paragraph and the headline numbers. */
void roofline_add_finding(Section *section, const Dataset *results);
