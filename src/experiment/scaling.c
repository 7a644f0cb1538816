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

/* For each curve, the serial variant's value for the same work. NULL unless every curve has one.
 * The caller frees the result. */
static double *serial_values(const Experiment *experiment, const Curves *curves,
                             const char **name) {
    g_autoptr(Contest) contest =
        experiment->variants->len ? contest_new(experiment, experiment->variants->pdata[0]) : NULL;
    if (!contest || contest->resource != curves->along)
        return NULL;
    g_autoptr(GPtrArray) cases = contest_cases(contest, curves->metric);
    g_autoptr(GHashTable) by_row = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < cases->len; i++) {
        Entrant *first = &g_array_index((GArray *)cases->pdata[i], Entrant, 0);
        ARRAY_FOREACH (const Entrant, entrant, (GArray *)cases->pdata[i])
            if (first->variant == contest->serial && first->value > 0)
                g_hash_table_insert(by_row, GUINT_TO_POINTER(entrant->row), first);
    }
    g_autofree double *values = g_new0(double, curves->items->len + 1);
    for (unsigned i = 0; i < curves->items->len; i++) {
        unsigned row = curve_first(&g_array_index(curves->items, Curve, i))->row;
        const Entrant *serial = g_hash_table_lookup(by_row, GUINT_TO_POINTER(row));
        if (!serial)
            return NULL;
        values[i] = serial->value;
    }
    *name = contest->names->pdata[contest->serial];
    return g_steal_pointer(&values);
}

/* Where more stops paying: before the best count, and after it. */
static const char *limit_sentence(const Peak *peak, const Curves *curves) {
    const Factor *along = curves->along;
    const Curve *curve = peak_curve(peak, curves);
    GString *text = g_string_new(NULL);
    ARRAY_FOREACH (const CurvePoint, point, curve->points) {
        double share = peak_ratio_between(peak, curves, peak->x, point->x);
        if (point->x < peak->x && point != curve_first(curve) && share >= NEARLY_BEST &&
            share <= 1) {
            g_string_append_printf(text, " It reaches %s of that on %s.", percent(share),
                                   factor_setting(along, point->row));
            break;
        }
    }
    double beyond = peak_ratio_between(peak, curves, peak->x, curve_last(curve)->x);
    if (beyond * NEGLIGIBLE_RATIO < 1)
        g_string_append_printf(text, " On %s it falls to %s of that.",
                               factor_setting(along, curve_last(curve)->row), percent(beyond));
    const Curve *strongest = &g_array_index(curves->items, Curve, peak->strongest);
    double mean = stats_geometric_mean(doubles(peak->ratios), peak->ratios->len);
    if (peak->is_shared && peak->strongest_gain > 2 * mean)
        g_string_append_printf(
            text, " The most is %s, on %s%s.", ratio_text(peak->strongest_gain),
            factor_setting(along, curve_best(strongest, curves->metric->better)->row),
            curve_case(curves, strongest));
    const Curve *weakest = &g_array_index(curves->items, Curve, peak->weakest);
    if (!peak->is_shared && weakest != curve)
        g_string_append_printf(
            text, " That is the most of %u cases; the least is %s on %s%s.", curves->items->len,
            ratio_text(peak->weakest_gain),
            factor_setting(along, curve_best(weakest, curves->metric->better)->row),
            curve_case(curves, weakest));
    return intern_take_string(text);
}

