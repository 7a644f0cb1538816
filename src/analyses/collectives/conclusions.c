/* What an experiment of collectives shows: its winner, its scaling and its trend. */
#include "analyses/collectives/steps.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "experiment/findings.h"
#include "experiment/ratios.h"
#include "experiment/words.h"
#include "table/format.h"

static const Factor *size_factor(const Experiment *experiment) {
    FACTOR_FOREACH (factor, experiment->factors)
        if (text_equal(factor_key(factor), SIZE_KEY))
            return factor;
    return NULL;
}

/* ---- Comparisons ---- */

/* Series that agree in their ranks do the same work, whatever their paths are called. */
static bool could_be_compared(const Experiment *experiment, const Factor *factor) {
    return factor->origin == ORIGIN_PATH && factor_is_setting(factor) &&
           factor->role != FACTOR_RESOURCE && knows_ranks(experiment) &&
           (factor->values == 2 || !tells_only_runs_apart(factor));
}

/* Whether the two variants share no count of ranks, as machines do that meet on a count of nodes.
 */
static bool differ_in_ranks(const Experiment *experiment, const Factor *factor,
                            const Finding *finding) {
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    for (size_t row = 0; row < experiment->length; row++)
        if (text_equal(typed_text(factor->column, row), finding->best))
            g_hash_table_add(counts,
                             (gpointer)number_text(series_of_row(experiment, row)->summary.ranks));
    for (size_t row = 0; row < experiment->length; row++)
        if (text_equal(typed_text(factor->column, row), finding->against) &&
            g_hash_table_contains(counts,
                                  number_text(series_of_row(experiment, row)->summary.ranks)))
            return false;
    return true;
}

/* The devices of the series in which `factor` has the value of either side of the finding. */
static const char *devices_of_sides(const Experiment *experiment, const Factor *factor,
                                    const Finding *finding) {
    g_autoptr(Rows) series = rows_new(&collective_series_schema);
    for (size_t row = 0; row < experiment->length; row++) {
        const char *side = typed_text(factor->column, row);
        if (text_equal(side, finding->best) || text_equal(side, finding->against))
            rows_add(series, &series_of_row(experiment, row)->summary);
    }
    return devices_remark(series);
}

static bool add_comparison(const FindingSink *sink, const Factor *factor,
                           const ExperimentMetric *metric, int weight) {
    if (!finding_of_comparison(sink, factor, metric, weight))
        return false;
    Table *findings = dataset_table(sink->results, &findings_schema);
    Finding *finding = table_row(findings, table_length(findings) - 1);
    if (differ_in_ranks(sink->experiment, factor, finding))
        finding->text = intern_printf("%s The two ran different numbers of ranks.", finding->text);
    finding->text =
        intern_printf("%s%s", finding->text, devices_of_sides(sink->experiment, factor, finding));
    return true;
}

static void add_comparisons(const FindingSink *sink, const ExperimentMetric *metric, int weight) {
    bool has_found = false;
    FACTOR_FOREACH (factor, sink->experiment->variants) {
        /* That device memory differs from the host's is seldom the question. */
        bool leads = !has_found && !text_equal(factor_key(factor), BUFFERS_KEY);
        has_found |=
            add_comparison(sink, factor, metric, leads ? weight : WEIGHT_FURTHER_COMPARISON) &&
            leads;
    }
    FACTOR_FOREACH (factor, sink->experiment->factors) {
        if (has_found || factor->role == FACTOR_VARIANT ||
            !could_be_compared(sink->experiment, factor))
            continue;
        FactorRole guessed = factor->role;
        factor->role = FACTOR_VARIANT;
        has_found = add_comparison(sink, factor, metric, weight);
        if (!has_found) {
            factor->role = guessed;
            continue;
        }
        factor->rule = "same-setup";
        factor->reason = "its series agree in collective, ranks and type";
        g_ptr_array_add(sink->experiment->variants, factor);
    }
}

/* ---- Scaling ---- */

/* Runs on other nodes are cases of a comparison, but at one count they are repeats. */
static void set_role_of_members(const Experiment *experiment, FactorRole role) {
    FACTOR_FOREACH (factor, experiment->factors)
        if (text_is_one_of(factor->rule, "member|stamp"))
            factor->role = role;
}

