#include "experiment/standings.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "experiment/ratios.h"
#include "experiment/words.h"
#include "records/name_words.h"
#include "stats/summary.h"

#include <string.h>

enum { LONGEST_NAME = 60 };

/* With more variants, the first is no likelier a reference than any other. */
enum { MOST_FOR_FIRST_AS_REFERENCE = 8, MOST_RANKED = 256 };

/* For each ordered pair of variants, over the cases that they share. */
typedef struct {
    size_t count;
    double *log_sums, *shared;
    double *coverage; /* for each variant: the cases in which it has a rival */
    double *wins, *losses;
} Pairs;

static double mean_log(const Pairs *pairs, size_t a, size_t b) {
    return ratio(pairs->log_sums[a * pairs->count + b], pairs->shared[a * pairs->count + b]);
}

static void count_pairs(Pairs *pairs, const Standings *standings) {
    POINTERS_FOREACH (const GArray, entrants, standings->cases) {
        ARRAY_FOREACH (const Entrant, own, entrants) {
            bool has_rival = false;
            ARRAY_FOREACH (const Entrant, other, entrants) {
                double better = times_better(own->value, other->value, standings->metric->better);
                if (own == other || !has_value(better))
                    continue;
                pairs->log_sums[own->variant * pairs->count + other->variant] += log(better);
                pairs->shared[own->variant * pairs->count + other->variant]++;
                has_rival = true;
            }
            pairs->coverage[own->variant] += has_rival;
        }
    }
}

static int compare_records(gconstpointer a, gconstpointer b, gpointer data) {
    const Pairs *pairs = data;
    unsigned first = *(const unsigned *)a, second = *(const unsigned *)b;
    int order = number_compare(pairs->losses[first], pairs->losses[second]);
    order = order ? order : number_compare(pairs->wins[second], pairs->wins[first]);
    return order ? order : number_compare(0, mean_log(pairs, first, second));
}

/* A variant that ran under a third as many cases as the one that ran most is left out, since it may
 * have run only where it does well. The others rank by how few rivals beat them, then by how many
 * they beat.
 */
static void rank(Standings *standings, Pairs *pairs) {
    size_t widest = 0;
    for (size_t i = 0; i < pairs->count; i++)
        widest = pairs->coverage[i] > pairs->coverage[widest] ? i : widest;
    double second_widest = 0;
    for (size_t i = 0; i < pairs->count; i++)
        if (has_value(mean_log(pairs, widest, i)))
            second_widest = fmax(second_widest, pairs->coverage[i]);
    for (unsigned i = 0; i < pairs->count && second_widest > 0; i++) {
        bool is_linked = i == widest || has_value(mean_log(pairs, widest, i));
        if (is_linked && 3 * pairs->coverage[i] >= second_widest)
            array_push(standings->ranking, &i);
        else
            standings->unranked += standings_name(standings, i) != NULL;
    }
    ARRAY_FOREACH (const unsigned, own, standings->ranking)
        ARRAY_FOREACH (const unsigned, other, standings->ranking) {
            pairs->wins[*own] += mean_log(pairs, *own, *other) > 0;
            pairs->losses[*own] += mean_log(pairs, *own, *other) < 0;
        }
    g_array_sort_with_data(standings->ranking, compare_records, pairs);
}

/* The same third, of the cases that any variant shares with the best. One that beats it stays. */
static void keep_rivals_of_best(Standings *standings, const Pairs *pairs) {
    const double *shared = pairs->shared + standings->best * pairs->count;
    double most = 0;
    ARRAY_FOREACH (const unsigned, other, standings->ranking)
        most = fmax(most, shared[*other]);
    for (unsigned i = standings->ranking->len - 1; i > 0; i--) {
        unsigned other = indexes(standings->ranking)[i];
        if (3 * shared[other] >= most || mean_log(pairs, standings->best, other) < 0)
            continue;
        g_array_remove_index(standings->ranking, i);
        standings->unranked++;
    }
}

static void choose_rivals(Standings *standings, const Pairs *pairs) {
    standings->best = indexes(standings->ranking)[0];
    keep_rivals_of_best(standings, pairs);
    standings->runner_up = standings->spoiler = NO_VARIANT;
    standings->is_ordered = true;
    ARRAY_FOREACH (const unsigned, other, standings->ranking) {
        double lead = mean_log(pairs, standings->best, *other);
        if (lead < -log(NEGLIGIBLE_RATIO))
            standings->spoiler = *other;
        else if (has_value(lead) && standings->runner_up == NO_VARIANT)
            standings->runner_up = *other;
        else if (has_value(lead) && lead + log(NEGLIGIBLE_RATIO) <
                                        mean_log(pairs, standings->best, standings->runner_up))
            standings->is_ordered = false;
    }
    unsigned reference = contest_reference(standings->contest);
    if (reference == NO_VARIANT && pairs->count <= MOST_FOR_FIRST_AS_REFERENCE &&
        2 * pairs->coverage[0] > pairs->coverage[standings->best])
        reference = 0;
    bool is_beaten = reference != NO_VARIANT && mean_log(pairs, standings->best, reference) >= 0;
    standings->against = is_beaten ? reference : standings->runner_up;
}

