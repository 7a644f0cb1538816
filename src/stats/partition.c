#include "stats/partition.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

#define GOOD_ENOUGH 1.0001 /* times the lower bound: closer than any build repeats */
#define ACCEPTABLE 1.02
#define ROUNDING 1e-9

enum { MOST_PACKED = 500 }; /* jobs; the exhaustive search recurses once for each */

double partition_lower_bound(const Partition *problem) {
    long double sum = 0;
    for (size_t i = 0; i < problem->count; i++)
        sum += problem->sizes[i];
    return fmax((double)(sum / problem->groups), problem->sizes[0]);
}

/* Fills `loads` with each group's sum, and returns the heaviest group. */
static unsigned sum_loads(const Partition *problem, const unsigned *group_of, double *loads) {
    memset(loads, 0, problem->groups * sizeof *loads);
    for (size_t i = 0; i < problem->count; i++)
        loads[group_of[i]] += problem->sizes[i];
    unsigned heaviest = 0;
    for (unsigned group = 1; group < problem->groups; group++)
        heaviest = loads[group] > loads[heaviest] ? group : heaviest;
    return heaviest;
}

static double finish_of(const Partition *problem, const unsigned *group_of) {
    g_autofree double *loads = g_new(double, problem->groups);
    return loads[sum_loads(problem, group_of, loads)];
}

typedef struct {
    double load;
    unsigned group;
} Worker;

/* Gives each job in turn to the lightest group, which is the top of a heap. */
static void assign_greedily(const Partition *problem, unsigned *group_of) {
    g_autofree Worker *heap = g_new0(Worker, problem->groups);
    for (unsigned group = 0; group < problem->groups; group++)
        heap[group].group = group;
    for (size_t i = 0; i < problem->count; i++) {
        Worker worker = {.load = heap[0].load + problem->sizes[i], .group = heap[0].group};
        group_of[i] = worker.group;
        size_t at = 0;
        for (size_t child; (child = 2 * at + 1) < problem->groups; at = child) {
            child += child + 1 < problem->groups && heap[child + 1].load < heap[child].load;
            if (heap[child].load > worker.load)
                break;
            heap[at] = heap[child];
        }
        heap[at] = worker;
    }
}

typedef struct {
    const Partition *problem;
    unsigned *group_of;
    double *loads;
    long effort;
} Exchange;

static void move_job(Exchange *state, size_t job, unsigned group) {
    state->loads[state->group_of[job]] -= state->problem->sizes[job];
    state->loads[group] += state->problem->sizes[job];
    state->group_of[job] = group;
}

static void swap_jobs(Exchange *state, size_t a, size_t b) {
    unsigned group = state->group_of[a];
    move_job(state, a, state->group_of[b]);
    move_job(state, b, group);
}

/* Positive when shifting `amount` between two groups brings their loads closer. */
static double gain_of(const Exchange *state, unsigned from, unsigned to, double amount) {
    return amount * (state->loads[from] * (1 - ROUNDING) - state->loads[to] - amount);
}

/* Moves `job` to another group, or swaps it for a smaller one, whichever evens the loads most. */
static bool exchange_job(Exchange *state, size_t job) {
    const Partition *problem = state->problem;
    unsigned from = state->group_of[job], target = from;
    size_t partner = job;
    double best = 0;
    for (unsigned group = 0; group < problem->groups; group++) {
        double gain = gain_of(state, from, group, problem->sizes[job]);
        target = gain > best ? group : target;
        best = fmax(best, gain);
    }
    for (size_t other = job + 1; other < problem->count; other++) {
        double gain = gain_of(state, from, state->group_of[other],
                              problem->sizes[job] - problem->sizes[other]);
        if (gain > best) {
            best = gain;
            partner = other;
        }
    }
    state->effort -= (long)(problem->groups + problem->count - job);
    if (partner != job)
        swap_jobs(state, job, partner);
    else
        move_job(state, job, target);
    return best > 0;
}

static void exchange_until_settled(Exchange *state) {
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t job = 0; job < state->problem->count && state->effort > 0; job++)
            changed |= exchange_job(state, job);
    }
}

/* Swaps a job of the heaviest group and one more at random, to leave a local optimum. */
static void perturb(Exchange *state, GRand *random) {
    gint32 count = (gint32)state->problem->count;
    unsigned heaviest = sum_loads(state->problem, state->group_of, state->loads);
    gint32 job = g_rand_int_range(random, 0, count);
    for (gint32 tried = 0; tried < count && state->group_of[job] != heaviest; tried++)
        job = (job + 1) % count;
    swap_jobs(state, job, g_rand_int_range(random, 0, count));
    job = g_rand_int_range(random, 0, count);
    swap_jobs(state, job, g_rand_int_range(random, 0, count));
}

