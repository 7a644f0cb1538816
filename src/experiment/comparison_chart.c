#include "experiment/comparison_chart.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "experiment/ratios.h"
#include "experiment/words.h"
#include "table/format.h"

enum { MOST_BARS = 12, MOST_BARS_IN_GROUPS = 24, MOST_LABEL_PARTS = 2, NAME_LENGTH = 40 };

Curves *curves_to_show(const Experiment *experiment, const ExperimentMetric *metric) {
    static const FactorRole roles[] = {FACTOR_RESOURCE, FACTOR_LOAD, FACTOR_SIZE};
    g_autoptr(Curves) chosen = NULL;
    double longest = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(roles); i++) {
        g_autoptr(Curves) curves = curves_of_role(experiment, roles[i], metric);
        double points = curves ? (double)curves_count_points(curves, 3) : 0;
        if (!curves || 2 * points < (double)metric->count / 2)
            continue;
        bool is_asked = text_equal(factor_key(curves->along), experiment->hints.sweep);
        double length = is_asked ? INFINITY : points / curves->items->len;
        if (length > longest) {
            longest = length;
            curves_free(chosen);
            chosen = g_steal_pointer(&curves);
        }
    }
    return g_steal_pointer(&chosen);
}

/* The variants to draw: the best, and always the one that they are measured against. */
static GArray *variants_to_draw(const Standings *standings, unsigned most) {
    GArray *variants = array_new(unsigned);
    bool has_rival = false;
    ARRAY_FOREACH (const unsigned, variant, standings->ranking) {
        has_rival |= *variant == standings->against;
        if (variants->len + !has_rival < most)
            array_push(variants, variant);
    }
    if (!has_rival)
        array_push(variants, &standings->against);
    return variants;
}

/* The winner's curve on which its lead is nearest to its mean lead. Where only some cases are
 * drawn, they must not contradict the sentence. */
static const Curve *typical_curve(const Curves *curves, const GArray *duels) {
    g_autoptr(GHashTable) by_row = g_hash_table_new(NULL, NULL);
    double mean = 0, least_distance = INFINITY;
    ARRAY_FOREACH (Duel, duel, duels) {
        g_hash_table_insert(by_row, GUINT_TO_POINTER(duel->first->row), duel);
        mean += log(duel->ratio) / duels->len;
    }
    unsigned longest = curves_longest(curves)->points->len;
    const Curve *typical = NULL;
    ARRAY_FOREACH (const Curve, curve, curves->items) {
        double sum = 0, count = 0;
        ARRAY_FOREACH (const CurvePoint, point, curve->points) {
            const Duel *duel = g_hash_table_lookup(by_row, GUINT_TO_POINTER(point->row));
            sum += duel ? log(duel->ratio) : 0;
            count += duel != NULL;
        }
        if (2 * count > longest && fabs(sum / count - mean) < least_distance) {
            least_distance = fabs(sum / count - mean);
            typical = curve;
        }
    }
    return typical;
}

static const char *add_lines(const FindingSink *sink, const Standings *standings,
                             const Curves *curves, const GArray *duels) {
    enum { MOST_LINES = 6 };
    g_autoptr(GArray) variants = variants_to_draw(standings, MOST_LINES);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH (const unsigned, variant, variants)
        g_ptr_array_add(names, (gpointer)standings_name(standings, *variant));
    bool has_reference = standings->against == contest_reference(standings->contest);
    return chart_add_curves(
        sink, curves,
        (CurveChart){.kind = FINDING_COMPARISON,
                     .series = standings->contest->factor,
                     .shown = names,
                     .featured = typical_curve(curves, duels),
                     .reference =
                         has_reference ? standings_name(standings, standings->against) : NULL});
}

static const char *say_if_cut(const Standings *standings, unsigned shown) {
    unsigned all = standings->ranking->len + standings->unranked;
    return shown < all ? intern_printf(" It shows %u of %u.", shown, all) : "";
}

static const char *add_values(const FindingSink *sink, const Standings *standings) {
    const ExperimentMetric *metric = standings->metric;
    const Factor *factor = standings->contest->factor;
    g_autoptr(GArray) variants = variants_to_draw(standings, MOST_BARS);
    const char *chart = chart_add(
        sink, FINDING_COMPARISON, factor, metric,
        (FindingChart){.mark = "bar",
                       .caption = intern_printf(
                           "%s by %s; %s is better.%s", metric_title(metric->name), factor->noun,
                           better_name(metric->better), say_if_cut(standings, variants->len)),
                       .y_label = metric_title(metric->name),
                       .y_unit = metric->unit});
    ARRAY_FOREACH (const unsigned, variant, variants) {
        g_autoptr(GArray) duels =
            standings_duels(standings, *variant,
                            *variant == standings->best ? standings->against : standings->best);
        if (!duels->len)
            continue;
        const Entrant *entrant = g_array_index(duels, Duel, 0).first;
        const Observation *observed = experiment_row(sink->experiment, entrant->row);
        bool has_own_bar = entrant->repeats == 1;
        chart_add_point(sink, (FindingPoint){.chart = chart,
                                             .category = standings_name(standings, *variant),
                                             .x = NAN,
                                             .value = entrant->value,
                                             .low = has_own_bar ? observed->low : NAN,
                                             .high = has_own_bar ? observed->high : NAN});
    }
    return chart;
}

