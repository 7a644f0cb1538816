/* The same work on more threads, ranks, nodes or devices; or in weak scaling, more work. */
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "experiment/contest.h"
#include "experiment/findings.h"
#include "experiment/peaks.h"
#include "experiment/ratios.h"
#include "experiment/words.h"
#include "table/format.h"

/* A count that reaches this share of the best speed-up is as good as the best. */
#define NEARLY_BEST 0.9

/* Caches can give more than 100%, but beyond this something else changed. */
#define MOST_EFFICIENCY 4

static void keep_curves(Curves *curves, bool is_weak) {
    for (unsigned i = curves->items->len; i-- > 0;)
        if (g_array_index(curves->items, Curve, i).is_weak != is_weak)
            g_array_remove_index(curves->items, i);
}

static const char *percent(double share) {
    return intern_printf("%s%%", format_fixed(100 * share, 0));
}

/* Where every curve has a serial variant's value for the same work, makes those their bases. */
static void take_serial_bases(const Experiment *experiment, Curves *curves) {
    g_autoptr(Contest) contest =
        experiment->variants->len ? contest_new(experiment, experiment->variants->pdata[0]) : NULL;
    if (!contest || contest->resource != curves->along)
        return;
    g_autoptr(GPtrArray) cases = contest_cases(contest, curves->metric);
    g_autofree double *by_row = g_new0(double, experiment->length);
    POINTERS_FOREACH (const GArray, entrants, cases) {
        const Entrant *first = &g_array_index(entrants, Entrant, 0);
        ARRAY_FOREACH (const Entrant, entrant, entrants)
            if (first->variant == contest->serial)
                by_row[entrant->row] = first->value;
    }
    ARRAY_FOREACH (const Curve, curve, curves->items)
        if (!(by_row[curve_first(curve)->row] > 0))
            return;
    ARRAY_FOREACH (Curve, curve, curves->items)
        curve->base = by_row[curve_first(curve)->row];
    curves->serial = contest->names->pdata[contest->serial];
}

/* "3.10×, on 8 threads for n = 10" */
static const char *best_of_curve(const Curves *curves, const Curve *curve) {
    return intern_printf(
        "%s, on %s%s", ratio_text(curve_best_gain(curves, curve)),
        factor_setting(curves->along, curve_best(curve, curves->metric->better)->row),
        curve_case(curves, curve));
}

/* Where more stops paying: before the best count, and after it. */
static const char *limit_sentence(const Peak *peak, const Curves *curves) {
    const Factor *along = curves->along;
    const Curve *curve = peak->longest;
    GString *text = g_string_new(NULL);
    ARRAY_FOREACH (const CurvePoint, point, curve->points) {
        double share = peak_ratio_between(peak, peak->x, point->x);
        if (point->x < peak->x && point != curve_first(curve) && share >= NEARLY_BEST &&
            share <= 1) {
            g_string_append_printf(text, " It reaches %s of that on %s.", percent(share),
                                   factor_setting(along, point->row));
            break;
        }
    }
    double beyond = peak_ratio_between(peak, peak->x, curve_last(curve)->x);
    if (beyond * NEGLIGIBLE_RATIO < 1)
        g_string_append_printf(text, " On %s it falls to %s of that.",
                               factor_setting(along, curve_last(curve)->row), percent(beyond));
    double mean = stats_geometric_mean(doubles(peak->ratios), peak->ratios->len);
    if (peak->is_shared && curve_best_gain(curves, peak->strongest) > 2 * mean)
        g_string_append_printf(text, " The most is %s.", best_of_curve(curves, peak->strongest));
    if (!peak->is_shared && peak->weakest != curve)
        g_string_append_printf(text, " That is the most of %u cases; the least is %s.",
                               curves->items->len, best_of_curve(curves, peak->weakest));
    return intern_take_string(text);
}

/* The first count is the best. */
static void word_loss(Finding *finding, const Peak *peak, const Curves *curves) {
    const CurvePoint *last = curve_last(peak->longest);
    bool is_rate = curves->metric->better == BETTER_HIGHER;
    double loss = 1 / peak_ratio_between(peak, peak->x, last->x);
    finding->emphasis = intern_printf("%s is %s on %s%s", metric_as_subject(curves->metric),
                                      is_rate ? "highest" : "lowest",
                                      factor_setting(curves->along, peak->row), peak_case(peak));
    const char *exception = "";
    if (curve_best_gain(curves, peak->strongest) >= NEGLIGIBLE_RATIO)
        exception =
            intern_printf(" The greatest gain is %s.", best_of_curve(curves, peak->strongest));
    if (fmax(loss, 1 / loss) < NEGLIGIBLE_RATIO) {
        finding->emphasis = intern_printf("%s is about the same on %s and on %s%s",
                                          metric_as_subject(curves->metric),
                                          factor_setting(curves->along, peak->row),
                                          factor_value(curves->along, last->row), peak_case(peak));
        finding->text = intern_printf("%s%s.%s", finding->emphasis,
                                      finding->cases > 1 ? " on average" : "", exception);
        return;
    }
    if (peak->votes < curves->items->len)
        finding->emphasis = intern_printf("%s in %u of %u cases", finding->emphasis, peak->votes,
                                          curves->items->len);
    finding->text = intern_printf(
        "%s. On %s it is %s %s%s.%s", finding->emphasis, factor_setting(curves->along, last->row),
        ratio_text(loss < 1 ? 1 / loss : loss), is_rate == (loss >= 1) ? "lower" : "higher",
        finding->cases > 1 ? ", as a geometric mean" : "", exception);
}

