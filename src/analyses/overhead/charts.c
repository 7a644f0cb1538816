/* A set's style is its rank in `view->names`, in every figure. */
#include "analyses/overhead/view.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "figure/figure.h"
#include "table/format.h"

#include <string.h>

enum {
    MOST_CATEGORIES = 12,
    MOST_MODEL_ROWS = 6,
    MOST_LINES = 6,
    MOST_MODELS = 4,
    MOST_PROBES = 8
};
enum { MOST_DOTS = 100 }; /* in one row */

static const char *omitted_sets_note(const OverheadView *view, unsigned most) {
    if (view->names->len <= most)
        return "";
    return intern_printf(" The %u costliest of %u sets are shown.", most, view->names->len);
}

/* How many sets a chart draws as series of their own. */
static int series_count(const OverheadView *view) {
    return (int)MIN(view->names->len, MOST_LINES);
}

/* Of the series of the earlier run, only the first is named. They are added before the others. */
static const char *earlier_name(const Chart *chart) {
    return chart->series->len ? NULL : "baseline";
}

/* Evenly spaced in rank when there are too many, so that both extremes stay. */
static void add_run_dots(Series *dots, const OverheadView *view, const OverheadSummary *row,
                         Phase phase, double y) {
    const char *column = phase_column(phase, "loss_pct");
    g_autoptr(Rows) runs =
        rows_with(view->results, &overhead_runs_schema, "tracing", row->tracing.name);
    if (row->model)
        rows_keep_text(runs, "model", row->model);
    else
        rows_keep_number(runs, "pooled", 1);
    size_t count = rows_length(rows_sort(rows_keep_present(runs, column), column));
    size_t shown = MIN(count, MOST_DOTS);
    for (size_t i = 0; i < shown; i++) {
        const OverheadRun *run = rows_at(runs, shown > 1 ? i * (count - 1) / (shown - 1) : 0);
        double loss = run->phases[phase].loss_pct;
        series_add(dots, loss, y + 0.05 * (double)(i % 2))->tip =
            intern_printf("%s: %s", run->run && *run->run ? path_part(run->run, 0) : "",
                          format_quantity(loss, "%"));
    }
}

static Series *earlier_points(Chart *chart) {
    return chart_series_named(chart, "baseline", MARK_POINT, STYLE_REFERENCE);
}

static Datum *add_mean(Series *series, const Losses *losses, double y) {
    return series_add_range(series, losses->loss_mean_pct, y, losses->loss_ci_low_pct,
                            losses->loss_ci_high_pct);
}

/* One row for each set and model while they are few, else one for each set. */
static Rows *loss_rows(const OverheadView *view, size_t most) {
    if (rows_length(view->by_model) > MOST_MODEL_ROWS && rows_length(view->sets))
        return rows_keep_first(rows_copy(view->sets), most);
    Rows *rows = rows_new(&overhead_summary_schema);
    for (unsigned i = 0; i < MIN(view->names->len, most); i++)
        ROWS_FOREACH (const OverheadSummary, row, view->by_model)
            if (text_equal(row->tracing.name, view->names->pdata[i]))
                rows_add(rows, row);
    return rows_keep_first(rows, most);
}

static int style_of(const OverheadView *view, const char *tracing) {
    for (int i = 0; i < series_count(view); i++)
        if (text_equal(view->names->pdata[i], tracing))
            return i;
    return STYLE_INK;
}

/* A long name's qualifiers go on the second line. */
static double add_set_category(Chart *chart, const OverheadSummary *row, Phase phase) {
    const char *name = row->tracing.name ? row->tracing.name : MISSING_TEXT,
               *comma = strstr(name, ", ");
    if (row->model)
        return chart_category(chart, name, row->model);
    if (comma)
        return chart_category(chart, intern_n(name, comma - name), comma + strlen(", "));
    return chart_category(chart, name, format_count(row->phases[phase].n, "run", "runs"));
}