static const char *add_ratio_chart(const FindingSink *sink, const Standings *standings,
                                   const char *detail) {
    const ExperimentMetric *metric = standings->metric;
    const char *against = text_shorten(standings_name(standings, standings->against), NAME_LENGTH);
    const char *title = metric_is_speed(metric->name, metric->unit) ? "Speed-up" : "Improvement";
    return chart_add(
        sink, FINDING_COMPARISON, standings->contest->factor, metric,
        (FindingChart){.mark = "bar",
                       .caption = intern_printf("%s in %s over %s; higher is better.%s", title,
                                                metric_noun(metric), against, detail),
                       .y_label = title,
                       .y_unit = "x",
                       .reference = against});
}

static const char *add_means(const FindingSink *sink, const Standings *standings) {
    g_autoptr(GArray) variants = variants_to_draw(standings, MOST_BARS);
    const char *chart = add_ratio_chart(
        sink, standings,
        intern_printf(" Each bar is the geometric mean over the cases that the two share.%s",
                      say_if_cut(standings, variants->len)));
    g_autoptr(Table) points = table_new(&finding_points_schema);
    ARRAY_FOREACH (const unsigned, variant, variants) {
        double lead = standings_lead(standings, *variant, standings->against);
        table_append_copy(points,
                          &(FindingPoint){chart, NULL, NULL, standings_name(standings, *variant),
                                          NAN, lead, NAN, NAN});
    }
    table_sort(points, "-value");
    TABLE_FOREACH (const FindingPoint, point, points)
        chart_add_point(sink, *point);
    return chart;
}

static int compare_duels(gconstpointer a, gconstpointer b) {
    return number_compare_falling(((const Duel *)a)->ratio, ((const Duel *)b)->ratio);
}

/* Of too many cases, the best and the worst for the winner. */
static const char *add_cases(const FindingSink *sink, const Standings *standings, GArray *duels,
                             const GPtrArray *factors) {
    unsigned all = duels->len;
    if (all > MOST_BARS) {
        g_array_sort(duels, compare_duels);
        g_array_remove_range(duels, MOST_BARS / 2, all - MOST_BARS);
    }
    const char *chart = add_ratio_chart(
        sink, standings,
        all > duels->len ? intern_printf(" It shows the %d best and the %d worst of %u cases.",
                                         MOST_BARS / 2, MOST_BARS / 2, all)
                         : "");
    const unsigned *cases = standings->contest->cases->of_row;
    ARRAY_FOREACH (const unsigned, variant, standings->ranking) {
        if (*variant == standings->against)
            continue;
        g_autoptr(GArray) own = standings_duels(standings, *variant, standings->against);
        ARRAY_FOREACH (const Duel, shown, duels)
            ARRAY_FOREACH (const Duel, duel, own)
                if (cases[duel->first->case_row] == cases[shown->first->case_row])
                    chart_add_point(sink,
                                    (FindingPoint){chart, NULL, standings_name(standings, *variant),
                                                   factors_label(factors, duel->first->case_row),
                                                   NAN, duel->ratio, NAN, NAN});
    }
    return chart;
}

const char *chart_add_comparison(const FindingSink *sink, const Standings *standings) {
    g_autoptr(GArray) duels = standings_duels(standings, standings->best, standings->against);
    if (duels->len == 1)
        return add_values(sink, standings);
    g_autoptr(GPtrArray) factors = duels_factors(standings, duels);
    g_autoptr(Curves) curves = curves_to_show(sink->experiment, standings->metric);
    unsigned rivals = standings->ranking->len - 1;
    bool has_many_rivals = rivals >= MOST_BARS / 2;
    if (curves && !standings->contest->best_of->len &&
        g_ptr_array_find(factors, curves->along, NULL) && !(has_many_rivals && factors->len > 2))
        return add_lines(sink, standings, curves, duels);
    bool fits = rivals == 1 || rivals * duels->len <= MOST_BARS_IN_GROUPS;
    if (fits && (factors->len <= MOST_LABEL_PARTS || rivals == 1) && !has_many_rivals)
        return add_cases(sink, standings, duels, factors);
    return add_means(sink, standings);
}
