#include "store/store.h"

#include "base/date.h"
#include "base/files.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "store/aliased.h"
#include "store/cost_file.h"
#include "table/samples.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define EXTENSION ".run"
#define COSTS_EXTENSION ".costs"

enum { NAME_HASH_LENGTH = 12 };

static char *costs_beside(const char *run_file) {
    int length = (int)(strlen(run_file) - strlen(EXTENSION));
    return g_strdup_printf("%.*s" COSTS_EXTENSION, length, run_file);
}

static void hash_text(GChecksum *hash, const char *text) {
    g_checksum_update(hash, (const guchar *)(text ? text : ""),
                      (gssize)(text ? strlen(text) : 0) + 1);
}

/* Format 1 kept only the results that have a direction, and its runs must keep their ids. */
static Rows *identifying_rows(const Rows *metrics) {
    g_autoptr(Rows) directed = rows_keep_present(rows_copy(metrics), "better");
    return rows_length(directed) ? g_steal_pointer(&directed) : rows_copy(metrics);
}

const char *default_run_id(const RunInfo *info, const Rows *metrics) {
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
    char number[NUMBER_TEXT_SIZE];
    hash_text(hash, info->commit);
    g_autoptr(Rows) identifying = identifying_rows(metrics);
    ROWS_FOREACH (const Metric, metric, identifying) {
        hash_text(hash, metric->series);
        hash_text(hash, has_value(metric->value) ? number_write(metric->value, number) : NULL);
    }
    const char *prefix = info->commit ? commit_short(info->commit) : date_day_text(info->date);
    return intern_printf("%s-%.8s", prefix, g_checksum_get_string(hash));
}

/* The name is a hash of the labels, the id and the series. So a repeated job finds that its file
 * exists, while jobs that share a run and measure different things each add their own. */
static char *path_of_run(const char *folder, const StoredRun *run, const Rows *metrics) {
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(Rows) sorted = rows_sort(identifying_rows(metrics), "series");
    hash_text(hash, labels_text(&run->info));
    hash_text(hash, run->info.run_id);
    ROWS_FOREACH (const Metric, metric, sorted)
        hash_text(hash, metric->series);
    const char *name = intern_printf("%s-%.*s" EXTENSION, text_slug(run->info.run_id),
                                     NAME_HASH_LENGTH, g_checksum_get_string(hash));
    return g_build_filename(folder, name, NULL);
}

static void set_aside_if_damaged(const char *path, const Settings *settings,
                                 Diagnostics *diagnostics) {
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || access(path, R_OK) != 0)
        return;
    const char *name = path_part(path, 0);
    g_autoptr(Diagnostics) unused = diag_new();
    g_autoptr(Source) source = source_open(name, path, settings, unused);
    StoredRun run;
    char *rows;
    const char *fault = run_file_open(source, &run, &rows);
    if (!fault || !run_file_fault_is_damage(source, fault))
        return;
    g_autofree char *aside = g_strconcat(path, ".damaged", NULL);
    if (rename(path, aside) == 0)
        diag_warn(diagnostics, "run-stored-again", (Place){name, 0},
                  "this run's file was damaged (%s), so the run is stored again", fault)
            ->hint = "the damaged file is kept, with .damaged added to its name";
}

/* In place of any that a deleted run left. A run is whole without them. */
static void add_costs(const char *path, const StoredRun *run, const Rows *metrics,
                      Diagnostics *diagnostics) {
    g_autofree char *beside = costs_beside(path);
    g_autoptr(GString) content = g_string_new(NULL);
    unlink(beside);
    if (cost_file_write(run, metrics, content) && !file_create_whole(beside, content))
        diag_warn(diagnostics, "write-failed", (Place){path_part(beside, 0), 0},
                  "the run is stored without the parts that would explain a later change");
}

bool store_check_folder(const char *folder, bool must_exist, Diagnostics *diagnostics) {
    bool is_folder = g_file_test(folder, G_FILE_TEST_IS_DIR);
    if (is_folder || (!must_exist && *folder && !g_file_test(folder, G_FILE_TEST_EXISTS)))
        return true;
    diag_usage(diagnostics, "no-such-path", (Place){intern(folder), 0}, "is not a history folder");
    return false;
}

/* What messages call the folder. */
static const char *folder_name(const char *folder) {
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    return path_part(absolute, 0) ? path_part(absolute, 0) : "history";
}

