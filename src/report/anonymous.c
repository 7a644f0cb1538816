#include "report/anonymous.h"

#include "base/aliases.h"
#include "base/intern.h"
#include "base/path.h"
#include "base/text.h"
#include "records/dimensions.h"
#include "records/metrics.h"
#include "records/provenance.h"

#include <string.h>

#define FREE_TEXT "message|hint|reason|series|name|result|evidence|subject|failure"

/* Columns that may hold a label made from a path, or something else. */
#define LABEL_COLUMNS "scope|variant|reference|candidate|label"

enum { LONGEST_NAME_WORDS = 40 };

typedef struct {
    GHashTable *aliases;  /* an identifying value, to its neutral name */
    GHashTable *personal; /* the same for words that are masked in any text */
    GHashTable *counts;   /* how many aliases of each kind there are */
    GHashTable *done[2];  /* texts already masked: ordinary ones, and free text */
    GHashTable *revealed;
    GRegex *neutral, *absolute_path, *address;
    bool has_stored_jobs; /* whose labels were made from real names */
} Masks;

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

static void add_alias(Masks *masks, GHashTable *table, const char *value, const char *kind) {
    if (!value || !*value || g_hash_table_contains(table, value) ||
        g_regex_match(masks->neutral, value, 0, NULL))
        return;
    unsigned number = count_up(masks->counts, kind);
    g_hash_table_insert(table, (gpointer)intern(value),
                        (gpointer)intern_printf("%s-%u", kind, number));
}

static bool is_word_character(char c) {
    return g_ascii_isalnum(c) || (guchar)c >= 0x80;
}

/* The longest known name that starts at `start` and ends with a word; sets `*end` past it. */
static const char *alias_at(const Masks *masks, bool is_free_text, const char *start,
                            const char **end) {
    const char *alias = NULL, *p = start;
    for (int words = 0; *p && words < LONGEST_NAME_WORDS; words++) {
        for (p++; is_word_character(*p) && is_word_character(p[-1]);)
            p++;
        g_autofree char *candidate = g_strndup(start, p - start);
        const char *found = is_free_text ? g_hash_table_lookup(masks->aliases, candidate) : NULL;
        if (!found)
            found = g_hash_table_lookup(masks->personal, candidate);
        if (found) {
            alias = found;
            *end = p;
        }
    }
    return alias;
}

static const char *mask_text(Masks *masks, const char *text, bool is_free_text) {
    const char *known = text ? g_hash_table_lookup(masks->done[is_free_text], text) : NULL;
    if (!text || known)
        return known;
    g_autoptr(GString) out = g_string_new(NULL);
    for (const char *p = text; *p;) {
        bool starts_word = p == text || !is_word_character(p[-1]);
        const char *alias = starts_word ? alias_at(masks, is_free_text, p, &p) : NULL;
        if (alias)
            g_string_append(out, alias);
        else
            g_string_append_c(out, *p++);
    }
    g_autofree char *pathless =
        g_regex_replace_literal(masks->absolute_path, out->str, -1, 0, "…/", 0, NULL);
    known = alias_finish(intern_take(
        g_regex_replace_literal(masks->address, pathless ? pathless : "", -1, 0, "…", 0, NULL)));
    g_hash_table_insert(masks->done[is_free_text], (gpointer)text, (gpointer)known);
    return known;
}

static const char *alias_of(const Masks *masks, const char *value) {
    const char *alias = value ? g_hash_table_lookup(masks->aliases, value) : NULL;
    return alias ? alias : value;
}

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

/* A label made of names in paths takes their aliases, so that stored and new results agree. */
static void collect_value(Masks *masks, const char *value, const char *kind) {
    if (!value || g_hash_table_contains(masks->aliases, value))
        return;
    if (alias_is_known(value))
        g_hash_table_insert(masks->aliases, (gpointer)value,
                            (gpointer)alias_finish(alias_of_path(value)));
    else
        add_alias(masks, masks->aliases, value, kind);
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
                collect_value(masks, value, column->identifies);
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

static void collect_tables(Masks *masks, Dataset *results) {
    for (unsigned i = 0; i < results->tables->len; i++)
        collect_columns(masks, results->tables->pdata[i], true);
    for (unsigned i = 0; i < results->tables->len; i++) {
        collect_columns(masks, results->tables->pdata[i], false);
        collect_series(masks, results->tables->pdata[i]);
    }
    collect_guessed_variants(masks, results);
}

/* Stored results have real names as the values of these dimensions. */
static const char *mask_dimensions(Masks *masks, const char *dimensions) {
    g_autoptr(GArray) pairs = dimensions_split(dimensions);
    const char *masked = NULL;
    ARRAY_FOREACH (const Dimension, pair, pairs) {
        const char *value = pair->value;
        if (text_is_one_of(pair->key, "file|suite|series|source|profile|target|run|machine")) {
            collect_value(masks, value, pair->key);
            value = alias_of(masks, value);
        }
        masked = dimensions_add(masked, pair->key, value);
    }
    return masked;
}

static const char *mask_cell(Masks *masks, const Column *column, const char *text) {
    if (!text || text_equal(column->identifies, "commit"))
        return NULL;
    if (column->identifies)
        return alias_of(masks, text);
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
            table->jobs->pdata[row] = (gpointer)alias_of(masks, table->jobs->pdata[row]);
    }
}

