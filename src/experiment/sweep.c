/* A metric over a size or a load. */
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "experiment/findings.h"
#include "experiment/peaks.h"
#include "experiment/pieces.h"
#include "experiment/ratios.h"
#include "experiment/words.h"
#include "table/format.h"
#include "table/header.h"

#include <gsl/gsl_fit.h>

/* A load that gives this share of the best throughput saturates the server. */
#define SATURATION 0.9

#define NOTABLE_CHANGE 1.25

/* ---- Sizes ---- */

/* The slope on logarithmic axes, if three or more points lie within a quarter of a line over a
 * range of four or more. Else NaN. */
static double exponent_of(const Curve *curve) {
    g_autoptr(GArray) xs = array_new(double);
    g_autoptr(GArray) ys = array_new(double);
    if (curve->points->len < 3 || !(curve_first(curve)->x > 0) ||
        curve_last(curve)->x < 4 * curve_first(curve)->x)
        return NAN;
    ARRAY_FOREACH (const CurvePoint, point, curve->points) {
        array_push(xs, &(double){log(point->x)});
        array_push(ys, &(double){log(point->value)});
    }
    double intercept, slope, unused[4];
    gsl_fit_linear(doubles(xs), 1, doubles(ys), 1, xs->len, &intercept, &slope, &unused[0],
                   &unused[1], &unused[2], &unused[3]);
    for (unsigned i = 0; i < xs->len; i++)
        if (fabs(doubles(ys)[i] - intercept - slope * doubles(xs)[i]) > log(1.25))
            return NAN;
    return slope;
}

/* "in proportion to n" or "as n to the power 2.0", if all curves agree; else NULL. */
static const char *law_of(const Curves *curves) {
    double least = INFINITY, most = -INFINITY;
    ARRAY_FOREACH (const Curve, curve, curves->items) {
        double exponent = exponent_of(curve);
        if (!has_value(exponent))
            return NULL;
        least = fmin(least, exponent);
        most = fmax(most, exponent);
    }
    double middle = (least + most) / 2;
    if (most - least > 0.2 || middle < 0.3)
        return NULL;
    if (fabs(middle - 1) < 0.05)
        return intern_printf("in proportion to %s", curves->along->noun);
    return intern_printf("as %s to the power %s", curves->along->noun, format_fixed(middle, 1));
}

/* How the values change from the start of the longest curve to its end. */
typedef struct {
    const Curve *longest;
    const CurvePoint *first, *last;
    Finding ratios; /* of the curves that have both */
} SweptChange;

static SweptChange change_over_range(const Curves *curves) {
    const Curve *longest = curves_longest(curves);
    SweptChange change = {longest, curve_first(longest), curve_last(longest)};
    g_autoptr(GArray) ratios = curves_changes(curves, change.first->x, change.last->x);
    finding_set_ratios(&change.ratios, ratios);
    return change;
}

/* A sentence if the values between the two ends leave their range by over a tenth; else "". */
static const char *detour_sentence(const Curves *curves, const SweptChange *change) {
    enum { MOST_POINTS = 200 };
    double whole = change->ratios.ratio, widest = 1.1;
    const char *sentence = "";
    for (unsigned i = 0; i < MIN(change->longest->points->len, MOST_POINTS); i++) {
        const CurvePoint *point = change->first + i;
        g_autoptr(GArray) ratios = array_new(double);
        ARRAY_FOREACH (const Curve, curve, curves->items)
            if (has_value(curve_change(curve, change->first->x, change->last->x)))
                array_push(ratios, &(double){curve_change(curve, change->first->x, point->x)});
        double there = stats_geometric_mean(doubles(ratios), ratios->len);
        double beyond = fmax(there / fmax(1, whole), fmin(1, whole) / there);
        if (beyond > widest) {
            widest = beyond;
            sentence = intern_printf(" In between, at %s, it is %s that at %s.",
                                     factor_value(curves->along, point->row), ratio_text(there),
                                     factor_value(curves->along, change->first->row));
        }
    }
    return sentence;
}

/* "falls by 2.00× for n = 5" */
static const char *change_of_curve(const Curves *curves, const Curve *curve, double change) {
    if (fmax(change, 1 / change) < NEGLIGIBLE_RATIO)
        return intern_printf("stays about the same%s", curve_case(curves, curve));
    return intern_printf("%s by %s%s", change < 1 ? "falls" : "grows",
                         ratio_text(fmax(change, 1 / change)), curve_case(curves, curve));
}

