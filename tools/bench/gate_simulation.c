/* How often the gate raises a false alarm, and how often it catches a real shift, on seeded made-up
 * nights.
 *
 *     gate-simulation [NIGHTS [EARLIER_NIGHTS [SERIES]]]
 *
 * Each night is drawn afresh, with series whose noise is from 0.5% to 8%. It is judged once as it
 * is, and then with one series shifted by 8 standard deviations or 10%, whichever is more, for up
 * to three nights. */
#include "base/number.h"
#include "compare/judge.h"
#include "compare/levels.h"

#include <gsl/gsl_randist.h>
#include <stdio.h>

typedef enum { NORMAL, HEAVY_TAILS, SPIKES, SLOW_RUNNERS, NOISE_KINDS } NoiseKind;

typedef struct {
    gsl_rng *random;
    NoiseKind kind;
    size_t series_count, earlier;
    double *values;  /* for each series, its earlier nights and then STEP_RUNS more */
    double *runners; /* how slow each night's machine is */
    double shift;    /* of the first series, whose level is 1 */
} History;

typedef struct {
    double false_nights;
    double caught[STEP_RUNS]; /* by each night */
} Score;

static double *values_of(const History *history, size_t series) {
    return history->values + series * (history->earlier + STEP_RUNS);
}

static double draw_value(const History *history, double sd) {
    gsl_rng *random = history->random;
    if (history->kind == HEAVY_TAILS)
        return fmax(0.01, 1 + sd * gsl_ran_tdist(random, 3) / sqrt(3));
    double value = 1 + gsl_ran_gaussian(random, sd);
    if (history->kind == SPIKES && gsl_rng_uniform(random) < 0.01)
        value += gsl_ran_flat(random, 0.2, 1);
    return value;
}

static void draw_history(History *history) {
    size_t nights = history->earlier + STEP_RUNS;
    double *runners = history->runners;
    for (size_t night = 0; night < nights; night++)
        runners[night] = history->kind == SLOW_RUNNERS ? gsl_ran_flat(history->random, 1, 1.5) : 1;
    for (size_t series = 0; series < history->series_count; series++) {
        double sd = gsl_ran_flat(history->random, 0.005, 0.08);
        if (series == 0)
            history->shift = fmax(8 * sd, 0.1);
        for (size_t night = 0; night < nights; night++)
            values_of(history, series)[night] = runners[night] * draw_value(history, sd);
    }
}

/* Counts a night's regressions, with the default settings. */
static size_t count_regressions(const History *history, size_t night, bool *first_regressed) {
    size_t count = history->series_count;
    g_autofree JudgedSeries *series = g_new(JudgedSeries, count);
    g_autofree Judgement *judgements = g_new(Judgement, count);
    g_autoptr(Accounts) accounts = accounts_new(NULL, night + 1, false);
    for (size_t i = 0; i < count; i++)
        array_push(accounts->accounts, &(Account){.values = values_of(history, i),
                                                  .run_count = night + 1,
                                                  .unit = "s",
                                                  .lower_is_better = true,
                                                  .is_gated = true,
                                                  .threshold = {.percent = 5}});
    accounts_settle(accounts, 1);
    for (size_t i = 0; i < count; i++)
        series[i] = judged_series_of(accounts_at(accounts, i), night);
    judge_run(series, count, &(JudgeOptions){.alpha = 0.05, .accounts = accounts}, judgements);
    size_t regressions = 0;
    for (size_t i = 0; i < count; i++)
        regressions += judgements[i].verdict == VERDICT_REGRESSED;
    *first_regressed = judgements[0].verdict == VERDICT_REGRESSED;
    return regressions;
}

static void score_history(History *history, Score *score) {
    bool is_caught;
    score->false_nights += count_regressions(history, history->earlier, &is_caught) > 0;
    is_caught = false;
    for (size_t i = 0; i < STEP_RUNS; i++) {
        size_t night = history->earlier + i;
        values_of(history, 0)[night] += history->runners[night] * history->shift;
        if (!is_caught)
            count_regressions(history, night, &is_caught);
        score->caught[i] += is_caught;
    }
}

static void simulate(History *history, int nights) {
    static const char *const names[] = {"normal", "heavy-tailed", "spikes", "unequal runners"};
    Score score = {0};
    gsl_rng_set(history->random, 1 + history->kind);
    for (int i = 0; i < nights; i++) {
        draw_history(history);
        score_history(history, &score);
    }
    printf("| %s | %.1f%% |", names[history->kind], 100 * score.false_nights / nights);
    for (size_t i = 0; i < STEP_RUNS; i++)
        printf(" %.1f%% |", 100 * score.caught[i] / nights);
    putchar('\n');
}

int main(int argc, char **argv) {
    double numbers[] = {1000, 60, 1000};
    for (int i = 1; i < argc; i++) {
        double number = number_parse(argv[i]);
        if (i > (int)G_N_ELEMENTS(numbers) || !(number >= 1 && number <= 1e4)) {
            fputs("usage: gate-simulation [NIGHTS [EARLIER_NIGHTS [SERIES]]]\n", stderr);
            return 2;
        }
        numbers[i - 1] = number;
    }
    History history = {.random = gsl_rng_alloc(gsl_rng_mt19937),
                       .earlier = (size_t)numbers[1],
                       .series_count = (size_t)numbers[2]};
    size_t nights = history.earlier + STEP_RUNS, values = history.series_count * nights;
    history.values = g_new(double, values);
    history.runners = g_new(double, nights);
    puts("| Noise | False nights | Caught at once | By the second night | By the third |\n"
         "|---|--:|--:|--:|--:|");
    for (history.kind = 0; history.kind < NOISE_KINDS; history.kind++)
        simulate(&history, (int)numbers[0]);
    g_free(history.values);
    g_free(history.runners);
    gsl_rng_free(history.random);
    return 0;
}
