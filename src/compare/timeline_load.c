#include "compare/timeline_load.h"

#include "base/number.h"
#include "base/parallel.h"
#include "base/text.h"
#include "compare/match.h"
#include "compare/match_terms.h"
#include "compare/options.h"
#include "store/measured_run.h"

#include <string.h>

/* Reads stored runs into one timeline, the oldest first. Most rows only repeat a series of the run
 * before, and are then not parsed beyond their key and value. */
typedef struct {
    Timeline *timeline;
    const Settings *settings;
    GHashTable *by_stored_key; /* a row's series and unit as stored, to its Track */
    GPtrArray *recent;         /* the Tracks of the run before */
} TimelineBuilder;

typedef struct {
    char *text;
    size_t length, key_length;
    double value;
    Track *track; /* NULL until it is known */
} StoredRow;

/* Most rows stand where they stood in the run before, which saves looking them up. */
static Track *track_of_row(const TimelineBuilder *builder, const StoredRow *row, size_t place) {
    Track *track = place < builder->recent->len ? builder->recent->pdata[place] : NULL;
    if (track && track->stored_row->len > row->key_length &&
        memcmp(track->stored_row->str, row->text, row->key_length + 1) == 0)
        return track;
    row->text[row->key_length] = '\0';
    track = g_hash_table_lookup(builder->by_stored_key, row->text);
    row->text[row->key_length] = '\t';
    return track;
}

