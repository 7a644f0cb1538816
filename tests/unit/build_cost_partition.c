/* Balanced groups, against enumeration and against splits planted in the input. */
#include "base/number.h"
#include "stats/partition.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

enum { EFFORT = 5000000, MOST_JOBS = 600, MOST_GROUPS = 64 };

static int descending(const void *a, const void *b) {
    return number_compare_falling(*(const double *)a, *(const double *)b);
}

/* Solves, and checks that the time returned is that of the groups returned. */
static double solve(double *sizes, size_t count, size_t groups) {
    qsort(sizes, count, sizeof *sizes, descending);
    unsigned group_of[MOST_JOBS];
    double finish = partition_solve(&(Partition){sizes, count, groups}, EFFORT, group_of);
    double loads[MOST_GROUPS] = {0}, heaviest = 0;
    for (size_t i = 0; i < count; i++) {
        g_assert_cmpuint(group_of[i], <, groups);
        loads[group_of[i]] += sizes[i];
        heaviest = fmax(heaviest, loads[group_of[i]]);
    }
    g_assert_cmpfloat(finish, ==, heaviest);
    return finish;
}

static double best_of_all(const double *sizes, size_t count, size_t groups) {
    double best = INFINITY;
    for (size_t code = 0, codes = (size_t)pow((double)groups, (double)count); code < codes;
         code++) {
        double loads[MOST_GROUPS], finish = 0;
        for (size_t group = 0; group < groups; group++)
            loads[group] = 0;
        for (size_t i = 0, rest = code; i < count; i++, rest /= groups)
            finish = fmax(finish, loads[rest % groups] += sizes[i]);
        best = fmin(best, finish);
    }
    return best;
}

static void test_enumeration(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (int trial = 0; trial < 60; trial++) {
        size_t groups = 1 + trial % 4, count = g_rand_int_range(random, 1, groups < 4 ? 12 : 10);
        double sizes[12];
        for (size_t i = 0; i < count; i++)
            sizes[i] = trial % 3 ? g_rand_double_range(random, 10, 60)
                                 : g_rand_int_range(random, 0, 9); /* ties and zeros */
        g_assert_cmpfloat(solve(sizes, count, groups), <=,
                          best_of_all(sizes, count, groups) * 1.0001);
    }
}

/* Longest-first gives 3 + 2 + 2 here, where 3 + 3 and 2 + 2 + 2 are even. */
static void test_beats_greedy(void) {
    g_assert_cmpfloat(solve((double[]){3, 3, 2, 2, 2}, 5, 2), ==, 6);
}

static void test_lower_bound(void) {
    g_assert_cmpfloat(partition_lower_bound(&(Partition){(double[]){4, 3, 3}, 3, 2}), ==, 5);
    g_assert_cmpfloat(partition_lower_bound(&(Partition){(double[]){8, 1, 1}, 3, 2}), ==, 8);
}

/* Each group's 1000 s is cut at random into a few jobs, so a perfect split exists. */
static void test_planted(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    for (size_t groups = 2; groups <= MOST_GROUPS; groups += 1 + groups / 3) {
        for (int pieces = 2; pieces <= 6; pieces++) {
            double sizes[MOST_JOBS];
            size_t count = 0;
            for (size_t group = 0; group < groups; group++) {
                double left = 1000;
                for (int piece = pieces; piece > 1; piece--)
                    left -= sizes[count++] = left / piece * g_rand_double_range(random, 0.3, 1.7);
                sizes[count++] = left;
            }
            g_assert_cmpfloat(solve(sizes, count, groups), <=, 1020);
        }
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/partition/enumeration", test_enumeration);
    g_test_add_func("/partition/beats-greedy", test_beats_greedy);
    g_test_add_func("/partition/lower-bound", test_lower_bound);
    g_test_add_func("/partition/planted", test_planted);
    return g_test_run();
}
