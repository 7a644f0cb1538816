#include "analyses/ops/view.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "records/dimensions.h"

Rows *view_rows(const OpView *view, const Schema *schema) {
    return rows_with(view->presentation->results, schema, "source", view->summary->source);
}

Rows *view_baseline_rows(const OpView *view, const Schema *schema) {
    if (!view->baseline)
        return rows_new(schema);
    return rows_with(view->presentation->baseline, schema, "source", view->baseline->source);
}

const char *view_id(const OpView *view, const char *name) {
    return view->label ? intern_printf("%s %s", view->label, name) : name;
}

const OpSummary *baseline_of(const Presentation *presentation, const OpSummary *summary) {
    const char *source = counterpart_source(presentation->counterparts, summary->source);
    if (!source)
        return NULL;
    g_autoptr(Rows) earlier = rows_in(presentation->baseline, &op_summary_schema);
    return rows_at(rows_keep_text(earlier, "source", source), 0);
}

const CauseTotal *change_of(const Presentation *presentation, const OpSummary *summary) {
    g_autoptr(Rows) totals = rows_in(presentation->results, &cause_totals_schema);
    return rows_at(
        rows_keep_text(rows_keep_text(totals, "analysis", "ops"), "source", summary->source), 0);
}

/* op_groups holds a warm-up too, so the mean inference's time by name is the tracked one. */
static void take_mean_inference(const Dataset *results, const OpSummary *summary, Table *names) {
    g_autoptr(Rows) tracked = rows_with(results, &metrics_schema, "source", summary->source);
    g_autoptr(GHashTable) by_name = g_hash_table_new(NULL, NULL);
    ROWS_FOREACH (Metric, metric, tracked) {
        g_autoptr(GArray) dimensions = dimensions_split(metric->dimensions);
        g_hash_table_insert(by_name, (gpointer)intern(dimension_among(dimensions, "op")), metric);
    }
    TABLE_FOREACH (OpGroup, total, names) {
        const Metric *metric = g_hash_table_lookup(by_name, total->name);
        total->total_us = metric ? metric->value : 0;
        total->share_pct = 100 * ratio(total->total_us, summary->inference_us);
        total->count = round(total->count / (summary->inferences + 1));
    }
    table_sort(names, "-total_us");
}

const char *view_names_title(const OpView *view) {
    return has_value(view->summary->inference_us) ? "Time by op name in the mean inference"
                                                  : "Time by op name";
}

OpView view_of(const Presentation *presentation, const OpSummary *summary, const char *label) {
    const OpSummary *baseline = baseline_of(presentation, summary);
    if (baseline && !(has_value(baseline->total_us) && has_value(summary->total_us)))
        baseline = NULL;
    g_autoptr(Rows) groups =
        rows_with(presentation->results, &op_groups_schema, "source", summary->source);
    Table *names = op_groups_by_name(rows_keep_present(groups, "name"));
    if (has_value(summary->inference_us))
        take_mean_inference(presentation->results, summary, names);
    return (OpView){.presentation = presentation,
                    .section = presentation->section,
                    .summary = summary,
                    .baseline = baseline,
                    .label = label,
                    .names = names,
                    .change = change_of(presentation, summary)};
}

void view_clear(OpView *view) {
    table_free(view->names);
}
