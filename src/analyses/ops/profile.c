#include "analyses/ops/profile.h"

#include "base/intern.h"
#include "base/keyed.h"
#include "base/text.h"
#include "records/metrics.h"

/* Totals printed in milliseconds or seconds are rounded. */
#define SAME_TOTAL_TOLERANCE 0.01

static void clear_pass(gpointer pass) {
    g_ptr_array_unref(((Pass *)pass)->ops);
}

static OpProfile *profile_new(const Computation *computation, const OpCapture *capture) {
    OpProfile *profile = g_new0(OpProfile, 1);
    *profile = (OpProfile){.computation = computation,
                           .capture = capture,
                           .names = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                           .ops = g_array_sized_new(FALSE, FALSE, sizeof(Op), 1),
                           .markers = array_new(OpMarker),
                           .end_line = G_MAXUINT32,
                           .passes = array_new(Pass)};
    g_array_set_clear_func(profile->passes, clear_pass);
    row_clear(&op_summary_schema, &profile->summary);
    profile->summary.source = capture->source;
    profile->summary.profiler = capture->profiler;
    profile->summary.on_host = capture->on_host;
    return profile;
}

static void profile_free(gpointer data) {
    OpProfile *profile = data;
    g_free(profile->next_device);
    g_hash_table_unref(profile->names);
    g_array_unref(profile->ops);
    g_array_unref(profile->markers);
    g_array_unref(profile->passes);
    g_free(profile);
}

/* The last profile if it is of this capture, else a new one. */
static OpProfile *profile_for(GPtrArray *profiles, const Computation *computation,
                              const OpCapture *capture) {
    if (!profiles->len || ((OpProfile *)profiles->pdata[profiles->len - 1])->capture != capture)
        g_ptr_array_add(profiles, profile_new(computation, capture));
    return profiles->pdata[profiles->len - 1];
}

/* The OpTotal of the trace's calls of each name. */
static Keyed *totals_by_name(const OpProfile *trace) {
    Keyed *totals = keyed_new(g_free);
    for (size_t i = 0; i < trace->event_count; i++) {
        OpTotal *total = KEYED_GET(totals, trace->events[i].name, OpTotal, 0);
        total->calls++;
        total->total_ns += trace->events[i].duration_ns;
    }
    return totals;
}

/* Whether each name has as many calls in the trace, and they take as long in all. */
static bool repeats_trace(const OpProfile *summary, const Keyed *traced) {
    double stated_ns = 0, traced_ns = 0;
    for (size_t i = 0; i < summary->total_count; i++) {
        const OpTotal *total = keyed_find(traced, summary->totals[i].name);
        if (!total || total->calls != summary->totals[i].calls)
            return false;
        stated_ns += summary->totals[i].total_ns;
        traced_ns += total->total_ns;
    }
    bool is_exact = text_equal(summary->capture->profiler, "rocprof");
    return fabs(stated_ns - traced_ns) <= (is_exact ? 0 : SAME_TOTAL_TOLERANCE * traced_ns);
}

static void drop_repeats_of(const OpProfile *trace, GPtrArray *summaries) {
    g_autoptr(Keyed) traced = NULL;
    for (guint i = summaries->len; i-- > 0;) {
        const OpProfile *summary = summaries->pdata[i];
        if (!text_equal(summary->capture->profiler, trace->capture->profiler))
            continue;
        traced = traced ? traced : totals_by_name(trace);
        if (repeats_trace(summary, traced)) {
            diag_note(
                trace->computation->diagnostics, "op-repeated-totals", profile_place(summary, 0),
                "these are the totals of %s, and are not counted again", trace->capture->source);
            g_ptr_array_remove_index(summaries, i);
        }
    }
}

static int compare_sources(gconstpointer a, gconstpointer b) {
    return text_compare_natural((*(OpProfile *const *)a)->capture->source,
                                (*(OpProfile *const *)b)->capture->source);
}

GPtrArray *profiles_of(const Computation *computation) {
    GPtrArray *traces = g_ptr_array_new_with_free_func(profile_free);
    GPtrArray *summaries = g_ptr_array_new_with_free_func(profile_free);
    const Table *events = dataset_find(computation->records, &op_events_schema);
    const Table *totals = dataset_find(computation->records, &op_totals_schema);
    for (size_t i = 0; events && i < table_length(events); i++) {
        const OpEvent *event = table_row(events, i);
        OpProfile *trace = profile_for(traces, computation, event->capture);
        trace->events = event - trace->event_count++;
    }
    for (size_t i = 0; totals && i < table_length(totals); i++) {
        const OpTotal *total = table_row(totals, i);
        OpProfile *summary = profile_for(summaries, computation, total->capture);
        summary->totals = total - summary->total_count++;
    }
    for (guint i = 0; i < traces->len; i++)
        drop_repeats_of(traces->pdata[i], summaries);
    g_ptr_array_extend_and_steal(traces, summaries);
    g_ptr_array_sort(traces, compare_sources);
    return traces;
}

const OpName *profile_name(const OpProfile *profile, const char *whole) {
    OpName *name = g_hash_table_lookup(profile->names, whole);
    if (!name) {
        name = g_new(OpName, 1);
        name->short_name = op_short_name(whole);
        /* A GPU kernel's template arguments name many things that it does not do. */
        name->role = op_role(profile->capture->in_lockstep ? whole : name->short_name);
        g_hash_table_insert(profile->names, (gpointer)whole, name);
    }
    return name;
}

Metric *profile_track(const OpProfile *profile, Tracked result) {
    GString *name = g_string_new(result.name);
    if (!profile->capture->in_lockstep)
        g_string_append_printf(name, ", %s", profile->capture->profiler);
    if (profile->on_kernel_time)
        g_string_append(name, ", kernel time");
    if (profile->warm_up_end)
        g_string_append(name, ", after warm-up");
    Metric *metric = metrics_track(profile->computation->results, intern_take_string(name),
                                   result.metric, &(OpGroup){.total_us = result.time_us},
                                   schema_column(&op_groups_schema, "total_us"));
    metric->source = profile->capture->source;
    metric->samples = result.samples && result.samples->count > 1 ? result.samples : NULL;
    metric->dimensions = dimensions_add(result.dimensions, "profiler", profile->capture->profiler);
    metric->dimensions = dimensions_add(metric->dimensions, "duration", profile->summary.duration);
    return metric;
}

Metric *profile_track_selected(const OpProfile *profile, Tracked result) {
    const char *signpost = profile->summary.signpost;
    if (signpost)
        result.name = intern_printf("%s from %s", result.name, signpost);
    result.dimensions = dimensions_add(result.dimensions, "signpost", signpost);
    return profile_track(profile, result);
}

Rows *profile_rows(const OpProfile *profile, const Schema *schema) {
    const Table *table = dataset_table(profile->computation->results, schema);
    const Column *source = schema_column(schema, "source");
    size_t first = table_length(table);
    while (first && cell_text(table_row(table, first - 1), source) == profile->capture->source)
        first--;
    Rows *rows = rows_new(schema);
    for (size_t i = first; i < table_length(table); i++)
        rows_add(rows, table_row(table, i));
    return rows;
}
