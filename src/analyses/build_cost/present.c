/* The section: its finding, then the SoCs side by side, then each ninja log. */
#include "analyses/build_cost/view.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/format.h"

enum { MOST_SOCS = 4, MOST_LOGS = 2, MOST_TARGETS = 16, LONGEST_NAME = 60 };

/* "20.0 min in 20 compiles (311 s at 3.85× parallelism)", and any change on the baseline. */
static void describe_cost(Rich *text, const View *view) {
    const BuildSummary *summary = view->summary;
    rich_add(text, "*%s* in %s", format_quantity(summary->sum_s, "s"),
             summary->soc ? format_count(summary->steps, "compile", "compiles")
                          : format_count(summary->steps, "step", "steps"));
    if (view->baseline)
        rich_add(text, " (baseline: %s)", format_quantity(view->baseline->summary->sum_s, "s"));
    if (has_value(summary->parallelism) && summary->steps > 1)
        rich_add(text, ", done in %s at %s parallelism", format_quantity(summary->busy_s, "s"),
                 format_quantity(summary->parallelism, "x"));
}

static void describe_concentration(Rich *text, const BuildSummary *summary) {
    if (summary->units > 1 && has_value(summary->units_80))
        rich_add(text, " Of its %s, %s %s 80%% of the cost.",
                 summary->soc ? format_count(summary->units, "unit", "units")
                              : format_count(summary->units, "step", "steps"),
                 format_integer(summary->units_80), summary->units_80 == 1 ? "makes" : "make");
}

/* The baseline's total, when it has every one of the SoCs; else NaN. */
static double baseline_sum(const Rows *socs, const GPtrArray *views) {
    double sum = rows_length(socs) == views->len ? 0 : NAN;
    for (unsigned i = 0; i < views->len; i++)
        sum += view_at(views, i)->baseline ? view_at(views, i)->baseline->summary->sum_s : NAN;
    return sum;
}

static void describe_kernels(Rich *text, const Rows *socs, const GPtrArray *views) {
    if (views->len == 1) {
        rich_add(text, "The kernels for %s take ", view_at(views, 0)->name);
        describe_cost(text, view_at(views, 0));
    } else {
        g_autoptr(GPtrArray) names = rows_distinct(socs, "target");
        rich_add(text, "The kernels for %s take *%s* in %s",
                 names->len > 2 ? format_count(names->len, "target", "targets")
                                : text_shorten(text_list(names, 2), 2L * LONGEST_NAME),
                 format_quantity(rows_sum(socs, "sum_s"), "s"),
                 format_count(rows_sum(socs, "steps"), "compile", "compiles"));
        if (has_value(baseline_sum(socs, views)))
            rich_add(text, " (baseline: %s)", format_quantity(baseline_sum(socs, views), "s"));
    }
    if (rows_sum(socs, "failed") > 0)
        rich_add_span(rich_add(text, "; "),
                      intern_printf("%s failed", format_integer(rows_sum(socs, "failed"))),
                      TONE_BAD, NULL);
    g_autoptr(Table) operators = views_add_up_parts(views);
    const BuildTotal *top = table_length(operators) > 1 ? table_row(operators, 0) : NULL;
    if (top && has_value(top->share_pct) && rows_length(socs) == views->len)
        rich_add(text, "; *%s* is %s of the cost", text_shorten(top->name, LONGEST_NAME),
                 format_quantity(top->share_pct, "%"));
    rich_add(text, ".");
}

static void describe_log(Rich *text, const View *view) {
    const BuildSummary *summary = view->summary;
    if (text_equal(summary->build, "latest"))
        rich_add(text, "At each output's latest time, %s takes ", view->name);
    else
        rich_add(text, "The %s build in %s%s takes ",
                 text_equal(summary->build, "largest") ? "largest" : "last", view->name,
                 summary->incremental == 1 ? ", a small incremental one," : "");
    describe_cost(text, view);
    const BuildCost *awaited = rows_largest(view->units, "weighted_s");
    const BuildCost *longest = rows_at(view->units, 0);
    if (awaited && summary->steps > 1)
        rich_add(text, "; it waits most for *%s* (%s of that time)",
                 text_shorten(awaited->unit, LONGEST_NAME),
                 format_quantity(100 * ratio(awaited->weighted_s, summary->busy_s), "%"));
    else if (longest && summary->steps > 1)
        rich_add(text, "; the longest is *%s*, at %s", text_shorten(longest->unit, LONGEST_NAME),
                 format_quantity(longest->duration_s, "s"));
    rich_add(text, ".");
}

static const char *tile_detail(double steps, double failed, double parallelism) {
    if (failed > 0)
        return intern_printf("%s of %s failed", format_integer(failed), format_integer(steps));
    if (has_value(parallelism))
        return intern_printf("%s parallel", format_quantity(parallelism, "x"));
    return format_count(steps, "step", "steps");
}

static void add_tiles(Section *section, const Rows *socs, const View *log) {
    section_tile(section, "Kernel builds", rows_sum(socs, "sum_s"), "s",
                 tile_detail(rows_sum(socs, "steps"), rows_sum(socs, "failed"),
                             rows_length(socs) == 1 ? rows_sum(socs, "parallelism") : NAN));
    if (log)
        section_tile(section, log->summary->incremental == 1 ? "Incremental build" : "Ninja build",
                     log->summary->sum_s, "s",
                     tile_detail(log->summary->steps, 0, log->summary->parallelism));
}