void overhead_chart_losses(const OverheadView *view, Phase phase) {
    unsigned most = (unsigned)section_limit(view->section, MOST_CATEGORIES);
    g_autoptr(Rows) rows =
        rows_keep_present(loss_rows(view, most), phase_column(phase, "loss_mean_pct"));
    Rich *caption = rich_printf("Loss of %s speed: mean and 95%% interval; grey dots are runs.%s",
                                phase_name(phase), omitted_sets_note(view, most));
    Chart *chart = section_figure(view->section, phase_column(phase, "loss"),
                                  &overhead_summary_schema, caption)
                       ->chart;
    chart_axis(&chart->x, phase == DECODE ? "Decode speed lost" : "Prefill speed lost", "%",
               SCALE_LINEAR);
    chart_rule(chart, (Rule){.on_x = true, .from = 0, .to = NAN});
    chart->naming = NAMES_IN_LEGEND;
    Series *dots = chart_series(chart, NULL, MARK_POINT, STYLE_QUIET);
    ROWS_FOREACH (const OverheadSummary, row, rows) {
        const OverheadSummary *before = overhead_earlier_summary(view, row);
        double y = add_set_category(chart, row, phase);
        add_run_dots(dots, view, row, phase, y + (before ? 0.1 : 0.2));
        Series *mean = chart_series(chart, NULL, MARK_POINT, style_of(view, row->tracing.name));
        add_mean(mean, &row->phases[phase], y - (before ? 0.08 : 0))->label =
            format_with_symbol(format_fixed(row->phases[phase].loss_mean_pct, 1), "%");

        if (before)
            add_mean(earlier_points(chart), &before->phases[phase], y + 0.33);
    }
}

/* `cells` are one model's rows of overhead_threads, by thread count. */
static void add_thread_chart(const OverheadView *view, const Rows *cells, const char *remark) {
    const OverheadSummary *fewest = rows_at(cells, 0),
                          *most = rows_at(cells, rows_length(cells) - 1);
    const char *model = fewest->model;
    bool has_repeats = rows_sum(cells, "n") > (double)rows_length(cells);
    Rich *caption = rich_printf("Decode loss of %s by thread count%s.%s%s", text_shorten(model, 80),
                                has_repeats ? ": mean and range of the repeats" : "",
                                omitted_sets_note(view, MOST_LINES), remark);
    Chart *chart = section_figure(view->section, intern_printf("threads %s", model),
                                  &overhead_threads_schema, caption)
                       ->chart;
    const char *sets[MOST_LINES + 1] = {0};
    g_autoptr(Rows) baseline = rows_new(cells->schema);
    for (int i = 0; i < series_count(view); i++) {
        sets[i] = view->names->pdata[i];
        g_autoptr(Rows) earlier = rows_with(view->earlier, cells->schema, "tracing",
                                            counterpart_earlier_name(view->counterparts, sets[i]));
        rows_extend(baseline, rows_keep_text(earlier, "model", model));
    }
    figure_draw(chart, cells,
                &(FigureSpec){
                    .mark = FIGURE_LINE,
                    .x = {"threads", .scale = most->threads >= 8 * fewest->threads ? SCALE_LOG2
                                                                                   : SCALE_LINEAR},
                    .y = {"decode_loss_mean_pct",
                          .label = intern_printf("%s, decode speed lost", text_shorten(model, 24))},
                    .by = "tracing",
                    .where = (Filter[]){{"tracing", sets}, {0}},
                    .low = "decode_loss_min_pct",
                    .high = "decode_loss_max_pct",
                    .baseline = baseline});
}

void overhead_chart_threads(const OverheadView *view) {
    g_autoptr(Rows) cells = rows_in(view->results, &overhead_threads_schema);
    rows_keep_present(rows_keep_present(cells, "model"), "decode_loss_mean_pct");
    g_autoptr(GPtrArray) by_model = rows_group(rows_sort(cells, "model threads"), "model");
    g_autoptr(GPtrArray) swept = g_ptr_array_new();
    POINTERS_FOREACH (const Rows, of_model, by_model) {
        const OverheadSummary *first = rows_at(of_model, 0),
                              *last = rows_at(of_model, rows_length(of_model) - 1);
        if (first->threads < last->threads)
            g_ptr_array_add(swept, (gpointer)of_model);
    }
    for (unsigned i = 0; i < MIN(swept->len, MOST_MODELS); i++) {
        bool cuts = i + 1 == MOST_MODELS && swept->len > MOST_MODELS;
        const char *others =
            format_count((double)swept->len - MOST_MODELS, "more model is", "more models are");
        add_thread_chart(view, swept->pdata[i],
                         cuts ? intern_printf(" %s in the CSV.", others) : "");
    }
}