static void add_rows(char *text, GArray *rows) {
    for (char *line = text, *end; (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        StoredRow row = {.text = line, .length = (size_t)(end - line)};
        row.key_length = run_file_row_key(line, &row.value);
        if (row.key_length)
            array_push(rows, &row);
    }
}

static bool parse_renamed(const TimelineBuilder *builder, const char *row, Metric *metric) {
    if (!run_file_parse_without_samples(row, metric))
        return false;
    apply_renames(builder->settings, metric);
    return true;
}

/* Gives `row` to `track`, or to a new one, under the row's own id. */
static void assign_row(const TimelineBuilder *builder, StoredRow *row, Track *track,
                       const Metric *metric) {
    if (track && track->stored_row) {
        double unused;
        g_autofree char *old_key =
            g_strndup(track->stored_row->str, run_file_row_key(track->stored_row->str, &unused));
        g_hash_table_remove(builder->by_stored_key, old_key);
    }
    row->track = continue_track(builder->timeline, track, metric, builder->timeline->runs->len);
    g_hash_table_insert(builder->by_stored_key, g_strndup(row->text, row->key_length), row->track);
}

/* A row whose id is new. It begins with its result, so that the matcher can take it for one. */
typedef struct {
    Metric metric;
    StoredRow *row;
} UnknownRow;

static GArray *unknown_rows(const TimelineBuilder *builder, const GArray *rows) {
    GArray *unknown = array_new(UnknownRow);
    ARRAY_FOREACH (StoredRow, row, rows) {
        Metric metric;
        if (!row->track && parse_renamed(builder, row->text, &metric))
            array_push(unknown, &(UnknownRow){metric, row});
    }
    return unknown;
}

/* Whether one of them has a namesake among the tracks, which it may continue. */
static bool needs_matching(const Timeline *timeline, const GArray *unknown) {
    ARRAY_FOREACH (const UnknownRow, each, unknown)
        if (keyed_find(timeline->by_family, match_family(&each->metric)))
            return true;
    return false;
}

/* Sets the track of the rows that continue one under another id. */
static void match_rows(const TimelineBuilder *builder, GArray *rows) {
    g_autoptr(Table) table = table_new(&metrics_schema);
    g_autoptr(GPtrArray) parsed = g_ptr_array_new();
    g_autoptr(GHashTable) keys = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH (StoredRow, row, rows) {
        Metric metric;
        if (parse_renamed(builder, row->text, &metric) &&
            g_hash_table_add(keys, (gpointer)series_key(&metric))) {
            table_append_copy(table, &metric);
            g_ptr_array_add(parsed, row);
        }
    }
    g_autoptr(Rows) metrics = rows_of(table);
    g_autoptr(GPtrArray) candidates = candidates_for(builder->timeline, metrics);
    for (unsigned i = 0; i < candidates->len; i++) {
        Track *track = candidates->pdata[i];
        Metric latest;
        if (parse_renamed(builder, track->stored_row->str, &latest))
            track->latest = latest;
    }
    g_autoptr(GPtrArray) tracks =
        match_tracks(candidates, builder->timeline->runs->len, metrics, NULL);
    for (unsigned i = 0; i < parsed->len; i++) {
        StoredRow *row = parsed->pdata[i];
        if (!row->track && tracks->pdata[i])
            assign_row(builder, row, tracks->pdata[i], rows_at(metrics, i));
    }
}

/* The same for the rows that are left, and the tracks that the run seems to lack. */
static void match_remaining_rows(const TimelineBuilder *builder, const GArray *rows,
                                 const GArray *unknown) {
    const Timeline *timeline = builder->timeline;
    g_autoptr(GPtrArray) left = g_ptr_array_new();
    ARRAY_FOREACH (UnknownRow, each, unknown) {
        if (each->row->track)
            continue;
        Track *same = g_hash_table_lookup(timeline->by_key, series_key(&each->metric));
        if (same)
            assign_row(builder, each->row, same, &each->metric);
        else
            g_ptr_array_add(left, each);
    }
    if (!left->len)
        return;
    g_autoptr(GHashTable) continued = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH (const StoredRow, row, rows)
        g_hash_table_add(continued, row->track);
    g_autoptr(GPtrArray) lacking = g_ptr_array_new();
    for (unsigned i = 0; i < builder->recent->len; i++)
        if (g_hash_table_add(continued, builder->recent->pdata[i]))
            g_ptr_array_add(lacking, builder->recent->pdata[i]);
    g_autoptr(GPtrArray) tracks = g_ptr_array_new();
    g_ptr_array_set_size(tracks, (gint)left->len);
    match_by_terms(left, lacking, tracks, NULL);
    for (unsigned i = 0; i < left->len; i++) {
        const UnknownRow *each = left->pdata[i];
        Track *repeated = g_hash_table_lookup(timeline->by_key, series_key(&each->metric));
        assign_row(builder, each->row, repeated ? repeated : tracks->pdata[i], &each->metric);
    }
}

/* What is needed of a row beside its value. */
static void keep_details(Track *track, size_t run, const StoredRow *row) {
    Metric metric;
    if (track->changeover.is_due && !strstr(row->text, IMPORTED_MEAN) &&
        run_file_parse_row(row->text, &metric))
        note_changeover(track, run, &metric);
    if (has_value(row->value) && track->few_rows) {
        g_ptr_array_add(track->few_rows, g_strdup(row->text));
        if (track->few_rows->len == FEW_VALUES)
            g_clear_pointer(&track->few_rows, g_ptr_array_unref);
    } else if (!has_value(row->value) && run_file_parse_without_samples(row->text, &metric) &&
               metric.failed == 1) {
        if (!track->failures)
            track->failures = array_new(size_t);
        array_push(track->failures, &run);
    }
}

static void add_run(const TimelineBuilder *builder, const StoredRun *run, GArray *rows) {
    Timeline *timeline = builder->timeline;
    for (unsigned i = 0; i < rows->len; i++) {
        StoredRow *row = &g_array_index(rows, StoredRow, i);
        row->track = track_of_row(builder, row, i);
    }
    g_autoptr(GArray) unknown = unknown_rows(builder, rows);
    if (needs_matching(timeline, unknown))
        match_rows(builder, rows);
    match_remaining_rows(builder, rows, unknown);
    g_ptr_array_set_size(builder->recent, 0);
    ARRAY_FOREACH (StoredRow, row, rows) {
        Track *track = row->track;
        if (!track || has_value(track_value(track, timeline->runs->len)))
            continue;
        g_ptr_array_add(builder->recent, track);
        track_set(track, timeline->runs->len, row->value);
        keep_details(track, timeline->runs->len, row);
        if (!track->stored_row)
            track->stored_row = g_string_new(NULL);
        memcpy(g_string_set_size(track->stored_row, row->length)->str, row->text, row->length);
    }
    array_push(timeline->runs, run);
}

/* The files of one run id, read and split into rows. That needs no earlier run. */
typedef struct {
    const char *folder;
    const Settings *settings;
    const GPtrArray *files; /* StoredFile */
    Diagnostics *diagnostics;
    GPtrArray *sources; /* those that could be read, which hold the rows' text */
    GArray *rows;       /* StoredRow */
    StoredRun run;
} OpenRun;

static void open_run(void *runs, size_t index) {
    OpenRun *open = (OpenRun *)runs + index;
    open->diagnostics = diag_new();
    open->sources = g_ptr_array_new_with_free_func((GDestroyNotify)source_free);
    open->rows = array_new(StoredRow);
    for (unsigned i = 0; i < open->files->len; i++) {
        const StoredFile *file = open->files->pdata[i];
        char *text;
        Source *source = store_open(open->folder, file, open->settings, open->diagnostics, &text);
        if (!source)
            continue;
        if (!open->sources->len)
            open->run = file->run;
        environment_combine(&open->run.environment, &file->run.environment);
        g_ptr_array_add(open->sources, source);
        add_rows(text, open->rows);
    }
}

/* `runs` are the lists of files_by_run. A few are opened at a time, on several threads. */
static void load_runs(const TimelineBuilder *builder, const char *folder, const GPtrArray *runs,
                      int threads, Diagnostics *diagnostics) {
    enum { AT_A_TIME = 8 };
    for (size_t first = 0; first < runs->len; first += AT_A_TIME) {
        OpenRun opened[AT_A_TIME];
        size_t count = MIN(AT_A_TIME, runs->len - first);
        for (size_t i = 0; i < count; i++)
            opened[i] = (OpenRun){
                .folder = folder, .settings = builder->settings, .files = runs->pdata[first + i]};
        parallel_for(count, threads, open_run, opened);
        for (const OpenRun *open = opened; open < opened + count; open++) {
            diag_append(diagnostics, open->diagnostics);
            if (open->sources->len)
                add_run(builder, &open->run, open->rows);
            diag_free(open->diagnostics);
            g_ptr_array_unref(open->sources);
            g_array_unref(open->rows);
        }
    }
}

/* Whether this file and all later ones lie beyond the past. Imported runs of one date are ordered.
 */
static bool ends_past(const StoredRun *stored, const StoredRun *current) {
    if (stored->info.date != current->info.date)
        return stored->info.date > current->info.date;
    return stored->order > 0 && stored->info.run_id == current->info.run_id;
}

/* The StoredFiles of these labels, by run id. `past` may be NULL. */
static Keyed *files_by_run(const GArray *files, const char *labels, const PastOfRun *past) {
    Keyed *runs = keyed_new_lists();
    ARRAY_FOREACH (StoredFile, file, files) {
        const RunInfo *info = &file->run.info;
        if (labels_text(info) != labels)
            continue;
        if (past && ends_past(&file->run, past->run))
            break;
        if (past && info->run_id == past->run->info.run_id)
            continue;
        if (!past || !keyed_find(runs, past->last_id) || keyed_find(runs, info->run_id))
            keyed_append(runs, info->run_id, file);
    }
    return runs;
}

static void finish_tracks(Timeline *timeline, const Settings *settings) {
    for (unsigned i = 0; i < timeline->tracks->len; i++) {
        Track *track = timeline->tracks->pdata[i];
        Metric latest;
        if (run_file_parse_row(track->stored_row->str, &latest)) {
            apply_renames(settings, &latest);
            track->latest = latest;
        }
        g_string_free(g_steal_pointer(&track->stored_row), TRUE);
    }
    timeline_sort_tracks(timeline);
}

static int compare_timelines(gconstpointer a, gconstpointer b) {
    return text_compare_natural((*(Timeline *const *)a)->labels, (*(Timeline *const *)b)->labels);
}

static const PastOfRun *past_for(const GArray *wanted, const char *labels) {
    for (unsigned i = 0; wanted && i < wanted->len; i++)
        if (labels_text(&g_array_index(wanted, PastOfRun, i).run->info) == labels)
            return &g_array_index(wanted, PastOfRun, i);
    return NULL;
}

static void add_timeline_for(GPtrArray *timelines, const RunInfo *run) {
    if (!timelines_find(timelines, labels_text(run)))
        g_ptr_array_add(timelines, timeline_new(labels_text(run)));
}

typedef struct {
    const char *folder;
    const GArray *files, *wanted;
    const Settings *settings;
    GPtrArray *timelines;
    int threads;         /* for each timeline */
    GPtrArray *messages; /* Diagnostics, for each timeline */
} TimelineJobs;

static void load_timeline(void *context, size_t index) {
    const TimelineJobs *jobs = context;
    Timeline *timeline = jobs->timelines->pdata[index];
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) recent = g_ptr_array_new();
    TimelineBuilder builder = {
        .timeline = timeline, .settings = jobs->settings, .by_stored_key = keys, .recent = recent};
    g_autoptr(Keyed) runs =
        files_by_run(jobs->files, timeline->labels, past_for(jobs->wanted, timeline->labels));
    load_runs(&builder, jobs->folder, runs->items, jobs->threads, jobs->messages->pdata[index]);
    finish_tracks(timeline, jobs->settings);
}