/* Along a count of ranks or nodes, else along any other number in the paths. */
static Curves *curves_by_count(const Experiment *experiment, const ExperimentMetric *metric) {
    Curves *counted = curves_of_role(experiment, FACTOR_RESOURCE, metric);
    FACTOR_FOREACH (factor, experiment->factors) {
        if (counted || factor->origin != ORIGIN_PATH || !factor_is_swept(factor))
            continue;
        counted = curves_along(experiment, factor, metric);
        if (!counted->items->len)
            g_clear_pointer(&counted, curves_free);
    }
    return counted;
}

static double size_of(const Factor *sizes, const Curve *curve) {
    return typed_number(sizes->column, curve_first(curve)->row);
}

static const CollectiveSeries *summary_of(const Experiment *experiment, const Curve *curve) {
    return &series_of_row(experiment, curve_first(curve)->row)->summary;
}

/* Of the longest curves, all_reduce's if it has some: the one of the smallest or largest size. */
static const Curve *curve_to_quote(const Experiment *experiment, const Curves *curves,
                                   const Curve *like, bool largest) {
    const Factor *sizes = size_factor(experiment);
    const Curve *chosen = like;
    ARRAY_FOREACH (const Curve, curve, curves->items) {
        const CollectiveSeries *own = summary_of(experiment, curve);
        if (like && own != summary_of(experiment, like))
            continue;
        int order = chosen ? number_compare(curve->points->len, chosen->points->len) : 1;
        if (!order)
            order = text_equal(own->collective, "all_reduce") -
                    text_equal(summary_of(experiment, chosen)->collective, "all_reduce");
        if (!order)
            order =
                number_compare(size_of(sizes, curve), size_of(sizes, chosen)) * (largest ? 1 : -1);
        if (order > 0)
            chosen = curve;
    }
    return chosen;
}

static const char *change_along(const Curves *curves, const Curve *curve) {
    double first = curve_first(curve)->value, last = curve_last(curve)->value;
    const char *unit = curves->metric->unit, *verb = last > first ? "rises" : "falls";
    if (fmax(first / last, last / first) < NEGLIGIBLE_RATIO)
        verb = "goes";
    const char *link = curves->along->role == FACTOR_RESOURCE ? "on" : "with";
    return intern_printf("%s from %s %s %s to %s %s %s", verb, format_quantity(first, unit), link,
                         factor_setting(curves->along, curve_first(curve)->row),
                         format_quantity(last, unit), link,
                         factor_setting(curves->along, curve_last(curve)->row));
}

/* " (UCX, host)": what sets the quoted curve apart, besides its collective and size. */
static const char *case_of(const Curves *curves, const Curve *quoted) {
    g_autoptr(GArray) rows = array_new(unsigned);
    ARRAY_FOREACH (const Curve, curve, curves->items)
        array_push(rows, &curve_first(curve)->row);
    g_autoptr(GPtrArray) differing = factors_that_differ(curves->factors, indexes(rows), rows->len);
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    FACTOR_FOREACH (factor, differing)
        if (!text_is_one_of(factor_key(factor), "collective|" SIZE_KEY))
            g_ptr_array_add(named, factor);
    const char *label = factors_label(named, curve_first(quoted)->row);
    return label ? intern_printf(" (%s)", label) : "";
}

static const char *devices_of_ends(const Experiment *experiment, const Curve *curve) {
    g_autoptr(Rows) series = rows_new(&collective_series_schema);
    rows_add(series, summary_of(experiment, curve));
    rows_add(series, &series_of_row(experiment, curve_last(curve)->row)->summary);
    return devices_remark(series);
}

/* Drops the curves of other collectives and sizes. */
static void keep_like(const Experiment *experiment, Curves *curves, Curve first, Curve second) {
    const Factor *sizes = size_factor(experiment);
    const char *collective = summary_of(experiment, &first)->collective;
    double kept[] = {size_of(sizes, &first), size_of(sizes, &second)};
    for (unsigned i = curves->items->len; i-- > 0;) {
        const Curve *curve = &g_array_index(curves->items, Curve, i);
        if (!text_equal(summary_of(experiment, curve)->collective, collective) ||
            (size_of(sizes, curve) != kept[0] && size_of(sizes, curve) != kept[1]))
            g_array_remove_index(curves->items, i);
    }
}

/* More ranks do more work, so there is no speed-up: the sentence gives the values at both ends. A
 * bandwidth is quoted for the largest size, and a time for the smallest and the largest. */
