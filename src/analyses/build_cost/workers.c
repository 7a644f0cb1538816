/* Groups for CI workers, and the finishing time for other numbers of them. */
#include "analyses/build_cost/target.h"

#include "base/number.h"
#include "records/build.h"
#include "stats/partition.h"

/* The search's steps: for the groups that CI will use, and for a point of the chart. */
enum { FULL_EFFORT = 5000000, QUICK_EFFORT = 2000 };

enum { EVERY_COUNT_UP_TO = 24 };

#define NEAR_LIMIT 1.02

/* Returns the slowest group's time. Groups are numbered in the order of their longest units. */
static double add_groups(const Target *target, const Rows *units, const Partition *problem) {
    g_autofree unsigned *group_of = g_new(unsigned, problem->count);
    double finish = partition_solve(problem, FULL_EFFORT, group_of);
    for (size_t i = 0; i < problem->count; i++)
        ((BuildCost *)rows_at(units, i))->group = group_of[i];
    g_autoptr(GPtrArray) groups = rows_group(units, "group");
    double bound = partition_lower_bound(problem);
    for (unsigned i = 0; i < problem->groups; i++) {
        BuildGroup group = {
            .target = target->summary.target, .group = i + 1, .lower_bound_s = bound};
        if (i < groups->len) {
            const Rows *members = groups->pdata[i];
            ROWS_FOREACH (BuildCost, unit, members)
                unit->group = group.group;
            group.units = (double)rows_length(members);
            group.duration_s = rows_sum(members, "duration_s");
            group.longest_unit = ((const BuildCost *)rows_at(members, 0))->unit;
        }
        group.over_bound_pct = 100 * (ratio(group.duration_s, bound) - 1);
        dataset_append_copy(target->computation->results, &build_groups_schema, &group);
    }
    return finish;
}

/* Every count at first, then in growing strides that do not pass over `chosen`. */
static size_t next_count(size_t workers, size_t chosen) {
    size_t next = workers < EVERY_COUNT_UP_TO ? workers + 1 : workers + workers / 4;
    return workers < chosen ? MIN(next, chosen) : next;
}

void target_plan_workers(const Target *target, const Rows *units) {
    double setting = setting_number(target->computation->settings, "build_cost.groups");
    size_t chosen = has_value(setting) ? (size_t)setting : 0;
    /* Other steps depend on one another, so they are split only when there are no kernels. */
    bool has_kernels = dataset_find(target->computation->records, &kernel_builds_schema) != NULL;
    if (!target->summary.soc && (!chosen || has_kernels))
        return;
    g_autoptr(GArray) sizes = rows_numbers(units, "duration_s");
    g_autofree unsigned *group_of = g_new(unsigned, sizes->len);
    Table *table = dataset_table(target->computation->results, &build_scaling_schema);
    size_t last = MOST_WORKERS;
    double finish = INFINITY;
    for (size_t workers = 1; workers <= MAX(last, chosen); workers = next_count(workers, chosen)) {
        Partition problem = {.sizes = doubles(sizes), .count = sizes->len, .groups = workers};
        finish = workers == chosen
                     ? add_groups(target, units, &problem)
                     : fmin(finish, partition_solve(&problem, QUICK_EFFORT, group_of));
        bool at_limit = finish <= NEAR_LIMIT * problem.sizes[0];
        table_append_copy(table, &(BuildScaling){.target = target->summary.target,
                                                 .workers = (double)workers,
                                                 .finish_s = finish,
                                                 .lower_bound_s = partition_lower_bound(&problem),
                                                 .at_limit = at_limit});
        if (at_limit) /* go on a little, so that the chart shows the level stretch */
            last = MIN(last, workers + workers / 3 + 2);
    }
}