/* Where the cases differ tenfold, or go both ways, their mean describes none of them. */
static bool word_unlike_changes(Finding *finding, const Curves *curves, const SweptChange *swept) {
    const Finding *change = &swept->ratios;
    bool go_both_ways = change->low < 1 / NOTABLE_CHANGE && change->high > NOTABLE_CHANGE;
    if (!go_both_ways && change->high < 10 * change->low)
        return false;
    const char *least = NULL, *most = NULL;
    ARRAY_FOREACH (const Curve, curve, curves->items) {
        double own = curve_change(curve, swept->first->x, swept->last->x);
        least = own == change->low ? change_of_curve(curves, curve, own) : least;
        most = own == change->high ? change_of_curve(curves, curve, own) : most;
    }
    bool falls = change->ratio < 1;
    finding->emphasis =
        intern_printf("From %s to %s, %s %s", factor_setting(curves->along, swept->first->row),
                      factor_value(curves->along, swept->last->row), metric_noun(curves->metric),
                      falls ? least : most);
    finding->text =
        intern_printf("%s, %s %s.", finding->emphasis,
                      change->low < 1 && change->high > 1 ? "but" : "and", falls ? most : least);
    if (change->cases > 2)
        finding->text = intern_printf("%s Those are the extremes of %s cases.", finding->text,
                                      format_integer(change->cases));
    return true;
}

static Finding growth_finding(const Curves *curves) {
    SweptChange change = change_over_range(curves);
    const Finding *ratios = &change.ratios;
    unsigned first = change.first->row, last = change.last->row;
    bool falls = ratios->ratio < 1, ends_best = falls == (curves->metric->better == BETTER_LOWER);
    Finding finding = finding_between(FINDING_SWEEP, curves->along, ends_best ? last : first,
                                      ends_best ? first : last);
    finding.ratio = falls ? 1 / ratios->ratio : ratios->ratio;
    finding.low = falls ? 1 / ratios->high : ratios->low;
    finding.high = falls ? 1 / ratios->low : ratios->high;
    finding.cases = ratios->cases;
    const char *subject = metric_as_subject(curves->metric), *law = law_of(curves);
    const char *from = factor_setting(curves->along, first);
    const char *to = intern_printf("%s%s", factor_value(curves->along, last),
                                   ratios->cases == 1 ? curve_case(curves, change.longest) : "");
    if (law) {
        finding.emphasis = intern_printf("%s grows %s", subject, law);
        finding.text =
            intern_printf("%s: by %s from %s to %s%s.", finding.emphasis, ratio_text(finding.ratio),
                          from, to, finding_range(ratios, false));
        return finding;
    }
    if (word_unlike_changes(&finding, curves, &change))
        return finding;
    bool is_flat = finding.ratio < NEGLIGIBLE_RATIO;
    if (is_flat)
        finding.emphasis = intern_printf("%s is about the same at %s and at %s", subject, from, to);
    else
        finding.emphasis =
            intern_printf("%s %s by %s from %s to %s", subject, falls ? "falls" : "grows",
                          ratio_text(finding.ratio), from, to);
    finding.text = intern_printf(
        "%s%s%s.%s", finding.emphasis, is_flat && ratios->cases > 1 ? " on average" : "",
        finding_range(ratios, falls && !is_flat), detour_sentence(curves, &change));
    return finding;
}

/* One that is on no curve, as an unlimited rate is; or NULL. */
static const char *setting_without_number(const Curves *curves) {
    const TypedColumn *along = curves->along->column;
    for (size_t i = 0; i < curves->metric->count; i++) {
        size_t row = curves->metric->rows[i];
        if (!typed_is_missing(along, row) && !has_value(typed_number(along, row)))
            return factor_setting(curves->along, row);
    }
    return NULL;
}

static void word_peak(Finding *finding, const Peak *peak, const Curves *curves) {
    const char *at = factor_setting(curves->along, peak->row);
    const ExperimentMetric *metric = curves->metric;
    const char *value = "";
    if (peak->curves->len == 1)
        value = intern_printf(
            ", with %s", format_quantity(curve_at(peak->longest, peak->x)->value, metric->unit));
    const char *word = setting_without_number(curves);
    const char *subject = word ? intern_printf("Leaving out %s, %s", word, metric_noun(metric))
                               : metric_as_subject(metric);
    finding->emphasis = intern_printf("%s is %s at %s", subject,
                                      metric->better == BETTER_HIGHER ? "highest" : "lowest", at);
    finding->text =
        intern_printf("%s%s%s: %s better than at %s%s.", finding->emphasis, peak_case(peak), value,
                      ratio_text(finding->ratio), factor_value(curves->along, peak->base_row),
                      finding_range(finding, false));
    if (!peak->is_shared)
        finding->text =
            intern_printf("%s That is the greatest gain of %u cases, whose best settings differ.",
                          finding->text, curves->items->len);
    else if (peak->votes < curves->items->len)
        finding->text = intern_printf("%s That holds on average, and in %u of %u cases.",
                                      finding->text, peak->votes, curves->items->len);
}

