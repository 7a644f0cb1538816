#include "report/anonymous.h"

#include "base/aliases.h"
#include "base/array.h"
#include "base/intern.h"
#include "base/text.h"
#include "input/private_names.h"
#include "records/dimensions.h"
#include "records/metrics.h"
#include "report/private_text.h"
#include "store/aliased.h"
#include "table/typed.h"

#include <string.h>

#define FREE_TEXT                                                                                  \
    "message|hint|reason|series|name|result|evidence|subject|failure|text|emphasis|caption|case_"  \
    "label|tree|explains"

/* Columns that may hold a label made from a path, or something else. */
#define LABEL_COLUMNS "scope|variant|reference|candidate|label|best|against|category|panel"

/* Columns of benchfolio's own words, which a user or a host may happen to be called too. */
#define OWN_WORDS "analysis|basis|better|code|direction|kind|reader|severity|status|unit|verdict"

static void reveal_cell(const char **cell, GHashTable *revealed) {
    const char *real = alias_reveal(*cell);
    if (real != *cell)
        g_hash_table_insert(revealed, (gpointer)real, (gpointer)*cell);
    *cell = real;
}

void anonymous_reveal_metrics(const GPtrArray *jobs, GHashTable *revealed) {
    for (unsigned i = 0; jobs && i < jobs->len; i++) {
        const Job *job = jobs->pdata[i];
        g_autoptr(Rows) metrics = rows_in(job->results, &metrics_schema);
        ROWS_FOREACH (Metric, metric, metrics) {
            reveal_cell(&metric->series, revealed);
            reveal_cell(&metric->name, revealed);
            reveal_cell(&metric->source, revealed);
            reveal_cell(&metric->dimensions, revealed);
        }
    }
}

/* Stored results have real names as the values of these dimensions. */
static const char *mask_dimensions(Masks *masks, const char *dimensions) {
    g_autoptr(GArray) pairs = dimensions_split(dimensions);
    const char *masked = NULL;
    ARRAY_FOREACH (const Dimension, pair, pairs) {
        const char *value = pair->value;
        if (alias_is_private(value)) {
            value = alias_of_private(value);
        } else if (text_is_one_of(pair->key,
                                  "file|suite|series|source|profile|target|run|machine")) {
            masks_add_label(masks, value, pair->key);
            value = masks_alias_of(masks, value);
        }
        masked = dimensions_add(masked, pair->key, value);
    }
    return masked;
}

static const char *mask_cell(Masks *masks, const Column *column, const char *text) {
    if (!text || text_equal(column->identifies, "commit"))
        return NULL;
    if (text_equal(column->id, "entry") && strstr(text, "path: ")) /* a pattern of real names */
        return NULL;
    if (column->identifies)
        return masks_alias_of(masks, text);
    if (text_is_one_of(column->id, OWN_WORDS) && alias_is_private(text))
        return text;
    if (g_hash_table_contains(masks->row_messages, text)) /* a bad row may hold anything */
        text = mask_matches(masks->quotation, text, "'…'");
    if (masks->has_stored_jobs && text_is_one_of(column->id, LABEL_COLUMNS) && alias_is_known(text))
        return alias_finish(alias_of_path(text));
    const char *aliased = g_hash_table_lookup(masks->revealed, text);
    bool is_free_text = text_is_one_of(column->id, FREE_TEXT);
    if (text_equal(column->id, "dimensions"))
        text = mask_dimensions(masks, aliased ? aliased : text);
    else if (aliased && is_free_text)
        text = aliased;
    return mask_text(masks, text, is_free_text);
}

static void mask_column(Masks *masks, Table *table, const Column *column) {
    const char *previous = NULL, *masked = NULL;
    for (size_t row = 0; row < table_length(table); row++) {
        const char **cell = cell_address(table_row(table, row), column);
        if (*cell != previous)
            masked = mask_cell(masks, column, *cell);
        previous = *cell;
        *cell = masked;
    }
}

static void mask_tables(Masks *masks, Dataset *results) {
    for (unsigned i = 0; i < results->tables->len; i++) {
        Table *table = results->tables->pdata[i];
        for (const Column *column = table->schema->columns; column->id; column++)
            if (column->type == COLUMN_TEXT)
                mask_column(masks, table, column);
        for (unsigned row = 0; table->jobs && row < table->jobs->len; row++)
            table->jobs->pdata[row] = (gpointer)masks_alias_of(masks, table->jobs->pdata[row]);
    }
}

/* Nothing in a user's own table is taken for a path or a label by the name of its column. A hash
 * without a letter was read as a number. */
static TypedColumn *mask_figure_column(Masks *masks, const TypedColumn *column) {
    TypedColumn *masked = typed_column_select(column, NULL, column->length);
    bool may_hold_hashes = private_kind_of(column->about.id) != NULL;
    g_clear_pointer(&masked->texts, g_ptr_array_unref);
    g_clear_pointer(&masked->codes, g_free);
    for (size_t row = 0; row < column->length; row++) {
        const char *text =
            intern(may_hold_hashes ? typed_text(column, row) : typed_written(column, row));
        if (!text)
            continue;
        const char *alias = alias_is_private(text) ? alias_of_private(text) : NULL;
        typed_set_text(masked, row, alias ? alias : mask_text(masks, text, false));
        if (alias) {
            typed_set_number(masked, row, NAN);
            masked->about.type = COLUMN_TEXT;
        }
    }
    return masked;
}

