/* Time by op name, on the devices and on the host. */
#include "analyses/ops/profile.h"

#include "base/number.h"

typedef struct {
    const char *name;
    double count, timed, time_ns;
    double iterations_us[]; /* the time in each replay, where they are kept */
} Sum;

typedef struct {
    GHashTable *by_name;
    GPtrArray *sums; /* Sum, in order of first appearance */
    guint iterations;
} Tally;

static Tally tally_new(guint iterations) {
    return (Tally){g_hash_table_new(NULL, NULL), g_ptr_array_new_with_free_func(g_free),
                   iterations};
}

static void tally_clear(Tally *tally) {
    g_hash_table_unref(tally->by_name);
    g_ptr_array_unref(tally->sums);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tally, tally_clear)

static Sum *tally_add(Tally *tally, const char *name, double count, double time_ns) {
    Sum *sum = g_hash_table_lookup(tally->by_name, name);
    if (!sum) {
        sum = g_malloc0(sizeof *sum + tally->iterations * sizeof(double));
        sum->name = name;
        sum->time_ns = NAN;
        g_hash_table_insert(tally->by_name, (gpointer)name, sum);
        g_ptr_array_add(tally->sums, sum);
    }
    sum->count += count;
    sum->timed += has_value(time_ns) ? count : 0;
    sum->time_ns = add_present(sum->time_ns, time_ns);
    return sum;
}

static int compare_sums(gconstpointer first, gconstpointer second) {
    double a = (*(Sum *const *)first)->time_ns, b = (*(Sum *const *)second)->time_ns;
    return number_compare_falling(a, b);
}

typedef struct {
    double count, time_ns;
} Total;

/* Adds a row a name, the costliest first, and returns their total. */
static Total add_rows(const Profile *profile, const Tally *tally, const Schema *schema) {
    Total all = {.time_ns = NAN};
    g_ptr_array_sort(tally->sums, compare_sums);
    for (guint i = 0; i < tally->sums->len; i++) {
        all.count += ((const Sum *)tally->sums->pdata[i])->count;
        all.time_ns = add_present(all.time_ns, ((const Sum *)tally->sums->pdata[i])->time_ns);
    }
    for (guint i = 0; i < tally->sums->len; i++) {
        const Sum *sum = tally->sums->pdata[i];
        dataset_append_copy(profile->computation->results, schema,
                            &(OpGroup){profile->capture->source, sum->name,
                                       profile_name(profile, sum->name)->own, round(sum->count),
                                       sum->time_ns / 1e3, 100 * ratio(sum->time_ns, all.time_ns),
                                       ratio(sum->time_ns / 1e3, sum->timed)});
    }
    return all;
}

static void add_host_ops(Profile *profile) {
    g_auto(Tally) tally = tally_new(0);
    for (size_t i = 0; i < profile->event_count; i++) {
        const OpEvent *event = &profile->events[i];
        if (event->kind == EVENT_HOST_OP && event->line > profile->first_line &&
            event->line < profile->end_line)
            tally_add(&tally, event->name, 1, event->duration_ns);
    }
    Total all = add_rows(profile, &tally, &op_host_schema);
    profile->summary.host_ops = all.count > 0 ? all.count : NAN;
    profile->summary.host_us = all.time_ns / 1e3;
}

/* Own names are tracked, since template arguments change with every version of a library. */
static void track_names(Profile *profile, const Tally *own) {
    OpSummary *summary = &profile->summary;
    g_ptr_array_sort(own->sums, compare_sums);
    for (guint i = 0; i < own->sums->len; i++) {
        const Sum *sum = own->sums->pdata[i];
        if (i == 0 && has_value(sum->time_ns)) {
            summary->top_op = sum->name;
            summary->top_pct = 100 * ratio(sum->time_ns / 1e3, summary->total_us);
        }
        profile_track_selected(
            profile, (Tracked){.name = sum->name,
                               .metric = "time",
                               .dimensions = dimensions_add(NULL, "op", sum->name),
                               .time_us = sum->time_ns / 1e3,
                               .samples = samples_new(sum->iterations_us, own->iterations)});
    }
}

void profile_add_groups(Profile *profile) {
    g_auto(Tally) whole = tally_new(0);
    g_auto(Tally) own = tally_new(profile->iterations);
    for (size_t i = 0; i < profile->total_count; i++) {
        const OpTotal *total = &profile->totals[i];
        tally_add(&whole, total->name, total->calls, total->total_ns);
        tally_add(&own, profile_name(profile, total->name)->own, total->calls, total->total_ns);
    }
    ARRAY_FOREACH (const Pass, pass, profile->passes) {
        for (guint i = 0; pass->weight > 0 && i < pass->ops->len; i++) {
            const Op *op = pass->ops->pdata[i];
            const char *name = op->first->name;
            tally_add(&whole, name, pass->weight, pass->weight * op->time_ns);
            Sum *sum = tally_add(&own, profile_name(profile, name)->own, pass->weight,
                                 pass->weight * op->time_ns);
            if (own.iterations && has_value(op->time_ns))
                sum->iterations_us[pass->iteration] += op->time_ns / 1e3;
        }
    }
    add_rows(profile, &whole, &op_groups_schema);
    track_names(profile, &own);
    add_host_ops(profile);
}
