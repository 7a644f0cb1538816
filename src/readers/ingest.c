#include "readers/ingest.h"

#include "base/aliases.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/progress.h"
#include "base/text.h"
#include "input/discover.h"
#include "input/file_kind.h"
#include "input/members.h"
#include "input/options.h"
#include "readers/reader.h"
#include "readers/tables/figure_table.h"
#include "readers/tables/like_files.h"
#include "readers/unrecognised.h"
#include "records/environment.h"
#include "records/figure_data.h"
#include "records/own_files.h"
#include "records/provenance.h"

#include <math.h>
#include <string.h>

enum { MOST_WINDOWS = 4096 }; /* of 128 KiB: how far into a text a table is looked for */

enum { BATCH_FILES = 64, BATCH_BYTES = 1 << 14, ASSUMED_BYTES = 1 << 10 };

/* The reading of one file. */
typedef struct {
    const Found *found;
    const Settings *settings;
    bool has_spare_thread;
    InputRow input;
    Dataset *records; /* NULL once an earlier task has them */
    Diagnostics *diagnostics;
    Source *waiting;          /* closed, while its table waits for like files; else NULL */
    TypedTable *figure_table; /* or NULL */
} Task;

/* Consecutive files that one thread reads. A job for each small file would cost more than its
 * reading. */
typedef struct {
    Task *tasks;
    size_t count;
    bool wants_results, wants_figure_tables;
} Batch;

static const Reader *ask_readers(Source *source, bool past_head) {
    for (const Reader *const *reader = readers; *reader; reader++)
        if ((!past_head || (*reader)->anywhere) && (*reader)->probe(source))
            return *reader;
    return NULL;
}

static const Reader *find_code_reader(Source *source) {
    for (const Reader *const *reader = readers; *reader; reader++)
        if ((*reader)->reads_code && (*reader)->probe(source))
            return *reader;
    return NULL;
}

static const Reader *find_reader(Source *source) {
    const Reader *reader = ask_readers(source, false);
    int windows = 0;
    while (!reader && windows < MOST_WINDOWS && source_slide_head(source)) {
        reader = ask_readers(source, true);
        windows++;
    }
    if (reader && windows)
        source_rewind(source);
    return reader;
}

/* The first text in `column` that has more than `most` bytes, or NULL. */
static const char *find_long_text(const Table *table, const Column *column, size_t most) {
    for (size_t i = 0; column->type == COLUMN_TEXT && i < table_length(table); i++) {
        const char *text = cell_text(table_row(table, i), column);
        if (text && strnlen(text, most + 1) > most)
            return text;
    }
    return NULL;
}

static const char *find_long_cell(const TypedColumn *column, size_t most) {
    for (unsigned code = 1; column->texts && !column->samples && code < column->texts->len; code++)
        if (strnlen(column->texts->pdata[code], most + 1) > most)
            return column->texts->pdata[code];
    return NULL;
}

static void report_long_text(Source *source, const char *column, const char *text) {
    source_error(source, 0, "limit", "the %s '%s' is longer than inputs.max_field_kib allows",
                 column, text_shorten(text, 40))
        ->hint = LIMIT_HINT;
    source->keep_rows = false;
}

/* Checked on the records, so that it holds for every format and ignores text that is not kept. */
static void check_field_lengths(Source *source, const Dataset *records) {
    size_t most = (size_t)(setting_number(source->settings, "inputs.max_field_kib") * 1024);
    for (unsigned i = 0; source->table && i < source->table->columns->len; i++) {
        const TypedColumn *column = source->table->columns->pdata[i];
        const char *text = find_long_cell(column, most);
        if (text) {
            report_long_text(source, column->about.id, text);
            return;
        }
    }
    for (unsigned i = 0; i < records->tables->len; i++) {
        const Table *table = records->tables->pdata[i];
        for (const Column *column = table->schema->columns; column->id; column++) {
            const char *text = find_long_text(table, column, most);
            if (!text)
                continue;
            report_long_text(source, column->id, text);
            return;
        }
    }
}

static const char *first_message(const Diagnostics *diagnostics, Severity severity) {
    ARRAY_FOREACH (const Diagnostic, item, diagnostics->items)
        if (item->severity == severity)
            return item->message;
    return NULL;
}

