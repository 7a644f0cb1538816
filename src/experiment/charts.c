#include "experiment/charts.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "experiment/words.h"
#include "stats/ratio.h"
#include "table/format.h"

enum { MOST_LINES = 6, MOST_PANELS = 4, FEW_PANELS = 3, MOST_FIXED = 4 };

/* A minor experiment's comparison ranks below the main one's scaling. */
enum { MINOR_EXPERIMENT_PENALTY = 15 };

/* Files of sizes or of memory rank below the scaling in files of times. */
enum { SIDE_METRIC_PENALTY = 20 };

static bool leads_with_size(const Experiment *experiment) {
    const ExperimentMetric *lead = &g_array_index(experiment->metrics, ExperimentMetric, 0);
    return unit_parse(lead->unit).kind == UNIT_SIZE && !experiment->hints.metric;
}

static const char *files_sentence(const Experiment *experiment) {
    const GPtrArray *paths = experiment->paths->paths;
    const char *name = text_shorten(path_part(paths->pdata[0], 0), 60);
    if (paths->len == 1)
        return intern_printf("From %s.", name);
    return intern_printf("From %s and %s.", name,
                         format_count(paths->len - 1, "like file", "like files"));
}

/* Equal for charts that have the same points, in any order. */
static const char *digest_of(const Rows *points) {
    return intern_printf("%zu %.9g %.9g", rows_length(points), rows_sum(points, "x"),
                         rows_sum(points, "value"));
}

/* Drops the newest chart if an earlier one has its points, and says whether it did. */
static bool drop_repeated_chart(Dataset *results, const char *chart) {
    Table *points = dataset_table(results, &finding_points_schema);
    g_autoptr(Rows) all = rows_of(points);
    g_autoptr(GPtrArray) charts = rows_group(all, "chart");
    const Rows *newest = charts->len ? charts->pdata[charts->len - 1] : NULL;
    bool is_repeated = false;
    for (unsigned i = 0; i + 1 < charts->len; i++)
        is_repeated |= digest_of(charts->pdata[i]) == digest_of(newest);
    if (!is_repeated || ((const FindingPoint *)rows_at(newest, 0))->chart != chart)
        return false;
    GArray *known = dataset_table(results, &finding_charts_schema)->rows;
    g_array_set_size(known, known->len - 1);
    g_array_set_size(points->rows, points->rows->len - (guint)rows_length(newest));
    return true;
}

Finding *finding_add(const FindingSink *sink, const ExperimentMetric *metric, Finding finding) {
    finding.rank = NAN;
    finding.analysis = sink->analysis;
    finding.experiment = sink->number;
    finding.metric = metric->name;
    finding.source = experiment_row(sink->experiment, metric->rows[0])->source;
    finding.weight += fmin(9, floor(log2((double)metric->count)));
    finding.weight -= sink->is_minor ? MINOR_EXPERIMENT_PENALTY : 0;
    finding.weight -=
        !sink->is_alone && leads_with_size(sink->experiment) ? SIDE_METRIC_PENALTY : 0;
    finding.weight = fmax(finding.weight, WEIGHT_FAILURES + 1);
    if (sink->number > 1)
        finding.text = intern_printf("%s %s", finding.text, files_sentence(sink->experiment));
    if (finding.chart && drop_repeated_chart(sink->results, finding.chart))
        finding.chart = NULL;
    return dataset_append_copy(sink->results, &findings_schema, &finding);
}

const char *chart_add(const FindingSink *sink, const char *kind, const Factor *factor,
                      const ExperimentMetric *metric, FindingChart chart) {
    const char *wanted =
        text_slug(intern_printf("%s %s %s%s%s", sink->analysis, kind, metric->name,
                                factor ? " by " : "", factor ? factor_key(factor) : ""));
    g_autoptr(Rows) known = rows_in(sink->results, &finding_charts_schema);
    g_autoptr(GPtrArray) names = rows_distinct(known, "chart");
    chart.chart = wanted;
    for (unsigned copy = 2; text_is_among(chart.chart, names); copy++)
        chart.chart = intern_printf("%s-%u", wanted, copy);
    dataset_append_copy(sink->results, &finding_charts_schema, &chart);
    return chart.chart;
}

void chart_add_point(const FindingSink *sink, FindingPoint point) {
    point.position = (double)table_length(dataset_table(sink->results, &finding_points_schema)) + 1;
    dataset_append_copy(sink->results, &finding_points_schema, &point);
}

/* ---- Curves ---- */

/* Which curves are drawn, and what tells them apart. */
typedef struct {
    const Curves *curves;
    const Factor *series;     /* or NULL */
    GPtrArray *chosen;        /* Curve */
    GPtrArray *panel_factors; /* Factor */
    const Curve *featured;
    unsigned all_panels, panels, all_lines, lines;
} CurveChoice;

