/* The parts of the overhead section. */
#pragma once

#include "analyses/overhead/overhead.h"

typedef struct {
    Section *section;
    const Dataset *results;
    const Dataset *earlier; /* the results of --baseline, or NULL */
    const Rows *sets;       /* the pooled rows of overhead_summary, costliest first */
    const Rows *by_model;   /* its other rows */
    const GPtrArray *names; /* of all sets: those in `sets`, then those of other models alone */
    const GPtrArray *models;
} View;

/* A set's rows in any table that has the column `tracing`; none if `results` is NULL. */
Rows *overhead_rows_of_set(const Dataset *results, const Schema *schema, const char *tracing);

/* "2.9 to 4.6", or a dash. */
const char *overhead_interval_text(double low, double high);

/* A flag's id in words. */
const char *overhead_flag_title(const char *id);

/* charts.c */
void overhead_chart_losses(const View *view, Phase phase);
void overhead_chart_threads(const View *view);
void overhead_chart_flags(const View *view);
void overhead_chart_probes(const View *view);

/* grids.c */
void overhead_table_for_papers(const View *view);
void overhead_table_of_tests(const View *view);
void overhead_table_of_flags(const View *view);
void overhead_table_of_probes(const View *view);
