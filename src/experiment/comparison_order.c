#include "experiment/comparison_order.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "experiment/ratios.h"
#include "experiment/words.h"

#include <string.h>

/* A lead that grows or shrinks by less is not said to. */
#define NOTABLE_GROWTH 1.3

/* The geometric mean of the ratios at one value of a swept factor. */
typedef struct {
    double x, log_sum, cases;
    unsigned row;
} SweptRatio;

static int compare_levels(gconstpointer a, gconstpointer b) {
    return number_compare(((const SweptRatio *)a)->x, ((const SweptRatio *)b)->x);
}

static double level_ratio(const GArray *levels, unsigned index) {
    const SweptRatio *level = &g_array_index(levels, SweptRatio, index);
    return exp(level->log_sum / level->cases);
}

static GArray *levels_along(const Factor *factor, const GArray *duels) {
    g_autoptr(GArray) all = array_new(SweptRatio);
    ARRAY_FOREACH (const Duel, duel, duels) {
        unsigned row = duel->first->case_row;
        if (has_value(typed_number(factor->column, row)))
            array_push(all,
                       &(SweptRatio){typed_number(factor->column, row), log(duel->ratio), 1, row});
    }
    g_array_sort(all, compare_levels);
    GArray *levels = array_new(SweptRatio);
    ARRAY_FOREACH (const SweptRatio, level, all) {
        SweptRatio *last = levels->len ? ARRAY_END(SweptRatio, levels) - 1 : NULL;
        if (!last || last->x != level->x) {
            array_push(levels, level);
            continue;
        }
        last->log_sum += level->log_sum;
        last->cases++;
    }
    return levels;
}

static const char *setting_at(const Factor *factor, const GArray *levels, unsigned index) {
    return factor_setting(factor, g_array_index(levels, SweptRatio, index).row);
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
    const char *names[2];
    standings_name_pair(standings, standings->against, names);
    unsigned edge = loses_first ? place - 1 : place;
    const char *where = loses_first ? "up to" : "from";
    return intern_printf(" " ORDER_CHANGES " %s: %s is ahead %s %s, by %s%s%s.", factor->noun,
                         names[1], edge == end ? "at" : where, setting_at(factor, levels, edge),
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
    g_autoptr(GArray) rows = array_new(unsigned);
    ARRAY_FOREACH (const Duel, duel, duels) {
        worst = duel->ratio < worst->ratio ? duel : worst;
        array_push(rows, &duel->first->case_row);
    }
    g_autoptr(GPtrArray) factors =
        factors_that_differ(standings->contest->case_factors, indexes(rows), rows->len);
    const char *label = factors_label(factors, worst->first->case_row), *names[2];
    if (worst->ratio * NEGLIGIBLE_RATIO > 1 || !label || factors->len > 3)
        return "";
    standings_name_pair(standings, standings->against, names);
    return intern_printf(" The best case for %s is %s.", names[1], text_shorten(label, 100));
}

/* The duels at one value of a factor. */
typedef struct {
    const char *value;
    unsigned row, cases, losses;
    double log_sum;
} ValueRecord;

static double record_ratio(const ValueRecord *record) {
    return exp(record->log_sum / record->cases);
}

static int compare_records(gconstpointer a, gconstpointer b) {
    return number_compare(record_ratio(a), record_ratio(b));
}

/* From the winner's worst. */
static GArray *records_by_value(const Factor *factor, const GArray *duels) {
    GArray *records = array_new(ValueRecord);
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH (const Duel, duel, duels) {
        const char *value = intern(typed_text(factor->column, duel->first->case_row));
        if (!count_of(places, value)) {
            array_push(records, &(ValueRecord){value, duel->first->case_row});
            g_hash_table_insert(places, (gpointer)value, GUINT_TO_POINTER(records->len));
        }
        ValueRecord *record = &g_array_index(records, ValueRecord, count_of(places, value) - 1);
        record->cases++;
        record->losses += duel->ratio * NEGLIGIBLE_RATIO < 1;
        record->log_sum += log(duel->ratio);
    }
    g_array_sort(records, compare_records);
    return records;
}

/* A sentence if a few values of the factor have nearly all of the winner's losses, and little else.
 * Else NULL. */
static const char *losses_by_value(const Standings *standings, const Factor *factor,
                                   const GArray *duels) {
    enum { MOST_NAMED = 3, LONGEST_VALUE = 40 };
    g_autoptr(GArray) records = records_by_value(factor, duels);
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    unsigned losses = 0, explained = 0, cases = 0;
    ARRAY_FOREACH (const ValueRecord, record, records) {
        losses += record->losses;
        if (record_ratio(record) * NEGLIGIBLE_RATIO >= 1)
            continue;
        if (!record->value || strlen(record->value) > LONGEST_VALUE)
            return NULL;
        explained += record->losses;
        cases += record->cases;
        g_ptr_array_add(named,
                        (gpointer)intern_printf("%s (%s)", factor_setting(factor, record->row),
                                                ratio_text(1 / record_ratio(record))));
    }
    if (losses < 2 || named->len > MOST_NAMED || named->len == records->len ||
        5 * explained < 4 * MAX(losses, cases))
        return NULL;
    const char *names[2];
    standings_name_pair(standings, standings->against, names);
    return intern_printf(" %s is ahead%s for %s.", names[1],
                         cases > named->len ? " on average" : "", text_list(named, MOST_NAMED));
}

/* Whether each level has as many cases, so that their means are of the same work. */
static bool are_balanced(const GArray *levels, unsigned cases) {
    ARRAY_FOREACH (const SweptRatio, level, levels)
        if (level->cases * levels->len != cases)
            return false;
    return true;
}

const char *order_sentence(const Standings *standings, const GArray *duels) {
    const char *growth = NULL;
    FACTOR_FOREACH (factor, standings->contest->case_factors) {
        g_autoptr(GArray) levels = factor_is_swept(factor) ? levels_along(factor, duels) : NULL;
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
