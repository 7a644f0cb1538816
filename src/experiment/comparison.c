/* Which variant wins, by how much, and where the order changes. */
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "experiment/comparison_chart.h"
#include "experiment/comparison_order.h"
#include "experiment/findings.h"
#include "experiment/ratios.h"
#include "experiment/words.h"
#include "stats/ratio.h"
#include "table/format.h"

#include <string.h>

/* A comparison at the best counts sums up the scaling over a serial variant too. */
enum { LEAD_OVER_SCALING = 6 };

#define CLEAR_LEAD 1.25

static bool says_fast(const Standings *standings) {
    return metric_is_speed(standings->metric->name, standings->metric->unit) &&
           metric_is_of_whole(standings->metric->name) &&
           !factor_is_doubtful(standings->contest->factor);
}

/* Where it is doubtful that the work is the same, the sentence is about the numbers alone. */
static const char *main_clause(const Standings *standings, double ratio, bool is_tie) {
    const char *metric = metric_noun(standings->metric);
    RivalNames names = standings_names(standings, standings->against);
    if (is_tie && says_fast(standings))
        return intern_printf("%s and %s are about equally fast", names.best, names.rival);
    if (is_tie)
        return intern_printf("%s is about the same for %s and %s", text_capitalised(metric),
                             names.best, names.rival);
    if (says_fast(standings))
        return intern_printf("%s is %s as fast as %s", names.best, ratio_text(ratio), names.rival);
    return intern_printf("%s is %s %s for %s than for %s", text_capitalised(metric),
                         ratio_text(ratio), better_name(standings->metric->better), names.best,
                         names.rival);
}

static Ratio interval_of(const Standings *standings, const Duel *duel) {
    const Entrant *entrants[] = {duel->second, duel->first};
    Measured sides[2];
    for (int i = 0; i < 2; i++) {
        const Samples *samples =
            experiment_row(standings->contest->experiment, entrants[i]->row)->samples;
        sides[i] = measured_value(entrants[i]->value);
        if (samples && entrants[i]->repeats == 1) {
            sides[i].repeats = samples->values;
            sides[i].count = samples->count;
        }
    }
    return stats_speedup(sides[0], sides[1], standings->metric->better == BETTER_HIGHER);
}

/* "; the last is X, 3× behind"; or "" if that one has been named. */
static const char *last_place_clause(const Standings *standings) {
    unsigned last = g_array_index(standings->ranking, unsigned, standings->ranking->len - 1);
    double lead = standings_lead(standings, standings->best, last);
    if (last == standings->against || last == standings->runner_up || !(lead >= NEGLIGIBLE_RATIO))
        return "";
    ARRAY_FOREACH (const unsigned, other, standings->ranking)
        if (standings_lead(standings, standings->best, *other) > lead)
            return ""; /* on other cases */

    RivalNames names = standings_names(standings, last);
    return intern_printf("; the last is %s, %s behind", names.rival, ratio_text(lead));
}

static bool is_ranked(const Standings *standings, unsigned variant) {
    ARRAY_FOREACH (const unsigned, ranked, standings->ranking)
        if (*ranked == variant)
            return true;
    return false;
}

/* The variant outside the ranking that is furthest ahead of the best; or "". */
static const char *unranked_leader_sentence(const Standings *standings) {
    const char *sentence = "";
    double widest = NEGLIGIBLE_RATIO;
    for (unsigned variant = 0; variant < standings->contest->names->len; variant++) {
        if (is_ranked(standings, variant))
            continue;
        g_autoptr(GArray) duels = standings_duels(standings, variant, standings->best);
        double lead = standings_lead(standings, variant, standings->best);
        if (!(lead > widest))
            continue;
        widest = lead;

        RivalNames names = standings_names(standings, variant);
        sentence = intern_printf(
            " %s is %s ahead of %s in the %s that they share, too few to rank it.", names.rival,
            ratio_text(lead), names.best, format_count(duels->len, "case", "cases"));
    }
    return sentence;
}

static const char *unranked_sentence(const Standings *standings) {
    const char *leader = unranked_leader_sentence(standings);
    if (*leader)
        return leader;
    for (unsigned variant = 0; variant < standings->contest->names->len; variant++) {
        if (is_ranked(standings, variant) || !standings_name(standings, variant))
            continue;

        RivalNames names = standings_names(standings, variant);
        if (standings->unranked == 1)
            return intern_printf(" %s has too few results in common with them to be ranked.",
                                 names.rival);
        return intern_printf(
            " %s and %u more have too few results in common with them to be ranked.", names.rival,
            standings->unranked - 1);
    }
    return "";
}

