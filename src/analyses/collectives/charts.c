/* Charts by message size. */
#include "analyses/collectives/parts.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "figure/figure.h"
#include "table/format.h"

enum { MOST_LANE_COUNTS = 6 };

static Node *add_size_figure(const CollectivesView *view, const CollectivePanel *panel,
                             const char *what, const Schema *data, Rich *caption) {
    Node *figure =
        section_figure(view->section, intern_printf("%s %s", panel->name, what), data, caption);
    chart_axis(&figure->chart->x, "Message size", "B", SCALE_LOG2);
    return figure;
}

static bool panel_has(const CollectivesView *view, const CollectivePanel *panel,
                      const char *column) {
    ARRAY_FOREACH (const Line, line, panel->lines)
        ROWS_FOREACH (const CollectiveCurve, at, view_curve(view, line->series->series))
            if (at->size_bytes > 0 &&
                cell_number(at, schema_column(&collective_curves_schema, column)) > 0)
                return true;
    g_autoptr(Rows) band = view_setup_rows(view, &collective_bands_schema, panel->band);
    return panel->band && rows_sum(band, column) > 0;
}

static FigureSpec line_by_size(const char *column) {
    return (FigureSpec){
        .mark = FIGURE_LINE, .x = {"size_bytes"}, .y = {column}, .keeps_repeats = true};
}

static void draw_curve(Chart *chart, const Rows *curve, const char *name, int style, bool times) {
    FigureSpec spec = line_by_size(times ? "time_us" : "busbw_gb_s");
    spec.low = times ? NULL : "busbw_low_gb_s";
    spec.high = "busbw_high_gb_s";
    if (rows_largest(curve, spec.y.column))
        figure_add(chart, curve, name, style, spec);
}

static void draw_band(const CollectivesView *view, Chart *chart, const char *setup, bool times) {
    g_autoptr(Rows) band = view_setup_rows(view, &collective_bands_schema, setup);
    Series *area = chart_series(chart, NULL, MARK_BAND, 0);
    ROWS_FOREACH (const CollectiveBand, at, band)
        series_add_range(area, at->size_bytes, times ? at->time_us : at->busbw_gb_s,
                         times ? at->time_low_us : at->busbw_low_gb_s,
                         times ? at->time_high_us : at->busbw_high_gb_s);
    FigureSpec median = line_by_size(times ? "time_us" : "busbw_gb_s");
    if (view->baseline) {
        g_autoptr(Rows) earlier = view_setup_rows(view->baseline, &collective_bands_schema, setup);
        figure_add(chart, earlier, "median, baseline", STYLE_QUIET, median);
    }
    figure_add(chart, band, "median", 0, median);
}

static void draw_panel(const CollectivesView *view, const CollectivePanel *panel, Chart *chart,
                       bool times) {
    if (panel->band)
        draw_band(view, chart, panel->band, times);
    ARRAY_FOREACH (const Line, line, panel->lines) {
        const CollectiveSeries *earlier = panel->band ? NULL : view_earlier(view, line->series);
        if (earlier)
            draw_curve(chart, view_curve(view->baseline, earlier->series),
                       panel->lines->len > 1 ? intern_printf("%s, baseline", line->name)
                                             : "baseline",
                       STYLE_QUIET, times);
    }
    ARRAY_FOREACH (const Line, line, panel->lines)
        draw_curve(chart, view_curve(view, line->series->series), line->name, line->style, times);
}

static const char *spread_note(const CollectivesView *view, const CollectivePanel *panel) {
    if (panel->band)
        return " The band holds the middle 80% of the series; up to four slow ones are drawn.";
    return panel_has(view, panel, "busbw_high_gb_s") ? " Error bars show the spread of repeats."
                                                     : "";
}

Node *add_bandwidth_chart(const CollectivesView *view, const CollectivePanel *panel) {
    if (!panel_has(view, panel, "busbw_gb_s"))
        return NULL;
    Node *figure = add_size_figure(
        view, panel, "bandwidth",
        panel->band ? &collective_bands_schema : &collective_curves_schema,
        rich_printf("Bus bandwidth of %s.%s", panel->title, spread_note(view, panel)));
    Chart *chart = figure->chart;
    chart_axis(&chart->y, "Bus bandwidth", "GB/s", SCALE_LINEAR);
    chart->y.from_zero = true;
    draw_panel(view, panel, chart, false);
    double link = NAN, peak = 0;
    ARRAY_FOREACH (const Line, line, panel->lines) {
        link = fmax(link, line->series->link_gb_s);
        peak = fmax(peak, line->series->peak_busbw_gb_s);
    }
    if (link < 2 * peak) /* a distant ceiling would flatten the curves */
        chart_rule(chart, (Rule){.from = link,
                                 .to = NAN,
                                 .label = intern_printf("link, %s", format_round(link, "GB/s"))});
    return figure;
}