static void collect_run(Masks *masks, const RunInfo *run) {
    add_alias(masks, masks->personal, run->author, "author");
    add_alias(masks, masks->personal, run->commit, "commit");
    add_alias(masks, masks->personal, run->commit ? commit_short(run->commit) : NULL, "commit");
    add_alias(masks, masks->aliases, labels_text(run), "setup");
    for (size_t i = 0; i < run->label_count; i++)
        if (text_is_one_of(run->labels[i].key,
                           "host|hostname|machine|node|runner|user|author|owner") &&
            !text_is_one_of(run->labels[i].value, "cpu|gpu|npu|arm|x86|ci"))
            add_alias(masks, masks->personal, run->labels[i].value, "name");
}

/* A set of labels becomes one label, so that runs which matched still do. */
static void mask_run(Masks *masks, RunInfo *run) {
    const char *labels = labels_text(run);
    *run = (RunInfo){.title = mask_text(masks, run->title, false),
                     .notice = mask_text(masks, run->notice, false),
                     .date = run->date};
    if (labels)
        run_add_label(run, (Label){"labels", alias_of(masks, labels)}, true);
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
            if (is_text &&
                (is_report || text_equal(key, "reference") || mask_text(masks, json, true) != json))
                value_set(section, key, NULL);
        }
    }
}

static void collect_jobs(Masks *masks, const GPtrArray *jobs) {
    for (unsigned i = 0; jobs && i < jobs->len; i++) {
        const Job *job = jobs->pdata[i];
        collect_run(masks, &job->info);
        add_alias(masks, masks->aliases, jobs->len > 1 ? job->name : NULL, "job");
        collect_tables(masks, job->results);
    }
}

static void mask_jobs(Masks *masks, const GPtrArray *jobs) {
    for (unsigned i = 0; jobs && i < jobs->len; i++) {
        Job *job = jobs->pdata[i];
        job->name = alias_of(masks, job->name);
        mask_run(masks, &job->info);
        mask_options(masks, job->options);
        mask_tables(masks, job->results);
    }
}

static void collect_this_machine(Masks *masks) {
    const char *host = g_get_host_name();
    const char *const names[] = {host, intern_n(host, strcspn(host, ".")), g_get_user_name(),
                                 g_getenv("USER"), g_getenv("LOGNAME")};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (names[i] && strlen(names[i]) > 2 &&
            !text_is_one_of(names[i], "root|user|runner|build|test|localhost|somebody"))
            add_alias(masks, masks->personal, names[i], "name");
}

static GRegex *compile(const char *pattern) {
    return g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
}

void anonymise(const ReportToAnonymise *report) {
    g_autoptr(GHashTable) aliases = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) personal = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) done_free = g_hash_table_new(NULL, NULL);
    /* Names of libraries and chips say what was measured, and nothing of who measured it. */
    g_autoptr(GRegex) neutral = compile(
        "^(nccl|rccl|yali|osu|baseline|configuration|ascend[0-9]+[a-z]?(_[0-9]+)?|[0-9]{1,4})$");
    g_autoptr(GRegex) absolute_path =
        compile("(?<![\\w.…/)\\]])((~|[a-z]:)?[/\\\\](home|users)[/\\\\][^/\\\\\\s]+[/"
                "\\\\]?|(~|[a-z]:)?[/\\\\](?=[^/\\\\\\s]+[/\\\\]))([^/\\\\\\s]+[/\\\\])*");
    g_autoptr(GRegex) address =
        compile("\\b[a-z][a-z0-9+]*://"
                "\\S+|\\b[\\w.-]+@[\\w-]+(\\.[a-z][\\w-]*)+|\\b(?=[0-9]*[a-f])[0-9a-f]{40}\\b");
    Masks masks = {.aliases = aliases,
                   .personal = personal,
                   .counts = counts,
                   .done = {done, done_free},
                   .revealed = report->revealed,
                   .neutral = neutral,
                   .absolute_path = absolute_path,
                   .address = address};
    for (unsigned i = 0; i < report->jobs->len; i++)
        masks.has_stored_jobs |= ((const Job *)report->jobs->pdata[i])->path != NULL;
    collect_this_machine(&masks);
    collect_run(&masks, report->run);
    collect_jobs(&masks, report->jobs);
    collect_tables(&masks, report->results);
    collect_jobs(&masks, report->baseline);
    mask_run(&masks, report->run);
    mask_options(&masks, report->options);
    mask_tables(&masks, report->results);
    mask_jobs(&masks, report->jobs);
    mask_jobs(&masks, report->baseline);
}
