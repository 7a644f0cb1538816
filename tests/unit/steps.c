/* Change points, on seeded series whose true steps are known. */
#include "stats/steps.h"

#include "base/array.h"

#include <gsl/gsl_randist.h>

enum { RUNS = 200, TRIALS = 200 };

typedef double (*Truth)(size_t run, gsl_rng *random);

static GArray *steps_of(const double *values, size_t count) {
    return stats_find_steps(&(StepSearch){
        .values = values, .count = count, .threshold.percent = 5, .lower_is_better = true});
}

/* The share of trials whose steps are exactly those expected, each within two runs. */
static double share_right(Truth truth, const size_t *expected, size_t count) {
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    int right = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        double values[RUNS];
        for (size_t run = 0; run < RUNS; run++)
            values[run] = truth(run, random) * (1 + gsl_ran_gaussian(random, 0.02));
        g_autoptr(GArray) steps = steps_of(values, RUNS);
        bool same = steps->len == count;
        for (size_t i = 0; same && i < count; i++)
            same = ABS((long)g_array_index(steps, FoundStep, i).first - (long)expected[i]) <= 2;
        right += same;
    }
    gsl_rng_free(random);
    return (double)right / TRIALS;
}

static double flat(size_t run, gsl_rng *random) {
    return 100;
}

static double spiky(size_t run, gsl_rng *random) {
    return run % 23 == 7 || run == 110 || run == 111 ? 300 : 100;
}

/* Both show at the start. Three nights of a mode that was never seen are a step. */
static double two_modes(size_t run, gsl_rng *random) {
    return (run < 8 ? run % 2 : gsl_rng_uniform(random) < 0.4) ? 4000 : 100;
}

static double small_step(size_t run, gsl_rng *random) {
    return run < 100 ? 100 : 103;
}

static double slope(size_t run, gsl_rng *random) {
    return 100 + 0.2 * (double)run;
}

static double three_steps_among_spikes(size_t run, gsl_rng *random) {
    return (run % 23 == 7 ? 2 : 1) * (run < 40 ? 100 : run < 120 ? 112 : run < 135 ? 160 : 90);
}

static double late_step(size_t run, gsl_rng *random) {
    return run < RUNS - STEP_RUNS ? 100 : 130;
}

static void sees_nothing_in(gconstpointer data) {
    g_assert_cmpfloat(share_right(*(const Truth *)data, NULL, 0), >=, 0.95);
}

static void finds_steps(void) {
    g_assert_cmpfloat(share_right(three_steps_among_spikes, (size_t[]){40, 120, 135}, 3), >=, 0.95);
    g_assert_cmpfloat(share_right(late_step, (size_t[]){RUNS - STEP_RUNS}, 1), >=, 0.95);
}

static void finds_a_step_without_noise(void) {
    const double sizes[] = {64, 64, 64, 64, 64, 80, 80, 80};
    g_autoptr(GArray) steps = steps_of(sizes, G_N_ELEMENTS(sizes));
    g_assert_cmpuint(steps->len, ==, 1);
    g_assert_cmpuint(g_array_index(steps, FoundStep, 0).first, ==, 5);
}

/* So each was news on one night. */
static void keeps_what_it_found(void) {
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    double values[RUNS], level = 100;
    for (size_t run = 0; run < RUNS; run++) {
        level *= run % 17 == 16 ? gsl_ran_flat(random, 0.8, 1.4) : 1;
        values[run] = level * (1 + gsl_ran_gaussian(random, 0.03));
    }
    g_autoptr(GArray) all = steps_of(values, RUNS);
    g_assert_cmpuint(all->len, >=, 5);
    ARRAY_FOREACH (const FoundStep, step, all) {
        g_autoptr(GArray) then = steps_of(values, step->found + 1);
        const FoundStep *last = &g_array_index(then, FoundStep, then->len - 1);
        g_assert_cmpuint(last->first, ==, step->first);
        g_assert_cmpuint(last->found, ==, step->found);
    }
    gsl_rng_free(random);
}

int main(int argc, char **argv) {
    static const Truth stepless[] = {flat, spiky, two_modes, small_step, slope};
    static const char *const names[] = {"/none/noise", "/none/spikes", "/none/two-modes",
                                        "/none/below-the-threshold", "/none/slope"};
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(stepless); i++)
        g_test_add_data_func(names[i], &stepless[i], sees_nothing_in);
    g_test_add_func("/found/among-noise", finds_steps);
    g_test_add_func("/found/without-noise", finds_a_step_without_noise);
    g_test_add_func("/found/for-good", keeps_what_it_found);
    return g_test_run();
}
