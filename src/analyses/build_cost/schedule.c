/* Replays a build from its steps' times: lanes, weighted times and parallelism. */
#include "analyses/build_cost/target.h"

#include "base/number.h"
#include "stats/summary.h"

enum { MOST_PERIODS = 240 };

/* A pause is cut from the timeline when it is longer than both of these. */
#define SHORTEST_PAUSE_S 60
#define SHORTEST_PAUSE_SHARE 0.25 /* of the busy time */

typedef struct {
    double time_s;
    unsigned step;
    int rank; /* at one time: ends, then each step that takes no time, then starts */
    bool starts;
} Event;

static int compare_starts(gconstpointer a, gconstpointer b) {
    const TargetStep *first = a, *second = b;
    return number_compare(first->start_s, second->start_s);
}

static int compare_events(gconstpointer a, gconstpointer b) {
    const Event *first = a, *second = b;
    if (first->time_s != second->time_s)
        return first->time_s < second->time_s ? -1 : 1;
    return first->rank - second->rank;
}

static double busy_time(const GArray *steps) {
    g_autofree Interval *spans = g_new(Interval, steps->len);
    size_t count = 0;
    ARRAY_FOREACH (const TargetStep, step, steps)
        spans[count++] = (Interval){step->start_s, step->end_s};
    return stats_union_length(spans, count);
}

/* Starts the clock at the first step, and stops it during long pauses such as that before a
 * rebuild. Returns the time cut. */
static double remove_pauses(GArray *steps, double busy_s) {
    double longest_wait = fmax(SHORTEST_PAUSE_S, SHORTEST_PAUSE_SHARE * busy_s);
    double origin = g_array_index(steps, TargetStep, 0).start_s, reached = origin, paused = 0;
    ARRAY_FOREACH (TargetStep, step, steps) {
        if (step->start_s - reached > longest_wait)
            paused += step->start_s - reached;
        reached = fmax(reached, step->end_s);
        /* To whole microseconds, which is all that a double holds of a time since 1970. */
        step->start_s = round((step->start_s - origin - paused) * 1e6) / 1e6;
        step->end_s = round((step->end_s - origin - paused) * 1e6) / 1e6;
    }
    return paused;
}

static GArray *events_of(const GArray *steps) {
    GArray *events = array_new(Event);
    for (unsigned i = 0; i < steps->len; i++) {
        const TargetStep *step = &g_array_index(steps, TargetStep, i);
        int lasts = step->end_s > step->start_s;
        array_push(events,
                   &(Event){.time_s = step->start_s, .step = i, .rank = lasts, .starts = true});
        array_push(events,
                   &(Event){.time_s = step->end_s, .step = i, .rank = -lasts, .starts = false});
    }
    g_array_sort(events, compare_events);
    return events;
}

static int compare_lanes(gconstpointer a, gconstpointer b) {
    return GPOINTER_TO_INT(a) - GPOINTER_TO_INT(b);
}

/* Taking the first free lane needs no more lanes than steps ever ran at once. */
static void add_timeline(Target *target, const GArray *events) {
    Table *spans = dataset_table(target->computation->results, &build_timeline_schema);
    g_autofree int *lane_of = g_new0(int, target->steps->len);
    g_autoptr(GTree) free_lanes = g_tree_new(compare_lanes);
    int lanes = 0;
    ARRAY_FOREACH (const Event, event, events) {
        int *lane = &lane_of[event->step];
        if (!event->starts) {
            g_tree_insert(free_lanes, GINT_TO_POINTER(*lane), NULL);
            continue;
        }
        GTreeNode *first = g_tree_node_first(free_lanes);
        *lane = first ? GPOINTER_TO_INT(g_tree_node_key(first)) : ++lanes;
        g_tree_remove(free_lanes, GINT_TO_POINTER(*lane));
        const TargetStep *step = &g_array_index(target->steps, TargetStep, event->step);
        table_append_copy(spans, &(BuildSpan){.target = target->summary.target,
                                              .unit = step->unit,
                                              .part = step->part,
                                              .lane = *lane,
                                              .start_s = step->start_s,
                                              .end_s = step->end_s,
                                              .failed = step->failed});
    }
    target->summary.lanes = lanes;
}

/* Sets the weighted times, and returns each change in the number of steps running. */
static GArray *set_weighted_times(Target *target, const GArray *events) {
    GArray *loads = array_new(BuildLoad);
    BuildLoad *load = array_push(
        loads, &(BuildLoad){.target = target->summary.target, .time_s = 0, .running = 0});
    double share = 0; /* the weighted time of a step that had run from the start */
    target->summary.serial_s = 0;
    ARRAY_FOREACH (const Event, event, events) {
        double elapsed = event->time_s - load->time_s;
        if (elapsed > 0) {
            share += load->running > 0 ? elapsed / load->running : 0;
            target->summary.serial_s += load->running == 1 ? elapsed : 0;
            load = array_push(loads, &(BuildLoad){.target = load->target,
                                                  .time_s = event->time_s,
                                                  .running = load->running});
        }
        load->running += event->starts ? 1 : -1;
        TargetStep *step = &g_array_index(target->steps, TargetStep, event->step);
        step->weighted_s = event->starts ? share : share - step->weighted_s;
    }
    return loads;
}

/* Means over equal periods, which also hide the instant between one step and the next. */
static void add_parallelism(const Target *target, const GArray *loads) {
    Table *table = dataset_table(target->computation->results, &build_parallelism_schema);
    const BuildLoad *load = &g_array_index(loads, BuildLoad, 0);
    const BuildLoad *last = ARRAY_END(BuildLoad, loads) - 1;
    double shown = NAN;
    for (int period = 0; period < MOST_PERIODS && last->time_s > 0; period++) {
        double from = last->time_s * period / MOST_PERIODS;
        double to = last->time_s * (period + 1) / MOST_PERIODS, area = 0;
        for (; load < last; load++) {
            area += load->running * (fmin(load[1].time_s, to) - fmax(load->time_s, from));
            if (load[1].time_s > to)
                break;
        }
        double running = round(1e6 * area / (to - from)) / 1e6;
        if (running != shown)
            table_append_copy(
                table, &(BuildLoad){.target = last->target, .time_s = from, .running = running});
        shown = running;
    }
    table_append_copy(table, last);
}

void target_schedule(Target *target) {
    ARRAY_FOREACH (const TargetStep, step, target->steps)
        if (!has_value(step->start_s))
            return;
    g_array_sort(target->steps, compare_starts);
    target->summary.busy_s = busy_time(target->steps);
    target->summary.paused_s = remove_pauses(target->steps, target->summary.busy_s);
    g_autoptr(GArray) events = events_of(target->steps);
    add_timeline(target, events);
    g_autoptr(GArray) loads = set_weighted_times(target, events);
    add_parallelism(target, loads);
}
