/* Simulated experiments, put through the whole overhead analysis: how often does the test cry wolf,
 * and how often does the interval hold the truth? docs/overhead.md quotes the printed figures. */
#include "analyses/overhead/overhead.h"

#include "base/intern.h"

#include <gsl/gsl_randist.h>
#include <math.h>

extern const Analysis overhead_analysis;

enum { EXPERIMENTS = 2000 }; /* each gives two independent trials: prefill and decode */

typedef struct {
    const char *name;
    int runs, baselines; /* the runs are spread over this many thread counts */
    int repeats;         /* of each baseline; 0 for the exact speed */
    double baseline_noise;
} Design;

#define RUN_NOISE 0.01

static const Design designs[] = {
    {"exact/10-runs", 10, 1, 0},
    {"exact/30-runs", 30, 1, 0},
    {"2-repeats/10-runs", 10, 1, 2, 0.01},
    {"3-repeats/10-runs", 10, 1, 3, 0.01},
    {"5-repeats/10-runs", 10, 1, 5, 0.01},
    {"5-repeats/30-runs", 30, 1, 5, 0.01},
    {"5-noisier-repeats/10-runs", 10, 1, 5, 0.03},
    {"4-baselines-of-3/12-runs", 12, 4, 3, 0.01},
};

typedef struct {
    double significant, significant_by_wilcoxon, covered;
} Rates;

static void draw_speeds(gsl_rng *random, double mean, double noise, double *tok_s) {
    for (Phase phase = 0; phase < PHASE_COUNT; phase++)
        tok_s[phase] = mean * (1 + gsl_ran_gaussian(random, noise));
}

static Dataset *draw_experiment(gsl_rng *random, const Design *design, double loss_pct) {
    Dataset *records = dataset_new();
    for (int i = 0; i < design->baselines * MAX(design->repeats, 1); i++) {
        UntracedSpeeds speeds = {"m", 1 + i % design->baselines, .source = "baselines.csv"};
        draw_speeds(random, 10 * speeds.threads, design->baseline_noise, speeds.tok_s);
        dataset_append_copy(records, &untraced_speeds_schema, &speeds);
    }
    for (int i = 0; i < design->runs; i++) {
        const char *name = intern_printf("run%d", i);
        RunConfig config = {{name, name},   "m",         1 + i % design->baselines, 100,
                            .traced = true, .json = "{}"};
        RunSpeeds speeds = {config.folder};
        draw_speeds(random, 10 * config.threads * (1 - loss_pct / 100), RUN_NOISE, speeds.tok_s);
        dataset_append_copy(records, &run_configs_schema, &config);
        dataset_append_copy(records, &run_speeds_schema, &speeds);
    }
    return records;
}

static Rates simulate(const Design *design, double loss_pct, int experiments) {
    g_autoptr(Settings) settings = settings_new();
    settings_declare(settings, &overhead_analysis.options);
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    gsl_rng_set(random, 1 + (unsigned long)loss_pct);
    Rates rates = {0};
    double share = 100.0 / (experiments * PHASE_COUNT);
    for (int i = 0; i < experiments; i++) {
        g_autoptr(Dataset) records = draw_experiment(random, design, loss_pct);
        g_autoptr(Dataset) results = dataset_new();
        g_autoptr(Diagnostics) diagnostics = diag_new();
        overhead_compute(&(Computation){records, settings, results, diagnostics});
        const OverheadSummary *pooled =
            table_row(dataset_find(results, &overhead_summary_schema), 0);
        for (const Losses *loss = pooled->phases; loss < pooled->phases + PHASE_COUNT; loss++) {
            rates.significant += share * (loss->p < 0.05);
            rates.significant_by_wilcoxon += share * (loss->p_wilcoxon < 0.05);
            rates.covered +=
                share * (loss->loss_ci_low_pct <= loss_pct && loss_pct <= loss->loss_ci_high_pct);
        }
    }
    gsl_rng_free(random);
    return rates;
}

/* A rate near 5% has a standard error of 0.35 points in 4,000 trials; the bounds allow three. */
static void keeps_its_promises(gconstpointer data) {
    const Design *design = data;
    Rates none = simulate(design, 0, EXPERIMENTS), real = simulate(design, 3, EXPERIMENTS);
    g_test_message("no effect: p < 0.05 in %.1f%% (Wilcoxon alone %.1f%%), covered %.1f%%; "
                   "3%% loss: found in %.1f%%, covered %.1f%%",
                   none.significant, none.significant_by_wilcoxon, none.covered, real.significant,
                   real.covered);
    g_assert_cmpfloat(none.significant, <, 6.05);
    g_assert_cmpfloat(fmin(none.covered, real.covered), >, 93.95);
    g_assert_cmpfloat(fmax(none.covered, real.covered), <, design->repeats ? 98.5 : 96.05);
    g_assert_cmpfloat(real.significant, >, design->repeats ? 3 * none.significant : 99);
    if (design->repeats) /* the design is hard enough to need the baseline's spread */
        g_assert_cmpfloat(none.significant_by_wilcoxon, >, 6.05);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(designs); i++)
        g_test_add_data_func(intern_printf("/overhead/%s", designs[i].name), &designs[i],
                             keeps_its_promises);
    return g_test_run();
}