static void add_cut_note(Section *section, size_t shown, size_t all, const char *many) {
    if (shown < all)
        rich_add_span(section_paragraph(section, rich_new()),
                      intern_printf("Of %s %s, the %zu costliest are shown in detail; the data "
                                    "files hold all.",
                                    format_integer((double)all), many, shown),
                      TONE_MUTED, NULL);
}

static void add_kernels(Section *section, const GPtrArray *views) {
    g_autoptr(Table) operators = views_add_up_parts(views);
    add_operator_chart(section, views, operators);
    add_size_chart(section, views);
    /* The operators' colours follow those of the SoCs. */
    for (unsigned i = 0; i < views->len; i++)
        add_timeline_chart(section, view_at(views, i), operators,
                           views->len > 1 ? (int)views->len : 0);
    add_parallelism_chart(section, views, "kernels");
    add_scaling_chart(section, views, "kernels");
    for (unsigned i = 0; i < views->len; i++) {
        const View *view = view_at(views, i);
        if (view->baseline)
            add_difference_table(section, view, view->baseline->parts, view->parts, "name",
                                 "operator", "operators");
        add_totals_table(section, view, view->parts, "operator", "operators");
    }
    add_groups_table(section, views, "kernels");
}

static void add_log(Section *section, const View *view) {
    g_autoptr(GPtrArray) alone = g_ptr_array_new();
    g_ptr_array_add(alone, (gpointer)view);
    g_autoptr(Table) directories = views_add_up_parts(alone);
    add_timeline_chart(section, view, directories, 0);
    add_step_chart(section, view);
    if (rows_length(view->loads))
        add_parallelism_chart(section, alone, view->id);
    if (rows_length(view->scaling))
        add_scaling_chart(section, alone, view->id);
    if (view->baseline) {
        add_difference_table(section, view, view->baseline->units, view->units, "unit", "step",
                             "steps");
        add_difference_table(section, view, view->baseline->parts, view->parts, "name", "directory",
                             "directories");
    }
    add_totals_table(section, view, view->parts, "directory", "directories");
    add_totals_table(section, view, view->file_types, "file type", "file types");
    add_groups_table(section, alone, view->id);
}

static void add_finding(Section *section, const Rows *socs, const GPtrArray *soc_views,
                        const View *log) {
    Rich *text = section_paragraph(section, rich_new());
    if (soc_views->len)
        describe_kernels(text, socs, soc_views);
    if (log)
        describe_log(rich_add(text, "%s", soc_views->len ? " " : ""), log);
    if (soc_views->len + (log != NULL) == 1)
        describe_concentration(text, (log ? log : view_at(soc_views, 0))->summary);
}

static const View *costliest(const GPtrArray *views) {
    const View *best = NULL;
    for (unsigned i = 0; i < views->len; i++)
        if (!best || view_at(views, i)->summary->sum_s > best->summary->sum_s)
            best = view_at(views, i);
    return best;
}

static void add_overview(Section *section, const Rows *targets) {
    g_autoptr(Rows) rows = rows_copy(targets);
    if (rows_length(rows) > MOST_TARGETS)
        rows_sort(rows, "-sum_s");
    section_table_of(section, "targets", rows,
                     intern_printf("target steps%s sum_s busy_s parallelism lanes units units_80",
                                   rows_sum(rows, "failed") > 0 ? " failed" : ""),
                     MOST_TARGETS,
                     rich_printf("Each build. Total adds up the steps; busy is the time in which "
                                 "any ran, and peak the most at once."));
}

void build_cost_present(const Presentation *presentation) {
    Section *section = presentation->section;
    g_autoptr(Rows) targets =
        rows_keep_present(rows_in(presentation->results, &build_summary_schema), "target");
    g_autoptr(Rows) socs = rows_keep_present(rows_copy(targets), "soc");
    g_autoptr(Rows) logs = rows_keep_text(rows_copy(targets), "soc", NULL);
    g_autoptr(GPtrArray) soc_views = views_new(presentation, socs, MOST_SOCS);
    g_autoptr(GPtrArray) log_views = views_new(presentation, logs, MOST_LOGS);
    if (!rows_length(targets))
        return;
    add_finding(section, socs, soc_views, costliest(log_views));
    add_tiles(section, socs, costliest(log_views));
    bool has_headings = (soc_views->len > 0) + log_views->len > 1;
    if (rows_length(targets) > 1)
        add_overview(section, targets);
    add_cut_note(section, soc_views->len, rows_length(socs), "kernel builds");
    add_cut_note(section, log_views->len, rows_length(logs), "ninja logs");
    if (soc_views->len && has_headings)
        section_heading(section, "Kernels");
    if (soc_views->len)
        add_kernels(section, soc_views);
    for (unsigned i = 0; i < log_views->len; i++) {
        const View *view = view_at(log_views, i);
        if (has_headings)
            section_heading(section, intern_printf("Ninja: %s", view->name));
        if (view != costliest(log_views))
            describe_log(section_paragraph(section, rich_new()), view);
        add_log(section, view);
    }
    if (rows_length(targets) == 1)
        add_overview(section, targets);
}
