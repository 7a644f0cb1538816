/* The parts of the section. */
#pragma once

#include "analyses/collectives/view.h"

/* Series that share a chart. */
typedef struct {
    const char *name;   /* for the figures' files */
    const char *title;  /* for their captions */
    GArray *lines;      /* Line */
    const char *band;   /* the setup whose band lies behind them; or NULL */
    bool names_devices; /* in its lines' names, since they differ */
} CollectivePanel;

typedef struct {
    const CollectiveSeries *series;
    const char *name;
    int style;
} Line;

void add_collectives_finding(const CollectivesView *view);

/* One or two sentences on a group. */
Rich *describe_group(const CollectivesView *view, const Rows *group, Rich *text);

/* These return the figure, or NULL when there is nothing to draw. */
Node *add_bandwidth_chart(const CollectivesView *view, const CollectivePanel *panel);
Node *add_latency_chart(const CollectivesView *view, const CollectivePanel *panel);
Node *add_speedup_chart(const CollectivesView *view, const CollectivePanel *panel,
                        const char *setup);
Node *add_lanes_chart(const CollectivesView *view, const CollectivePanel *panel);

/* The finding, heat maps and tables of nvbandwidth's matrices. */
void add_link_maps(const CollectivesView *view);

void add_peak_chart(const CollectivesView *view);
void add_scaling_charts(const CollectivesView *view);

void add_comparison_table(const CollectivesView *view, const CollectiveSpeedup *speedup);
void add_slow_table(const CollectivesView *view, const Rows *group);
void add_series_tables(const CollectivesView *view);