Standings *standings_of(const Contest *contest, const ExperimentMetric *metric) {
    size_t count = contest->names->len;
    if (count > MOST_RANKED)
        return NULL;
    g_autoptr(Standings) standings = g_new(Standings, 1);
    *standings = (Standings){contest, metric, contest_cases(contest, metric), array_new(unsigned)};
    g_autofree double *numbers = g_new0(double, 2 * count * count + 3 * count + 1);
    Pairs pairs = {count,
                   numbers,
                   numbers + count * count,
                   numbers + 2 * count * count,
                   numbers + 2 * count * count + count,
                   numbers + 2 * count * count + 2 * count};
    count_pairs(&pairs, standings);
    rank(standings, &pairs);
    if (standings->ranking->len < 2)
        return NULL;
    choose_rivals(standings, &pairs);
    return standings->runner_up == NO_VARIANT ? NULL : g_steal_pointer(&standings);
}

void standings_free(Standings *standings) {
    if (!standings)
        return;
    g_ptr_array_unref(standings->cases);
    g_array_unref(standings->ranking);
    g_free(standings);
}

GArray *standings_duels(const Standings *standings, unsigned first, unsigned second) {
    GArray *duels = array_new(Duel);
    for (unsigned i = 0; i < standings->cases->len; i++) {
        Duel duel = {0};
        ARRAY_FOREACH (const Entrant, entrant, (const GArray *)standings->cases->pdata[i]) {
            duel.first = entrant->variant == first ? entrant : duel.first;
            duel.second = entrant->variant == second ? entrant : duel.second;
        }
        if (!duel.first || !duel.second)
            continue;
        duel.ratio = times_better(duel.first->value, duel.second->value, standings->metric->better);
        if (has_value(duel.ratio))
            array_push(duels, &duel);
    }
    return duels;
}

GArray *duels_ratios(const GArray *duels) {
    GArray *ratios = array_new(double);
    ARRAY_FOREACH (const Duel, duel, duels)
        array_push(ratios, &duel->ratio);
    return ratios;
}

double standings_lead(const Standings *standings, unsigned first, unsigned second) {
    g_autoptr(GArray) duels = standings_duels(standings, first, second);
    g_autoptr(GArray) ratios = duels_ratios(duels);
    return stats_geometric_mean(doubles(ratios), ratios->len);
}

GPtrArray *duels_factors(const Standings *standings, const GArray *duels) {
    g_autoptr(GArray) rows = array_new(unsigned);
    ARRAY_FOREACH (const Duel, duel, duels)
        array_push(rows, &duel->first->case_row);
    return factors_that_differ(standings->contest->case_factors, indexes(rows), rows->len);
}

static const char *name_of(const Standings *standings, unsigned variant) {
    const Factor *factor = standings->contest->factor;
    const char *name = standings_name(standings, variant);
    bool needs_key = factor->is_numeric || value_is_flag(name);
    if (needs_key && !text_is_one_of(factor->noun, "file|folder|name|file name"))
        return intern_printf("%s %s", factor->noun, name);
    return name;
}

RivalNames standings_names(const Standings *standings, unsigned rival) {
    const char *names[] = {name_of(standings, standings->best), name_of(standings, rival)};
    size_t shared = 0;
    bool is_method = text_equal(factor_key(standings->contest->factor), BY_NAME);
    for (size_t at = 0; names[0][at] && names[0][at] == names[1][at] && names[0][at] != ' '; at++) {
        bool ends_folder = names[0][at] == '/' && (is_method || strchr("./", *names[0]));
        bool ends_class = names[0][at] == '.' && is_method && g_ascii_isalpha(names[0][at + 1]);
        if ((ends_folder || ends_class) && names[0][at + 1] && names[1][at + 1])
            shared = at + 1;
    }
    names[0] = intern(names[0] + shared);
    names[1] = intern(names[1] + shared);
    g_autofree long *places = texts_distinct_at(names, 2);
    return (RivalNames){text_shorten_keeping(names[0], LONGEST_NAME, places[0]),
                        text_shorten_keeping(names[1], LONGEST_NAME, places[1])};
}
