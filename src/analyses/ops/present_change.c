/* What changed in one profile: its causes, and its ops before and now. */
#include "analyses/ops/view.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/format.h"

enum { MOST_ROWS = 8, MOST_BARS = 5, LONGEST_NAME = 32 };

/* An op gets bars if its change is this share of the largest. */
#define LEAST_CHARTED 0.05

static Rows *changed_ops(const OpView *view) {
    return rows_keep_present(causes_of(view->presentation->results, &causes_schema, view->change),
                             "part");
}

bool view_has_changed(const OpView *view) {
    g_autoptr(Rows) ops = view->change ? changed_ops(view) : NULL;
    return ops && rows_length(ops);
}

static const char *label_now(const Cause *op) {
    if (op->current == 0 || op->baseline == 0)
        return op->current == 0 ? "none" : format_us(op->current);
    return intern_printf("%s (%s)", format_us(op->current),
                         format_change(percent_change(op->baseline, op->current)));
}

static void add_bars(Chart *chart, const Cause *op) {
    double y = chart_category(chart, text_shorten(op->part, LONGEST_NAME), NULL);
    series_add(chart_series_at(chart, 0), op->baseline, y)->label =
        op->baseline > 0 ? format_us(op->baseline) : "none";
    series_add(chart_series_at(chart, 1), op->current, y)->label = label_now(op);
}

static void add_chart(const OpView *view) {
    g_autoptr(Rows) ops = changed_ops(view);
    Rich *caption =
        rich_printf("The ops that changed most, now and in %s.", causes_reference(view->change));
    Node *figure = section_figure(view->section,
                                  view_id(view, view->baseline ? "time by name" : "before and now"),
                                  &causes_schema, caption);
    figure->wide = figure->is_complete = true;
    Chart *chart = figure->chart;
    chart_axis(&chart->x, "Time", "us", SCALE_LINEAR);
    chart->bars = BARS_GROUPED;
    chart->naming = NAMES_IN_LEGEND;
    chart_series(chart, "baseline", MARK_BAR, STYLE_QUIET);
    chart_series(chart, "this run", MARK_BAR, 0);
    double least = LEAST_CHARTED * fabs(((const Cause *)rows_at(ops, 0))->change), longest = 0;
    size_t most = section_limit(view->section, MOST_BARS);
    Cause others = {
        .part = "other ops", .baseline = view->change->baseline, .current = view->change->current};
    ROWS_FOREACH (const Cause, op, ops) {
        if (!has_value(op->named) && !view->section->shows_all_rows &&
            (chart->categories->len >= most || fabs(op->change) < least))
            continue;
        add_bars(chart, op);
        longest = fmax(longest, fmax(op->baseline, op->current));
        others.baseline -= op->baseline;
        others.current -= op->current;
    }
    /* The rest is drawn unless it would be a sliver, or make slivers of the others. */
    if (others.current > longest / 100 && others.current < 3 * longest)
        add_bars(chart, &others);
}

void view_add_change(const OpView *view) {
    if (!view_has_changed(view))
        return;
    const Dataset *results = view->presentation->results;
    add_chart(view);
    section_causes(view->section, view_id(view, view->baseline ? "names" : "causes"), results,
                   view->change, MOST_ROWS);
    section_cause_groups(view->section, view_id(view, "change by region"), results, view->change);
}