static Finding sweep_finding(const Peak *peak, const Curves *curves) {
    Finding finding = peak_finding(peak, FINDING_SWEEP);
    bool is_mostly_growth =
        curves->metric->better == BETTER_LOWER && (finding.ratio < 1.5 || !peak->is_shared);
    if (finding.ratio < NEGLIGIBLE_RATIO || is_mostly_growth)
        finding = growth_finding(curves);
    else
        word_peak(&finding, peak, curves);
    const Factor *follower = peak->longest->follower;
    if (follower)
        finding.text =
            intern_printf("%s The value of %s changes with it.", finding.text, follower->noun);
    return finding;
}

static const char *add_sweep_chart(const FindingSink *sink, const Peak *peak) {
    return chart_add_curves(
        sink, peak->of,
        (CurveChart){.kind = FINDING_SWEEP, .featured = peak->is_shared ? NULL : peak->longest});
}

bool finding_of_sizes(const FindingSink *sink, const ExperimentMetric *metric) {
    g_autoptr(Curves) curves = curves_of_role(sink->experiment, FACTOR_SIZE, metric);
    if (!curves || 4 * curves_count_points(curves, 0) < metric->count)
        return false;
    g_auto(Peak) peak = peak_of(curves);
    Finding finding = sweep_finding(&peak, curves);
    size_t covered = curves_count_points(curves, 0);
    if (2 * covered < metric->count && finding.cases > 1 &&
        !experiment_factor(sink->experiment, FACTOR_DATE))
        finding.text =
            intern_printf("%s Only %s of the %s results lie on such curves.", finding.text,
                          format_integer((double)covered), format_integer((double)metric->count));
    bool is_asked = text_equal(factor_key(curves->along), sink->experiment->hints.sweep);
    finding.weight = is_asked ? WEIGHT_LOAD : WEIGHT_SIZES;
    finding.chart = add_sweep_chart(sink, &peak);
    finding_add(sink, metric, finding);
    return true;
}

/* ---- Loads ---- */

/* The first metric of this direction that has one of the words. */
static const ExperimentMetric *find_metric(const Experiment *experiment, Better better,
                                           const char *words) {
    ARRAY_FOREACH (const ExperimentMetric, metric, experiment->metrics)
        if (metric->better == better && header_has_word(words_of(metric->name), words))
            return metric;
    return NULL;
}

/* The curve of another metric that has the same case as `like`; or NULL. */
static const Curve *same_case(const Curves *curves, const Curve *like) {
    ARRAY_FOREACH (const Curve, curve, curves->items) {
        bool agrees = true;
        FACTOR_FOREACH (factor, curves->factors)
            agrees &= text_equal(typed_text(factor->column, curve_first(curve)->row),
                                 typed_text(factor->column, curve_first(like)->row));
        if (agrees)
            return curve;
    }
    return NULL;
}

static const char *saturation_sentence(const Peak *peak, const Curves *curves) {
    const Curve *curve = peak->longest;
    ARRAY_FOREACH (const CurvePoint, point, curve->points) {
        double share = peak_ratio_between(peak, peak->x, point->x);
        if (point != curve_first(curve) && point->x < peak->x && share >= SATURATION && share <= 1)
            return intern_printf(" It saturates at %s, with %s%% of that.",
                                 factor_setting(curves->along, point->row),
                                 format_fixed(floor(100 * share), 0));
    }
    return peak->x == curve_last(curve)->x ? " It still rises there." : " It saturates there.";
}

