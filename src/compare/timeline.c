#include "compare/timeline.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "compare/options.h"

#include <stdint.h>
#include <string.h>

/* While files arrive in any order, values are kept by file and sorted into runs afterwards. */
typedef struct {
    Track *track;
    GString *latest_row;
    size_t latest_file;
} Draft;

typedef struct {
    Timeline *timeline;
    const StoredRun *current;
    GArray *files;      /* StoredRun, as they arrive */
    GHashTable *by_row; /* a row's key as stored, to its Draft */
    GHashTable *drafts; /* Track to its Draft, which this owns */
} Gathering;

typedef struct {
    GPtrArray *timelines;
    GArray *gatherings;
    bool takes_all;
    const Settings *settings;
} Loader;

const char *series_key(const Metric *metric) {
    return intern_printf("%s\n%s", metric->series, metric->unit ? metric->unit : "");
}

static void track_free(gpointer data) {
    g_array_unref(((Track *)data)->values);
    g_free(data);
}

static void timeline_free(gpointer data) {
    Timeline *timeline = data;
    g_array_unref(timeline->runs);
    g_ptr_array_unref(timeline->tracks);
    g_hash_table_unref(timeline->by_key);
    g_free(timeline);
}

static void draft_free(gpointer data) {
    g_string_free(((Draft *)data)->latest_row, TRUE);
    g_free(data);
}

static Track *track_for(Timeline *timeline, const Metric *metric) {
    Track *track = g_hash_table_lookup(timeline->by_key, series_key(metric));
    if (!track) {
        track = g_new0(Track, 1);
        *track = (Track){*metric, 0, array_new(double)};
        g_ptr_array_add(timeline->tracks, track);
        g_hash_table_insert(timeline->by_key, (gpointer)series_key(metric), track);
    }
    return track;
}

static void pad_values(GArray *values, size_t length) {
    size_t from = values->len;
    g_array_set_size(values, (guint)MAX(from, length));
    for (size_t i = from; i < length; i++)
        doubles(values)[i] = NAN;
}

static Gathering *add_gathering(Loader *loader, const char *labels, const StoredRun *current) {
    Timeline *timeline = g_new0(Timeline, 1);
    *timeline = (Timeline){labels, array_new(StoredRun), g_ptr_array_new_with_free_func(track_free),
                           g_hash_table_new(NULL, NULL)};
    g_ptr_array_add(loader->timelines, timeline);
    return array_push(loader->gatherings,
                      &(Gathering){timeline, current, array_new(StoredRun),
                                   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                                   g_hash_table_new_full(NULL, NULL, NULL, draft_free)});
}

static Draft *draft_for(const Loader *loader, Gathering *gathering, char *row, size_t key_length) {
    row[key_length] = '\0';
    Draft *draft = g_hash_table_lookup(gathering->by_row, row);
    row[key_length] = '\t';
    Metric metric;
    if (draft || !run_file_parse_row(row, &metric))
        return draft;
    apply_renames(loader->settings, &metric);
    Track *track = track_for(gathering->timeline, &metric);
    draft = g_hash_table_lookup(gathering->drafts, track);
    if (!draft) {
        draft = g_new0(Draft, 1);
        *draft = (Draft){track, g_string_new(NULL)};
        g_hash_table_insert(gathering->drafts, track, draft);
    }
    g_hash_table_insert(gathering->by_row, g_strndup(row, key_length), draft);
    return draft;
}

static void gather_rows(const Loader *loader, Gathering *gathering, char *rows) {
    const StoredRun *files = &g_array_index(gathering->files, StoredRun, 0);
    size_t file = gathering->files->len - 1;
    char *rest = NULL;
    for (char *row = strtok_r(rows, "\n", &rest); row; row = strtok_r(NULL, "\n", &rest)) {
        double value;
        size_t key_length = run_file_row_key(row, &value);
        Draft *draft = key_length ? draft_for(loader, gathering, row, key_length) : NULL;
        if (!draft)
            continue;
        pad_values(draft->track->values, file + 1);
        doubles(draft->track->values)[file] = value;
        if (!draft->latest_row->len ||
            stored_run_compare(&files[file], &files[draft->latest_file]) > 0) {
            g_string_assign(draft->latest_row, row);
            draft->latest_file = file;
        }
    }
}

static void visit_file(void *context, const StoredRun *run, char *rows) {
    Loader *loader = context;
    const char *labels = labels_text(&run->info);
    Gathering *gathering = NULL;
    ARRAY_FOREACH (Gathering, candidate, loader->gatherings)
        gathering = candidate->timeline->labels == labels ? candidate : gathering;
    if (!gathering && loader->takes_all)
        gathering = add_gathering(loader, labels, NULL);
    const StoredRun *current = gathering ? gathering->current : NULL;
    if (!gathering || (current && (run->info.run_id == current->info.run_id ||
                                   run->info.date > current->info.date)))
        return;
    array_push(gathering->files, run);
    gather_rows(loader, gathering, rows);
}