/* Says in the task's row of inputs how the reading went. */
static void conclude(Task *task, Source *source, const char *reader) {
    source_finish(source);
    check_field_lengths(source, task->records);
    task->input.reader = reader;
    if (source->read_as)
        task->input.reader = source->read_as;
    task->input.understood = source->understood;
    task->input.entry = source->entry;
    task->input.roles = source->roles;
    if (source->passed) {
        task->input.sha256 = NULL;
        task->input.reason = source->passed;
        if (task->found->named && !diag_count(task->diagnostics, SEVERITY_WARNING))
            source_skip_file(source, source->passed, NULL);
        return;
    }
    if (source->failed && !source->keep_rows)
        g_ptr_array_set_size(task->records->tables, 0);
    size_t rows = dataset_row_count(task->records);
    if (source->table && !source->failed)
        rows = source->table->length;
    if (dataset_find(task->records, &environment_schema))
        rows--; /* it describes the results, and is none of them */
    if (!rows && !source->failed && (source->partial || !task->diagnostics->items->len))
        source_error(source, 0, "no-rows", "recognised as %s, but it holds no usable row", reader);
    task->input.rows = (double)rows;
    if (source->failed) {
        task->input.status = rows ? "partial" : "failed";
        task->input.reason = first_message(task->diagnostics, SEVERITY_ERROR);
    } else if (source->partial) {
        task->input.status = "partial";
        task->input.reason = first_message(task->diagnostics, SEVERITY_WARNING);
    } else {
        task->input.status = "read";
    }
}

static void run_reader(Task *task, Source *source, const Reader *reader) {
    task->input.reader = reader->name;
    if (task->input.bytes > input_limit_bytes(task->settings, "inputs.max_file_mib")) {
        source_error(source, 0, "limit", "the file is larger than inputs.max_file_mib allows")
            ->hint = LIMIT_HINT;
    } else {
        if (task->has_spare_thread)
            bytes_read_ahead(source->bytes);
        reader->read(source, task->records);
        task->input.sha256 = source->passed ? NULL : bytes_digest(source->bytes);
    }
    if (!source->waiting)
        conclude(task, source, reader->name);
}

static void skip_unrecognised(Task *task, Source *source) {
    explain_unrecognised(source, task->found->named);
    task->input.entry = source->entry;
    if (source->failed) {
        task->input.status = "failed";
        task->input.reason = first_message(task->diagnostics, SEVERITY_ERROR);
    } else {
        task->input.reason = source->passed;
    }
}

static void start_input_row(Task *task) {
    const Found *found = task->found;
    row_clear(&inputs_schema, &task->input);
    task->input.path = found->path;
    task->input.bytes = found->size;
    task->input.status = "skipped";
    task->input.reason = found->skipped;
}

static void read_file(Task *task) {
    const Found *found = task->found;
    if (found->skipped)
        return;
    g_autoptr(Source) source =
        source_open_artifact(found->path, found->location, task->settings, task->diagnostics);
    source->is_named = found->named;
    if (isnan(found->size))
        task->input.bytes = bytes_size(source->bytes);
    if (text_equal(source->name, CONFIG_NAME)) {
        task->input.reason = "a configuration file";
        task->input.sha256 = bytes_digest(source->bytes); /* it bears on the results */
        return;
    }
    const char *quoting_kind = found->named ? NULL : quoting_file_kind(source);
    const Reader *reader = quoting_kind ? find_code_reader(source) : find_reader(source);
    if (reader)
        run_reader(task, source, reader);
    else if (quoting_kind)
        task->input.reason = quoting_kind;
    else
        skip_unrecognised(task, source);
    if (source->waiting) {
        source_close(source);
        task->waiting = g_steal_pointer(&source);
    }
}

static bool has_message_like(const Diagnostics *diagnostics, const Diagnostic *message) {
    ARRAY_FOREACH (const Diagnostic, item, diagnostics->items)
        if (item->place.line == message->place.line && text_equal(item->code, message->code))
            return true;
    return false;
}

/* A file that a figure names is read again, for its typed table. Its results, if any, still count.
 */
static void read_for_figures(Task *task) {
    const Found *found = task->found;
    if (found->skipped || !figures_need_file(task->settings, found->path) ||
        text_equal(path_part(found->location, 0), CONFIG_NAME))
        return;
    g_autoptr(Dataset) records = dataset_new();
    g_autoptr(Diagnostics) diagnostics = diag_new();
    Task again = *task;
    again.records = records;
    again.diagnostics = diagnostics;
    again.input.reason = NULL;
    g_autoptr(Source) source =
        source_open_artifact(found->path, found->location, task->settings, diagnostics);
    if (isnan(found->size))
        again.input.bytes = bytes_size(source->bytes);
    run_reader(&again, source, &figure_table_reader);
    if (!(task->input.rows > 0)) {
        task->input = again.input;
        g_array_set_size(task->diagnostics->items, 0);
    }
    ARRAY_FOREACH (const Diagnostic, item, diagnostics->items)
        if (!has_message_like(task->diagnostics, item))
            array_push(task->diagnostics->items, item);
    if (source->table && !source->failed)
        task->figure_table = g_steal_pointer(&source->table);
}

