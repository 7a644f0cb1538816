/* How often the gate cries wolf, and how often it catches a real shift, on seeded made-up nights.
 *
 *     gate-simulation [NIGHTS [EARLIER_NIGHTS [normal]]]
 *
 * Each night is drawn afresh: 1,000 series whose noise is from 0.5% to 8%. It is judged once as it
 * is, and once with one series shifted by 8 standard deviations or 10%, whichever is more.
 * With "normal", only the table's first row is made. */
#include "compare/options.h"
#include "compare/verdict.h"

#include "base/number.h"
#include "base/text.h"

#include <gsl/gsl_randist.h>
#include <stdio.h>

enum { SERIES = 1000 };

typedef enum { NORMAL, HEAVY_TAILS, SPIKES } NoiseKind;

typedef struct {
    gsl_rng *random;
    NoiseKind kind;
    double sd[SERIES];
    Metric metrics[SERIES];
    GArray *past[SERIES];
} Night;

typedef struct {
    double alarmed_nights, alarms, caught_first, caught_second;
} Score;

/* Student's t with 3 degrees of freedom; or normal noise where one run in 100 is 20% to 100% slow.
 */
static double draw(const Night *night, size_t series) {
    double noise = night->kind == HEAVY_TAILS ? gsl_ran_tdist(night->random, 3) / sqrt(3)
                                              : gsl_ran_ugaussian(night->random);
    bool spikes = night->kind == SPIKES && gsl_rng_uniform(night->random) < 0.01;
    return 1 + night->sd[series] * noise + (spikes ? gsl_ran_flat(night->random, 0.2, 1) : 0);
}

static void draw_night(Night *night, int earlier) {
    for (size_t i = 0; i < SERIES; i++) {
        night->sd[i] = gsl_ran_flat(night->random, 0.005, 0.08);
        g_array_set_size(night->past[i], 0);
        for (int run = 0; run < earlier; run++)
            array_push(night->past[i], &(double){draw(night, i)});
        night->metrics[i] =
            (Metric){"s", "a", "n", "time", "s", "lower", draw(night, i), NULL, NAN, NAN};
    }
}

/* Counts the regressions, and says whether series 0 is one. NULL `settings` is the fixed rule. */
static int judge(const Night *night, const Settings *settings, bool *first) {
    g_autofree JudgedSeries *series = g_new(JudgedSeries, SERIES);
    g_autofree Judgement *judgements = g_new(Judgement, SERIES);
    for (size_t i = 0; i < SERIES; i++)
        series[i] = (JudgedSeries){.current = {night->metrics[i].value, NAN, NAN},
                                   .previous = NO_MEASUREMENT,
                                   .past = doubles(night->past[i]),
                                   .past_count = night->past[i]->len,
                                   .lower_is_better = true,
                                   .threshold = {5, 0}};
    if (settings) {
        JudgeOptions options = judge_options_of(settings);
        judge_run(series, SERIES, &options, judgements);
    }
    int count = 0;
    for (size_t i = SERIES; i-- > 0;) {
        const GArray *past = night->past[i];
        *first = settings ? judgements[i].verdict == VERDICT_REGRESSED
                          : night->metrics[i].value > 1.05 * doubles(past)[past->len - 1];
        count += *first;
    }
    return count;
}

static void score_night(Night *night, const Settings *settings, Score *score) {
    bool first, second;
    int alarms = judge(night, settings, &first);
    score->alarms += alarms;
    score->alarmed_nights += alarms > 0;
    double shift = fmax(8 * night->sd[0], 0.1);
    night->metrics[0].value += shift;
    judge(night, settings, &first);
    second = first;
    if (!first) {
        array_push(night->past[0], &night->metrics[0].value);
        night->metrics[0].value = draw(night, 0) + shift;
        judge(night, settings, &second);
    }
    score->caught_first += first;
    score->caught_second += second;
}

static void simulate(Night *night, const char *rule, const Settings *settings, int nights,
                     int earlier) {
    static const char *const kinds[] = {"normal", "heavy-tailed", "spikes"};
    Score score = {0};
    gsl_rng_set(night->random, 1 + night->kind);
    for (int i = 0; i < nights; i++) {
        draw_night(night, earlier);
        score_night(night, settings, &score);
    }
    printf("| %s | %s | %.1f%% | %.2f | %.1f%% | %.1f%% |\n", kinds[night->kind], rule,
           100 * score.alarmed_nights / nights, score.alarms / nights,
           100 * score.caught_first / nights, 100 * score.caught_second / nights);
}

int main(int argc, char **argv) {
    double nights = argc > 1 ? number_parse(argv[1]) : 1000,
           earlier = argc > 2 ? number_parse(argv[2]) : 60;
    if (!(nights >= 1 && nights <= 1e6 && earlier >= 1 && earlier <= 1e4)) {
        fputs("usage: gate-simulation [NIGHTS [EARLIER_NIGHTS [normal]]]\n", stderr);
        return 2;
    }
    g_autoptr(Diagnostics) diagnostics = diag_new();
    g_autoptr(Settings) usual = settings_new();
    g_autoptr(Settings) twice = settings_new();
    settings_declare(usual, &change_options);
    settings_declare(twice, &change_options);
    settings_set_text(twice, "changes.confirm", "all", diagnostics);
    g_autofree Night *night = g_new0(Night, 1);
    night->random = gsl_rng_alloc(gsl_rng_mt19937);
    for (size_t i = 0; i < SERIES; i++)
        night->past[i] = array_new(double);
    puts("| Noise | Rule | Nights with a false alarm | False alarms a night | Caught on the first "
         "night | By the second |\n|---|---|--:|--:|--:|--:|");
    for (night->kind = NORMAL; night->kind <= SPIKES; night->kind++) {
        simulate(night, "benchfolio", usual, (int)nights, (int)earlier);
        if (argc > 3)
            break;
        simulate(night, "benchfolio, `confirm: all`", twice, (int)nights, (int)earlier);
        simulate(night, "5% over last night", NULL, (int)nights, (int)earlier);
    }
    for (size_t i = 0; i < SERIES; i++)
        g_array_unref(night->past[i]);
    gsl_rng_free(night->random);
    return 0;
}