/* Sets `*run` and `*rows`; see store_open. */
static Source *open_run(const char *folder, const char *name, const Settings *settings,
                        Diagnostics *diagnostics, StoredRun *run, char **rows) {
    g_autofree char *location = g_build_filename(folder, name, NULL);
    const char *path = intern_printf("%s/%s", folder_name(folder), name);
    g_autoptr(Diagnostics) faults = diag_new();
    g_autoptr(Source) source = source_open_unhashed(path, location, settings, faults);
    const char *fault = run_file_open(source, run, rows);
    /* These are freed on return. The source has been read whole, and needs neither again. */
    source->diagnostics = NULL;
    source->location = NULL;
    if (!fault)
        return g_steal_pointer(&source);
    diag_warn(diagnostics, "damaged-run", (Place){path, 0},
              "this run is left out of the history: %s", fault)
        ->hint = "restore the file or delete it";
    return NULL;
}

static bool describe_file(const char *folder, StoredFile *file, const Settings *settings,
                          Diagnostics *diagnostics) {
    g_autofree char *location = g_build_filename(folder, file->name, NULL);
    if (run_file_peek(location, &file->run))
        return true;
    char *rows;
    g_autoptr(Source) source =
        open_run(folder, file->name, settings, diagnostics, &file->run, &rows);
    return source != NULL;
}

static int compare_files(gconstpointer a, gconstpointer b) {
    return stored_run_compare(&((const StoredFile *)a)->run, &((const StoredFile *)b)->run);
}

static void stored_file_clear(gpointer file) {
    g_free(((StoredFile *)file)->name);
}

GArray *store_list(const char *folder, const Settings *settings, Diagnostics *diagnostics) {
    g_autoptr(Diagnostics) unused = diag_new();
    if (!diagnostics)
        diagnostics = unused;
    GArray *files = array_new(StoredFile);
    g_array_set_clear_func(files, stored_file_clear);
    g_autoptr(GPtrArray) names = folder_list(folder);
    if (!names && errno != ENOENT && errno != ENOTDIR)
        diag_error(diagnostics, "unreadable", (Place){folder_name(folder), 0},
                   "this history cannot be opened");
    for (unsigned i = 0; names && i < names->len; i++) {
        if (!g_str_has_suffix(names->pdata[i], EXTENSION))
            continue;
        StoredFile file = {.name = names->pdata[i]};
        if (describe_file(folder, &file, settings, diagnostics))
            ((StoredFile *)array_push(files, &file))->name = g_strdup(file.name);
    }
    g_array_sort(files, compare_files);
    return files;
}

Source *store_open(const char *folder, const StoredFile *file, const Settings *settings,
                   Diagnostics *diagnostics, char **rows) {
    StoredRun run;
    return open_run(folder, file->name, settings, diagnostics, &run, rows);
}

void store_read_metrics(const char *folder, const StoredFile *file, const Settings *settings,
                        Diagnostics *diagnostics, Table *metrics) {
    char *rows, *rest = NULL;
    g_autoptr(Source) source = store_open(folder, file, settings, diagnostics, &rows);
    if (!source)
        return;
    Metric metric;
    for (char *row = strtok_r(rows, "\n", &rest); row; row = strtok_r(NULL, "\n", &rest))
        if (run_file_parse_row(row, &metric))
            table_append_copy(metrics, &metric);
}

/* Samples decide where both have them, since a file that gains rows is stored with the value of
 * those that it gained. */
static bool is_same_result(const Metric *a, const Metric *b) {
    if ((a->failed == 1) != (b->failed == 1))
        return false;
    if (a->samples && b->samples)
        return samples_equal(a->samples, b->samples);
    return a->value == b->value || (!has_value(a->value) && !has_value(b->value));
}

/* How the results of a stored file stand to new ones. */
typedef struct {
    bool differs;       /* in a series that both have */
    bool each_has_more; /* each has a series that the other lacks */
} Overlap;

static Overlap overlap_with_file(const char *folder, const StoredFile *file, const Rows *metrics,
                                 const Settings *settings) {
    g_autoptr(Diagnostics) unused = diag_new();
    g_autoptr(Table) stored = table_new(&metrics_schema);
    store_read_metrics(folder, file, settings, unused, stored);
    g_autoptr(GHashTable) by_key = g_hash_table_new(NULL, NULL);
    TABLE_FOREACH (Metric, metric, stored)
        g_hash_table_insert(by_key, (gpointer)series_key(metric), metric);
    bool differs = false, has_new = false;
    ROWS_FOREACH (const Metric, metric, metrics) {
        const Metric *first = g_hash_table_lookup(by_key, series_key(metric));
        g_hash_table_remove(by_key, series_key(metric));
        differs |= first && !is_same_result(first, metric);
        has_new |= !first;
    }
    return (Overlap){differs, has_new && g_hash_table_size(by_key) > 0};
}

