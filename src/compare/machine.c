#include "compare/machine.h"

#include "base/number.h"
#include "stats/summary.h"
#include "stats/window.h"

enum { RECENT_NIGHTS = 9 };

/* Before its own nights say otherwise, a series' share is 1, give or take this. */
#define SHARE_SD 0.5
#define MAX_SHARE 3.0

/* One series' latest costs, less the machine's. */
typedef struct {
    const Account *account;
    double tonight;
    double costs[RECENT_NIGHTS]; /* a ring */
    size_t count;
    Window recent; /* the same, in order of size */
} Corrected;

static void add_corrected(Corrected *corrected, double cost) {
    double *oldest = &corrected->costs[corrected->count % RECENT_NIGHTS];
    if (corrected->count++ >= RECENT_NIGHTS)
        window_remove(&corrected->recent, *oldest);
    window_add(&corrected->recent, cost);
    *oldest = cost;
}

static int compare_first_runs(gconstpointer a, gconstpointer b) {
    return number_compare((double)(*(Account *const *)a)->first_run,
                          (double)(*(Account *const *)b)->first_run);
}

/* Sets each series' cost of that night, and gives the distances of those that have a past. */
static size_t measure_night(const Accounts *accounts, size_t night, GArray *active,
                            double *distances) {
    size_t count = 0;
    for (unsigned i = active->len; i-- > 0;) {
        Corrected *series = &g_array_index(active, Corrected, i);
        const Account *account = series->account;
        if (account->first_run + account->run_count <= accounts_night_start(accounts, night)) {
            g_array_remove_index_fast(active, i);
            continue;
        }
        double value = account_night_value(accounts, account, night, NULL);
        series->tonight = value > 0 ? log(value) * (account->lower_is_better ? 1 : -1) : NAN;
        if (has_value(series->tonight) && series->count)
            distances[count++] = series->tonight - window_median(&series->recent);
    }
    return count;
}

static GArray *steps_of(const Accounts *accounts, const MachineSpeed *machine,
                        const GPtrArray *members) {
    size_t count = accounts_night_count(accounts) - accounts->ends_in_trial;
    g_autofree double *factors = g_new(double, count);
    for (size_t night = 0; night < count; night++)
        factors[night] = exp(machine->costs[night]);
    g_autofree double *percents = g_new(double, members->len);
    for (unsigned i = 0; i < members->len; i++)
        percents[i] = ((const Account *)members->pdata[i])->threshold.percent;
    return stats_find_steps(&(StepSearch){.values = factors,
                                          .count = count,
                                          .threshold.percent = stats_median(percents, members->len),
                                          .lower_is_better = true,
                                          .is_whole_run = true});
}

MachineSpeed *machine_speed_new(const Accounts *accounts, GPtrArray *members) {
    size_t nights = accounts_night_count(accounts), begun = 0;
    MachineSpeed *machine = g_new0(MachineSpeed, 1);
    machine->costs = g_new0(double, nights);
    g_ptr_array_sort(members, compare_first_runs);
    g_autoptr(GArray) active = array_new(Corrected);
    g_autofree double *distances = g_new(double, members->len);
    size_t recent_counts[STEP_RUNS] = {0};
    double cost = 0;
    for (size_t night = 0; night < nights; night++) {
        while (begun < members->len && ((const Account *)members->pdata[begun])->first_run <
                                           accounts_night_start(accounts, night + 1))
            array_push(active, &(Corrected){.account = members->pdata[begun++]});
        size_t count = measure_night(accounts, night, active, distances);
        /* A few results may have been run because they are suspects. */
        machine->is_known = count >= MACHINE_SERIES;
        for (size_t i = 0; i < STEP_RUNS; i++)
            machine->is_known &= 2 * count > recent_counts[i];
        if (machine->is_known)
            cost = stats_median(distances, count);
        machine->costs[night] = cost;
        recent_counts[night % STEP_RUNS] = 0;
        ARRAY_FOREACH (Corrected, series, active) {
            if (has_value(series->tonight)) {
                add_corrected(series, series->tonight - cost);
                recent_counts[night % STEP_RUNS]++;
            }
        }
    }
    machine->steps = steps_of(accounts, machine, members);
    return machine;
}

typedef struct {
    double value, sd;
} Share;

/* A weighted ridge regression on the moves from night to night, which a step touches only once. */
static Share share_of(const Noise *machine, const Noise *series, const Nights *nights) {
    enum { LEAST_MOVES = 3 };
    const Share prior = {.value = 1, .sd = SHARE_SD};
    if (series->count < LEAST_MOVES + 2)
        return prior;
    size_t count = series->count - 2;
    double machine_moves[MAX_NIGHTS], own_moves[MAX_NIGHTS], sizes[MAX_NIGHTS];
    for (size_t i = 0; i < count; i++) {
        machine_moves[i] = machine->costs[nights->calendar_index[i + 1]] -
                           machine->costs[nights->calendar_index[i]];
        own_moves[i] = series->costs[i + 1] - series->costs[i] - machine_moves[i];
        sizes[i] = fabs(own_moves[i]);
    }
    double sd = stats_median(sizes, count) / MEDIAN_ABSOLUTE_NORMAL;
    double squares = pow(sd / SHARE_SD, 2), products = 0;
    for (size_t i = 0; i < count; i++) {
        /* A move that neither noise nor a share from 0 to 2 explains is a spike or a step. */
        double explained = 2 * sd + fabs(machine_moves[i]);
        double weight = sizes[i] > explained ? pow(explained / sizes[i], 2) : 1;
        squares += weight * machine_moves[i] * machine_moves[i];
        products += weight * machine_moves[i] * own_moves[i];
    }
    if (squares == 0)
        return prior;
    return (Share){.value = CLAMP(1 + products / squares, 0, MAX_SHARE), .sd = sd / sqrt(squares)};
}

double machine_remove(const Noise *machine, Noise *series, const Nights *nights) {
    Share share = share_of(machine, series, nights);
    for (size_t i = 0; i < series->count; i++)
        series->costs[i] -= share.value * machine->costs[nights->calendar_index[i]];
    return share.sd;
}

bool machine_is_ordinary(const Noise *machine) {
    size_t current = machine->count - 1;
    for (size_t night = machine->level_start[current - 1]; night < noise_settled_nights(machine);
         night++)
        if (fabs(machine->costs[night] - machine->costs[current]) < machine->threshold)
            return true;
    return false;
}