static GArray *first_rows(const GPtrArray *curves) {
    GArray *rows = array_new(unsigned);
    POINTERS_FOREACH (const Curve, curve, curves)
        array_push(rows, &curve_first(curve)->row);
    return rows;
}

static GPtrArray *differing_factors(const CurveChoice *layout, const GPtrArray *factors) {
    g_autoptr(GArray) rows = first_rows(layout->chosen);
    return factors_that_differ(factors, indexes(rows), rows->len);
}

/* A variant, else whatever has the most values. */
static const Factor *usual_series(const CurveChoice *layout) {
    g_autoptr(GPtrArray) differing = differing_factors(layout, layout->curves->factors);
    const Factor *series = NULL;
    FACTOR_FOREACH (factor, differing) {
        bool is_variant = factor->role == FACTOR_VARIANT;
        if (!series ||
            (series->role != FACTOR_VARIANT && (is_variant || factor->values > series->values)))
            series = factor;
    }
    return series;
}

static const char *line_name(const CurveChoice *layout, const Curve *curve) {
    if (!layout->series)
        return NULL;
    size_t row = curve_first(curve)->row;
    const char *name = layout->series->role == FACTOR_VARIANT
                           ? intern(typed_text(layout->series->column, row))
                           : factor_setting(layout->series, row);
    return name ? name : intern(MISSING_TEXT);
}

static void choose_lines(CurveChoice *layout, const GPtrArray *wanted) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) all = g_ptr_array_copy(layout->chosen, NULL, NULL);
    POINTERS_FOREACH (const Curve, curve, all)
        if (g_hash_table_add(seen, (gpointer)line_name(layout, curve)))
            g_ptr_array_add(names, (gpointer)line_name(layout, curve));
    layout->all_lines = names->len;
    g_ptr_array_set_size(layout->chosen, 0);
    const GPtrArray *order = wanted ? wanted : names;
    for (unsigned i = 0; i < order->len && layout->lines < MOST_LINES; i++) {
        layout->lines += g_hash_table_contains(seen, order->pdata[i]);
        POINTERS_FOREACH (Curve, curve, all)
            if (line_name(layout, curve) == order->pdata[i])
                g_ptr_array_add(layout->chosen, curve);
    }
}

static unsigned count_differences(const GPtrArray *factors, size_t a, size_t b) {
    unsigned count = 0;
    FACTOR_FOREACH (factor, factors)
        count += !text_equal(typed_text(factor->column, a), typed_text(factor->column, b));
    return count;
}

/* Of too many panels, the fullest is kept, with the fullest of those that differ from it in one
 * dimension, so that their titles stay short. */
static void choose_panels(CurveChoice *layout, const GPtrArray *factors) {
    g_autoptr(GArray) firsts = first_rows(layout->chosen);
    const unsigned *rows = indexes(firsts), count = firsts->len;
    g_autoptr(RowGroups) panels = row_groups_new(count);
    FACTOR_FOREACH (factor, factors)
        factor_split_among(factor, rows, panels);
    layout->all_panels = layout->panels = panels->count;
    if (layout->panels <= (factors->len > 2 ? FEW_PANELS : MOST_PANELS))
        return;
    const unsigned *panel_of = panels->of_row;
    g_autofree unsigned *points = g_new0(unsigned, panels->count);
    for (unsigned i = 0; i < count; i++)
        points[panel_of[i]] += ((const Curve *)layout->chosen->pdata[i])->points->len;
    unsigned fullest = 0;
    if (!g_ptr_array_find(layout->chosen, layout->featured, &fullest))
        for (unsigned i = 0; i < count; i++)
            if (points[panel_of[i]] > points[panel_of[fullest]])
                fullest = i;
    g_autofree bool *is_kept = g_new0(bool, panels->count);
    is_kept[panel_of[fullest]] = true;
    for (layout->panels = 1; layout->panels < FEW_PANELS; layout->panels++) {
        const unsigned *next = NULL;
        for (unsigned i = 0; i < count; i++)
            if (!is_kept[panel_of[i]] && count_differences(factors, rows[i], rows[fullest]) == 1 &&
                (!next || points[panel_of[i]] > points[*next]))
                next = &panel_of[i];
        if (!next)
            break;
        is_kept[*next] = true;
    }
    for (unsigned i = count; i-- > 0;)
        if (!is_kept[panel_of[i]])
            g_ptr_array_remove_index(layout->chosen, i);
}

