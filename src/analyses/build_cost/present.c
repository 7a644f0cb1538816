/* The section: its finding, then the SoCs side by side, then each other build. */
#include "analyses/build_cost/view.h"

#include "base/intern.h"
#include "base/text.h"
#include "table/format.h"

enum { MOST_SOCS = 4, MOST_BUILDS_OF_A_TOOL = 2, MOST_TARGETS = 16, MOST_CAUSES = 8 };

/* Up to this many steps, a timeline and a list of them say all that there is to say. */
enum { MOST_STEPS_OF_A_SMALL_BUILD = 12 };

static bool is_small(const GPtrArray *views) {
    double steps = 0;
    POINTERS_FOREACH (const BuildView, view, views)
        steps += view->summary->steps;
    return steps <= MOST_STEPS_OF_A_SMALL_BUILD;
}

/* For a small build, takes the nodes from `first` on out of the page and the PDF. */
static void keep_for_papers_if_small(const Section *section, unsigned first,
                                     const GPtrArray *views) {
    for (unsigned i = first; i < section->nodes->len && is_small(views); i++)
        ((Node *)section->nodes->pdata[i])->outputs = IN_PAPER_FILES | IN_TERMINAL;
}

static void add_steps_tables_if_small(Section *section, const GPtrArray *views) {
    for (unsigned i = 0; i < views->len && is_small(views); i++)
        add_steps_table(section, view_at(views, i));
}

static void add_cut_note(Section *section, size_t shown, size_t all, const char *many) {
    if (shown < all)
        rich_add_span(section_paragraph(section, rich_new()),
                      intern_printf("Of %s %s, %zu are shown in detail: any that changed, then the "
                                    "costliest. The data files hold all.",
                                    format_integer((double)all), many, shown),
                      TONE_MUTED, NULL);
}

static void add_change_tables(Section *section, const BuildView *view, const GPtrArray *views) {
    const BuildTerms *terms = view->terms;
    const char *name = intern_printf("%s change by %s", view->id, terms->part);
    if (view->change && view->summary->soc) {
        section_causes(section, name, view->results, view->change, MOST_CAUSES);
    } else if (view->change) {
        section_causes(section, intern_printf("%s change by %s", view->id, terms->step),
                       view->results, view->change, MOST_CAUSES);
        unsigned first = section->nodes->len;
        section_cause_groups(section, name, view->results, view->change);
        keep_for_papers_if_small(section, first, views);
    }
    if (view->front_end_change)
        section_causes(section, intern_printf("%s change by header", view->id), view->results,
                       view->front_end_change, MOST_CAUSES);
}

static void add_kernel_charts(Section *section, const GPtrArray *views) {
    g_autoptr(Table) operators = views_add_up_parts(views);
    unsigned first = section->nodes->len;
    add_operator_chart(section, views, operators);
    add_size_chart(section, views);
    keep_for_papers_if_small(section, first, views);
    /* The operators' colours follow those of the SoCs. */
    POINTERS_FOREACH (const BuildView, view, views)
        add_timeline_chart(section, view, operators, views->len > 1 ? (int)views->len : 0);
    first = section->nodes->len;
    add_parallelism_chart(section, views, "kernels");
    add_scaling_chart(section, views, "kernels");
    keep_for_papers_if_small(section, first, views);
}

static void add_kernels(Section *section, const GPtrArray *views) {
    POINTERS_FOREACH (const BuildView, view, views)
        add_change_tables(section, view, views);
    if (!section->has_only_tables)
        add_kernel_charts(section, views);
    add_steps_tables_if_small(section, views);
    POINTERS_FOREACH (const BuildView, view, views) {
        unsigned first = section->nodes->len;
        add_totals_table(section, view, view->parts, "operator", "operators");
        keep_for_papers_if_small(section, first, views);
    }
    add_groups_table(section, views, "kernels");
}