static void word_gain(Finding *finding, const Peak *peak, const Curves *curves) {
    const char *serial = curves->serial;
    const Factor *along = curves->along;
    double from = serial ? 1 : typed_number(along->column, peak->base_row);
    const char *base = serial ? serial : factor_setting(along, peak->base_row);
    const Factor *follower = peak->longest->follower;
    bool is_speed =
        metric_is_speed(curves->metric->name, curves->metric->unit) && !peak->longest->is_weak;
    const char *what =
        is_speed ? "The speed-up" : intern_printf("The gain in %s", metric_noun(curves->metric));
    bool still_rises = curve_last(peak->longest)->x == peak->x;
    finding->emphasis =
        intern_printf("%s over %s %s %s on %s", what, base, still_rises ? "reaches" : "peaks at",
                      ratio_text(finding->ratio), factor_setting(along, peak->row));
    const char *efficiency =
        from > 0 && peak->x > from && finding->ratio * from < MOST_EFFICIENCY * peak->x &&
                unit_parse(curves->metric->unit).kind != UNIT_SIZE
            ? intern_printf(", an efficiency of %s", percent(finding->ratio * from / peak->x))
            : "";
    finding->text = intern_printf(
        "%s%s%s%s.%s%s", finding->emphasis, peak_case(peak), finding_range(finding, false),
        efficiency,
        follower ? intern_printf(" The value of %s changes with the count.", follower->noun) : "",
        limit_sentence(peak, curves));
}

/* The times of strong scaling, or the rates of either kind. */
static void add_speedup(const FindingSink *sink, Curves *curves) {
    take_serial_bases(sink->experiment, curves);
    const char *serial = curves->serial;
    g_auto(Peak) peak = peak_of(curves);
    Finding finding = peak_finding(&peak, FINDING_SCALING);
    finding.weight = serial ? WEIGHT_COMPARISON + 5 : WEIGHT_SCALING;
    finding.weight -= peak.longest->is_weak ? 5 : 0;
    bool gains = serial || peak.row != peak.base_row;
    if (serial)
        finding.against = serial;
    if (gains)
        word_gain(&finding, &peak, curves);
    else
        word_loss(&finding, &peak, curves);
    bool start_alike = true;
    double start = typed_number(curves->along->column, peak.base_row);
    ARRAY_FOREACH (const Curve, curve, curves->items)
        start_alike &= curve_first(curve)->x == start;
    const char *base_name = serial;
    if (gains && !serial)
        base_name = start_alike ? factor_setting(curves->along, peak.base_row)
                                : "each line's smallest count";
    finding.chart = chart_add_curves(
        sink, curves,
        (CurveChart){.kind = FINDING_SCALING,
                     .featured = peak.is_shared ? NULL : peak.longest,
                     .base_name = base_name,
                     .has_ideal = gains && start_alike && start > 0 && (!serial || start == 1)});
    finding_add(sink, curves->metric, finding);
}

/* The ideal keeps the time, so there is an efficiency but no speed-up. */
static void add_weak_scaling(const FindingSink *sink, const Curves *curves) {
    const Curve *longest = curves_longest(curves);
    const CurvePoint *first = curve_first(longest), *last = curve_last(longest);
    g_autoptr(GArray) ratios = curves_changes(curves, last->x, first->x);
    const Factor *along = curves->along;
    Finding finding = finding_between(FINDING_SCALING, along, last->row, first->row);
    finding.weight = WEIGHT_SCALING - 5;
    finding_set_ratios(&finding, ratios);
    const char *premise = "In weak scaling";
    if (longest->follower)
        premise = intern_printf("With %s set anew for each count", longest->follower->noun);
    finding.emphasis =
        intern_printf("%s, %s on %s is %s that on %s", premise, metric_noun(curves->metric),
                      factor_setting(along, last->row), ratio_text(1 / finding.ratio),
                      factor_setting(along, first->row));
    finding.text = intern_printf(
        "%s%s. If the work grows in proportion, that is a weak-scaling efficiency of %s.",
        finding.emphasis,
        ratios->len == 1 ? curve_case(curves, longest) : finding_range(&finding, true),
        percent(finding.ratio));
    finding.chart = chart_add_curves(sink, curves, (CurveChart){.kind = "weak scaling"});
    finding_add(sink, curves->metric, finding);
}

bool finding_of_scaling(const FindingSink *sink, const ExperimentMetric *metric) {
    g_autoptr(Curves) strong = curves_of_role(sink->experiment, FACTOR_RESOURCE, metric);
    if (!strong)
        return false;

    g_autoptr(Curves) weak = curves_of_role(sink->experiment, FACTOR_RESOURCE, metric);
    keep_curves(strong, false);
    keep_curves(weak, true);
    if (strong->items->len)
        add_speedup(sink, strong);
    if (metric->better == BETTER_HIGHER) {
        if (weak->items->len)
            add_speedup(sink, weak);
        return true;
    }
    const ExperimentMetric *rate = experiment_rate(sink->experiment);
    if (!strong->items->len && rate && finding_of_scaling(sink, rate))
        return true;
    if (weak->items->len)
        add_weak_scaling(sink, weak);
    return true;
}
