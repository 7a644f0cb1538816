#include "compare/timeline.h"

#include "base/number.h"
#include "base/text.h"
#include "compare/match.h"
#include "compare/match_terms.h"
#include "stats/summary.h"
#include "store/measured_run.h"
#include "table/units.h"

static void track_free(gpointer data) {
    Track *track = data;
    g_array_unref(track->values);
    g_clear_pointer(&track->failures, g_array_unref);
    g_clear_pointer(&track->few_rows, g_ptr_array_unref);
    g_free(track);
}

void timeline_free(Timeline *timeline) {
    accounts_free(timeline->accounts);
    g_array_unref(timeline->runs);
    g_ptr_array_unref(timeline->tracks);
    g_hash_table_unref(timeline->by_key);
    g_hash_table_unref(timeline->by_any_key);
    keyed_free(timeline->by_family);
    g_free(timeline);
}

Timeline *timeline_new(const char *labels) {
    Timeline *timeline = g_new(Timeline, 1);
    *timeline = (Timeline){.labels = labels,
                           .runs = array_new(StoredRun),
                           .tracks = g_ptr_array_new_with_free_func(track_free),
                           .by_key = g_hash_table_new(NULL, NULL),
                           .by_any_key = g_hash_table_new(NULL, NULL),
                           .by_family = keyed_new_lists()};
    return timeline;
}

static void pad_values(GArray *values, size_t length) {
    while (values->len < length)
        array_push(values, &(double){NAN});
}

void track_set(Track *track, size_t run, double value) {
    if (has_value(track_value(track, run)))
        return;
    pad_values(track->values, run - track->first_run);
    if (track->values->len > run - track->first_run)
        doubles(track->values)[run - track->first_run] = value;
    else
        g_array_append_val(track->values, value);
    track->last_run = run;
}

void note_changeover(Track *track, size_t run, const Metric *metric) {
    if (!track->changeover.is_due || text_equal(metric->source, IMPORTED_MEAN) ||
        !has_value(track_value(track, run)))
        return;
    const Samples *samples = metric->samples;
    track->changeover = (Changeover){
        .run = run, .mean = samples ? stats_summarise(samples->values, samples->count).mean : NAN};
}

static void convert_values(Track *track, const char *unit) {
    if (text_equal(track->latest.unit, unit))
        return;
    UnitFactor factor = unit_factor(track->latest.unit, unit);
    ARRAY_FOREACH (double, value, track->values)
        *value = unit_apply(factor, *value);
}

Track *continue_track(Timeline *timeline, Track *track, const Metric *metric, size_t run) {
    if (track) {
        g_hash_table_remove(timeline->by_key, series_key(&track->latest));
        convert_values(track, metric->unit);
    } else {
        track = g_new(Track, 1);
        *track = (Track){.first_run = run,
                         .last_run = run,
                         .values = array_new(double),
                         .changeover.is_due = text_equal(metric->source, IMPORTED_MEAN),
                         .few_rows = g_ptr_array_new_with_free_func(g_free)};
        g_ptr_array_add(timeline->tracks, track);
    }
    track->latest = *metric;
    g_hash_table_insert(timeline->by_key, (gpointer)series_key(metric), track);
    g_hash_table_insert(timeline->by_any_key, (gpointer)series_key(metric), track);
    const char *name = match_family(metric);
    GPtrArray *family = keyed_find(timeline->by_family, name);
    if (!family || !g_ptr_array_find(family, track, NULL))
        keyed_append(timeline->by_family, name, track);
    return track;
}

GPtrArray *candidates_for(const Timeline *timeline, const Rows *metrics) {
    GPtrArray *tracks = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    ROWS_FOREACH (const Metric, metric, metrics) {
        Track *same = g_hash_table_lookup(timeline->by_key, series_key(metric));
        if (same && g_hash_table_add(seen, same))
            g_ptr_array_add(tracks, same);
        GPtrArray *family = keyed_find(timeline->by_family, match_family(metric));
        if (!family || !g_hash_table_add(seen, family))
            continue;
        for (unsigned i = 0; i < family->len; i++)
            if (g_hash_table_add(seen, family->pdata[i]))
                g_ptr_array_add(tracks, family->pdata[i]);
    }
    return tracks;
}

/* A track begins with its latest result, so the matcher's results are tracks too. */
G_STATIC_ASSERT(offsetof(Track, latest) == 0);