static void mask_figure_file(Masks *masks, TypedTable *table) {
    TYPED_FOREACH (column, table)
        typed_table_put(table, mask_figure_column(masks, column));
}

static void note_no_alias(RunInfo *run, const char *word) {
    if (!run->not_aliases)
        run->not_aliases = word;
    else if (!text_is_one_of(word, run->not_aliases))
        run->not_aliases = intern_printf("%s|%s", run->not_aliases, word);
}

/* A set of labels becomes one label, so that runs which matched still do. */
static void mask_run(Masks *masks, RunInfo *run) {
    const char *name = masks_alias_of(masks, labels_text(run));
    const char *chosen = intern_printf(SETUP_LABEL "-%u", run_setup_number(run));
    *run = (RunInfo){.title = mask_text(masks, run->title, false),
                     .notice = mask_text(masks, run->notice, false),
                     .date = run->date,
                     .kind = run->kind,
                     .is_anonymous = true,
                     .not_aliases = run->not_aliases};
    if (name)
        run_add_label(run, (Label){ALIAS_LABEL, name}, true);
    if (name == chosen)
        note_no_alias(run, name);
}

static GPtrArray *real_series(const Dataset *results) {
    GPtrArray *series = g_ptr_array_new();
    g_autoptr(Rows) metrics = rows_in(results, &metrics_schema);
    ROWS_FOREACH (const Metric, metric, metrics)
        g_ptr_array_add(series, (gpointer)alias_reveal(metric->series));
    return series;
}

/* A word such as run-100 is the user's own if every series that has it is as it was. */
static void note_own_words(RunInfo *run, const Dataset *masked, const GPtrArray *real) {
    g_autoptr(Rows) metrics = rows_in(masked, &metrics_schema);
    g_autoptr(GHashTable) in_changed = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) in_unchanged = g_ptr_array_new();
    for (unsigned i = 0; i < real->len; i++) {
        const char *series = ((const Metric *)rows_at(metrics, i))->series;
        g_autoptr(GPtrArray) words = words_like_aliases(series);
        POINTERS_FOREACH (const char, word, words) {
            if (text_equal(series, real->pdata[i]))
                g_ptr_array_add(in_unchanged, (gpointer)word);
            else
                g_hash_table_add(in_changed, (gpointer)word);
        }
    }
    POINTERS_FOREACH (const char, word, in_unchanged)
        if (!g_hash_table_contains(in_changed, word))
            note_no_alias(run, word);
}

/* Of results that were anonymous already, no real name is known. */
static void mask_results(Masks *masks, Dataset *results, RunInfo *run, bool was_anonymous) {
    g_autoptr(GPtrArray) real = real_series(results);
    mask_tables(masks, results);
    mask_run(masks, run);
    if (!was_anonymous)
        note_own_words(run, results, real);
}

/* Clears the options that can hold a path or a name. The rest are needed to show the results. */
static void mask_options(Masks *masks, Value *options) {
    if (!value_is_map(options))
        return;
    json_object_object_foreach (options, name, section) {
        if (!value_is_map(section))
            continue;
        json_object_object_foreach (section, key, value) {
            const char *json = intern(value_json(value));
            bool is_text = strchr(json, '"') != NULL,
                 is_report = text_is_one_of(name, "report|inputs|changes");
            if (is_text && (is_report || text_is_one_of(key, "reference|exclude") ||
                            mask_text(masks, json, true) != json))
                value_set(section, key, NULL);
        }
    }
}

static void mask_jobs(Masks *masks, const GPtrArray *jobs) {
    for (unsigned i = 0; jobs && i < jobs->len; i++) {
        Job *job = jobs->pdata[i];
        job->name = masks_alias_of(masks, job->name);
        mask_options(masks, job->options);
        mask_results(masks, job->results, &job->info, job->info.is_anonymous);
    }
}

static bool has_anonymous_job(const GPtrArray *jobs) {
    for (unsigned i = 0; jobs && i < jobs->len; i++)
        if (((const Job *)jobs->pdata[i])->info.is_anonymous)
            return true;
    return false;
}

void anonymise(const ReportToAnonymise *report) {
    g_autoptr(Masks) masks = masks_new(report->revealed);
    masks_collect(masks, report);
    const GPtrArray *figure_files = report->figure_files;
    mask_results(masks, report->results, report->run, has_anonymous_job(report->jobs));
    mask_jobs(masks, report->jobs);
    mask_jobs(masks, report->baseline);
    for (unsigned i = 0; figure_files && i < figure_files->len; i++)
        mask_figure_file(masks, figure_files->pdata[i]);
    mask_options(masks, report->options);
    settings_use_aliases(report->settings);
}
