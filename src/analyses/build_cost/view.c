#include "analyses/build_cost/view.h"

#include "base/number.h"
#include "base/text.h"
#include "records/build.h"

enum { LONGEST_NAME = 48 };

static Rows *rows_for(const Dataset *results, const Schema *schema, const char *target,
                      const char *needed) {
    return rows_keep_present(rows_with(results, schema, "target", target), needed);
}

static Rows *totals_for(const Dataset *results, const char *target, const char *by) {
    Rows *totals =
        rows_keep_text(rows_for(results, &build_totals_schema, target, "name"), "by", by);
    return rows_sort(rows_keep_present(totals, "duration_s"), "-duration_s");
}

static Rows *hotspots_for(const Dataset *results, const char *target, const char *kind) {
    Rows *hotspots = rows_for(results, &build_hotspots_schema, target, "name");
    return rows_sort(rows_keep_text(hotspots, "kind", kind), "-duration_s");
}

static const CauseTotal *change_of(const Dataset *results, const BuildSummary *summary,
                                   const char *metric) {
    g_autoptr(Rows) totals = rows_with(results, &cause_totals_schema, "metric", metric);
    rows_keep_text(totals, "name", build_tracked_name(summary));
    return rows_at(rows_keep_text(totals, "source", summary->source), 0);
}

Rows *builds_to_show(const Dataset *results, const Rows *summaries, size_t most) {
    g_autoptr(Rows) costliest = rows_sort(rows_copy(summaries), "-sum_s");
    Rows *shown = rows_new(&build_summary_schema);
    for (int explains = 1; explains >= 0; explains--) {
        ROWS_FOREACH (const BuildSummary, summary, costliest) {
            const CauseTotal *change = change_of(results, summary, "sum_s");
            if ((change && change->explains) == explains)
                rows_add(shown, summary);
        }
    }
    return rows_keep_first(shown, most);
}

static BuildView *view_new(const Dataset *results, const BuildSummary *summary) {
    BuildView *view = g_new0(BuildView, 1);
    const char *target = summary->target;
    view->summary = summary;
    view->results = results;
    view->change = change_of(results, summary, "sum_s");
    view->front_end_change = change_of(results, summary, "frontend_s");
    view->name = text_shorten(target, LONGEST_NAME);
    view->terms = build_terms(summary);
    view->id = summary->soc ? summary->soc : view->terms->tool;
    view->units = rows_for(results, &build_cost_schema, target, "unit");
    rows_sort(rows_keep_present(view->units, "duration_s"), "-duration_s");
    view->parts = totals_for(results, target, view->terms->part);
    view->file_types = totals_for(results, target, view->terms->type);
    view->groups = rows_for(results, &build_groups_schema, target, "duration_s");
    view->scaling = rows_for(results, &build_scaling_schema, target, "finish_s");
    view->spans = rows_for(results, &build_timeline_schema, target, "unit");
    view->loads = rows_for(results, &build_parallelism_schema, target, "time_s");
    view->headers = hotspots_for(results, target, DETAIL_HEADER);
    view->templates = hotspots_for(results, target, DETAIL_TEMPLATE);
    return view;
}

static void view_free(gpointer data) {
    BuildView *view = data;
    if (!view)
        return;
    Rows *owned[] = {view->units, view->parts, view->file_types, view->groups,   view->scaling,
                     view->spans, view->loads, view->headers,    view->templates};
    for (size_t i = 0; i < G_N_ELEMENTS(owned); i++)
        rows_free(owned[i]);
    view_free(view->baseline);
    g_free(view);
}

static const BuildSummary *earlier_summary(const Presentation *presentation,
                                           const BuildSummary *summary) {
    const char *source = counterpart_source(presentation->counterparts, summary->source);
    if (!source)
        return NULL;
    g_autoptr(Rows) earlier = rows_in(presentation->baseline, &build_summary_schema);
    rows_keep_present(rows_keep_text(earlier, "source", source), "target");
    rows_keep_text(earlier, "profile", summary->profile);
    return rows_at(rows_keep_text(earlier, "soc", summary->soc), 0);
}

GPtrArray *views_new(const Presentation *presentation, const Rows *summaries, size_t most) {
    g_autoptr(Rows) shown = builds_to_show(presentation->results, summaries, most);
    GPtrArray *views = g_ptr_array_new_with_free_func(view_free);
    g_autoptr(Rows) in_order = rows_among(summaries, shown);
    ROWS_FOREACH (const BuildSummary, summary, in_order) {
        BuildView *view = view_new(presentation->results, summary);
        view->style = summary->soc ? (int)views->len : 0;
        const BuildSummary *earlier = earlier_summary(presentation, summary);
        view->baseline = earlier ? view_new(presentation->baseline, earlier) : NULL;
        g_ptr_array_add(views, view);
    }
    return views;
}

Table *views_add_up_parts(const GPtrArray *views) {
    g_autoptr(Rows) all = rows_new(&build_totals_schema);
    POINTERS_FOREACH (const BuildView, view, views)
        rows_extend(all, view->parts);
    Table *parts = rows_add_up(all, "name", "duration_s");
    double whole_s = rows_sum(all, "duration_s");
    TABLE_FOREACH (BuildTotal, part, parts)
        part->share_pct = 100 * ratio(part->duration_s, whole_s);
    table_sort(parts, "-duration_s");
    return parts;
}
