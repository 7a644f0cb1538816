#include "analyses/ops/view.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"

static Rows *rows_of_profile(const Dataset *results, const Schema *schema,
                             const OpSummary *summary) {
    return summary ? rows_keep_text(rows_in(results, schema), "source", summary->source)
                   : rows_new(schema);
}

Rows *view_rows(const OpView *view, const Schema *schema) {
    return rows_of_profile(view->presentation->results, schema, view->summary);
}

Rows *view_baseline_rows(const OpView *view, const Schema *schema) {
    return rows_of_profile(view->presentation->baseline, schema, view->baseline);
}

const char *view_id(const OpView *view, const char *name) {
    return view->label ? intern_printf("%s %s", view->label, name) : name;
}

static Rows *named_groups(const Dataset *results, const OpSummary *summary) {
    return rows_keep_present(rows_of_profile(results, &op_groups_schema, summary), "name");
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
    g_autoptr(Rows) groups = named_groups(presentation->results, summary);
    return (OpView){.presentation = presentation,
                    .section = presentation->section,
                    .summary = summary,
                    .baseline = baseline,
                    .label = label,
                    .names = name_totals_new(groups),
                    .change = change_of(presentation, summary)};
}

void view_clear(OpView *view) {
    g_array_unref(view->names);
}