static const char *field_sentence(const Standings *standings) {

    if (standings->spoiler != NO_VARIANT) {
        RivalNames names = standings_names(standings, standings->spoiler);
        return intern_printf(
            " None beats all others: %s is %s ahead of %s on the cases that they share.",
            names.rival, ratio_text(standings_lead(standings, standings->spoiler, standings->best)),
            names.best);
    }
    unsigned count = standings->ranking->len;
    if (count < 3)
        return "";
    double lead = standings_lead(standings, standings->best, standings->runner_up);
    RivalNames names = standings_names(standings, standings->runner_up);
    const char *field = standings->unranked ? intern_printf("the %u that are ranked", count)
                                            : intern_printf("the %u", count);
    if (!standings->is_ordered)
        return intern_printf(" Of %s, the others ran different cases and have no clear order.",
                             field);
    const char *last = last_place_clause(standings);
    if (standings->against == standings->runner_up)
        return intern_printf(" These are the best two of %s%s.", field, last);
    if (lead < NEGLIGIBLE_RATIO)
        return intern_printf(" Of %s, %s does about as well%s.", field, names.rival, last);
    return intern_printf(" Of %s, the runner-up is %s, %s behind%s.", field, names.rival,
                         ratio_text(lead), last);
}

static unsigned count_below(const GArray *duels, double ratio) {
    unsigned losses = 0;
    ARRAY_FOREACH (const Duel, duel, duels)
        losses += duel->ratio < ratio;
    return losses;
}

/* Whether the winner loses a third of the cases, and its mean lead is within two standard errors of
 * none: with other cases, the other might win. */
static bool is_split_decision(const GArray *duels) {
    enum { FEWEST_CASES = 4 };
    g_autoptr(GArray) logs = array_new(double);
    ARRAY_FOREACH (const Duel, duel, duels)
        array_push(logs, &(double){log(duel->ratio)});
    Summary spread = stats_summarise(doubles(logs), logs->len);
    return duels->len >= FEWEST_CASES &&
           3 * count_below(duels, 1 / NEGLIGIBLE_RATIO) >= duels->len &&
           spread.mean < 2 * spread.sd / sqrt(duels->len);
}

static const char *split_clause(const Standings *standings) {
    const char *ahead = says_fast(standings) ? "faster" : "ahead";
    RivalNames names = standings_names(standings, standings->against);
    if (standings->ranking->len > 2 && standings->against == standings->runner_up &&
        standings->is_ordered && standings->spoiler == NO_VARIANT)
        return intern_printf("%s and %s lead, and which is %s depends on the case", names.best,
                             names.rival, ahead);
    return intern_printf("Which of %s and %s is %s depends on the case", names.best, names.rival,
                         ahead);
}

static const char *evidence_clause(const Standings *standings, const Finding *finding,
                                   const GArray *duels, bool is_tie) {
    if (duels->len == 1) {
        Ratio interval = interval_of(standings, &g_array_index(duels, Duel, 0));
        if (has_value(interval.ci_low) &&
            ratio_text(interval.ci_low) != ratio_text(interval.ci_high))
            return intern_printf(" (95%% interval: %s to %s)", ratio_text(interval.ci_low),
                                 ratio_text(interval.ci_high));
        return is_tie ? intern_printf(" (%s)", ratio_text(finding->ratio)) : "";
    }
    const char *range =
        intern_printf("%s to %s", ratio_text(finding->low), ratio_text(finding->high));
    if (is_tie)
        return intern_printf(" on average (%s in %s cases)", range, format_integer(duels->len));
    unsigned losses = count_below(duels, 1);
    bool is_even = ratio_text(finding->low) == ratio_text(finding->high);
    if (is_even)
        return intern_printf(" in each of %s cases", format_integer(duels->len));
    if (!losses)
        return finding_range(finding, false);
    return intern_printf(" on average (%s), but %s in %s of %s cases", range,
                         says_fast(standings) ? "slower" : "worse", format_integer(losses),
                         format_integer(duels->len));
}

/* Where the two share one case among several, which; else "". */
static const char *only_case(const Standings *standings, const GArray *duels) {
    if (duels->len > 1)
        return "";
    g_autoptr(GPtrArray) factors = factors_that_differ(
        standings->contest->case_factors, standings->metric->rows, standings->metric->count);
    const char *label = factors_label(factors, g_array_index(duels, Duel, 0).first->case_row);
    return label ? intern_printf(" for %s", text_shorten(label, 100)) : "";
}

/* The cases that have no ratio. */
static const char *left_out_sentence(const Standings *standings) {
    unsigned failed[2] = {0}, zeros = 0, shared = 0, unmet = 0;
    for (unsigned i = 0; i < standings->cases->len; i++) {
        const Entrant *pair[2] = {0};
        ARRAY_FOREACH (const Entrant, entrant, (const GArray *)standings->cases->pdata[i])
            if (entrant->variant == standings->best || entrant->variant == standings->against)
                pair[entrant->variant == standings->against] = entrant;
        unmet += pair[0] && !pair[1];
        if (!pair[0] || !pair[1])
            continue;
        shared++;
        failed[0] += !has_value(pair[0]->value);
        failed[1] += !has_value(pair[1]->value);
        zeros += pair[0]->value <= 0 || pair[1]->value <= 0;
    }

    RivalNames names = standings_names(standings, standings->against);
    GString *text = g_string_new(NULL);
    int first = failed[0] ? 0 : 1;
    if (failed[first])
        g_string_append_printf(text, " That leaves out %s in which %s failed",
                               format_count(failed[first], "case", "cases"),
                               failed[0] ? names.best : names.rival);
    if (failed[0] && failed[1])
        g_string_append_printf(text, ", and %s in which %s did", format_integer(failed[1]),
                               names.rival);
    if (failed[first])
        g_string_append_c(text, '.');
    if (unmet > shared && shared > 1)
        g_string_append_printf(text, " %s lacks the other %s of %s.", names.rival,
                               format_count(unmet, "case", "cases"), names.best);
    if (zeros)
        g_string_append_printf(text, " That leaves out %s with a value of 0 or less.",
                               format_count(zeros, "case", "cases"));
    return intern_take_string(text);
}

