/* The figures of one profile. */
#include "analyses/ops/view.h"

#include "analyses/ops/names.h"
#include "analyses/ops/sequence.h"
#include "analyses/roofline_chart.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "figure/figure.h"
#include "table/format.h"

#define LEAST_WHISKER 0.02 /* of the chart's height */

enum {
    MOST_BARS = 8,
    MOST_OP_BARS = 60,
    COLOURED_NAMES = 3,
    STYLE_SKIPPED = 3,
    MOST_STRETCHES = 400, /* of the ops in order; each shows its longest and its shortest */
    MOST_MATMULS = 200,
    MOST_DEVICE_BARS = 32,
    MOST_TRACES = 4,

    MOST_FIDELITIES = 4,
    LONGEST_NAME = 32,
};

/* The costliest names have the same colours in each chart; the others share the last style. */
static int style_of_rank(guint rank) {
    return rank < COLOURED_NAMES ? (int)rank : STYLE_QUIET;
}

static Chart *add_figure(const OpView *view, const char *name, const Schema *data, Rich *caption) {
    return section_figure(view->section, view_id(view, name), data, caption)->chart;
}

static void add_name_chart(const OpView *view) {
    size_t count = MIN(table_length(view->names), section_limit(view->section, MOST_BARS));
    Rich *caption = rich_printf("%s", view_names_title(view));
    if (count < table_length(view->names))
        rich_add(caption, "; the %s costliest of %s", format_integer((double)count),
                 format_integer((double)table_length(view->names)));
    Chart *chart = add_figure(view, "time by name", &op_groups_schema, rich_add(caption, "."));
    chart_axis(&chart->x, "Time", "us", SCALE_LINEAR);
    chart->bars = BARS_GROUPED;
    chart->naming = NAMES_IN_LEGEND;
    for (guint i = 0; i < count; i++) {
        const OpGroup *total = table_row(view->names, i);
        double y = chart_category(chart, text_shorten(total->name, LONGEST_NAME), NULL);
        Series *bar = chart_series(chart, NULL, MARK_BAR, style_of_rank(i));
        series_add(bar, total->total_us, y)->label = format_us(total->total_us);
    }
}

/* The indices of the ops to draw: all, or the longest and the shortest of each stretch. */
static GArray *thin_out(const Rows *ops) {
    GArray *kept = array_new(size_t);
    size_t count = rows_length(ops),
           stretch = MAX(2, (count + MOST_STRETCHES - 1) / MOST_STRETCHES);
    for (size_t start = 0; start < count; start += stretch) {
        size_t longest = start, shortest = start;
        double most = -INFINITY, least = INFINITY;
        for (size_t i = start; i < MIN(start + stretch, count); i++) {
            double time_us = ((const OpTime *)rows_at(ops, i))->time_us;
            if (time_us > most)
                longest = i;
            if (time_us <= least)
                shortest = i;
            most = fmax(most, time_us);
            least = fmin(least, time_us);
        }
        array_push(kept, &longest);
        if (shortest != longest)
            array_push(kept, &shortest);
    }
    return kept;
}

static void add_op(Series *series, const OpTime *op, size_t index, bool with_range) {
    bool has_range = with_range && op->max_us > op->min_us;
    series_add_range(series, (double)index, op->time_us, has_range ? op->min_us : NAN,
                     has_range ? op->max_us : NAN)
        ->tip = intern_printf("%zu: %s%s%s, %s", index, text_shorten(op_short_name(op->op), 60),
                              op->detail ? " " : "", op->detail ? text_shorten(op->detail, 40) : "",
                              format_us(op->time_us));
}

/* Positions can be compared only when both runs have as many ops. */
static void add_baseline_ops(const OpView *view, Chart *chart, size_t count) {
    g_autoptr(Rows) times = view_baseline_rows(view, &op_times_schema);
    g_auto(Sequence) sequence = sequence_of(view->baseline, times);
    if (rows_length(sequence.ops) != count)
        return;
    g_autoptr(GArray) kept = thin_out(sequence.ops);
    Series *series = chart_series(chart, "baseline", MARK_POINT, STYLE_REFERENCE);
    ARRAY_FOREACH (const size_t, index, kept)
        series_add(series, (double)*index,
                   ((const OpTime *)rows_at(sequence.ops, *index))->time_us);
}

static Rich *order_caption(const OpView *view, size_t count) {
    const OpSummary *summary = view->summary;
    Rich *caption = rich_printf("The ops in order");
    if (summary->replays > 1)
        rich_add(caption, ", as the mean of %s replays", format_integer(summary->replays));
    if (summary->devices > 1)
        rich_add(caption, "%s",
                 summary->duration ? "; whiskers span devices that differ"
                                   : ", one device after another");
    if (count > (size_t)2 * MOST_STRETCHES)
        rich_add(caption, ". Of every %s ops, the longest and the shortest are drawn",
                 format_integer(ceil((double)count / MOST_STRETCHES)));
    return rich_add(caption, ".");
}

