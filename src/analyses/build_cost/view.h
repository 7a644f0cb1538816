/* The parts of the section, and the rows of one target from which they are made. */
#pragma once

#include "analyses/build_cost/build_cost.h"
#include "doc/causes.h"

typedef struct BuildView BuildView;
struct BuildView {
    const BuildSummary *summary;
    const BuildTerms *terms;
    const char *name; /* short enough for a sentence */
    const char *id;   /* for its figures' and tables' names */
    int style;
    Rows *units; /* longest first */
    Rows *parts; /* its operators, crates or directories, costliest first */
    Rows *file_types, *groups, *scaling, *spans, *loads;
    Rows *headers, *templates; /* costliest first */
    const Dataset *results;
    const CauseTotal *change, *front_end_change; /* or NULL */
    BuildView *baseline;                         /* the same target in the earlier run; or NULL */
};

/* The first `most` of `summaries`: those that explain a verdict, and then the costliest. */
Rows *builds_to_show(const Dataset *results, const Rows *summaries, size_t most);

/* Views of those among `summaries`, in their order. Rows that a damaged results file
 * left without a name or a time are passed over. */
GPtrArray *views_new(const Presentation *presentation, const Rows *summaries, size_t most);

static inline const BuildView *view_at(const GPtrArray *views, unsigned index) {
    return views->pdata[index];
}

/* The views' operators or directories, with their durations and shares over all views;
 * costliest first. */
Table *views_add_up_parts(const GPtrArray *views);

/* finding.c: the opening paragraph and the headline numbers. `builds` are the views of the tools
 * other than CANN; the costliest of each tool is described there, and any other under its heading.
 */
void add_finding(Section *section, const Rows *socs, const GPtrArray *soc_views,
                 const GPtrArray *builds);
void add_build_paragraph(Section *section, const BuildView *view, const GPtrArray *builds);

/* charts.c; `views` are drawn side by side. */
void add_operator_chart(Section *section, const GPtrArray *views, const Table *operators);
void add_size_chart(Section *section, const GPtrArray *views);
void add_parallelism_chart(Section *section, const GPtrArray *views, const char *id);
void add_scaling_chart(Section *section, const GPtrArray *views, const char *id);
void add_step_chart(Section *section, const BuildView *view);
void add_phase_chart(Section *section, const BuildView *view);

/* timeline.c; the first few of `parts` are coloured, from `first_style` on. */
void add_timeline_chart(Section *section, const BuildView *view, const Table *parts,
                        int first_style);

/* grids.c */
void add_totals_table(Section *section, const BuildView *view, const Rows *totals, const char *one,
                      const char *many);
void add_steps_table(Section *section, const BuildView *view);
void add_hotspot_tables(Section *section, const BuildView *view);
void add_groups_table(Section *section, const GPtrArray *views, const char *id);