Node *add_latency_chart(const CollectivesView *view, const CollectivePanel *panel) {
    if (!panel_has(view, panel, "time_us"))
        return NULL;
    Node *figure = add_size_figure(
        view, panel, "latency", panel->band ? &collective_bands_schema : &collective_curves_schema,
        rich_printf("Time of %s; lower is better.", panel->title));
    chart_axis(&figure->chart->y, "Time", "us", SCALE_LOG);
    draw_panel(view, panel, figure->chart, true);
    return figure;
}

static const Line *line_of(const CollectivePanel *panel, double series) {
    ARRAY_FOREACH (const Line, line, panel->lines)
        if (line->series->series == series)
            return line;
    return NULL;
}

Node *add_speedup_chart(const CollectivesView *view, const CollectivePanel *panel,
                        const char *setup) {
    g_autoptr(Rows) speedups = rows_keep_present(
        view_setup_rows(view, &collective_speedups_schema, setup), "mean_speedup");
    g_autoptr(GPtrArray) references = rows_distinct(speedups, "reference");
    if (!references->len || panel->band)
        return NULL;
    const char *reference =
        references->len > 1 ? "its reference" : short_label(references->pdata[0]);
    Node *figure = add_size_figure(view, panel, "speed-up", &collective_comparison_schema,
                                   rich_printf("Speed-up over %s in %s. Above 1× the candidate is "
                                               "faster.",
                                               reference, panel->title));
    Chart *chart = figure->chart;
    double tie_pct = setting_number(view->settings, "collectives.tie_pct");
    chart_axis(&chart->y, "Speed-up", "x", SCALE_LOG);
    if (tie_pct > 0)
        chart_rule(chart, (Rule){.from = 1 / (1 + tie_pct / 100),
                                 .to = 1 + tie_pct / 100,
                                 .label = intern_printf("within %s", format_round(tie_pct, "%"))});
    chart_rule(chart, (Rule){.from = 1, .to = NAN});
    ROWS_FOREACH (const CollectiveSpeedup, speedup, speedups) {
        const Line *line = line_of(panel, speedup->candidate_series);
        if (line)
            figure_add(chart, view_comparison(view, speedup->comparison), line->name, line->style,
                       line_by_size("speedup"));
    }
    return figure;
}

/* The Rows of each lane count of a sweep, from the fewest lanes. */
static GPtrArray *points_by_lanes(const CollectivesView *view, const CollectiveSeries *series) {
    g_autoptr(Rows) points = rows_in(view->results, &collective_points_schema);
    rows_keep_text(rows_keep_text(points, "source", series->source), "mode", series->mode);
    g_autoptr(GPtrArray) types = rows_distinct(points, "dtype");
    if (types->len > 1) /* their rows would be mixed in one line */
        rows_keep_first(points, 0);
    return rows_group(rows_sort(rows_keep_present(points, "lanes"), "lanes size_bytes"), "lanes");
}

static Node *draw_lanes(const CollectivesView *view, const CollectivePanel *panel, const Line *line,
                        const GPtrArray *counts) {
    Rich *caption = rich_printf("Bus bandwidth of %s for each lane count; the other figures take "
                                "the best.",
                                line->name);
    unsigned first = counts->len - MIN(counts->len, MOST_LANE_COUNTS);
    if (first)
        rich_add(caption, " The lowest %s are not drawn.", format_integer(first));
    Node *figure = add_size_figure(view, panel, "lanes", &collective_points_schema, caption);
    g_autoptr(Rows) points = rows_new(&collective_points_schema);
    for (unsigned i = first; i < counts->len; i++)
        rows_extend(points, counts->pdata[i]);
    figure_draw(figure->chart, points,
                &(FigureSpec){.mark = FIGURE_LINE,
                              .x = {"size_bytes", .label = "Message size", .scale = SCALE_LOG2},
                              .y = {"busbw_gb_s", .label = "Bus bandwidth"},
                              .by = "lanes"});
    return figure;
}

Node *add_lanes_chart(const CollectivesView *view, const CollectivePanel *panel) {
    ARRAY_FOREACH (const Line, line, panel->lines) {
        g_autoptr(GPtrArray) counts =
            text_equal(line->series->kind, "sweep") ? points_by_lanes(view, line->series) : NULL;
        if (counts && counts->len > 1)
            return draw_lanes(view, panel, line, counts);
    }
    return NULL;
}