static Datum *add_flag_cost(Series *series, const FlagCost *cost, double y) {
    return series_add_range(series, cost->phases[DECODE].cost_pct, y,
                            cost->phases[DECODE].cost_ci_low_pct,
                            cost->phases[DECODE].cost_ci_high_pct);
}

void overhead_chart_flags(const OverheadView *view) {
    g_autoptr(Rows) costs = rows_in(view->results, &overhead_flags_schema);
    rows_keep_first(rows_sort(rows_keep_present(costs, "decode_cost_pct"), "-decode_cost_pct"),
                    FLAG_COUNT);
    Chart *chart =
        section_figure(view->section, "flag costs", &overhead_flags_schema,
                       rich_printf("The decode loss that each flag adds, with its 95%% interval."))
            ->chart;
    chart_axis(&chart->x, "Decode loss added", "points", SCALE_LINEAR);
    chart_rule(chart, (Rule){.on_x = true, .from = 0, .to = NAN});
    chart->naming = NAMES_IN_LEGEND;
    Series *now = chart_series(chart, NULL, MARK_POINT, STYLE_INK);
    ROWS_FOREACH (const FlagCost, cost, costs) {
        double y = chart_category(chart, overhead_flag_title(cost->flag),
                                  format_count(cost->pairs, "pair", "pairs"));
        add_flag_cost(now, cost, y)->label = format_fixed(cost->phases[DECODE].cost_pct, 1);
        g_autoptr(Rows) same = rows_with(view->earlier, costs->schema, "flag", cost->flag);
        if (rows_length(same))
            add_flag_cost(earlier_points(chart), rows_at(same, 0), y + 0.25);
    }
}

/* Each set has its own height within a probe's row, so that equal costs do not hide each other. */
static void add_probe_points(Chart *chart, const OverheadView *view, const GPtrArray *probes,
                             int set, bool is_earlier) {
    const char *tracing = view->names->pdata[set];
    g_autoptr(Rows) costs =
        rows_with(is_earlier ? view->earlier : view->results, &overhead_probes_schema, "tracing",
                  is_earlier ? counterpart_earlier_name(view->counterparts, tracing) : tracing);
    if (!rows_length(rows_keep_present(costs, "probe")))
        return;
    bool alone = series_count(view) == 1 && !view->earlier;
    Series *points = chart_series(chart, is_earlier ? earlier_name(chart) : tracing,
                                  alone ? MARK_BAR : MARK_POINT, is_earlier ? STYLE_QUIET : set);
    double offset = 0.6 * ((set + 0.5) / series_count(view) - 0.5);
    ROWS_FOREACH (const ProbeCost, cost, costs)
        for (unsigned row = 0; row < probes->len; row++)
            if (text_equal(probes->pdata[row], cost->probe))
                series_add(points, cost->ns_per_call, row + offset)->label =
                    alone ? format_quantity(cost->ns_per_call, "ns") : NULL;
}

void overhead_chart_probes(const OverheadView *view) {
    g_autoptr(Rows) costs = rows_sort(rows_in(view->results, &overhead_probes_schema), "-time_ns");
    g_autoptr(GPtrArray) probes = rows_distinct(costs, "probe");
    size_t count = MIN(probes->len, section_limit(view->section, MOST_PROBES));
    const char *cut = "";
    if (count < probes->len)
        cut = intern_printf(" The %zu busiest of %u probes are shown.", count, probes->len);
    g_ptr_array_set_size(probes, (gint)count);
    Chart *chart = section_figure(view->section, "probe costs", &overhead_probes_schema,
                                  rich_printf("Time per call of each probe.%s%s", cut,
                                              omitted_sets_note(view, MOST_LINES)))
                       ->chart;
    chart_axis(&chart->x, "Time per call", "ns", SCALE_AUTO);
    chart->x.from_zero = true;
    chart->naming = NAMES_IN_LEGEND;
    for (unsigned i = 0; i < probes->len; i++)
        chart_category(chart, probes->pdata[i], NULL);
    for (int set = 0; set < series_count(view); set++)
        add_probe_points(chart, view, probes, set, true);
    for (int set = 0; set < series_count(view); set++)
        add_probe_points(chart, view, probes, set, false);
}
