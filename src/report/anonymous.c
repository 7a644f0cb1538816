#include "report/anonymous.h"

#include "base/aliases.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "experiment/paths.h"
#include "experiment/vocabulary.h"
#include "input/private_names.h"
#include "records/dimensions.h"
#include "records/findings.h"
#include "records/metrics.h"
#include "records/provenance.h"
#include "report/private_text.h"
#include "store/aliased.h"
#include "store/store.h"
#include "table/typed.h"

#include <string.h>

#define FREE_TEXT                                                                                  \
    "message|hint|reason|series|name|result|evidence|subject|failure|text|emphasis|caption|case_"  \
    "label|tree|explains"

/* Columns that may hold a label made from a path, or something else. */
#define LABEL_COLUMNS "scope|variant|reference|candidate|label|best|against|category|panel"

/* Columns of benchfolio's own words, which a user or a host may happen to be called too. */
#define OWN_WORDS "analysis|basis|better|code|direction|kind|reader|severity|status|unit|verdict"

/* A name of three or more parts whose ending files and dotted identifiers seldom have, or an
 * address in a private network. */
#define HOST_IN_TEXT                                                                               \
    "(?<![\\w.-])(([A-Za-z0-9-]++\\.){2,10}"                                                       \
    "(com|org|net|edu|gov|mil|cloud|internal|local|lan|corp|example|eu|uk|de|ch|fr|nl|se|fi|dk|"   \
    "it|es|ca|cn|hk|sg|jp|kr|tw|au|br|il)|(10\\.\\d+|192\\.168|172\\.(1[6-9]|2\\d|3[01]))"         \
    "\\.\\d{1,3}\\.\\d{1,3})(?![\\w-]|\\.\\w)"