static const char *longer_run_id(const RunInfo *info, const Rows *metrics) {
    return intern_printf("%s-%s", info->run_id, default_run_id(info, metrics));
}

static void warn_of_reused_id(const char *id, const char *longer, Diagnostics *diagnostics) {
    diag_warn(diagnostics, "reused-run-id", NOWHERE,
              "the history has the run %s already, with other results; these are recorded as %s",
              id, longer)
        ->hint = "give each run and each attempt an id of its own, or leave --run-id out";
}

void store_settle_run_id(const char *folder, const GArray *files, RunInfo *info,
                         const Rows *metrics, const Settings *settings, Diagnostics *diagnostics) {
    ARRAY_FOREACH (const StoredFile, file, files) {
        const RunInfo *stored = &file->run.info;
        if (stored->run_id != info->run_id || labels_text(stored) != labels_text(info))
            continue;
        Overlap overlap = overlap_with_file(folder, file, metrics, settings);
        /* The shards of one run may each repeat a result, such as a calibration. */
        if (!overlap.differs || (overlap.each_has_more && runs_are_repeats(stored, info)))
            continue;
        info->run_id = longer_run_id(info, metrics);
        warn_of_reused_id(stored->run_id, info->run_id, diagnostics);
        return;
    }
}

static StoreResult add_run(const char *folder, StoredRun run, const Rows *metrics,
                           const Settings *settings, Diagnostics *diagnostics) {
    g_autofree char *path = path_of_run(folder, &run, metrics);
    g_autoptr(GString) content = g_string_new(NULL);
    run_file_write(&run, metrics, content);
    set_aside_if_damaged(path, settings, diagnostics);
    bool added = access(path, F_OK) != 0 && file_create_whole(path, content);
    const char *cause = g_strerror(errno);
    if (added) {
        add_costs(path, &run, metrics, diagnostics);
        return STORE_ADDED;
    }
    if (access(path, F_OK) != 0) {
        diag_error(diagnostics, "write-failed", (Place){intern(folder), 0},
                   "the run cannot be added to this history: %s", cause)
            ->hint = "the earlier runs are intact; --no-record compares without adding";
        return STORE_FAILED;
    }
    StoredFile known = {.name = (char *)path_part(path, 0)};
    if (!overlap_with_file(folder, &known, metrics, settings).differs)
        return STORE_KNOWN;
    const char *id = run.info.run_id;
    run.info.run_id = longer_run_id(&run.info, metrics);
    StoreResult result = add_run(folder, run, metrics, settings, diagnostics);
    if (result == STORE_ADDED)
        warn_of_reused_id(id, run.info.run_id, diagnostics);
    return result;
}

StoreResult store_add(const char *folder, const StoredRun *run, const Table *metrics,
                      const Settings *settings, Diagnostics *diagnostics) {
    g_autoptr(Rows) rows = rows_of(metrics);
    aliased_results_drop(rows, &run->info, true, diagnostics);
    return rows_length(rows) ? add_run(folder, *run, rows, settings, diagnostics) : STORE_EMPTY;
}

void store_walk(const char *folder, const Settings *settings, Diagnostics *diagnostics,
                void (*visit)(void *context, const StoredRun *run, char *rows), void *context) {
    g_autoptr(GArray) files = store_list(folder, settings, diagnostics);
    ARRAY_FOREACH (const StoredFile, file, files) {
        char *rows;
        g_autoptr(Source) source = store_open(folder, file, settings, diagnostics, &rows);
        if (source)
            visit(context, &file->run, rows);
    }
}

int stored_run_compare(const StoredRun *a, const StoredRun *b) {
    if (a->info.date != b->info.date)
        return a->info.date < b->info.date ? -1 : 1;
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    return text_compare_natural(a->info.run_id, b->info.run_id);
}