/* Finished files in a row keep their records with the first, which spares a table for each. */
static void read_batch(void *batches, size_t index) {
    const Batch *batch = (Batch *)batches + index;
    Dataset *gathered = NULL;
    for (Task *task = batch->tasks; task < batch->tasks + batch->count; task++) {
        task->records = dataset_new();
        task->diagnostics = diag_new();
        start_input_row(task);
        if (batch->wants_results)
            read_file(task);
        if (task->waiting || !gathered) {
            gathered = task->waiting ? NULL : task->records;
        } else {
            dataset_absorb(gathered, task->records);
            g_clear_pointer(&task->records, dataset_free);
        }
    }
}

static void finish_batch(void *batches, size_t index) {
    const Batch *batch = (Batch *)batches + index;
    for (Task *task = batch->tasks; task < batch->tasks + batch->count; task++) {
        g_autoptr(Source) source = g_steal_pointer(&task->waiting);
        if (source) {
            table_finish(source, task->records);
            conclude(task, source, task->input.reader);
        }
        if (batch->wants_figure_tables)
            read_for_figures(task);
    }
}

/* Each batch is a copy of `blank` with some of the tasks. */
static GArray *batches_of(const GArray *tasks, Batch blank) {
    GArray *batches = array_new(Batch);
    Batch *batch = NULL;
    double bytes = 0;
    ARRAY_FOREACH (Task, task, tasks) {
        double size = isnan(task->found->size) ? ASSUMED_BYTES : task->found->size;
        bytes += size;
        if (!batch || batch->count == BATCH_FILES || bytes > BATCH_BYTES) {
            batch = array_push(batches, &blank);
            batch->tasks = task;
            bytes = size;
        }
        batch->count++;
    }
    return batches;
}

static void run_tasks(const GArray *tasks, Batch blank, int threads) {
    g_autoptr(GArray) batches = batches_of(tasks, blank);
    parallel_for(batches->len, threads, read_batch, batches->data);
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    ARRAY_FOREACH (const Task, task, tasks)
        if (task->waiting)
            g_ptr_array_add(waiting, task->waiting);
    tables_plan_together(waiting, threads);
    parallel_for(batches->len, threads, finish_batch, batches->data);
}

static void give_aliases(GArray *files) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    ARRAY_FOREACH (const Found, found, files)
        g_ptr_array_add(paths, (gpointer)found->path);
    aliases_add_paths(paths);
    ARRAY_FOREACH (Found, found, files)
        found->path = alias_of_path(found->path);
}

void ingest(const GPtrArray *paths, const Settings *settings, int threads, bool only_figure_data,
            Dataset *records, GPtrArray *figure_tables, Dataset *results,
            Diagnostics *diagnostics) {
    progress_stage("Searching", 0);
    g_autoptr(GArray) files = discover(paths, settings, threads, diagnostics);
    if (diag_count(diagnostics, SEVERITY_USAGE)) {
        members_clear();
        return;
    }
    if (aliases_are_wanted())
        give_aliases(files);
    g_autoptr(GArray) tasks = array_new(Task);
    double bytes = 0;
    ARRAY_FOREACH (const Found, found, files) {
        array_push(tasks,
                   &(Task){.found = found, .settings = settings, .has_spare_thread = threads > 1});
        bytes += found->skipped ? 0 : found->size;
    }
    progress_stage("Reading", isnan(bytes) ? 0 : bytes);
    Batch blank = {.wants_results = !only_figure_data,
                   .wants_figure_tables = figure_tables != NULL};
    run_tasks(tasks, blank, threads);
    members_clear();
    progress_stage("Computing", 0);
    Table *inputs = dataset_table(results, &inputs_schema);
    ARRAY_FOREACH (Task, task, tasks) {
        table_append_copy(inputs, &task->input);
        if (task->records)
            dataset_absorb(records, task->records);
        if (task->figure_table)
            g_ptr_array_add(figure_tables, task->figure_table);
        diag_append(diagnostics, task->diagnostics);
        dataset_free(task->records);
        diag_free(task->diagnostics);
    }
}
