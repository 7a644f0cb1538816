/* Time by op name, on the devices and on the host. */
#include "analyses/ops/profile.h"

#include "base/keyed.h"
#include "base/number.h"

typedef struct {
    const char *name;
    double count, timed, time_ns;
    double iterations_us[]; /* the time in each replay, where they are kept */
} NameSum;

/* `sums` holds a NameSum for each name, with room for so many iterations. */
static NameSum *add_calls(Keyed *sums, guint iterations, const char *name, double count,
                          double time_ns) {
    NameSum *sum = keyed_find(sums, name);
    if (!sum) {
        sum = keyed_add(sums, name, g_malloc0(sizeof *sum + iterations * sizeof(double)));
        *sum = (NameSum){.name = name, .time_ns = NAN};
    }
    sum->count += count;
    sum->timed += has_value(time_ns) ? count : 0;
    sum->time_ns = add_present(sum->time_ns, time_ns);
    return sum;
}

static int compare_sums(gconstpointer first, gconstpointer second) {
    double a = (*(NameSum *const *)first)->time_ns, b = (*(NameSum *const *)second)->time_ns;
    return number_compare_falling(a, b);
}

typedef struct {
    double count, time_ns;
} Total;

/* Adds a row a name, the costliest first, and returns their total. */
static Total add_rows(const OpProfile *profile, const Keyed *totals, const Schema *schema) {
    Total all = {.time_ns = NAN};
    g_ptr_array_sort(totals->items, compare_sums);
    POINTERS_FOREACH (const NameSum, sum, totals->items) {
        all.count += sum->count;
        all.time_ns = add_present(all.time_ns, sum->time_ns);
    }
    POINTERS_FOREACH (const NameSum, sum, totals->items)
        dataset_append_copy(profile->computation->results, schema,
                            &(OpGroup){.source = profile->capture->source,
                                       .op = sum->name,
                                       .name = profile_name(profile, sum->name)->short_name,
                                       .count = round(sum->count),
                                       .total_us = sum->time_ns / 1e3,
                                       .share_pct = 100 * ratio(sum->time_ns, all.time_ns),
                                       .mean_us = ratio(sum->time_ns / 1e3, sum->timed)});
    return all;
}

static void add_host_ops(OpProfile *profile) {
    g_autoptr(Keyed) totals = keyed_new(g_free);
    for (size_t i = 0; i < profile->event_count; i++) {
        const OpEvent *event = &profile->events[i];
        if (event->kind == EVENT_HOST_OP && event->line > profile->first_line &&
            event->line < profile->end_line)
            add_calls(totals, 0, event->name, 1, event->duration_ns);
    }
    Total all = add_rows(profile, totals, &op_host_schema);
    profile->summary.host_ops = all.count > 0 ? all.count : NAN;
    profile->summary.host_us = all.time_ns / 1e3;
}

/* Short names are tracked, since template arguments change with every version of a library. */
static void track_names(OpProfile *profile, const Keyed *by_short_name) {
    OpSummary *summary = &profile->summary;
    g_ptr_array_sort(by_short_name->items, compare_sums);
    for (guint i = 0; i < by_short_name->items->len; i++) {
        const NameSum *sum = by_short_name->items->pdata[i];
        if (i == 0 && has_value(sum->time_ns)) {
            summary->top_op = sum->name;
            summary->top_pct = 100 * ratio(sum->time_ns / 1e3, op_summary_time(summary));
        }
        profile_track_selected(
            profile, (Tracked){.name = sum->name,
                               .metric = "time",
                               .dimensions = dimensions_add(NULL, "op", sum->name),
                               .time_us = sum->time_ns / 1e3,
                               .samples = samples_new(sum->iterations_us, profile->iterations)});
    }
}

void profile_add_groups(OpProfile *profile) {
    g_autoptr(Keyed) by_whole_name = keyed_new(g_free);
    g_autoptr(Keyed) by_short_name = keyed_new(g_free);
    for (size_t i = 0; i < profile->total_count; i++) {
        const OpTotal *total = &profile->totals[i];
        add_calls(by_whole_name, 0, total->name, total->calls, total->total_ns);
        add_calls(by_short_name, profile->iterations,
                  profile_name(profile, total->name)->short_name, total->calls, total->total_ns);
    }
    ARRAY_FOREACH (const Pass, pass, profile->passes) {
        for (guint i = 0; pass->weight > 0 && i < pass->ops->len; i++) {
            const Op *op = pass->ops->pdata[i];
            const char *name = op->first->name;
            add_calls(by_whole_name, 0, name, pass->weight, pass->weight * op->time_ns);
            double weight = tracked_weight(profile, pass, op);
            if (weight == 0)
                continue;
            NameSum *sum =
                add_calls(by_short_name, profile->iterations,
                          profile_name(profile, name)->short_name, weight, weight * op->time_ns);
            if (profile->iterations && has_value(op->time_ns))
                sum->iterations_us[pass->iteration] += op->time_ns / 1e3;
        }
    }
    add_rows(profile, by_whole_name, &op_groups_schema);
    track_names(profile, by_short_name);
    add_host_ops(profile);
}