static int compare_files(gconstpointer a, gconstpointer b, gpointer files) {
    return stored_run_compare((const StoredRun *)files + *(const size_t *)a,
                              (const StoredRun *)files + *(const size_t *)b);
}

static int compare_tracks(gconstpointer a, gconstpointer b) {
    return text_compare_natural((*(Track *const *)a)->latest.series,
                                (*(Track *const *)b)->latest.series);
}

/* Files with one id are one run, and the earliest that has a value gives it. */
static void settle_track(const Loader *loader, const Gathering *gathering, Track *track,
                         const GArray *order, const size_t *run_of) {
    const Draft *draft = g_hash_table_lookup(gathering->drafts, track);
    g_autoptr(GArray) by_file = track->values;
    pad_values(by_file, order->len);
    pad_values(track->values = array_new(double), gathering->timeline->runs->len);
    ARRAY_FOREACH (const size_t, file, order)
        if (!has_value(doubles(track->values)[run_of[*file]]))
            doubles(track->values)[run_of[*file]] = doubles(by_file)[*file];
    Metric latest;
    if (run_file_parse_row(draft->latest_row->str, &latest)) {
        apply_renames(loader->settings, &latest);
        track->latest = latest;
    }
    track->last_run = run_of[draft->latest_file];
}

static void settle(const Loader *loader, Gathering *gathering) {
    Timeline *timeline = gathering->timeline;
    g_autoptr(GArray) order = array_new(size_t);
    for (size_t file = 0; file < gathering->files->len; file++)
        array_push(order, &file);
    g_array_sort_with_data(order, compare_files, gathering->files->data);
    g_autofree size_t *run_of = g_new0(size_t, order->len + 1);
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH (const size_t, file, order) {
        const StoredRun *run = &g_array_index(gathering->files, StoredRun, *file);
        if (!g_hash_table_contains(numbers, run->info.run_id)) {
            g_hash_table_insert(numbers, (gpointer)run->info.run_id,
                                GUINT_TO_POINTER(timeline->runs->len));
            array_push(timeline->runs, run);
        }
        run_of[*file] = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, run->info.run_id));
    }
    for (unsigned i = 0; i < timeline->tracks->len; i++)
        settle_track(loader, gathering, timeline->tracks->pdata[i], order, run_of);
    g_ptr_array_sort(timeline->tracks, compare_tracks);
    g_array_unref(gathering->files);
    g_hash_table_unref(gathering->by_row);
    g_hash_table_unref(gathering->drafts);
}

static int compare_timelines(gconstpointer a, gconstpointer b) {
    return text_compare_natural((*(Timeline *const *)a)->labels, (*(Timeline *const *)b)->labels);
}

GPtrArray *timelines_load(const char *folder, const GArray *current, const Settings *settings,
                          Diagnostics *diagnostics) {
    g_autoptr(GArray) gatherings = array_new(Gathering);
    Loader loader = {g_ptr_array_new_with_free_func(timeline_free), gatherings, !current, settings};
    for (unsigned i = 0; current && i < current->len; i++) {
        const StoredRun *run = &g_array_index(current, StoredRun, i);
        add_gathering(&loader, labels_text(&run->info), run);
    }
    store_walk(folder, settings, diagnostics, visit_file, &loader);
    ARRAY_FOREACH (Gathering, gathering, gatherings)
        settle(&loader, gathering);
    g_ptr_array_sort(loader.timelines, compare_timelines);
    return loader.timelines;
}

Timeline *timelines_find(const GPtrArray *timelines, const char *labels) {
    for (unsigned i = 0; timelines && i < timelines->len; i++)
        if (((Timeline *)timelines->pdata[i])->labels == labels)
            return timelines->pdata[i];
    return NULL;
}

void timeline_append(Timeline *timeline, const StoredRun *run, const Rows *metrics) {
    size_t index = timeline->runs->len;
    array_push(timeline->runs, run);
    ROWS_FOREACH (const Metric, metric, metrics) {
        Track *track = track_for(timeline, metric);
        pad_values(track->values, index + 1);
        doubles(track->values)[index] = metric->failed == 1 ? NAN : metric->value;
        track->latest = *metric;
        track->last_run = index;
    }
    for (unsigned i = 0; i < timeline->tracks->len; i++)
        pad_values(((Track *)timeline->tracks->pdata[i])->values, index + 1);
    g_ptr_array_sort(timeline->tracks, compare_tracks);
}

GArray *track_values(const Track *track, GArray *runs) {
    GArray *values = g_array_sized_new(FALSE, FALSE, sizeof(double), track->values->len + 1);
    size_t count = 0;
    g_array_set_size(values, track->values->len);
    for (size_t run = 0; run < track->values->len; run++) {
        if (!has_value(doubles(track->values)[run]))
            continue;
        doubles(values)[count++] = doubles(track->values)[run];
        if (runs)
            array_push(runs, &run);
    }
    return g_array_set_size(values, (guint)count);
}
