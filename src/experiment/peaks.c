#include "experiment/peaks.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "experiment/ratios.h"
#include "experiment/words.h"

enum { MOST_POINTS_AVERAGED = 200 };

/* Among more, the one that gains most is an outlier and no finding. */
enum { MOST_CURVES_FOR_BEST_CASE = 24 };

double curve_best_gain(const Curves *curves, const Curve *curve) {
    Better better = curves->metric->better;
    return times_better(curve_best(curve, better)->value, curve->base, better);
}

/* How many times better the curve is at `x` than at `from`; missing unless it has both. */
static double gain_between(const Curves *curves, const Curve *curve, double from, double x) {
    return curves->metric->better == BETTER_HIGHER ? curve_change(curve, from, x)
                                                   : curve_change(curve, x, from);
}

/* Of the curve's points that all curves with its start and `top` have, that with the best mean. */
static const CurvePoint *best_on_average(const Curves *curves, const Curve *own,
                                         const CurvePoint *top) {
    const CurvePoint *best = top;
    double most = 0;
    ARRAY_FOREACH (const CurvePoint, point, own->points) {
        double log_gain = 0;
        ARRAY_FOREACH (const Curve, curve, curves->items)
            if (curve_at(curve, top->x) && curve_first(curve)->x == curve_first(own)->x)
                log_gain += log(gain_between(curves, curve, top->x, point->x));
        if (log_gain > most) {
            most = log_gain;
            best = point;
        }
    }
    return best;
}

Peak peak_of(const Curves *curves) {
    Better better = curves->metric->better;
    g_autoptr(GHashTable) votes = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH (const Curve, curve, curves->items)
        count_up(votes, number_text(curve_best(curve, better)->x));
    const Curve *chosen = &g_array_index(curves->items, Curve, 0);
    g_assert(chosen);
    Peak peak = {.of = curves,
                 .curves = g_ptr_array_new(),
                 .ratios = array_new(double),
                 .weakest = chosen,
                 .strongest = chosen};
    unsigned most = 0;
    ARRAY_FOREACH (const Curve, curve, curves->items) {
        unsigned own = count_of(votes, number_text(curve_best(curve, better)->x));
        double gain = curve_best_gain(curves, curve);
        if (own > most || (own == most && gain > curve_best_gain(curves, chosen))) {
            most = own;
            chosen = curve;
        }
        if (gain > curve_best_gain(curves, peak.strongest))
            peak.strongest = curve;
        if (gain < curve_best_gain(curves, peak.weakest))
            peak.weakest = curve;
    }
    peak.is_shared =
        2 * most >= curves->items->len || curves->items->len > MOST_CURVES_FOR_BEST_CASE;
    if (!peak.is_shared)
        chosen = peak.strongest;
    const CurvePoint *start = curve_first(chosen), *top = curve_best(chosen, better);
    if (peak.is_shared && chosen->points->len <= MOST_POINTS_AVERAGED)
        top = best_on_average(curves, chosen, top);
    peak.x = top->x;
    peak.row = top->row;
    peak.base_row = start->row;
    peak.votes = count_of(votes, number_text(top->x));
    ARRAY_FOREACH (Curve, curve, curves->items) {
        const CurvePoint *point = curve_at(curve, peak.x);
        if (!point || (!curves->serial && curve_first(curve)->x != start->x) ||
            (!peak.is_shared && curve != chosen))
            continue;
        g_ptr_array_add(peak.curves, curve);
        array_push(peak.ratios, &(double){times_better(point->value, curve->base, better)});
        if (!peak.longest || curve->points->len > peak.longest->points->len)
            peak.longest = curve;
    }
    return peak;
}

void peak_clear(Peak *peak) {
    g_ptr_array_unref(peak->curves);
    g_array_unref(peak->ratios);
}

Finding peak_finding(const Peak *peak, const char *kind) {
    Finding finding = finding_between(kind, peak->of->along, peak->row, peak->base_row);
    finding_set_ratios(&finding, peak->ratios);
    return finding;
}

double peak_ratio_between(const Peak *peak, double from, double x) {
    g_autoptr(GArray) ratios = array_new(double);
    POINTERS_FOREACH (const Curve, curve, peak->curves) {
        double gain = gain_between(peak->of, curve, from, x);
        if (has_value(gain))
            array_push(ratios, &gain);
    }
    return stats_geometric_mean(doubles(ratios), ratios->len);
}

const char *peak_case(const Peak *peak) {
    return peak->curves->len > 1 ? "" : curve_case(peak->of, peak->longest);
}

const char *curve_case(const Curves *curves, const Curve *curve) {
    g_autoptr(GArray) rows = array_new(unsigned);
    ARRAY_FOREACH (const CurvePoint, point, curve->points)
        array_push(rows, &point->row);
    g_autoptr(GPtrArray) fixed = g_ptr_array_new();
    g_autoptr(RowGroups) whole = row_groups_new(rows->len);
    FACTOR_FOREACH (factor, curves->factors)
        if (!factor_varies_among(factor, indexes(rows), whole))
            g_ptr_array_add(fixed, factor);
    g_autoptr(GPtrArray) factors =
        factors_that_differ(fixed, curves->metric->rows, curves->metric->count);
    const char *label = factors_label(factors, curve_first(curve)->row);
    return label ? intern_printf(" for %s", text_shorten(label, 120)) : "";
}
