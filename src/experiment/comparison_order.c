#include "experiment/comparison_order.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "experiment/ratios.h"
#include "experiment/words.h"

#include <string.h>

/* A lead that grows or shrinks by less is not said to. */
#define NOTABLE_GROWTH 1.3

/* The duels at one value of a factor. */
typedef struct {
    unsigned row, cases, losses;
    double ratio; /* their geometric mean */
    double rank;  /* by which they are sorted */
} DuelsAtValue;

static int compare_ranks(gconstpointer a, gconstpointer b) {
    return number_compare(((const DuelsAtValue *)a)->rank, ((const DuelsAtValue *)b)->rank);
}

/* In the order of a swept factor's numbers, else from the winner's worst. */
static GArray *levels_of_factor(const Factor *factor, const GArray *duels) {
    g_autoptr(GArray) rows = array_new(unsigned);
    ARRAY_FOREACH (const Duel, duel, duels)
        array_push(rows, &duel->first->case_row);
    g_autoptr(RowGroups) values = row_groups_new(rows->len);
    factor_split_among(factor, indexes(rows), values);
    GArray *levels = g_array_set_size(array_new(DuelsAtValue), values->count);
    for (unsigned i = 0; i < duels->len; i++) {
        DuelsAtValue *level = &g_array_index(levels, DuelsAtValue, values->of_row[i]);
        double ratio = g_array_index(duels, Duel, i).ratio;
        if (level->cases++ == 0)
            level->row = indexes(rows)[i];
        level->losses += ratio * NEGLIGIBLE_RATIO < 1;
        level->ratio += log(ratio);
    }
    for (unsigned i = levels->len; i-- > 0;) {
        DuelsAtValue *level = &g_array_index(levels, DuelsAtValue, i);
        level->ratio = exp(level->ratio / level->cases);
        level->rank =
            factor_is_swept(factor) ? typed_number(factor->column, level->row) : level->ratio;
        if (!has_value(level->rank))
            g_array_remove_index(levels, i);
    }
    g_array_sort(levels, compare_ranks);
    return levels;
}

static double level_ratio(const GArray *levels, unsigned index) {
    return g_array_index(levels, DuelsAtValue, index).ratio;
}

static const char *setting_at(const Factor *factor, const GArray *levels, unsigned index) {
    return factor_setting(factor, g_array_index(levels, DuelsAtValue, index).row);
}

/* A sentence if the loser leads at one end of the factor's range and nowhere else; or NULL. */
static const char *crossover_along(const Standings *standings, const Factor *factor,
                                   const GArray *levels) {
    unsigned last = levels->len - 1, changes = 0, place = 0;
    for (unsigned i = 1; i <= last; i++) {
        if ((level_ratio(levels, i) < 1) != (level_ratio(levels, i - 1) < 1)) {
            changes++;
            place = i;
        }
    }
    bool loses_first = level_ratio(levels, 0) < 1;
    unsigned end = loses_first ? 0 : last;
    if (changes != 1 || level_ratio(levels, end) * NEGLIGIBLE_RATIO > 1)
        return NULL;

    unsigned edge = loses_first ? place - 1 : place;
    const char *where = loses_first ? "up to" : "from";
    return intern_printf(" " ORDER_CHANGES " %s: %s is ahead %s %s, by %s%s%s.", factor->noun,
                         standings_names(standings, standings->against).rival,
                         edge == end ? "at" : where, setting_at(factor, levels, edge),
                         ratio_text(1 / level_ratio(levels, end)), edge == end ? "" : " at ",
                         edge == end ? "" : setting_at(factor, levels, end));
}

/* A sentence if the lead mostly moves one way along the factor; or NULL. */
static const char *growth_along(const Factor *factor, const GArray *levels) {
    unsigned last = levels->len - 1, rises = 0;
    for (unsigned i = 1; i <= last; i++)
        rises += level_ratio(levels, i) > level_ratio(levels, i - 1);
    double growth = level_ratio(levels, last) / level_ratio(levels, 0);
    bool grows = growth >= NOTABLE_GROWTH && 4 * rises >= 3 * last;
    bool shrinks = 1 / growth >= NOTABLE_GROWTH && 4 * rises <= last;
    if (last < 2 || (!grows && !shrinks))
        return NULL;
    return intern_printf(" The lead %s from %s at %s to %s at %s.", grows ? "grows" : "shrinks",
                         ratio_text(level_ratio(levels, 0)), setting_at(factor, levels, 0),
                         ratio_text(level_ratio(levels, last)), setting_at(factor, levels, last));
}

static const char *worst_case(const Standings *standings, const GArray *duels) {
    const Duel *worst = &g_array_index(duels, Duel, 0);
    ARRAY_FOREACH (const Duel, duel, duels)
        if (duel->ratio < worst->ratio)
            worst = duel;
    g_autoptr(GPtrArray) factors = duels_factors(standings, duels);
    const char *label = factors_label(factors, worst->first->case_row);
    if (worst->ratio * NEGLIGIBLE_RATIO > 1 || !label || factors->len > 3)
        return "";

    return intern_printf(" The best case for %s is %s.",
                         standings_names(standings, standings->against).rival,
                         text_shorten(label, 100));
}

/* A sentence if a few values of the factor have nearly all of the winner's losses, and little else.
 * Else NULL. */
static const char *losses_by_value(const Standings *standings, const Factor *factor,
                                   const GArray *duels) {
    enum { MOST_NAMED = 3, LONGEST_VALUE = 40 };
    g_autoptr(GArray) levels = levels_of_factor(factor, duels);
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    unsigned losses = 0, explained = 0, cases = 0;
    ARRAY_FOREACH (const DuelsAtValue, level, levels) {
        losses += level->losses;
        if (level->ratio * NEGLIGIBLE_RATIO >= 1)
            continue;
        const char *value = typed_text(factor->column, level->row);
        if (!value || strlen(value) > LONGEST_VALUE)
            return NULL;
        explained += level->losses;
        cases += level->cases;
        g_ptr_array_add(named,
                        (gpointer)intern_printf("%s (%s)", factor_setting(factor, level->row),
                                                ratio_text(1 / level->ratio)));
    }
    if (losses < 2 || named->len > MOST_NAMED || named->len == levels->len ||
        5 * explained < 4 * MAX(losses, cases))
        return NULL;

    return intern_printf(" %s is ahead%s for %s.",
                         standings_names(standings, standings->against).rival,
                         cases > named->len ? " on average" : "", text_list(named, MOST_NAMED));
}

/* Whether each level has as many cases, so that their means are of the same work. */
static bool are_balanced(const GArray *levels, unsigned cases) {
    ARRAY_FOREACH (const DuelsAtValue, level, levels)
        if (level->cases * levels->len != cases)
            return false;
    return true;
}

const char *order_sentence(const Standings *standings, const GArray *duels) {
    const char *growth = NULL;
    FACTOR_FOREACH (factor, standings->contest->case_factors) {
        g_autoptr(GArray) levels = factor_is_swept(factor) ? levels_of_factor(factor, duels) : NULL;
        if (!levels || levels->len < 2 || !are_balanced(levels, duels->len))
            continue;
        const char *crossover = crossover_along(standings, factor, levels);
        if (crossover)
            return crossover;
        growth = growth ? growth : growth_along(factor, levels);
    }
    FACTOR_FOREACH (factor, standings->contest->case_factors) {
        const char *losses =
            factor_is_swept(factor) ? NULL : losses_by_value(standings, factor, duels);
        if (losses)
            return losses;
    }
    return growth ? growth : worst_case(standings, duels);
}