static const char *caption_of(const CurveChoice *layout, const CurveChart *how,
                              const GPtrArray *varied) {
    const ExperimentMetric *metric = layout->curves->metric;
    GString *text = g_string_new(metric_title(metric->name));
    if (how->base_name)
        g_string_printf(text, "Speed-up in %s over %s", metric_noun(metric), how->base_name);
    g_string_append_printf(text, " by %s", layout->curves->along->noun);
    g_string_append_printf(text, "; %s is better.",
                           how->base_name ? "higher" : better_name(metric->better));
    if (layout->lines < layout->all_lines)
        g_string_append_printf(text, " %u of %u lines are drawn.", layout->lines,
                               layout->all_lines);
    if (layout->panels == layout->all_panels)
        return intern_take_string(text);
    g_autoptr(GPtrArray) fixed = g_ptr_array_new();
    FACTOR_FOREACH (factor, varied)
        if (!g_ptr_array_find(layout->panel_factors, factor, NULL) && fixed->len < MOST_FIXED)
            g_ptr_array_add(fixed, factor);
    const char *label = factors_label(fixed, curve_first(layout->chosen->pdata[0])->row);
    g_string_append_printf(text, " It shows %u of %u cases%s%s.", layout->panels,
                           layout->all_panels, label ? ", with " : "", label ? label : "");
    return intern_take_string(text);
}

static void add_line(const FindingSink *sink, const CurveChoice *layout, const CurveChart *how,
                     FindingPoint point, const Curve *curve) {
    bool is_rate = layout->curves->metric->better == BETTER_HIGHER;
    ARRAY_FOREACH (const CurvePoint, own, curve->points) {
        const Observation *observed = experiment_row(sink->experiment, own->row);
        Measured measured = measured_value(own->value);
        if (observed->value == own->value) {
            measured.low = observed->low;
            measured.high = observed->high;
        }
        Ratio shown = {.ratio = measured.value, .low = measured.low, .high = measured.high};
        if (how->base_name)
            shown = stats_speedup(measured_value(curve->base), measured, is_rate);
        point.x = own->x;
        point.value = shown.ratio;
        point.low = shown.low;
        point.high = shown.high;
        chart_add_point(sink, point);
    }
}

/* In each panel, in proportion to the count, from a speed-up of 1. */
static void add_ideal_lines(const FindingSink *sink, const CurveChoice *layout,
                            const CurveChart *how, const char *chart) {
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    double least = INFINITY, most = 0;
    POINTERS_FOREACH (const Curve, curve, layout->chosen) {
        least = fmin(least, curve_first(curve)->x);
        most = fmax(most, curve_last(curve)->x);
    }
    POINTERS_FOREACH (const Curve, curve, layout->chosen) {
        const char *panel = factors_label(layout->panel_factors, curve_first(curve)->row);
        if (!g_hash_table_add(done, (gpointer)panel))
            continue;
        chart_add_point(sink,
                        (FindingPoint){chart, panel, how->reference, NULL, least, 1, NAN, NAN});
        chart_add_point(
            sink, (FindingPoint){chart, panel, how->reference, NULL, most, most / least, NAN, NAN});
    }
}

const char *chart_add_curves(const FindingSink *sink, const Curves *curves, CurveChart how) {
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    ARRAY_FOREACH (Curve, curve, curves->items)
        g_ptr_array_insert(chosen, curve == how.featured && !how.shown ? 0 : -1, curve);
    CurveChoice layout = {
        .curves = curves, .series = how.series, .chosen = chosen, .featured = how.featured};
    if (!layout.series)
        layout.series = usual_series(&layout);
    choose_lines(&layout, how.shown);
    if (!chosen->len)
        return NULL;
    /* The lines' own factor goes first, so that what only follows from it makes no panels. */
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    g_autoptr(GArray) rows = first_rows(chosen);
    g_autoptr(RowGroups) lines = row_groups_new(rows->len);
    if (layout.series)
        factor_split_among(layout.series, indexes(rows), lines);
    FACTOR_FOREACH (factor, curves->factors)
        if (factor_varies_among(factor, indexes(rows), lines))
            g_ptr_array_add(others, factor);
    g_autoptr(GPtrArray) varied = differing_factors(&layout, others);
    choose_panels(&layout, varied);
    g_autoptr(GPtrArray) panel_factors = layout.panel_factors = differing_factors(&layout, varied);
    if (how.has_ideal)
        how.reference = "ideal";
    const Factor *along = curves->along;
    const char *chart = chart_add(
        sink, how.kind, along, curves->metric,
        (FindingChart){.mark = "line",
                       .caption = caption_of(&layout, &how, varied),
                       .x_label = along->role == FACTOR_DATE ? "" : factor_title(along),
                       .x_unit = along->role == FACTOR_DATE ? "date" : along->unit,
                       .y_label = how.base_name ? "Speed-up" : metric_title(curves->metric->name),
                       .y_unit = how.base_name ? "x" : curves->metric->unit,
                       .reference = how.reference});
    POINTERS_FOREACH (const Curve, curve, chosen) {
        FindingPoint point = {.chart = chart,
                              .panel = factors_label(panel_factors, curve_first(curve)->row),
                              .series = line_name(&layout, curve)};
        if (!point.series && how.has_ideal)
            point.series = "measured";
        add_line(sink, &layout, &how, point, curve);
    }
    if (how.has_ideal)
        add_ideal_lines(sink, &layout, &how, chart);
    return chart;
}
