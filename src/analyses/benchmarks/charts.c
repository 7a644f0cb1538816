#include "analyses/benchmarks/view.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "records/name_words.h"
#include "stats/summary.h"
#include "table/format.h"

#include <string.h>

enum {
    MOST_CURVES = 6,
    MOST_CURVES_WITH_BASELINE = 3,
    MOST_CATEGORIES = 10,
    MOST_VARIATIONS = 6,
    WIDEST_RATIO = 4,
    MOST_DOTS = 40,
};

static void add_direction(Rich *caption, const Benchmark *benchmark) {
    if (benchmark->better)
        rich_add(caption, "; %s is better", benchmark->better);
    rich_add(caption, ".");
}

static void explain_bars(Rich *caption, const Rows *benchmarks) {
    g_autoptr(Rows) sampled = rows_keep_present(rows_copy(benchmarks), "samples");
    const Benchmark *fewest = rows_smallest(sampled, "n"), *most = rows_largest(sampled, "n");
    if (most && most->n < FEWEST_FOR_QUARTILES)
        rich_add(caption, " Bars span the repeats.");
    else if (most)
        rich_add(caption, " Bars span the middle half of the repeats%s.",
                 fewest->n < FEWEST_FOR_QUARTILES ? ", or all of a few" : "");
    else if (rows_largest(benchmarks, "low"))
        rich_add(caption, " Bars span the range that the harness gives.");
}

/* Curves */

static const char *curve_label(const Benchmark *point) {
    Benchmark named = *point;
    named.name = point->curve;
    named.result = text_equal(point->result, point->name) ? point->curve : NULL;
    return name_in_words(benchmark_label(&named));
}

static void draw_baseline_curves(const FileView *view, Chart *chart, const GPtrArray *curves,
                                 const GPtrArray *names) {
    for (unsigned i = 0; i < curves->len; i++) {
        const Rows *points = curves->pdata[i];
        if (!pasts_have_baseline(view->pasts, points))
            continue;
        const char *name = curves->len == 1
                               ? "baseline"
                               : intern_printf("%s, baseline", (const char *)names->pdata[i]);
        Series *line = chart_series(chart, name, MARK_LINE, STYLE_REFERENCE);
        ROWS_FOREACH (const Benchmark, point, points) {
            const Benchmark *before = past_of(view->pasts, point).before;
            series_add(line, point->x, before ? before->value : NAN);
        }
    }
}

static void draw_curves(const FileView *view, const Rows *points) {
    const Benchmark *first = rows_at(points, 0);
    g_autoptr(GPtrArray) curves = rows_group(points, "suite curve");
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (unsigned i = 0; i < curves->len; i++) {
        const Benchmark *point = rows_at(rows_sort(curves->pdata[i], "x"), 0);
        g_ptr_array_add(names,
                        (gpointer)curve_without_parameter(curve_label(point), first->parameter));
    }
    const char *subject = curves->len == 1 ? text_shorten(names->pdata[0], 100) : NULL;
    Rich *caption =
        rich_printf("%s%s%s by %s", metric_title(first->metric), subject ? " of " : "",
                    subject ? subject : "", first->parameter ? first->parameter : "argument");
    add_direction(caption, first);
    explain_shared_words(caption, strip_shared_words(names));
    explain_bars(caption, points);
    Chart *chart = section_figure(view->section, intern_printf("%s sweep", view->label),
                                  &benchmarks_schema, caption)
                       ->chart;
    chart_axis(&chart->x, first->parameter ? first->parameter : "Argument N", NULL,
               parameter_scale(points));
    chart_axis(&chart->y, metric_title(first->metric), first->unit, SCALE_AUTO);
    chart->y.from_zero = true;
    draw_baseline_curves(view, chart, curves, names);
    bool alone = curves->len == 1 && !chart->series->len;
    for (unsigned i = 0; i < curves->len; i++) {
        Series *line = chart_series(chart, alone ? NULL : names->pdata[i], MARK_LINE, (int)i);
        ROWS_FOREACH (const Benchmark, point, (const Rows *)curves->pdata[i])
            series_add_range(line, point->x, point->value, point->low, point->high);
    }
}