static void drop_empty_series(Chart *chart) {
    for (guint i = chart->series->len; i-- > 0;)
        if (!((const Series *)chart->series->pdata[i])->data->len)
            g_ptr_array_remove_index(chart->series, i);
}

/* A bar has no whisker of its own. One too short to see would only hide a short bar. */
static void plot_ranges(Chart *chart, const Rows *ops) {
    const OpTime *longest = rows_largest(ops, "max_us");
    Series *ranges = chart_series(chart, NULL, MARK_POINT, STYLE_INK);
    for (size_t i = 0; i < rows_length(ops); i++) {
        const OpTime *op = rows_at(ops, i);
        if (longest && op->max_us - op->min_us > LEAST_WHISKER * longest->max_us)
            add_op(ranges, op, i, true);
    }
}

static void plot_ops(const OpView *view, Chart *chart, const Rows *ops, Mark mark) {
    guint coloured = (guint)MIN(table_length(view->names), COLOURED_NAMES);
    const OpGroup *names = table_row(view->names, 0);
    Series *by_rank[COLOURED_NAMES + 1];
    by_rank[coloured] = chart_series(chart, "other ops", mark, STYLE_QUIET);
    for (guint rank = 0; rank < coloured; rank++)
        by_rank[rank] = chart_series(chart, text_shorten(names[rank].name, LONGEST_NAME), mark,
                                     style_of_rank(rank));
    Series *skipped = chart_series(chart, "skipped", mark, STYLE_SKIPPED);
    g_autoptr(GArray) kept = thin_out(ops);
    ARRAY_FOREACH (const size_t, index, kept) {
        const OpTime *op = rows_at(ops, *index);
        const char *name = op_short_name(op->op);
        guint rank = 0;
        while (rank < coloured && !text_equal(names[rank].name, name))
            rank++;
        add_op(op->included == 1 ? by_rank[rank] : skipped, op, *index, mark == MARK_POINT);
    }
    if (mark == MARK_BAR)
        plot_ranges(chart, ops);
}

static void add_order_chart(const OpView *view, bool wide) {
    g_autoptr(Rows) times = view_rows(view, &op_times_schema);
    g_auto(Sequence) sequence = sequence_of(view->summary, times);
    if (rows_length(sequence.ops) < 2)
        return;
    Node *figure = section_figure(view->section, view_id(view, "in order"), &op_times_schema,
                                  order_caption(view, rows_length(sequence.ops)));
    Chart *chart = figure->chart;
    figure->wide = wide;
    chart_axis(&chart->x, "Op", NULL, SCALE_LINEAR);
    bool as_bars = rows_length(sequence.ops) <= MOST_OP_BARS;
    chart_axis(&chart->y, "Time", "us", as_bars ? SCALE_LINEAR : SCALE_AUTO);
    chart->x.whole = true;
    chart->y.from_zero = true;
    chart->naming = NAMES_IN_LEGEND;
    plot_ops(view, chart, sequence.ops, as_bars ? MARK_BAR : MARK_POINT);
    if (view->baseline)
        add_baseline_ops(view, chart, rows_length(sequence.ops));
    drop_empty_series(chart);
}

/* The costliest of the matmuls that have a place on a roofline. */
static Rows *plottable(Rows *matmuls) {
    rows_keep_present(rows_keep_present(matmuls, "intensity"), "tflop_s");
    return rows_keep_first(rows_keep_present(matmuls, "shape"), MOST_MATMULS);
}

static int style_of_fidelity(const char *fidelity) {
    static const char *const fidelities[MOST_FIDELITIES] = {"HiFi2", "LoFi", "HiFi4", "HiFi3"};
    int style = 0;
    while (style < MOST_FIDELITIES && !text_equal(fidelity, fidelities[style]))
        style++;
    return style;
}

/* A series for one fidelity; returns its ceiling, on the most cores that any of them used. */
static Roof plot_fidelity(Chart *chart, const Rows *matmuls) {
    const OpMatmul *widest = rows_largest(matmuls, "peak_tflop_s");
    const char *fidelity = ((const OpMatmul *)rows_at(matmuls, 0))->fidelity;
    Series *series = chart_series(chart, fidelity, MARK_POINT, style_of_fidelity(fidelity));
    ROWS_FOREACH (const OpMatmul, matmul, matmuls)
        series_add(series, matmul->intensity, matmul->tflop_s)->tip = intern_printf(
            "%s: %s on %s", matmul->shape, format_quantity(matmul->tflop_s, "TFLOP/s"),
            format_count(matmul->cores, "core", "cores"));
    if (!widest || !fidelity)
        return (Roof){.name = NULL, .value = NAN};
    return (Roof){
        .name = intern_printf("%s, %s", fidelity, format_count(widest->cores, "core", "cores")),
        .value = widest->peak_tflop_s};
}