typedef struct {
    GHashTable *aliases;  /* an identifying value, to its neutral name */
    GHashTable *personal; /* the same for words that are masked in any text */
    GHashTable *counts;   /* how many aliases of each kind there are */
    GHashTable *done[2];  /* texts already masked: ordinary ones, and free text */
    GHashTable *revealed;
    GHashTable *noted;        /* the dimensions that were searched for private names */
    GHashTable *row_messages; /* those about one line of a file */
    GRegex *neutral, *absolute_path, *address, *ip_address, *host, *quotation;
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

static void add_alias(Masks *masks, const char *value, const char *kind) {
    if (!value || !*value || g_hash_table_contains(masks->aliases, value) ||
        g_regex_match(masks->neutral, value, 0, NULL))
        return;
    unsigned number = count_up(masks->counts, kind);
    g_hash_table_insert(masks->aliases, (gpointer)intern(value),
                        (gpointer)intern_printf("%s-%u", kind, number));
}

static const char *alias_in_any_text(const char *words, const void *masks) {
    return g_hash_table_lookup(((const Masks *)masks)->personal, words);
}

static const char *alias_in_free_text(const char *words, const void *masks) {
    const char *alias = g_hash_table_lookup(((const Masks *)masks)->aliases, words);
    return alias ? alias : alias_in_any_text(words, masks);
}

static const char *replace_all(const GRegex *pattern, const char *text, const char *replacement) {
    char *replaced = g_regex_replace_literal(pattern, text, -1, 0, replacement, 0, NULL);
    return replaced ? intern_take(replaced) : "";
}

static const char *mask_places(const Masks *masks, const char *text) {
    return replace_all(masks->address, replace_all(masks->absolute_path, text, "…/"), "…");
}

static const char *mask_text(Masks *masks, const char *text, bool is_free_text) {
    const char *known = text ? g_hash_table_lookup(masks->done[is_free_text], text) : NULL;
    if (!text || known)
        return known;
    AliasOf *alias_of_words = is_free_text ? alias_in_free_text : alias_in_any_text;
    known = alias_finish(mask_places(masks, text_with_aliases(text, alias_of_words, masks)));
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
        add_alias(masks, value, kind);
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
    if (text_equal(column->id, "entry") && strstr(text, "path: ")) /* a pattern of real names */
        return NULL;
    if (column->identifies)
        return alias_of(masks, text);
    if (text_is_one_of(column->id, OWN_WORDS) && alias_is_private(text))
        return text;
    if (g_hash_table_contains(masks->row_messages, text)) /* a bad row may hold anything */
        text = replace_all(masks->quotation, text, "'…'");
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

/* The number that the user gave the run's machine; or NULL. */
static const char *setup_number(const RunInfo *run) {
    for (size_t i = 0; i < run->label_count; i++)
        if (text_equal(run->labels[i].key, SETUP_LABEL) && text_is_digits(run->labels[i].value))
            return run->labels[i].value;
    return NULL;
}

static void collect_run(Masks *masks, const RunInfo *run) {
    private_names_add("author", run->author);
    private_names_add("commit", run->commit);
    private_names_add("commit", run->commit ? commit_short(run->commit) : NULL);
    if (setup_number(run))
        g_hash_table_insert(masks->aliases, (gpointer)labels_text(run),
                            (gpointer)intern_printf(SETUP_LABEL "=%s", setup_number(run)));
    add_alias(masks, labels_text(run), "setup");
    for (size_t i = 0; i < run->label_count; i++)
        private_names_add(private_kind_of(run->labels[i].key), run->labels[i].value);
}

/* A set of labels becomes one label, so that runs which matched still do. */
static void mask_run(Masks *masks, RunInfo *run) {
    const char *labels = labels_text(run), *setup = setup_number(run);
    *run = (RunInfo){.title = mask_text(masks, run->title, false),
                     .notice = mask_text(masks, run->notice, false),
                     .date = run->date,
                     .kind = run->kind,
                     .is_anonymous = true};
    if (setup)
        run_add_label(run, (Label){SETUP_LABEL, setup}, true);
    else if (labels)
        run_add_label(run, (Label){ALIAS_LABEL, alias_of(masks, labels)}, true);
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

static void collect_jobs(Masks *masks, const GPtrArray *jobs) {
    for (unsigned i = 0; jobs && i < jobs->len; i++) {
        const Job *job = jobs->pdata[i];
        collect_run(masks, &job->info);
        add_alias(masks, jobs->len > 1 ? job->name : NULL, "job");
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

static void collect_this_machine(void) {
    const char *host = g_get_host_name();
    const char *const names[] = {host, intern_n(host, strcspn(host, ".")), g_get_user_name(),
                                 g_getenv("USER"), g_getenv("LOGNAME")};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (names[i] && strlen(names[i]) > 2 &&
            !text_is_one_of(names[i], "root|user|runner|build|test|localhost|somebody"))
            private_names_add("name", names[i]);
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
    g_autoptr(GRegex) ip_address = compile("^([0-9]{1,3}\\.){3}[0-9]{1,3}(:[0-9]+)?$");
    g_autoptr(GRegex) host = g_regex_new(HOST_IN_TEXT, 0, 0, NULL);
    g_autoptr(GRegex) quotation = compile("(?<!\\w)'.*'(?!\\w)");
    g_autoptr(GHashTable) noted = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) row_messages = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) none_revealed = g_hash_table_new(NULL, NULL);
    Masks masks = {.aliases = aliases,
                   .personal = personal,
                   .counts = counts,
                   .done = {done, done_free},
                   .revealed = report->revealed ? report->revealed : none_revealed,
                   .noted = noted,
                   .row_messages = row_messages,
                   .ip_address = ip_address,
                   .host = host,
                   .quotation = quotation,
                   .neutral = neutral,
                   .absolute_path = absolute_path,
                   .address = address};
    for (unsigned i = 0; report->jobs && i < report->jobs->len; i++)
        masks.has_stored_jobs |= ((const Job *)report->jobs->pdata[i])->path != NULL;
    collect_this_machine();
    collect_run(&masks, report->run);
    collect_jobs(&masks, report->jobs);
    collect_tables(&masks, report->results);
    collect_jobs(&masks, report->baseline);
    const GPtrArray *figure_files = report->figure_files;
    for (unsigned i = 0; figure_files && i < figure_files->len; i++)
        collect_figure_file(&masks, figure_files->pdata[i]);
    g_autoptr(Diagnostics) reported_before = diag_new();
    if (report->history)
        store_walk(report->history, report->settings, reported_before, collect_stored_run, &masks);

    mask_tables(&masks, report->results);
    mask_jobs(&masks, report->jobs);
    mask_jobs(&masks, report->baseline);
    for (unsigned i = 0; figure_files && i < figure_files->len; i++)
        mask_figure_file(&masks, figure_files->pdata[i]);
    mask_run(&masks, report->run);
    mask_options(&masks, report->options);
    settings_use_aliases(report->settings);
}