/* The first count is the best. */
static void word_loss(Finding *finding, const Peak *peak, const Curves *curves) {
    const CurvePoint *last = curve_last(peak_curve(peak, curves));
    bool is_rate = curves->metric->better == BETTER_HIGHER;
    double loss = 1 / peak_ratio_between(peak, curves, peak->x, last->x);
    finding->emphasis = intern_printf(
        "%s is %s on %s%s", metric_as_subject(curves->metric), is_rate ? "highest" : "lowest",
        factor_setting(curves->along, peak->row), peak_case(peak, curves));
    const Curve *strongest = &g_array_index(curves->items, Curve, peak->strongest);
    const char *exception = "";
    if (peak->strongest_gain >= NEGLIGIBLE_RATIO)
        exception = intern_printf(
            " The greatest gain is %s, on %s%s.", ratio_text(peak->strongest_gain),
            factor_setting(curves->along, curve_best(strongest, curves->metric->better)->row),
            curve_case(curves, strongest));
    if (fmax(loss, 1 / loss) < NEGLIGIBLE_RATIO) {
        finding->emphasis = intern_printf(
            "%s is about the same on %s and on %s%s", metric_as_subject(curves->metric),
            factor_setting(curves->along, peak->row), factor_value(curves->along, last->row),
            peak_case(peak, curves));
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

static void word_gain(Finding *finding, const Peak *peak, const Curves *curves,
                      const char *serial) {
    const Factor *along = curves->along;
    double from = serial ? 1 : typed_number(along->column, peak->base_row);
    const char *base = serial ? serial : factor_setting(along, peak->base_row);
    const Factor *follower = peak_curve(peak, curves)->follower;
    bool is_speed = metric_is_speed(curves->metric->name, curves->metric->unit) &&
                    !peak_curve(peak, curves)->is_weak;
    const char *what =
        is_speed ? "The speed-up" : intern_printf("The gain in %s", metric_noun(curves->metric));
    bool still_rises = curve_last(peak_curve(peak, curves))->x == peak->x;
    finding->emphasis =
        intern_printf("%s over %s %s %s on %s", what, base, still_rises ? "reaches" : "peaks at",
                      ratio_text(finding->ratio), factor_setting(along, peak->row));
    const char *efficiency =
        from > 0 && peak->x > from && finding->ratio * from < MOST_EFFICIENCY * peak->x &&
                unit_parse(curves->metric->unit).kind != UNIT_SIZE
            ? intern_printf(", an efficiency of %s", percent(finding->ratio * from / peak->x))
            : "";
    finding->text = intern_printf(
        "%s%s%s%s.%s%s", finding->emphasis, peak_case(peak, curves), finding_range(finding, false),
        efficiency,
        follower ? intern_printf(" The value of %s changes with the count.", follower->noun) : "",
        limit_sentence(peak, curves));
}

/* The times of strong scaling, or the rates of either kind. */
static void add_speedup(const FindingSink *sink, const Curves *curves) {
    const char *serial = NULL;
    g_autofree double *bases = serial_values(sink->experiment, curves, &serial);
    g_auto(Peak) peak = peak_of(curves, bases);
    Finding finding = peak_finding(&peak, curves, FINDING_SCALING);
    finding.weight = serial ? WEIGHT_COMPARISON + 5 : WEIGHT_SCALING;
    finding.weight -= peak_curve(&peak, curves)->is_weak ? 5 : 0;
    bool gains = serial || peak.row != peak.base_row;
    if (serial)
        finding.against = serial;
    if (gains)
        word_gain(&finding, &peak, curves, serial);
    else
        word_loss(&finding, &peak, curves);
    bool start_alike = true;
    double start = typed_number(curves->along->column, peak.base_row);
    ARRAY_FOREACH (const Curve, curve, curves->items)
        start_alike &= curve_first(curve)->x == start;
    if (!bases && gains) {
        bases = g_new0(double, curves->items->len + 1);
        for (unsigned i = 0; i < curves->items->len; i++)
            bases[i] = curve_first(&g_array_index(curves->items, Curve, i))->value;
    }
    const char *first =
        start_alike ? factor_setting(curves->along, peak.base_row) : "each line's smallest count";
    finding.chart = chart_add_curves(
        sink, curves,
        (CurveChart){.kind = FINDING_SCALING,
                     .featured = peak.is_shared ? NULL : peak_curve(&peak, curves),
                     .bases = bases,
                     .base_name = serial ? serial : first,
                     .has_ideal = gains && start_alike && start > 0 && (!serial || start == 1)});
    finding_add(sink, curves->metric, finding);
}

/* The ideal keeps the time, so there is an efficiency but no speed-up. */
static void add_weak_scaling(const FindingSink *sink, const Curves *curves) {
    const Curve *longest = &g_array_index(curves->items, Curve, 0);
    ARRAY_FOREACH (const Curve, curve, curves->items)
        longest = curve->points->len > longest->points->len ? curve : longest;
    const CurvePoint *first = curve_first(longest), *last = curve_last(longest);
    g_autoptr(GArray) ratios = array_new(double);
    ARRAY_FOREACH (const Curve, curve, curves->items)
        if (curve_at(curve, first->x) && curve_at(curve, last->x))
            array_push(ratios, &(double){curve_at(curve, first->x)->value /
                                         curve_at(curve, last->x)->value});
    const Factor *along = curves->along;
    Finding finding = {.kind = FINDING_SCALING,
                       .dimension = factor_key(along),
                       .best = intern(typed_text(along->column, last->row)),
                       .against = intern(typed_text(along->column, first->row)),
                       .weight = WEIGHT_SCALING - 5};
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