/* NULL if the file cannot be read. */
static GBytes *map_file(const char *path) {
    bool is_file = g_file_test(path, G_FILE_TEST_IS_REGULAR);
    g_autoptr(GMappedFile) file = is_file ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    return file ? g_mapped_file_get_bytes(file) : NULL;
}

static bool have_same_content(const char *first, const char *second) {
    g_autoptr(GBytes) a = map_file(first);
    g_autoptr(GBytes) b = map_file(second);
    return a && b && g_bytes_equal(a, b);
}

static bool copy_file(const char *from, const char *to, Diagnostics *diagnostics) {
    g_autoptr(GBytes) original = map_file(from);
    if (!original)
        return true;
    g_autoptr(GString) content =
        g_string_new_len(g_bytes_get_data(original, NULL), (gssize)g_bytes_get_size(original));
    unlink(to);
    if (file_create_whole(to, content))
        return true;
    const char *cause = g_strerror(errno);
    diag_error(diagnostics, "write-failed", (Place){intern(to), 0}, "cannot be written: %s", cause);
    return false;
}

bool store_copy(const char *folder, const StoredFile *file, const char *target,
                const Settings *settings, Diagnostics *diagnostics) {
    g_autofree char *from = g_build_filename(folder, file->name, NULL);
    g_autofree char *to = g_build_filename(target, file->name, NULL);
    g_autofree char *costs_from = costs_beside(from);
    g_autofree char *costs_to = costs_beside(to);
    if (have_same_content(from, to))
        return access(costs_to, F_OK) == 0 || copy_file(costs_from, costs_to, diagnostics);
    char *rows;
    g_autoptr(Source) sound = store_open(folder, file, settings, diagnostics, &rows);
    return !sound ||
           (copy_file(from, to, diagnostics) && copy_file(costs_from, costs_to, diagnostics));
}

void store_remove(const char *folder, const StoredFile *file) {
    g_autofree char *path = g_build_filename(folder, file->name, NULL);
    g_autofree char *beside = costs_beside(path);
    unlink(path);
    unlink(beside);
}

void store_read_costs(const char *folder, const StoredFile *file, const Settings *settings,
                      Table *totals) {
    g_autofree char *path = g_build_filename(folder, file->name, NULL);
    g_autofree char *beside = costs_beside(path);
    cost_file_read(beside, &file->run.info, settings, totals);
}

struct StoredCosts {
    const char *folder;
    const Settings *settings;
    GPtrArray *names;   /* in the folder, once a run was asked for */
    GHashTable *by_run; /* to a Table */
    GMutex lock;
};

StoredCosts *stored_costs_new(const char *folder, const Settings *settings) {
    StoredCosts *costs = g_new(StoredCosts, 1);
    *costs = (StoredCosts){folder, settings, NULL,
                           g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)table_free)};
    g_mutex_init(&costs->lock);
    return costs;
}

void stored_costs_free(StoredCosts *costs) {
    if (!costs)
        return;
    g_clear_pointer(&costs->names, g_ptr_array_unref);
    g_hash_table_unref(costs->by_run);
    g_mutex_clear(&costs->lock);
    g_free(costs);
}

const Table *stored_costs_find(StoredCosts *costs, const RunInfo *run) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&costs->lock);
    const char *key = TEXT_KEY(labels_text(run), run->run_id);
    Table *totals = g_hash_table_lookup(costs->by_run, key);
    if (totals)
        return totals;
    totals = table_new(&metrics_schema);
    g_hash_table_insert(costs->by_run, (gpointer)key, totals);
    if (!costs->names)
        costs->names = folder_list(costs->folder);
    const char *start = text_slug(run->run_id);
    size_t length = strlen(start) + 1 + NAME_HASH_LENGTH + strlen(COSTS_EXTENSION);
    for (unsigned i = 0; costs->names && i < costs->names->len; i++) {
        const char *name = costs->names->pdata[i];
        if (!g_str_has_prefix(name, start) || strlen(name) != length ||
            !g_str_has_suffix(name, COSTS_EXTENSION))
            continue;
        g_autofree char *location = g_build_filename(costs->folder, name, NULL);
        cost_file_read(location, run, costs->settings, totals);
    }
    return totals;
}

const char *store_commit_url(const char *folder, const Settings *settings) {
    g_autoptr(GArray) files = store_list(folder, settings, NULL);
    const char *url = NULL;
    ARRAY_FOREACH (const StoredFile, file, files)
        if (file->run.commit_url)
            url = file->run.commit_url;
    return url;
}
