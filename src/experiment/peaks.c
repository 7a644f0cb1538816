#include "experiment/peaks.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "experiment/ratios.h"
#include "experiment/words.h"

enum { MOST_POINTS_AVERAGED = 200 };

/* Among more, the one that gains most is an outlier and no finding. */
enum { MOST_CURVES_FOR_BEST_CASE = 24 };

static const Curve *curve_of(const Curves *curves, unsigned index) {
    return &g_array_index(curves->items, Curve, index);
}

static double gain_at(const Curves *curves, const double *bases, unsigned index,
                      const CurvePoint *point) {
    double base = bases ? bases[index] : curve_first(curve_of(curves, index))->value;
    return times_better(point->value, base, curves->metric->better);
}

static double best_gain(const Curves *curves, const double *bases, unsigned index) {
    return gain_at(curves, bases, index,
                   curve_best(curve_of(curves, index), curves->metric->better));
}

/* Of the curve's points that all curves with its start and `top` have, that with the best mean. */
static const CurvePoint *best_on_average(const Curves *curves, const Curve *own,
                                         const CurvePoint *top) {
    const CurvePoint *best = top;
    double most = 0;
    ARRAY_FOREACH (const CurvePoint, point, own->points) {
        double log_gain = 0;
        ARRAY_FOREACH (const Curve, curve, curves->items) {
            const CurvePoint *base = curve_at(curve, top->x), *there = curve_at(curve, point->x);
            if (base && curve_first(curve)->x == curve_first(own)->x)
                log_gain +=
                    there ? log(times_better(there->value, base->value, curves->metric->better))
                          : NAN;
        }
        if (log_gain > most) {
            most = log_gain;
            best = point;
        }
    }
    return best;
}

Peak peak_of(const Curves *curves, const double *bases) {
    Better better = curves->metric->better;
    g_autoptr(GHashTable) votes = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH (const Curve, curve, curves->items)
        count_up(votes, number_text(curve_best(curve, better)->x));
    unsigned chosen = 0, most = 0;
    for (unsigned i = 0; i < curves->items->len; i++) {
        const CurvePoint *best = curve_best(curve_of(curves, i), better);
        unsigned own = count_of(votes, number_text(best->x));
        if (own > most ||
            (own == most && best_gain(curves, bases, i) > best_gain(curves, bases, chosen))) {
            most = own;
            chosen = i;
        }
    }
    bool is_shared =
        2 * most >= curves->items->len || curves->items->len > MOST_CURVES_FOR_BEST_CASE;
    unsigned weakest = 0, strongest = 0;
    for (unsigned i = 0; i < curves->items->len; i++) {
        if (best_gain(curves, bases, i) > best_gain(curves, bases, strongest))
            strongest = i;
        if (best_gain(curves, bases, i) < best_gain(curves, bases, weakest))
            weakest = i;
    }
    if (!is_shared)
        chosen = strongest;
    const CurvePoint *start = curve_first(curve_of(curves, chosen));
    const CurvePoint *top = curve_best(curve_of(curves, chosen), better);
    if (is_shared && curve_of(curves, chosen)->points->len <= MOST_POINTS_AVERAGED)
        top = best_on_average(curves, curve_of(curves, chosen), top);
    Peak peak = {.x = top->x,
                 .row = top->row,
                 .base_row = start->row,
                 .curves = array_new(unsigned),
                 .ratios = array_new(double),
                 .votes = count_of(votes, number_text(top->x)),
                 .is_shared = is_shared,
                 .strongest = strongest,
                 .strongest_gain = best_gain(curves, bases, strongest),
                 .weakest = weakest,
                 .weakest_gain = best_gain(curves, bases, weakest)};
    for (unsigned i = 0; i < curves->items->len; i++) {
        const Curve *curve = curve_of(curves, i);
        const CurvePoint *point = curve_at(curve, peak.x);
        if (!point || (!bases && curve_first(curve)->x != start->x) || (!is_shared && i != chosen))
            continue;
        array_push(peak.curves, &i);
        array_push(peak.ratios, &(double){gain_at(curves, bases, i, point)});
    }
    return peak;
}

void peak_clear(Peak *peak) {
    g_array_unref(peak->curves);
    g_array_unref(peak->ratios);
}

Finding peak_finding(const Peak *peak, const Curves *curves, const char *kind) {
    const TypedColumn *column = curves->along->column;
    Finding finding = {.kind = kind,
                       .dimension = factor_key(curves->along),
                       .best = intern(typed_text(column, peak->row)),
                       .against = intern(typed_text(column, peak->base_row))};
    finding_set_ratios(&finding, peak->ratios);
    return finding;
}

double peak_ratio_between(const Peak *peak, const Curves *curves, double from, double x) {
    g_autoptr(GArray) ratios = array_new(double);
    ARRAY_FOREACH (const unsigned, index, peak->curves) {
        const CurvePoint *base = curve_at(curve_of(curves, *index), from);
        const CurvePoint *point = curve_at(curve_of(curves, *index), x);
        if (base && point)
            array_push(ratios,
                       &(double){times_better(point->value, base->value, curves->metric->better)});
    }
    return stats_geometric_mean(doubles(ratios), ratios->len);
}

const Curve *peak_curve(const Peak *peak, const Curves *curves) {
    const Curve *longest = curve_of(curves, g_array_index(peak->curves, unsigned, 0));
    ARRAY_FOREACH (const unsigned, index, peak->curves)
        if (curve_of(curves, *index)->points->len > longest->points->len)
            longest = curve_of(curves, *index);
    return longest;
}

const char *peak_case(const Peak *peak, const Curves *curves) {
    return peak->curves->len > 1 ? "" : curve_case(curves, peak_curve(peak, curves));
}

const char *curve_case(const Curves *curves, const Curve *curve) {
    g_autoptr(GArray) rows = array_new(unsigned);
    ARRAY_FOREACH (const CurvePoint, point, curve->points)
        array_push(rows, &point->row);
    g_autoptr(GPtrArray) fixed = g_ptr_array_new();
    g_autoptr(RowGroups) whole = row_groups_new(rows->len);
    FACTOR_FOREACH (factor, curves->factors) {
        g_autoptr(TypedColumn) own = typed_column_select(factor->column, indexes(rows), rows->len);
        if (!row_groups_vary(whole, own))
            g_ptr_array_add(fixed, factor);
    }
    g_autoptr(GPtrArray) factors =
        factors_that_differ(fixed, curves->metric->rows, curves->metric->count);
    const char *label = factors_label(factors, curve_first(curve)->row);
    return label ? intern_printf(" for %s", text_shorten(label, 120)) : "";
}