static void add_build_charts(Section *section, const BuildView *view, const GPtrArray *alone) {
    g_autoptr(Table) parts = views_add_up_parts(alone);
    add_timeline_chart(section, view, parts, 0);
    unsigned first = section->nodes->len;
    if (text_equal(view->terms->tool, TOOL_CLANG))
        add_phase_chart(section, view);
    else
        add_step_chart(section, view);
    if (rows_length(view->loads))
        add_parallelism_chart(section, alone, view->id);
    if (rows_length(view->scaling))
        add_scaling_chart(section, alone, view->id);
    keep_for_papers_if_small(section, first, alone);
}

static void add_build(Section *section, const BuildView *view) {
    const BuildTerms *terms = view->terms;
    g_autoptr(GPtrArray) alone = g_ptr_array_new();
    g_ptr_array_add(alone, (gpointer)view);
    add_change_tables(section, view, alone);
    if (!section->has_only_tables)
        add_build_charts(section, view, alone);
    add_steps_tables_if_small(section, alone);
    add_hotspot_tables(section, view);
    unsigned first = section->nodes->len;
    add_totals_table(section, view, view->parts, terms->part, terms->parts);
    add_totals_table(section, view, view->file_types, terms->type, terms->types);
    keep_for_papers_if_small(section, first, alone);
    add_groups_table(section, alone, view->id);
}

static void add_overview(Section *section, const Rows *targets) {
    g_autoptr(Rows) rows = rows_copy(targets);
    if (rows_length(rows) > MOST_TARGETS)
        rows_sort(rows, "-sum_s");
    section_table_of(
        section, "targets", rows,
        intern_printf("target steps%s sum_s busy_s parallelism lanes units units_80",
                      rows_sum(rows, "failed") > 0 ? " failed" : ""),
        MOST_TARGETS,
        rich_printf("Each build. Total is the sum of the steps' durations, busy the time in which "
                    "any step ran, and peak jobs the most steps that ran at once."));
}

/* The costliest few builds of each tool other than CANN. */
static GPtrArray *build_views_new(const Presentation *presentation, const Rows *builds) {
    g_autoptr(Rows) shown = rows_new(&build_summary_schema);
    g_autoptr(GPtrArray) tools = rows_group(builds, "tool");
    for (unsigned i = 0; i < tools->len; i++) {
        g_autoptr(Rows) costliest =
            builds_to_show(presentation->results, tools->pdata[i], MOST_BUILDS_OF_A_TOOL);
        g_autoptr(Rows) in_order = rows_among(tools->pdata[i], costliest);
        rows_extend(shown, in_order);
    }
    return views_new(presentation, shown, rows_length(shown));
}

/* The name of a clang target says "clang" already. */
static const char *build_heading(const BuildView *view) {
    if (text_equal(view->terms->tool, TOOL_CLANG))
        return view->name;
    return intern_printf("%s: %s", view->terms->title, view->name);
}

void build_cost_present(const Presentation *presentation) {
    Section *section = presentation->section;
    g_autoptr(Rows) targets =
        rows_keep_present(rows_in(presentation->results, &build_summary_schema), "target");
    if (!rows_length(targets))
        return;
    g_autoptr(Rows) socs = rows_keep_present(rows_copy(targets), "soc");
    g_autoptr(Rows) builds = rows_keep_text(rows_copy(targets), "soc", NULL);
    g_autoptr(GPtrArray) soc_views = views_new(presentation, socs, MOST_SOCS);
    g_autoptr(GPtrArray) build_views = build_views_new(presentation, builds);
    add_finding(section, socs, soc_views, build_views);
    bool has_headings = (soc_views->len > 0) + build_views->len > 1;
    if (rows_length(targets) > 1)
        add_overview(section, targets);
    add_cut_note(section, soc_views->len, rows_length(socs), "kernel builds");
    add_cut_note(section, build_views->len, rows_length(builds), "builds");
    if (soc_views->len && has_headings)
        section_heading(section, "Kernels");
    if (soc_views->len)
        add_kernels(section, soc_views);
    POINTERS_FOREACH (const BuildView, view, build_views) {
        if (has_headings)
            section_heading(section, build_heading(view));
        add_build_paragraph(section, view, build_views);
        add_build(section, view);
    }
    if (rows_length(targets) == 1) {
        unsigned first = section->nodes->len;
        add_overview(section, targets);
        keep_for_papers_if_small(section, first, soc_views->len ? soc_views : build_views);
    }
}
