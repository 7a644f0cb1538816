#include "report/masks_collect.h"

#include "base/aliases.h"
#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "experiment/paths.h"
#include "experiment/vocabulary.h"
#include "input/private_names.h"
#include "records/dimensions.h"
#include "records/findings.h"
#include "records/provenance.h"
#include "store/aliased.h"
#include "store/store.h"
#include "table/typed.h"

#include <string.h>

static void collect_path(Masks *masks, const char *path) {
    if (!path || g_hash_table_contains(masks->aliases, path))
        return;
    const char *aliased = alias_of_path(path), *real = alias_reveal(path);
    g_hash_table_insert(masks->aliases, (gpointer)path, (gpointer)alias_finish(aliased));
    /* A message may name a file by its real path, or by its own name alone. */
    if (strpbrk(real, "/."))
        g_hash_table_insert(masks->aliases, (gpointer)real, (gpointer)alias_finish(aliased));
    const char *name = path_part(real, 0);
    if (name && strchr(name, '.'))
        g_hash_table_insert(masks->aliases, (gpointer)name,
                            (gpointer)alias_finish(path_part(aliased, 0)));
}

static void collect_columns(Masks *masks, const Table *table, bool of_paths) {
    for (const Column *column = table->schema->columns; column->id; column++) {
        if (!column->identifies || text_equal(column->identifies, "file") != of_paths)
            continue;
        for (size_t row = 0; row < table_length(table); row++) {
            const char *value = cell_text(table_row(table, row), column);
            if (of_paths)
                collect_path(masks, value);
            else
                masks_add_label(masks, value, column->identifies);
        }
    }
}

static void mask_everywhere(Masks *masks, const char *name) {
    if (name && *name)
        g_hash_table_insert(masks->personal, (gpointer)name,
                            (gpointer)alias_finish(alias_of_path(name)));
}

/* Outside its usual layout, a roofline log's variant is only a guess from its path. */
static void collect_guessed_variants(Masks *masks, const Dataset *results) {
    g_autoptr(Rows) notes = rows_keep_text(messages_of(results, "note"), "code", "log-layout");
    rows_keep_present(notes, "path");
    ROWS_FOREACH (const DiagnosticRow, note, notes) {
        const char *path = alias_reveal(note->path), *folder = path_part(path, 1);
        const char *name = path_part(path, 0);
        if (name && (!folder || text_equal(folder, "measurements")))
            mask_everywhere(masks, intern_n(name, strcspn(name, ".")));
        mask_everywhere(masks, folder);
        mask_everywhere(masks, path_part(path, 2));
    }
}

/* A series id may end in "@" and a label made from a path, also of a file that is long gone. */
static void collect_series(Masks *masks, const Table *table) {
    const Column *id = schema_find(table->schema, "series");
    const Column *metric = schema_find(table->schema, "metric");
    for (size_t row = 0; id && metric && row < table_length(table); row++) {
        const char *series = cell_text(table_row(table, row), id);
        const char *metric_name = cell_text(table_row(table, row), metric);
        if (!series || !metric_name || !strchr(series, '@') ||
            g_hash_table_contains(masks->revealed, series))
            continue;
        const char *ending = intern_printf("/%s@", metric_name), *found = strstr(series, ending);
        if (!found)
            continue;
        const char *label = found + strlen(ending);
        const char *masked =
            intern_printf("%s%s", intern_n(series, label - series), alias_of_path(label));
        g_hash_table_insert(masks->revealed, (gpointer)series, (gpointer)masked);
    }
}

