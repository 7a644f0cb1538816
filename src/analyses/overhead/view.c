#include "analyses/overhead/view.h"

#include "base/text.h"
#include "table/format.h"

OverheadView overhead_view_of(const Presentation *presentation) {
    OverheadView view = {.section = presentation->section,
                         .results = presentation->results,
                         .earlier = presentation->baseline,
                         .counterparts = presentation->counterparts};
    view.sets = rows_with(view.results, &overhead_summary_schema, "model", NULL);
    rows_sort(view.sets, "-decode_loss_mean_pct -probe_load_mean_pct");
    view.by_model = rows_keep_present(rows_in(view.results, &overhead_summary_schema), "model");
    g_autoptr(Rows) all = rows_copy(view.sets);
    rows_extend(all, view.by_model);
    view.names = rows_distinct(all, "tracing");
    view.models = rows_distinct(view.by_model, "model");
    return view;
}

void overhead_view_clear(OverheadView *view) {
    rows_free(view->sets);
    rows_free(view->by_model);
    g_ptr_array_unref(view->names);
    g_ptr_array_unref(view->models);
}

const OverheadSummary *overhead_earlier_summary(const OverheadView *view,
                                                const OverheadSummary *summary) {
    g_autoptr(Rows) rows =
        rows_with(view->earlier, &overhead_summary_schema, "tracing",
                  counterpart_earlier_name(view->counterparts, summary->tracing.name));
    return rows_at(rows_keep_text(rows, "model", summary->model), 0);
}

const char *overhead_flag_title(const char *id) {
    for (TraceFlag flag = 0; flag < FLAG_COUNT; flag++)
        if (text_equal(flag_column(flag)->id, id))
            return flag_column(flag)->title;
    return MISSING_TEXT;
}