/* Shares the curves of one parameter evenly among the fewest figures, each a Rows in `figures`. */
static void plan_figures(const FileView *view, const Rows *points, GPtrArray *figures) {
    g_autoptr(GPtrArray) curves = rows_group(points, "suite curve");
    size_t most =
        pasts_have_baseline(view->pasts, points) ? MOST_CURVES_WITH_BASELINE : MOST_CURVES;
    size_t count = (curves->len + most - 1) / most, first = figures->len;
    for (size_t i = 0; i < count; i++)
        g_ptr_array_add(figures, rows_new(&benchmarks_schema));
    for (size_t i = 0; i < curves->len; i++)
        rows_extend(figures->pdata[first + i * count / curves->len], curves->pdata[i]);
}

Rows *add_sweep_figures(const FileView *view, unsigned most) {
    g_autoptr(Rows) points = rows_keep_present(rows_copy(view->mains), "curve");
    pasts_put_changed_first(view->pasts, points);
    g_autoptr(GPtrArray) kinds = rows_group(points, "metric unit parameter");
    g_autoptr(GPtrArray) figures = g_ptr_array_new_with_free_func((GDestroyNotify)rows_free);
    for (unsigned i = 0; i < kinds->len; i++)
        plan_figures(view, kinds->pdata[i], figures);
    for (unsigned i = 0; i < MIN(figures->len, most); i++)
        draw_curves(view, figures->pdata[i]);
    if (figures->len > most)
        section_paragraph(view->section, rich_printf("%s of curves %s not drawn.",
                                                     format_count(figures->len - most,
                                                                  "more figure", "more figures"),
                                                     figures->len - most == 1 ? "is" : "are"));
    return rows_keep_text(rows_copy(view->mains), "curve", NULL);
}

/* Distributions */

/* Under the row's mark; many samples are stood for by even quantiles, the extremes among them. */
static void draw_samples(Series *dots, const Samples *samples, double y, double scale) {
    size_t count = samples ? MIN(samples->count, MOST_DOTS) : 0;
    double values[MOST_DOTS];
    if (count && samples->count > count)
        stats_even_quantiles(samples->values, samples->count, values, count);
    for (size_t i = 0; i < count; i++) {
        double value = samples->count == count ? samples->values[i] : values[i];
        series_add(dots, value * scale, y + 0.2 + 0.05 * (double)(i % 3));
    }
}

static Rich *values_caption(const Rows *shown, size_t total, const char *subject) {
    const Benchmark *first = rows_at(shown, 0);
    Rich *caption = rich_printf("%s", metric_title(first->metric));
    const char *worst = text_equal(first->better, "higher") ? "lowest" : "largest";
    if (text_is_one_of(first->metric, "time|throughput"))
        worst = "slowest";
    if (total > rows_length(shown))
        rich_add(caption, " of the %s %s among %s", format_integer((double)rows_length(shown)),
                 worst, format_count((double)total, "benchmark", "benchmarks"));
    else
        rich_add(caption, " of each benchmark");
    add_direction(caption, first);
    explain_shared_words(caption, subject);
    explain_bars(caption, shown);
    return caption;
}

