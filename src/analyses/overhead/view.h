/* The result tables, ordered for the section, and what its charts and tables share. */
#pragma once

#include "analyses/overhead/overhead.h"

typedef struct {
    Section *section;
    const Dataset *results;
    const Dataset *earlier; /* the results of --baseline, or NULL */
    const Counterparts *counterparts;
    Rows *sets;       /* the pooled rows of overhead_summary, costliest first */
    Rows *by_model;   /* its other rows */
    GPtrArray *names; /* of all sets: those in `sets`, then those of other models alone */
    GPtrArray *models;
} OverheadView;

OverheadView overhead_view_of(const Presentation *presentation);
void overhead_view_clear(OverheadView *view);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OverheadView, overhead_view_clear)

/* The row of --baseline for the same set and model; or NULL. */
const OverheadSummary *overhead_earlier_summary(const OverheadView *view,
                                                const OverheadSummary *summary);

/* A flag's id in words. */
const char *overhead_flag_title(const char *id);

/* charts.c; a figure without data is dropped later. */
void overhead_chart_losses(const OverheadView *view, Phase phase);
void overhead_chart_threads(const OverheadView *view);
void overhead_chart_flags(const OverheadView *view);
void overhead_chart_probes(const OverheadView *view);

/* grids.c */
void overhead_table_of_sets(const OverheadView *view);
void overhead_table_of_tests(const OverheadView *view);
void overhead_table_of_flags(const OverheadView *view);
void overhead_table_of_probes(const OverheadView *view);