static bool add_roofline(const OpView *view) {
    g_autoptr(Rows) matmuls = plottable(view_rows(view, &op_matmuls_schema));
    g_autoptr(Rows) earlier = plottable(view_baseline_rows(view, &op_matmuls_schema));
    if (!rows_length(matmuls))
        return false;
    Chart *chart = add_figure(view, "matmul roofline", &op_matmuls_schema,
                              rich_printf("Matmuls with a tensor in DRAM, a point for each shape, "
                                          "under the peaks of the most cores used."));
    figure_add(chart, earlier, "baseline", STYLE_REFERENCE,
               (FigureSpec){FIGURE_POINT, {"intensity"}, {"tflop_s"}, .keeps_repeats = true});
    g_autoptr(GPtrArray) fidelities = rows_group(rows_sort(matmuls, "fidelity"), "fidelity");
    Roof compute[MOST_FIDELITIES];
    size_t count = MIN(fidelities->len, MOST_FIDELITIES);
    for (size_t i = 0; i < count; i++)
        compute[i] = plot_fidelity(chart, fidelities->pdata[i]);
    chart->naming = NAMES_IN_LEGEND;
    const OpMatmul *first = rows_at(matmuls, 0);
    Roof memory = {.name = "DRAM", .value = first->peak_dram_gb_s};
    if (matmul_least_dram_peak(view->presentation->settings, view->summary, first) < memory.value)
        memory.name = "DRAM of a P150";
    roofline_chart_finish(chart, &(Roofs){.compute = compute,
                                          .memory = &memory,
                                          .compute_count = count,
                                          .memory_count = 1,
                                          .compute_unit = "TFLOP/s",
                                          .memory_unit = "GB/s",
                                          .memory_scale = 1e-3});
    return true;
}

static bool add_skew_chart(const OpView *view) {
    g_autoptr(Rows) devices = rows_keep_present(view_rows(view, &op_devices_schema), "lag_us");
    const OpDevice *worst = rows_largest(devices, "lag_us");
    if (!worst || worst->lag_us == 0)
        return false;
    Chart *chart =
        add_figure(view, "device skew", &op_devices_schema,
                   rich_printf("How long each device keeps the others waiting, outside "
                               "collectives: %s in all, and most for device %s.",
                               format_us(view->summary->skew_us), format_integer(worst->device)));
    figure_draw(
        chart, devices,
        &(FigureSpec){.mark = rows_length(devices) > MOST_DEVICE_BARS ? FIGURE_POINT : FIGURE_BAR,
                      .x = {"device"},
                      .y = {"lag_us", .label = "Lag"}});
    return true;
}

/* The replays that count, of the first few traces. */
static Rows *shown_replays(Rows *replays) {
    g_autoptr(GPtrArray) traces = rows_group(rows_keep_number(replays, "included", 1), "trace");
    rows_keep_first(replays, 0);
    for (guint i = 0; i < MIN(traces->len, MOST_TRACES); i++)
        rows_extend(replays, traces->pdata[i]);
    return replays;
}

static bool add_replay_chart(const OpView *view) {
    if (!(view->summary->replays > 1))
        return false;
    g_autoptr(Rows) replays = shown_replays(view_rows(view, &op_replays_schema));
    g_autoptr(Rows) baseline = shown_replays(view_baseline_rows(view, &op_replays_schema));
    Rich *caption = rich_printf("Total op time of each trace replay.");
    figure_draw(add_figure(view, "replays", &op_replays_schema, caption), replays,
                &(FigureSpec){.mark = FIGURE_LINE,
                              .x = {"replay"},
                              .y = {"total_us", .label = "Time", .scale = SCALE_AUTO},
                              .by = "trace",
                              .baseline = baseline});
    return true;
}

void view_add_charts(const OpView *view) {
    if (!has_value(view->summary->total_us))
        return;
    int halves = table_length(view->names) > 1 && view_lists_names(view);
    if (halves)
        add_name_chart(view);
    halves += add_roofline(view);
    halves += add_skew_chart(view);
    halves += add_replay_chart(view);
    add_order_chart(view, halves % 2 == 0); /* else it fills the last row */
}