static void draw_values(const FileView *view, Rows *benchmarks) {
    const Benchmark *first = rows_at(benchmarks, 0);
    size_t total = rows_length(benchmarks);
    rows_sort(benchmarks, text_equal(first->better, "higher") ? "value" : "-value");
    rows_keep_first(benchmarks, section_limit(view->section, MOST_CATEGORIES));
    const char *shared;
    g_autoptr(GPtrArray) labels = benchmark_labels(benchmarks, &shared);
    Rich *caption = values_caption(benchmarks, total, shared);
    Node *figure = section_figure(view->section,
                                  intern_printf("%s %s", view->label, metric_title(first->metric)),
                                  &benchmarks_schema, caption);
    figure->wide = true;
    Chart *chart = figure->chart;
    chart_axis(&chart->x, metric_title(first->metric), first->unit, SCALE_AUTO);
    chart->x.from_zero = true;
    bool compared = pasts_have_baseline(view->pasts, benchmarks);
    Series *dots = chart_series(chart, NULL, MARK_POINT, STYLE_QUIET);
    Series *earlier =
        chart_series(chart, compared ? "baseline" : NULL, MARK_POINT, STYLE_REFERENCE);
    Series *marks = chart_series(chart, compared ? "this run" : NULL, MARK_POINT, 0);
    chart->naming = NAMES_IN_LEGEND;
    for (unsigned i = 0; i < labels->len; i++) {
        const Benchmark *now = rows_at(benchmarks, i);
        const Benchmark *before = past_of(view->pasts, now).before;
        double y = chart_category(chart, labels->pdata[i], NULL);
        draw_samples(dots, now->samples, y, 1);
        if (before)
            series_add_range(earlier, before->value, y, before->low, before->high);
        series_add_range(marks, now->value, y, now->low, now->high)->label =
            format_quantity(now->value, now->unit);
    }
    if (dots->data->len)
        rich_add(caption, " Grey dots are repeats.");
}

void add_value_figures(const FileView *view, const Rows *benchmarks, unsigned most) {
    g_autoptr(Rows) measured = rows_keep_present(rows_copy(benchmarks), "value");
    g_autoptr(GPtrArray) kinds = rows_group(measured, "metric unit better");
    for (unsigned i = 0; i < kinds->len && most; i++) {
        const Benchmark *first = rows_at(kinds->pdata[i], 0);
        /* One number alone is better read from the table. */
        if (rows_length(kinds->pdata[i]) > 1 || (first->samples && rows_length(view->mains) == 1)) {
            draw_values(view, kinds->pdata[i]);
            most--;
        }
    }
}

/* One wild repeat would flatten the other rows, so the axis stops short of it and a label tells. */
static const char *limit_axis(Axis *axis, const Benchmark *benchmark) {
    if (!benchmark->samples || !(benchmark->value > 0))
        return NULL;
    Summary all = stats_summarise(benchmark->samples->values, benchmark->samples->count);
    double most = ratio(all.max, benchmark->value), least = ratio(all.min, benchmark->value);
    const char *label = NULL;
    if (least < 1.0 / WIDEST_RATIO) {
        axis->min = 1.0 / WIDEST_RATIO;
        label = intern_printf("down to %s", format_quantity(least, "x"));
    }
    if (most > WIDEST_RATIO) {
        axis->max = WIDEST_RATIO;
        label = intern_printf("up to %s", format_quantity(most, "x"));
    }
    return label;
}

void add_variation_figure(Section *section, const Rows *benchmarks) {
    g_autoptr(Rows) shown = rows_keep_first(rows_copy(benchmarks), MOST_VARIATIONS);
    Rich *caption =
        rich_printf("The %s whose recorded repeats (grey) vary most, each against its own median.",
                    format_count((double)rows_length(shown), "benchmark", "benchmarks"));
    explain_bars(caption, shown);
    Node *figure = section_figure(section, "variation", &benchmarks_schema, caption);
    figure->wide = true;
    Chart *chart = figure->chart;
    chart_axis(&chart->x, "Repeat over median", "x", SCALE_LOG);
    Series *dots = chart_series(chart, NULL, MARK_POINT, STYLE_QUIET);
    Series *marks = chart_series(chart, NULL, MARK_POINT, 0);
    ROWS_FOREACH (const Benchmark, benchmark, shown) {
        double y = chart_category(chart, name_in_words(benchmark_label(benchmark)),
                                  intern_printf("%s, %s",
                                                format_quantity(benchmark->value, benchmark->unit),
                                                format_count(benchmark->n, "repeat", "repeats")));
        double scale = ratio(1, benchmark->value);
        draw_samples(dots, benchmark->samples, y, scale);
        series_add_range(marks, benchmark->value * scale, y, benchmark->low * scale,
                         benchmark->high * scale)
            ->label = limit_axis(&chart->x, benchmark);
    }
}