/* Improves `best` by local search until it reaches `goal`. */
static void improve(const Partition *problem, double goal, long effort, unsigned *best) {
    size_t bytes = problem->count * sizeof *best;
    g_autofree unsigned *group_of = g_memdup2(best, bytes);
    g_autofree double *loads = g_new(double, problem->groups);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Exchange state = {.problem = problem, .group_of = group_of, .loads = loads, .effort = effort};
    double finish = loads[sum_loads(problem, group_of, loads)];
    while (finish > goal && state.effort > 0) {
        exchange_until_settled(&state);
        double reached = loads[sum_loads(problem, group_of, loads)];
        if (reached < finish) {
            finish = reached;
            memcpy(best, group_of, bytes);
        }
        perturb(&state, random);
    }
}

#define UNPLACED G_MAXUINT

/* An exhaustive search that fills one group after another up to a capacity. */
typedef struct {
    const Partition *problem;
    unsigned *group_of;
    double capacity;
    long effort;
} Packing;

static bool open_group(Packing *state, unsigned group, double spare);

/* Adds jobs from `first` on to a group with `room` left. `spare` is the room that all groups
 * together may still leave unused. */
static bool fill_group(Packing *state, unsigned group, size_t first, double room, double spare) {
    const double *sizes = state->problem->sizes;
    double tried = -1;
    state->effort -= (long)(state->problem->count - first) + 1;
    for (size_t job = first; job < state->problem->count && state->effort > 0; job++) {
        if (state->group_of[job] != UNPLACED || sizes[job] > room || sizes[job] == tried)
            continue;
        tried = sizes[job];
        state->group_of[job] = group;
        if (fill_group(state, group, job + 1, room - sizes[job], spare))
            return true;
        state->group_of[job] = UNPLACED;
    }
    /* Closing a group that has room for a job cannot succeed where adding the job failed. */
    return tried < 0 && room <= spare && state->effort > 0 &&
           open_group(state, group + 1, spare - room);
}

/* Groups are alike, so the largest job left may as well go to the next one. */
static bool open_group(Packing *state, unsigned group, double spare) {
    size_t job = 0;
    while (job < state->problem->count && state->group_of[job] != UNPLACED)
        job++;
    if (job == state->problem->count)
        return true;
    if (group == state->problem->groups)
        return false;
    state->group_of[job] = group;
    if (fill_group(state, group, job + 1, state->capacity - state->problem->sizes[job], spare))
        return true;
    state->group_of[job] = UNPLACED;
    return false;
}

/* Replaces `best` with ever better splits, the first of them within `capacity`. True when the
 * search was completed within its effort. */
static bool pack(const Partition *problem, double capacity, double goal, long effort,
                 unsigned *best) {
    g_autofree unsigned *group_of = g_new(unsigned, problem->count);
    Packing state = {
        .problem = problem, .group_of = group_of, .capacity = capacity, .effort = effort};
    while (state.capacity > goal) {
        double spare = state.capacity * (double)problem->groups * (1 + ROUNDING);
        for (size_t i = 0; i < problem->count; i++) {
            spare -= problem->sizes[i];
            group_of[i] = UNPLACED;
        }
        if (!open_group(&state, 0, spare))
            return state.effort > 0;
        memcpy(best, group_of, problem->count * sizeof *best);
        state.capacity = finish_of(problem, best) * (1 - ROUNDING);
    }
    return true;
}

/* Whether a short search settles a small problem, which spares it the long one. */
static bool solve_small(const Partition *problem, double goal, long effort, unsigned *best) {
    if (problem->count > MOST_PACKED)
        return false;
    g_autofree unsigned *group_of = g_memdup2(best, problem->count * sizeof *best);
    improve(problem, goal, effort / 100, group_of);
    if (!pack(problem, finish_of(problem, group_of) * (1 - ROUNDING), goal, effort / 4, group_of))
        return false;
    memcpy(best, group_of, problem->count * sizeof *best);
    return true;
}

double partition_solve(const Partition *problem, long effort, unsigned *group_of) {
    double bound = partition_lower_bound(problem), goal = bound * GOOD_ENOUGH;
    assign_greedily(problem, group_of);
    if (solve_small(problem, goal, effort, group_of))
        return finish_of(problem, group_of);
    improve(problem, goal, effort, group_of);
    if (problem->count <= MOST_PACKED) {
        if (finish_of(problem, group_of) > bound * ACCEPTABLE)
            pack(problem, bound * ACCEPTABLE, goal, effort, group_of);
        pack(problem, finish_of(problem, group_of) * (1 - ROUNDING), goal, effort, group_of);
    }
    return finish_of(problem, group_of);
}