static void add_scaling_finding(const FindingSink *sink, const ExperimentMetric *metric,
                                int weight) {
    const Experiment *experiment = sink->experiment;
    set_role_of_members(experiment, FACTOR_REPEAT);
    bool is_median = experiment_factor(experiment, FACTOR_REPEAT) != NULL;
    g_autoptr(Curves) curves = curves_by_count(experiment, metric);
    set_role_of_members(experiment, FACTOR_CASE);
    if (!curves)
        return;
    const Factor *sizes = size_factor(experiment), *along = curves->along;
    const Curve *quoted = curve_to_quote(experiment, curves, NULL, metric->better == BETTER_HIGHER);
    const Curve *large = curve_to_quote(experiment, curves, quoted, true);
    const CurvePoint *best = curve_best(quoted, metric->better);
    const CurvePoint *other =
        best == curve_first(quoted) ? curve_last(quoted) : curve_first(quoted);
    double gain = times_better(best->value, other->value, metric->better);
    Finding finding = {.kind = along->role == FACTOR_RESOURCE ? FINDING_SCALING : FINDING_SWEEP,
                       .dimension = factor_key(along),
                       .best = intern(typed_text(along->column, best->row)),
                       .against = intern(typed_text(along->column, other->row)),
                       .ratio = gain,
                       .low = gain,
                       .high = gain,
                       .cases = 1,
                       .weight = weight};
    const char *collective = summary_of(experiment, quoted)->collective;
    finding.emphasis = intern_printf(
        "The %s%s of %s at %s%s %s", is_median ? "median " : "", metric_in_words(metric->name),
        text_equal(collective, UNKNOWN_COLLECTIVE) ? "the collective" : collective,
        format_quantity(size_of(sizes, quoted), "B"), case_of(curves, quoted),
        change_along(curves, quoted));
    finding.text = intern_printf("%s.", finding.emphasis);
    if (large != quoted)
        finding.text =
            intern_printf("%s At %s it %s.", finding.text,
                          format_quantity(size_of(sizes, large), "B"), change_along(curves, large));
    finding.text = intern_printf("%s%s", finding.text, devices_of_ends(experiment, quoted));
    keep_like(experiment, curves, *quoted, *large);
    CurveChart how = {.kind = finding.kind};
    if (experiment->variants->len)
        how.series = experiment->variants->pdata[0];
    finding.chart = chart_add_curves(sink, curves, how);
    Table *charts = dataset_table(sink->results, &finding_charts_schema);
    FindingChart *chart = finding.chart ? table_row(charts, table_length(charts) - 1) : NULL;
    if (chart && !text_equal(collective, UNKNOWN_COLLECTIVE))
        chart->caption = intern_printf("%s The collective is %s.", chart->caption, collective);
    finding_add(sink, metric, finding);
}

/* A trend across devices would put their difference down to time. */
static bool changes_device(const Experiment *experiment) {
    const Factor *dates = experiment_factor(experiment, FACTOR_DATE);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) devices = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) days = g_hash_table_new(NULL, NULL);
    for (size_t row = 0; dates && row < experiment->length; row++) {
        const char *device = series_of_row(experiment, row)->summary.device;
        const char *day = intern(typed_text(dates->column, row));
        if (!device)
            continue;
        g_hash_table_add(devices, (gpointer)device);
        g_hash_table_add(days, (gpointer)day);
        g_hash_table_add(seen, (gpointer)TEXT_KEY(device, day));
    }
    return g_hash_table_size(seen) < g_hash_table_size(devices) * g_hash_table_size(days);
}

void add_conclusions(const FindingSink *sink, bool has_reference) {
    const GArray *metrics = sink->experiment->metrics;
    for (unsigned i = 0; i < metrics->len; i++) {
        const ExperimentMetric *metric = &g_array_index(metrics, ExperimentMetric, i);
        /* The section's own paragraph states a comparison with a reference, and then leads. */
        if (has_reference) {
            add_scaling_finding(sink, metric, WEIGHT_SIZES);
            continue;
        }
        add_comparisons(sink, metric, i ? WEIGHT_FURTHER_COMPARISON : WEIGHT_COMPARISON);
        add_scaling_finding(sink, metric, i ? WEIGHT_SIZES : WEIGHT_SCALING);
        if (!i && !changes_device(sink->experiment))
            finding_of_trend(sink, metric);
    }
    experiment_describe(sink);
}