/* Then its winner is not the experiment's. */
static bool ranks_few(const Standings *standings) {
    return standings && standings->unranked > 2 * standings->ranking->len;
}

static const char *best_of_sentence(const Contest *contest) {
    g_autoptr(GPtrArray) nouns = g_ptr_array_new();
    FACTOR_FOREACH (factor, contest->best_of)
        g_ptr_array_add(nouns, (gpointer)(factor->role == FACTOR_RESOURCE
                                              ? intern_printf("count of %s", factor->noun)
                                              : factor->noun));
    return intern_printf(" Each has its best %s.", text_list(nouns, nouns->len));
}

static void word_comparison(Finding *finding, const Standings *standings, const GArray *duels,
                            bool is_tie, bool is_split) {
    const ExperimentMetric *metric = standings->metric;
    finding->emphasis = main_clause(standings, finding->ratio, is_tie);
    if (is_tie && finding->ratio >= NEGLIGIBLE_RATIO) {

        RivalNames names = standings_names(standings, standings->against);
        finding->emphasis =
            intern_printf("The repeats do not settle whether %s or %s has the %s %s", names.best,
                          names.rival, better_name(metric->better), metric_noun(metric));
    }
    finding->text = intern_printf("%s%s%s.%s%s%s%s", finding->emphasis, only_case(standings, duels),
                                  evidence_clause(standings, finding, duels, is_tie),
                                  left_out_sentence(standings),
                                  duels->len > 1 ? order_sentence(standings, duels) : "",
                                  field_sentence(standings), unranked_sentence(standings));
    if (is_split && !strstr(finding->text, ORDER_CHANGES)) {
        finding->emphasis = split_clause(standings);
        finding->text = intern_printf("%s. %s", finding->emphasis, finding->text);
    }
}

bool finding_of_comparison(const FindingSink *sink, const Factor *factor,
                           const ExperimentMetric *metric, int weight) {
    g_autoptr(Contest) contest = contest_new(sink->experiment, factor);
    contest_take_best_counts(contest);
    g_autoptr(Standings) standings = standings_of(contest, metric);
    if (ranks_few(standings) && contest_take_best_settings(contest)) {
        standings_free(standings);
        standings = standings_of(contest, metric);
    }
    /* Against a serial variant alone, a mean over all counts of threads says nothing. */
    if (!standings || (contest->resource && standings->ranking->len == 2))
        return false;
    if (standings->against == contest->serial)
        standings->against = standings->runner_up;
    g_autoptr(GArray) duels = standings_duels(standings, standings->best, standings->against);
    g_autoptr(GArray) ratios = duels_ratios(duels);
    Finding finding = {.kind = FINDING_COMPARISON,
                       .dimension = factor_key(factor),
                       .best = standings_name(standings, standings->best),
                       .against = standings_name(standings, standings->against),
                       .weight = weight};
    finding_set_ratios(&finding, ratios);
    bool is_tie =
        finding.ratio < NEGLIGIBLE_RATIO ||
        (duels->len == 1 && interval_of(standings, &g_array_index(duels, Duel, 0)).ci_low <= 1);
    /* Equal values are copies, or were not measured. A doubtful tie is no news beside a larger
     * experiment. */
    bool are_equal = finding.low == 1 && finding.high == 1;
    bool says_nothing = is_tie && (factor_is_doubtful(factor) ? sink->number > 1 || are_equal
                                                              : are_equal && duels->len > 2);
    /* A tie on average may hide clear wins for both. */
    bool is_split =
        is_tie ? duels->len > 2 && finding.low * CLEAR_LEAD < 1 && finding.high > CLEAR_LEAD
               : is_split_decision(duels);
    if (says_nothing || ((is_tie || is_split) && weight == WEIGHT_FURTHER_METRIC))
        return false;
    word_comparison(&finding, standings, duels, is_tie, is_split);
    if (contest->best_of->len) {
        finding.text = intern_printf("%s%s", finding.text, best_of_sentence(contest));
        finding.weight += weight == WEIGHT_COMPARISON ? LEAD_OVER_SCALING : 0;
    }
    if (ranks_few(standings) && !text_equal(factor->rule, "setting"))
        finding.weight = MIN(weight, WEIGHT_PARTIAL_COMPARISON);
    finding.chart = chart_add_comparison(sink, standings);
    finding_add(sink, metric, finding);
    return true;
}
