#include "analyses/ops/view.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"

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

OpView view_of(const Presentation *presentation, const OpSummary *summary, const char *label) {
    const OpSummary *baseline = baseline_of(presentation, summary);
    if (baseline && !(has_value(baseline->total_us) && has_value(summary->total_us)))
        baseline = NULL;
    g_autoptr(Rows) groups =
        rows_with(presentation->results, &op_groups_schema, "source", summary->source);
    return (OpView){.presentation = presentation,
                    .section = presentation->section,
                    .summary = summary,
                    .baseline = baseline,
                    .label = label,
                    .names = op_groups_by_name(rows_keep_present(groups, "name")),
                    .change = change_of(presentation, summary)};
}

void view_clear(OpView *view) {
    table_free(view->names);
}