/* What the peak costs in latency, and where goodput is highest. */
static const char *cost_sentence(const Experiment *experiment, const Peak *peak,
                                 const Curves *rates, const Curves *latencies) {
    GString *text = g_string_new(NULL);
    g_autoptr(GArray) ratios = array_new(double);
    double from = typed_number(rates->along->column, peak->base_row);
    POINTERS_FOREACH (const Curve, rate, peak->curves) {
        const Curve *curve = latencies ? same_case(latencies, rate) : NULL;
        if (curve && has_value(curve_change(curve, from, peak->x)))
            array_push(ratios, &(double){curve_change(curve, from, peak->x)});
    }
    double growth = stats_geometric_mean(doubles(ratios), ratios->len);
    if (latencies && growth > NEGLIGIBLE_RATIO)
        g_string_append_printf(text, " Up to that peak, %s grows by %s.",
                               metric_noun(latencies->metric), ratio_text(growth));
    const ExperimentMetric *goodput = find_metric(experiment, BETTER_HIGHER, "goodput");
    g_autoptr(Curves) good = goodput && goodput != rates->metric
                                 ? curves_along(experiment, rates->along, goodput)
                                 : NULL;
    if (good && good->items->len) {
        g_auto(Peak) best = peak_of(good);
        g_string_append_printf(text, " Goodput is highest at %s%s.",
                               factor_setting(good->along, best.row), peak_case(&best));
    }
    return intern_take_string(text);
}

/* A point for each load, joined in its order. */
static const char *add_latency_chart(const FindingSink *sink, const Curves *rates,
                                     const Curves *latencies) {
    enum { MOST_LINES = 6 };
    g_autoptr(GArray) rows = array_new(unsigned);
    ARRAY_FOREACH (const Curve, curve, rates->items)
        array_push(rows, &curve_first(curve)->row);
    g_autoptr(GPtrArray) factors = factors_that_differ(rates->factors, indexes(rows), rows->len);
    if (rows->len > MOST_LINES || factors->len > 2)
        return NULL;
    const char *chart = chart_add(
        sink, "load", rates->along, latencies->metric,
        (FindingChart){.mark = "line",
                       .caption = intern_printf("%s against %s, with a point for each value of %s.",
                                                metric_title(latencies->metric->name),
                                                metric_noun(rates->metric), rates->along->noun),
                       .x_label = metric_title(rates->metric->name),
                       .x_unit = rates->metric->unit,
                       .y_label = metric_title(latencies->metric->name),
                       .y_unit = latencies->metric->unit});
    ARRAY_FOREACH (const Curve, curve, rates->items) {
        const Curve *latency = same_case(latencies, curve);
        ARRAY_FOREACH (const CurvePoint, point, curve->points)
            if (latency && curve_at(latency, point->x))
                chart_add_point(
                    sink, (FindingPoint){
                              chart, NULL, factors_label(factors, curve_first(curve)->row), NULL,
                              point->value, curve_at(latency, point->x)->value, NAN, NAN});
    }
    return chart;
}

bool finding_of_load(const FindingSink *sink, const ExperimentMetric *metric) {
    enum { MOST_PAIRED_CURVES = 1000 };
    const Experiment *experiment = sink->experiment;
    const ExperimentMetric *rate = find_metric(experiment, BETTER_HIGHER, "throughput");
    if (!rate)
        rate = experiment_rate(experiment);
    if (rate && metric->better == BETTER_LOWER && !experiment->hints.metric)
        metric = rate;
    g_autoptr(Curves) curves = curves_of_role(experiment, FACTOR_LOAD, metric);
    if (!curves)
        return false;
    g_auto(Peak) peak = peak_of(curves);
    Finding finding = sweep_finding(&peak, curves);
    bool only_falls = metric->better == BETTER_HIGHER && peak.row == peak.base_row;
    finding.weight = finding.ratio < NEGLIGIBLE_RATIO || only_falls ? WEIGHT_SIZES : WEIGHT_LOAD;
    if (metric->better == BETTER_HIGHER && finding.weight == WEIGHT_LOAD &&
        curves->items->len <= MOST_PAIRED_CURVES) {
        const ExperimentMetric *latency = find_metric(experiment, BETTER_LOWER, "latency");
        if (!latency)
            latency = find_metric(experiment, BETTER_LOWER, "ttft|p");
        g_autoptr(Curves) latencies =
            latency ? curves_along(experiment, curves->along, latency) : NULL;
        finding.text = intern_printf("%s%s%s", finding.text, saturation_sentence(&peak, curves),
                                     cost_sentence(experiment, &peak, curves, latencies));
        if (latencies && latencies->items->len)
            finding.chart = add_latency_chart(sink, curves, latencies);
    }
    if (!finding.chart)
        finding.chart = add_sweep_chart(sink, &peak);
    finding_add(sink, metric, finding);
    return true;
}