static void note_hosts_within(const Masks *masks, const char *text) {
    if (!text || strchr(text, '.') == strrchr(text, '.'))
        return;
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(masks->host, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        private_names_add("host", intern_take(g_match_info_fetch(match, 0)));
}

/* Under any header, a path or an address gets an alias: masked, two might become one. */
static void note_value(const Masks *masks, const char *header, const char *kind,
                       const char *value) {
    private_names_add(kind, value);
    if (alias_is_private(value))
        return;
    if (g_regex_match(masks->absolute_path, value, 0, NULL))
        private_names_add("path", value);
    else if (g_regex_match(masks->address, value, 0, NULL) ||
             (g_regex_match(masks->ip_address, value, 0, NULL) && !strcasestr(header, "version")))
        private_names_add("address", value);
    else
        note_hosts_within(masks, value);
}

static void note_dimensions(const Masks *masks, const char *dimensions) {
    if (!dimensions || !g_hash_table_add(masks->noted, (gpointer)dimensions))
        return;
    g_autoptr(GArray) pairs = dimensions_split(dimensions);
    ARRAY_FOREACH (const Dimension, pair, pairs)
        if (alias_reveal(pair->value) == pair->value)
            note_value(masks, pair->key, private_kind_of(pair->key), pair->value);
}

static void collect_private_names(const Masks *masks, const Table *table) {
    for (const Column *column = table->schema->columns; column->id; column++) {
        if (!text_is_one_of(column->id, "dimensions|name|failure") || column->type != COLUMN_TEXT)
            continue;
        void (*note)(const Masks *, const char *) =
            text_equal(column->id, "dimensions") ? note_dimensions : note_hosts_within;
        for (size_t row = 0; row < table_length(table); row++)
            note(masks, cell_text(table_row(table, row), column));
    }
}

/* The tables of changes and trends name results that only the history has the dimensions of. */
static void collect_stored_run(void *context, const StoredRun *run, char *rows) {
    const Masks *masks = context;
    char *rest = NULL;
    for (char *row = strtok_r(rows, "\n", &rest); row; row = strtok_r(NULL, "\n", &rest))
        note_dimensions(masks, run_file_row_dimensions(row));
}

static void collect_figure_file(const Masks *masks, const TypedTable *table) {
    TYPED_FOREACH (column, table) {
        for (unsigned code = 1; column->texts && code < column->texts->len; code++) {
            const char *value = column->texts->pdata[code];
            if (!has_value(number_parse(value)) && alias_reveal(intern(value)) == intern(value))
                note_value(masks, column->about.id, NULL, intern(value));
        }
    }
}

static void collect_row_messages(const Masks *masks, const Dataset *results) {
    g_autoptr(Rows) messages = rows_in(results, &diagnostics_schema);
    ROWS_FOREACH (const DiagnosticRow, message, messages)
        if (message->line > 0)
            g_hash_table_add(masks->row_messages, (gpointer)message->message);
}

static void mask_path_part(Masks *masks, const char *text) {
    if (!has_value(dimension_number(text)) && !g_hash_table_contains(masks->personal, text) &&
        !g_regex_match(masks->neutral, text, 0, NULL))
        g_hash_table_insert(masks->personal, (gpointer)text,
                            (gpointer)intern_printf("part-%u", count_up(masks->counts, "part")));
}

/* Stored results have parts of real paths among their dimensions. Their findings may quote any
 * piece of those, and so are dropped. */
static void collect_stored_path_parts(Masks *masks, Dataset *results) {
    g_autoptr(Rows) parts = rows_keep_text(rows_in(results, &experiments_schema), "origin", "path");
    g_autoptr(GPtrArray) keys = rows_distinct(parts, "dimension");
    if (!keys->len)
        return;
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (unsigned i = 0; i < results->tables->len; i++) {
        g_autoptr(Rows) rows = rows_of(results->tables->pdata[i]);
        const Column *column = schema_find(rows->schema, DIMENSIONS_COLUMN);
        if (column && column->type == COLUMN_TEXT)
            g_ptr_array_extend_and_steal(all, rows_distinct(rows, DIMENSIONS_COLUMN));
    }
    for (unsigned i = 0; i < all->len; i++) {
        g_autoptr(GArray) pairs = dimensions_split(all->pdata[i]);
        ARRAY_FOREACH (const Dimension, pair, pairs) {
            if (!text_is_among(pair->key, keys))
                continue;
            mask_path_part(masks, pair->value);
            if (!key_is_common_word(pair->key) && !text_equal(pair->key, NUMBER_PART_KEY) &&
                !text_is_one_of(text_without_digits(pair->key),
                                "folder|date|commit|" FILE_PART_KEY))
                mask_path_part(masks, pair->key);
        }
    }
    const Schema *const dropped[] = {&findings_schema, &finding_charts_schema,
                                     &finding_points_schema, &experiments_schema};
    for (size_t i = 0; i < G_N_ELEMENTS(dropped); i++) {
        Table *table = dataset_table(results, dropped[i]);
        g_array_set_size(table->rows, 0);
        g_clear_pointer(&table->jobs, g_ptr_array_unref);
    }
}

static void collect_tables(Masks *masks, Dataset *results) {
    collect_row_messages(masks, results);
    if (masks->has_stored_jobs)
        collect_stored_path_parts(masks, results);
    for (unsigned i = 0; i < results->tables->len; i++)
        collect_columns(masks, results->tables->pdata[i], true);
    for (unsigned i = 0; i < results->tables->len; i++) {
        collect_columns(masks, results->tables->pdata[i], false);
        collect_series(masks, results->tables->pdata[i]);
        collect_private_names(masks, results->tables->pdata[i]);
    }
    collect_guessed_variants(masks, results);
}

static void add_runs_of(GPtrArray *runs, const GPtrArray *jobs) {
    for (unsigned i = 0; jobs && i < jobs->len; i++)
        g_ptr_array_add(runs, &((Job *)jobs->pdata[i])->info);
}

/* A set of labels keeps the number that the user gave it, unless another set has that number too.
 * The others are numbered from above all of those. */
static void collect_setup_numbers(Masks *masks, const ReportToAnonymise *report) {
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    add_runs_of(runs, report->jobs);
    add_runs_of(runs, report->baseline);
    g_ptr_array_add(runs, report->run);
    unsigned largest = 0;
    POINTERS_FOREACH (const RunInfo, run, runs) {
        unsigned number = run_setup_number(run);
        bool is_shared = false;
        POINTERS_FOREACH (const RunInfo, other, runs)
            is_shared |= number && run_setup_number(other) == number && !run->is_anonymous &&
                         !other->is_anonymous && labels_text(other) != labels_text(run);
        if (number && !is_shared)
            g_hash_table_insert(masks->aliases, (gpointer)labels_text(run),
                                (gpointer)intern_printf(SETUP_LABEL "-%u", number));
        largest = MAX(largest, number);
    }
    g_hash_table_insert(masks->counts, SETUP_LABEL, GUINT_TO_POINTER(largest));
}

static void collect_run(Masks *masks, const RunInfo *run) {
    private_names_add("author", run->author);
    private_names_add("commit", run->commit);
    private_names_add("commit", run->commit ? commit_short(run->commit) : NULL);
    masks_add_alias(masks, labels_text(run), SETUP_LABEL);
    for (size_t i = 0; i < run->label_count; i++)
        private_names_add(private_kind_of(run->labels[i].key), run->labels[i].value);
}

static void collect_jobs(Masks *masks, const GPtrArray *jobs) {
    for (unsigned i = 0; jobs && i < jobs->len; i++) {
        const Job *job = jobs->pdata[i];
        collect_run(masks, &job->info);
        masks_add_alias(masks, jobs->len > 1 ? job->name : NULL, "job");
        collect_tables(masks, job->results);
    }
}

static void collect_this_machine(void) {
    const char *host = g_get_host_name();
    const char *const names[] = {host, intern_n(host, strcspn(host, ".")), g_get_user_name(),
                                 g_getenv("USER"), g_getenv("LOGNAME")};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (names[i] && strlen(names[i]) > 2 &&
            !text_is_one_of(names[i], "root|user|runner|build|test|localhost|somebody"))
            private_names_add("name", names[i]);
}

void masks_collect(Masks *masks, const ReportToAnonymise *report) {
    for (unsigned i = 0; report->jobs && i < report->jobs->len; i++)
        masks->has_stored_jobs |= ((const Job *)report->jobs->pdata[i])->path != NULL;
    collect_this_machine();
    collect_setup_numbers(masks, report);
    collect_run(masks, report->run);
    collect_jobs(masks, report->jobs);
    collect_tables(masks, report->results);
    collect_jobs(masks, report->baseline);
    const GPtrArray *figure_files = report->figure_files;
    for (unsigned i = 0; figure_files && i < figure_files->len; i++)
        collect_figure_file(masks, figure_files->pdata[i]);
    g_autoptr(Diagnostics) reported_before = diag_new();
    if (report->history)
        store_walk(report->history, report->settings, reported_before, collect_stored_run, masks);
}
