/* Time by op name, on the devices and on the host. */
#include "analyses/ops/profile.h"

#include "base/number.h"

typedef struct {
    const char *name;
    double count, timed, time_ns;
    double iterations_us[]; /* the time in each replay, where they are kept */
} NameSum;

typedef struct {
    GHashTable *by_name;
    GPtrArray *sums; /* NameSum, in order of first appearance */
    guint iterations;
} NameSums;

static NameSums name_sums_new(guint iterations) {
    return (NameSums){.by_name = g_hash_table_new(NULL, NULL),
                      .sums = g_ptr_array_new_with_free_func(g_free),
                      .iterations = iterations};
}

static void name_sums_clear(NameSums *totals) {
    g_hash_table_unref(totals->by_name);
    g_ptr_array_unref(totals->sums);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NameSums, name_sums_clear)

static NameSum *name_sums_add(NameSums *totals, const char *name, double count, double time_ns) {
    NameSum *sum = g_hash_table_lookup(totals->by_name, name);
    if (!sum) {
        sum = g_malloc0(sizeof *sum + totals->iterations * sizeof(double));
        sum->name = name;
        sum->time_ns = NAN;
        g_hash_table_insert(totals->by_name, (gpointer)name, sum);
        g_ptr_array_add(totals->sums, sum);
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
static Total add_rows(const OpProfile *profile, const NameSums *totals, const Schema *schema) {
    Total all = {.time_ns = NAN};
    g_ptr_array_sort(totals->sums, compare_sums);
    for (guint i = 0; i < totals->sums->len; i++) {
        all.count += ((const NameSum *)totals->sums->pdata[i])->count;
        all.time_ns = add_present(all.time_ns, ((const NameSum *)totals->sums->pdata[i])->time_ns);
    }
    for (guint i = 0; i < totals->sums->len; i++) {
        const NameSum *sum = totals->sums->pdata[i];
        dataset_append_copy(profile->computation->results, schema,
                            &(OpGroup){.source = profile->capture->source,
                                       .op = sum->name,
                                       .name = profile_name(profile, sum->name)->short_name,
                                       .count = round(sum->count),
                                       .total_us = sum->time_ns / 1e3,
                                       .share_pct = 100 * ratio(sum->time_ns, all.time_ns),
                                       .mean_us = ratio(sum->time_ns / 1e3, sum->timed)});
    }
    return all;
}

static void add_host_ops(OpProfile *profile) {
    g_auto(NameSums) totals = name_sums_new(0);
    for (size_t i = 0; i < profile->event_count; i++) {
        const OpEvent *event = &profile->events[i];
        if (event->kind == EVENT_HOST_OP && event->line > profile->first_line &&
            event->line < profile->end_line)
            name_sums_add(&totals, event->name, 1, event->duration_ns);
    }
    Total all = add_rows(profile, &totals, &op_host_schema);
    profile->summary.host_ops = all.count > 0 ? all.count : NAN;
    profile->summary.host_us = all.time_ns / 1e3;
}

/* Short names are tracked, since template arguments change with every version of a library. */
static void track_names(OpProfile *profile, const NameSums *by_short_name) {
    OpSummary *summary = &profile->summary;
    g_ptr_array_sort(by_short_name->sums, compare_sums);
    for (guint i = 0; i < by_short_name->sums->len; i++) {
        const NameSum *sum = by_short_name->sums->pdata[i];
        if (i == 0 && has_value(sum->time_ns)) {
            summary->top_op = sum->name;
            summary->top_pct = 100 * ratio(sum->time_ns / 1e3, op_summary_time(summary));
        }
        profile_track_selected(
            profile,
            (Tracked){.name = sum->name,
                      .metric = "time",
                      .dimensions = dimensions_add(NULL, "op", sum->name),
                      .time_us = sum->time_ns / 1e3,
                      .samples = samples_new(sum->iterations_us, by_short_name->iterations)});
    }
}

void profile_add_groups(OpProfile *profile) {
    g_auto(NameSums) by_whole_name = name_sums_new(0);
    g_auto(NameSums) by_short_name = name_sums_new(profile->iterations);
    for (size_t i = 0; i < profile->total_count; i++) {
        const OpTotal *total = &profile->totals[i];
        name_sums_add(&by_whole_name, total->name, total->calls, total->total_ns);
        name_sums_add(&by_short_name, profile_name(profile, total->name)->short_name, total->calls,
                      total->total_ns);
    }
    ARRAY_FOREACH (const Pass, pass, profile->passes) {
        for (guint i = 0; pass->weight > 0 && i < pass->ops->len; i++) {
            const Op *op = pass->ops->pdata[i];
            const char *name = op->first->name;
            name_sums_add(&by_whole_name, name, pass->weight, pass->weight * op->time_ns);
            double weight = tracked_weight(profile, pass, op);
            if (weight == 0)
                continue;
            NameSum *sum = name_sums_add(&by_short_name, profile_name(profile, name)->short_name,
                                         weight, weight * op->time_ns);
            if (by_short_name.iterations && has_value(op->time_ns))
                sum->iterations_us[pass->iteration] += op->time_ns / 1e3;
        }
    }
    add_rows(profile, &by_whole_name, &op_groups_schema);
    track_names(profile, &by_short_name);
    add_host_ops(profile);
}
