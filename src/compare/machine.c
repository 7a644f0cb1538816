#include "compare/machine.h"

#include "stats/summary.h"
#include "stats/window.h"

enum { RECENT_NIGHTS = 9 };

/* Before its own nights say otherwise, a series' share is 1, give or take this. */
#define SHARE_SD 0.5
#define MAX_SHARE 3.0

/* One series' costs, less the machine's, on the nights that are done. */
typedef struct {
    double costs[MAX_NIGHTS];
    size_t count;
    Window recent; /* the last RECENT_NIGHTS of them */
} Corrected;

static void add_corrected(Corrected *corrected, double cost) {
    if (corrected->count >= RECENT_NIGHTS)
        window_remove(&corrected->recent, corrected->costs[corrected->count - RECENT_NIGHTS]);
    window_add(&corrected->recent, cost);
    corrected->costs[corrected->count++] = cost;
}

void machine_estimate(Noise *machine, const Calendar *calendar, Noise *const *series,
                      const Nights *const *nights, size_t count) {
    g_autofree Corrected *corrected = g_new0(Corrected, count);
    g_autofree double *distances = g_new(double, count);
    machine->count = calendar->count;
    double cost = 0;
    for (size_t night = 0; night < calendar->count; night++) {
        size_t measured = 0;
        for (size_t i = 0; i < count; i++) {
            size_t done = corrected[i].count;
            if (done > 0 && nights[i]->calendar_index[done] == night)
                distances[measured++] =
                    series[i]->costs[done] - window_median(&corrected[i].recent);
        }
        if (measured >= MACHINE_SERIES)
            cost = stats_median(distances, measured);
        machine->costs[night] = cost;
        for (size_t i = 0; i < count; i++) {
            size_t done = corrected[i].count;
            if (nights[i]->calendar_index[done] == night)
                add_corrected(&corrected[i], series[i]->costs[done] - cost);
        }
    }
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