GPtrArray *match_tracks(const GPtrArray *candidates, size_t run, const Rows *metrics,
                        Diagnostics *diagnostics) {
    g_autoptr(GPtrArray) recent = g_ptr_array_new();
    g_autoptr(GPtrArray) older = g_ptr_array_new();
    for (unsigned i = 0; i < candidates->len; i++) {
        Track *track = candidates->pdata[i];
        g_ptr_array_add(track->last_run + 1 >= run ? recent : older, track);
    }
    return match_results(&(MatchRequest){
        .current = metrics->items, .earlier = recent, .older = older, .diagnostics = diagnostics});
}

GPtrArray *timeline_match(const Timeline *timeline, const Rows *metrics, Diagnostics *diagnostics) {
    g_autoptr(GPtrArray) candidates = candidates_for(timeline, metrics);
    GPtrArray *tracks = match_tracks(candidates, timeline->runs->len, metrics, diagnostics);
    g_autoptr(GPtrArray) recent = g_ptr_array_new();
    for (unsigned i = 0; i < timeline->tracks->len; i++)
        if (((const Track *)timeline->tracks->pdata[i])->last_run + 1 == timeline->runs->len)
            g_ptr_array_add(recent, timeline->tracks->pdata[i]);
    match_by_terms(metrics->items, recent, tracks, diagnostics);
    return tracks;
}

static int compare_tracks(gconstpointer a, gconstpointer b) {
    return text_compare_natural((*(Track *const *)a)->latest.series,
                                (*(Track *const *)b)->latest.series);
}

void timeline_sort_tracks(Timeline *timeline) {
    g_ptr_array_sort(timeline->tracks, compare_tracks);
}

Timeline *timelines_find(const GPtrArray *timelines, const char *labels) {
    for (unsigned i = 0; timelines && i < timelines->len; i++)
        if (((Timeline *)timelines->pdata[i])->labels == labels)
            return timelines->pdata[i];
    return NULL;
}

size_t timeline_find_run(const Timeline *timeline, const RunInfo *run) {
    if (!timeline || !run || labels_text(run) != timeline->labels)
        return SIZE_MAX;
    for (size_t i = 0; i + 1 < timeline->runs->len; i++)
        if (timeline_run(timeline, i)->info.run_id == run->run_id)
            return i;
    return SIZE_MAX;
}

void timeline_append(Timeline *timeline, const StoredRun *run, const Rows *metrics,
                     GPtrArray *tracks) {
    for (unsigned i = 0; i < tracks->len; i++) {
        const Metric *metric = rows_at(metrics, i);
        Track *track = continue_track(timeline, tracks->pdata[i], metric, timeline->runs->len);
        track_set(track, timeline->runs->len, metric->failed == 1 ? NAN : metric->value);
        note_changeover(track, timeline->runs->len, metric);
        tracks->pdata[i] = track;
    }
    array_push(timeline->runs, run);
    timeline_sort_tracks(timeline);
}

const char *runs_environment_change_between(const GArray *runs, size_t earlier, size_t later) {
    enum { MOST_RUNS_BACK = 10 };
    Environment before = NO_ENVIRONMENT;
    for (size_t back = 0; back <= earlier && back < MOST_RUNS_BACK; back++)
        environment_fill_gaps(&before, &g_array_index(runs, StoredRun, earlier - back).environment);
    return environment_difference(&before, &g_array_index(runs, StoredRun, later).environment);
}

const char *runs_environment_change(const GArray *runs, size_t run) {
    return run > 0 ? runs_environment_change_between(runs, run - 1, run) : NULL;
}

Onset onset_of(const Timeline *timeline, const Step *step) {
    if (!step_has_range(step))
        return (Onset){0};
    return (Onset){.last_good = timeline_run(timeline, step->last_good_run)->info.commit,
                   .first_bad = timeline_run(timeline, step->first_bad_run)->info.commit,
                   .environment_change = runs_environment_change_between(
                       timeline->runs, step->last_good_run, step->first_bad_run)};
}

bool track_failed_in(const Track *track, size_t run) {
    for (unsigned i = 0; track->failures && i < track->failures->len; i++)
        if (g_array_index(track->failures, size_t, i) == run)
            return !has_value(track_value(track, run));
    return false;
}

GArray *track_values(const Track *track, GArray *runs) {
    GArray *values = g_array_sized_new(FALSE, FALSE, sizeof(double), track->values->len + 1);
    size_t count = 0;
    g_array_set_size(values, track->values->len);
    for (size_t i = 0; i < track->values->len; i++) {
        if (!has_value(doubles(track->values)[i]))
            continue;
        doubles(values)[count++] = doubles(track->values)[i];
        if (runs)
            array_push(runs, &(size_t){track->first_run + i});
    }
    return g_array_set_size(values, (guint)count);
}