GPtrArray *timelines_load(const char *folder, const GArray *wanted, const Settings *settings,
                          int threads, Diagnostics *diagnostics) {
    GPtrArray *timelines = g_ptr_array_new_with_free_func((GDestroyNotify)timeline_free);
    g_autoptr(GArray) files = store_list(folder, settings, diagnostics);
    for (unsigned i = 0; wanted && i < wanted->len; i++)
        add_timeline_for(timelines, &g_array_index(wanted, PastOfRun, i).run->info);
    for (unsigned i = 0; !wanted && i < files->len; i++)
        add_timeline_for(timelines, &g_array_index(files, StoredFile, i).run.info);
    g_ptr_array_sort(timelines, compare_timelines);
    g_autoptr(GPtrArray) messages = g_ptr_array_new_with_free_func((GDestroyNotify)diag_free);
    for (unsigned i = 0; i < timelines->len; i++)
        g_ptr_array_add(messages, diag_new());
    parallel_for(timelines->len, threads, load_timeline,
                 &(TimelineJobs){.folder = folder,
                                 .files = files,
                                 .wanted = wanted,
                                 .settings = settings,
                                 .timelines = timelines,
                                 .threads = MAX(1, threads / (int)MAX(1, timelines->len)),
                                 .messages = messages});
    for (unsigned i = 0; i < messages->len; i++)
        diag_append(diagnostics, messages->pdata[i]);
    return timelines;
}
