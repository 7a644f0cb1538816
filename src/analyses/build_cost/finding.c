/* What the section says first. */
#include "analyses/build_cost/view.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/format.h"

enum { LONGEST_NAME = 60 };

static const char *count_steps(const BuildView *view) {
    return format_count(view->summary->steps, view->terms->step, view->terms->steps);
}

/* "20.0 min in 20 compiles, or 311 s of wall time at 3.85× parallelism", with the baseline's total.
 */
static void describe_cost(Rich *text, const BuildView *view) {
    const BuildSummary *summary = view->summary;
    rich_add(text, "*%s* in %s", format_quantity(summary->sum_s, "s"), count_steps(view));
    if (view->baseline)
        rich_add(text, " (baseline: %s)", format_quantity(view->baseline->summary->sum_s, "s"));
    if (has_value(summary->parallelism) && summary->steps > 1)
        rich_add(text, ", or %s of wall time at %s parallelism",
                 format_quantity(summary->busy_s, "s"), format_quantity(summary->parallelism, "x"));
}

static void describe_concentration(Rich *text, const BuildView *view) {
    const BuildSummary *summary = view->summary;
    if (!(summary->units > 1 && has_value(summary->units_80)))
        return;
    const char *units =
        summary->soc ? format_count(summary->units, "unit", "units") : count_steps(view);
    rich_add(text, " Of its %s, %s 80%% of the total.", units,
             format_count(summary->units_80, "takes", "take"));
}

/* The baseline's total, when it has every one of the SoCs; else NaN. */
static double baseline_sum(const Rows *socs, const GPtrArray *views) {
    g_autoptr(Rows) earlier = rows_new(&build_summary_schema);
    POINTERS_FOREACH (const BuildView, view, views)
        if (view->baseline)
            rows_add(earlier, view->baseline->summary);
    return rows_length(earlier) == rows_length(socs) ? rows_sum(earlier, "sum_s") : NAN;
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
        rich_add(text, "; *%s* takes %s of the total", text_shorten(top->name, LONGEST_NAME),
                 format_quantity(top->share_pct, "%"));
    rich_add(text, ".");
}

static void describe_clang(Rich *text, const BuildView *view) {
    const BuildSummary *summary = view->summary;
    if (summary->build)
        rich_add(text, "In the %s build%s, clang takes ", summary->build,
                 summary->incremental == 1 ? ", a small incremental one" : "");
    else
        rich_add(text, "Clang takes ");
    describe_cost(text, view);
    rich_add(text, ": %s in the front end and %s in the back end.",
             format_quantity(summary->frontend_s, "s"), format_quantity(summary->backend_s, "s"));
    const BuildHotspot *header = rows_at(view->headers, 0), *template = rows_at(view->templates, 0);
    if (header)
        rich_add(text, " The costliest header is *%s*, at %s of the total.",
                 text_shorten(header->name, LONGEST_NAME), format_quantity(header->share_pct, "%"));
    if (template)
        rich_add(text, " The costliest template is *%s*, at %s.",
                 text_shorten(template->name, LONGEST_NAME),
                 format_quantity(template->share_pct, "%"));
}

static void describe_log(Rich *text, const BuildView *view) {
    const BuildSummary *summary = view->summary;
    if (text_equal(summary->build, "latest"))
        rich_add(text, "With the latest time of each output, %s takes ", view->name);
    else
        rich_add(text, "The %s build in %s%s takes ",
                 text_equal(summary->build, "largest") ? "largest" : "last", view->name,
                 summary->incremental == 1 ? ", a small incremental one," : "");
    describe_cost(text, view);
    const BuildCost *longest = rows_at(view->units, 0);
    if (summary->top_weighted_unit && summary->steps > 1)
        rich_add(text, "; *%s* accounts for %s of the wall time",
                 text_shorten(summary->top_weighted_unit, LONGEST_NAME),
                 format_quantity(summary->top_weighted_pct, "%"));
    else if (longest && summary->steps > 1)
        rich_add(text, "; the longest is *%s*, at %s", text_shorten(longest->unit, LONGEST_NAME),
                 format_quantity(longest->duration_s, "s"));
    rich_add(text, ".");
}

static void describe_build(Rich *text, const BuildView *view) {
    if (text_equal(view->terms->tool, TOOL_CLANG))
        describe_clang(text, view);
    else
        describe_log(text, view);
}

/* A view that explains no verdict has its tables alone. */
static void describe_changes(Rich *text, const GPtrArray *views) {
    POINTERS_FOREACH (const BuildView, view, views) {
        const CauseTotal *totals[] = {view->change, view->front_end_change};
        for (size_t k = 0; k < G_N_ELEMENTS(totals); k++)
            if (totals[k] && totals[k]->explains)
                rich_add(causes_sentence(text, view->results, totals[k], NULL), " ");
    }
}

static const char *tile_detail(double steps, double failed, double parallelism) {
    if (failed > 0)
        return intern_printf("%s of %s failed", format_integer(failed), format_integer(steps));
    if (has_value(parallelism))
        return intern_printf("%s parallel", format_quantity(parallelism, "x"));
    return format_count(steps, "step", "steps");
}

static void add_build_tile(Section *section, const BuildView *view) {
    const BuildSummary *summary = view->summary;
    const char *label = intern_printf("%s build", view->terms->title);
    if (summary->incremental == 1 && text_equal(view->terms->tool, TOOL_NINJA))
        label = "Incremental build";
    const char *detail = count_steps(view);
    if (has_value(summary->parallelism))
        detail = tile_detail(summary->steps, 0, summary->parallelism);
    section_tile(section, label, summary->sum_s, "s", detail);
}

static bool is_costliest_of_its_tool(const BuildView *view, const GPtrArray *builds) {
    const BuildView *costliest = NULL;
    POINTERS_FOREACH (const BuildView, other, builds)
        if (other->terms == view->terms &&
            (!costliest || other->summary->sum_s > costliest->summary->sum_s))
            costliest = other;
    return view == costliest;
}

void add_finding(Section *section, const Rows *socs, const GPtrArray *soc_views,
                 const GPtrArray *builds) {
    Rich *text = section_paragraph(section, rich_new());
    describe_changes(text, soc_views);
    describe_changes(text, builds);
    const BuildView *last = NULL;
    unsigned described = soc_views->len;
    if (soc_views->len) {
        last = view_at(soc_views, 0);
        describe_kernels(text, socs, soc_views);
        double parallelism = rows_length(socs) == 1 ? last->summary->parallelism : NAN;
        section_tile(section, "Kernel builds", rows_sum(socs, "sum_s"), "s",
                     tile_detail(rows_sum(socs, "steps"), rows_sum(socs, "failed"), parallelism));
    }
    for (unsigned i = 0; i < builds->len; i++) {
        if (!is_costliest_of_its_tool(view_at(builds, i), builds))
            continue;
        if (described++)
            rich_add(text, " ");
        last = view_at(builds, i);
        describe_build(text, last);
        add_build_tile(section, last);
    }
    if (described == 1 && !rows_length(last->headers))
        describe_concentration(text, last);
}

void add_build_paragraph(Section *section, const BuildView *view, const GPtrArray *builds) {
    if (!is_costliest_of_its_tool(view, builds))
        describe_build(section_paragraph(section, rich_new()), view);
}
