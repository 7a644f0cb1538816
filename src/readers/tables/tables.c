#include "readers/tables/tables.h"

#include "base/intern.h"
#include "base/path.h"
#include "base/text.h"
#include "input/csv.h"
#include "input/csv_header.h"
#include "input/json.h"
#include "input/tabular.h"
#include "input/workbook.h"
#include "readers/benchmarks/measurement.h"
#include "readers/tables/apply.h"
#include "readers/tables/dated_rows.h"
#include "readers/tables/like_files.h"
#include "readers/tables/one_run.h"
#include "readers/tables/rows.h"

#include <string.h>

/* ---- Which entry fits ---- */

bool table_is_header_for(const GPtrArray *fields, const void *entry) {
    g_autoptr(GPtrArray) wanted = tabular_entry_measured(entry, "value|median|mean");
    POINTERS_FOREACH (const char, header, wanted)
        if (csv_match_column(fields, header) >= 0)
            return true;
    return !wanted->len && headers_have_measure(fields, NULL);
}

typedef struct {
    bool fits;
    bool is_gathered;
    bool has_runs;
    bool is_too_round; /* it has measures, but by itself might as well be a configuration */
} Fit;

static Fit try_entry(const Source *source, const Value *entry, PlanPurpose purpose) {
    g_autoptr(Diagnostics) unheard = diag_new();
    g_autoptr(Source) sample = source_open_sample(source, unheard);
    g_autoptr(FileTable) file = file_table_read(sample, entry, table_is_header_for, entry);
    g_autoptr(TablePlan) plan = file ? table_plan_new(file, entry, purpose) : NULL;
    if (!plan || (!file_table_length(file) && !plan->is_named))
        return (Fit){0};
    if (!plan_shows_results(plan))
        return (Fit){.is_too_round = true};
    return (Fit){
        .fits = true, .is_gathered = file->is_gathered, .has_runs = plan->run || plan->date};
}

bool table_entry_fits(const Source *source, const Value *entry) {
    return try_entry(source, entry, PLAN_FOR_ONE_RUN).fits;
}

static bool has_any_key(const Value *entry, const char *keys) {
    json_object_iter member;
    json_object_object_foreachC (entry, member)
        if (text_is_one_of(member.key, keys))
            return true;
    return false;
}

/* A match or the rows of a long document may lie beyond the head, so the file's name decides. */
static bool is_taken_by_name(const Source *source, const Value *entry) {
    if (value_get(entry, "pattern"))
        return value_get(entry, "files") && !source_head_is_all(source);
    return value_get(entry, "rows") && !source_head_is_all(source) &&
           (value_get(entry, "files") || source_has_extension(source, "json|jsonl"));
}

/* Manuals and source code quote results, so an entry takes them only by name or as a whole table.
 */
static bool is_meant_for(const Value *entry, const Source *source) {
    const char *glob = value_get_text(entry, "files");
    if (glob)
        return path_glob(glob, source->path);
    return !is_prose_or_code(source) ||
           (value_get(entry, "contains") && !value_get(entry, "pattern"));
}

/* An entry that only adjusts a guess, such as {run: ""}, is not specific. */
typedef enum { ANY_ENTRY, ONLY_SPECIFIC } WantedEntry;

/* The first entry of inputs.tables that fits. */
static const Value *find_entry(const Source *source, WantedEntry wanted, PlanPurpose purpose) {
    const Value *tables = setting_value(source->settings, "inputs.tables");
    for (size_t i = 0; i < value_length(tables); i++) {
        const Value *entry = value_at(tables, i);
        if (!is_meant_for(entry, source) || !tabular_entry_suits(entry, source_head(source)))
            continue;
        if (wanted == ONLY_SPECIFIC &&
            !has_any_key(entry, "name|value|measures|dimensions|columns|pattern|rows|path"))
            continue;
        if (is_taken_by_name(source, entry) || try_entry(source, entry, purpose).fits)
            return entry;
    }
    return NULL;
}

const Value *table_find_entry(const Source *source) {
    const Value *specific = find_entry(source, ONLY_SPECIFIC, PLAN_FOR_ONE_RUN);
    return specific ? specific : find_entry(source, ANY_ENTRY, PLAN_FOR_ONE_RUN);
}

/* ---- One run ---- */

static void read_alone(Source *source, FileTable *file, const Value *entry, Dataset *records) {
    g_autoptr(TablePlan) plan = file ? table_plan_new(file, entry, PLAN_FOR_ONE_RUN) : NULL;
    if (table_add_run(source, entry, plan, records) && plan && !value_get(entry, "title")) {
        source->understood = plan->is_named && !plan->dimensions->len ? NULL : plan_describe(plan);
        source->entry = plan_as_entry(plan);
        source->roles = source->understood ? plan_explain(plan) : NULL;
    }
}

void table_read(Source *source, const Value *entry, Dataset *records) {
    g_autoptr(FileTable) file = file_table_read(source, entry, table_is_header_for, entry);
    read_alone(source, file, entry, records);
}

/* ---- The readers ---- */

static bool probe_configured(Source *source) {
    return find_entry(source, ONLY_SPECIFIC, PLAN_FOR_ONE_RUN) != NULL;
}

static void read_configured(Source *source, Dataset *records) {
    table_read(source, find_entry(source, ONLY_SPECIFIC, PLAN_FOR_ONE_RUN), records);
}

const Reader configured_table_reader = {
    "benchmark-csv", "A table, log or JSON file that an entry of inputs.tables describes",
    probe_configured, read_configured, .reads_code = true};

/* A quick test that spares most files a trial reading. */
static bool may_be_table(const Source *source) {
    char first = source_first_char(source);
    if (is_workbook(source))
        return true;
    if (source_has_extension(source, "md|markdown"))
        return source_head_has(source, "|");
    if (first == '[')
        return source_has_extension(source, "json");
    if (tabular_is_json_document(source))
        return true;
    if (first == '{') {
        const char *head = source_head(source), *end = strchrnul(head, '\n');
        return source_has_extension(source, "jsonl|ndjson") || g_str_has_prefix(end, "\n{");
    }
    if (source_has_extension(source, "csv|tsv"))
        return true;
    const char *head = source_head(source);
    return !is_prose_or_code(source) && strchr(",;\t", head[strcspn(head, ",;\t\n")]) &&
           strchr(head, '\n');
}

static bool is_named_as_log(const Source *source) {
    const char *dot = strrchr(source->name, '.');
    /* A batch job's output is named like job.o1234, and a manual page like ls.1. */
    bool is_numbered = dot && strlen(dot) > 3 && text_is_digits(dot + 1 + (dot[1] == 'o'));
    return is_numbered || text_is_one_of(source->name, "out|output|stdout|log|result|results") ||
           source_has_extension(source, "txt|text|log|out|output|stdout|res|result|results|time");
}

/* Text in which a table or labelled numbers may stand. A long one is left to the readers that
 * look past its head, unless it is named as data. */
static bool may_be_log(const Source *source) {
    if (source_has_extension(source, "dat|data"))
        return !source->fault;
    return source_head_is_all(source) && is_named_as_log(source);
}

/* A quick test of a document, and the only one for a long one, since its head does not parse. */
static bool mentions_measure(const Source *source) {
    enum { LONGEST_KEY = 60 };
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const char *head = source_head(source);
    for (const char *end = head; (end = strstr(end + 1, "\":"));) {
        const char *open = memrchr(head, '"', end - head);
        const char *value = end + 2 + strspn(end + 2, " \t\n");
        if (!open || end - open > LONGEST_KEY || *value == '"')
            continue;
        char *key = g_strndup(open + 1, end - open - 1);
        if (!g_hash_table_add(seen, key))
            continue;
        Header header = header_parse(key);
        if ((header.is_measure && header.unit.kind != UNIT_SIZE) || header.statistic == HEADER_SD ||
            (text_equal(key, "value") && source_head_has(source, "\"unit\"")))
            return true;
    }
    return false;
}

static bool is_long_document(const Source *source) {
    enum { SAMPLE_SIZE = 1 << 16 };
    return tabular_is_json_document(source) && strlen(source_head(source)) > SAMPLE_SIZE;
}

static bool reports_failed_run(const Source *source) {
    if (!json_probe(source, "status") && !json_probe(source, "error") &&
        !json_probe(source, "success") && !json_probe(source, "failed"))
        return false;
    g_autoptr(Diagnostics) unheard = diag_new();
    g_autoptr(Source) sample = source_open_sample(source, unheard);
    g_autoptr(FileTable) file = file_table_read(sample, NULL, NULL, NULL);
    return file && table_is_failed_run(file);
}

static bool probe_table(Source *source) {
    static const char *const named[] = {"name", "value", NULL};
    if (tabular_entry_for(source->settings, source->path))
        return true;
    if (!may_be_table(source) && (is_prose_or_code(source) || !csv_probe(source, named)))
        return may_be_log(source) && (find_entry(source, ANY_ENTRY, PLAN_FOR_ONE_RUN) ||
                                      try_entry(source, NULL, PLAN_FOR_ONE_RUN).is_gathered);
    if (find_entry(source, ANY_ENTRY, PLAN_FOR_ONE_RUN))
        return true;
    if (tabular_is_json_document(source) && !mentions_measure(source))
        return reports_failed_run(source);
    if (is_long_document(source))
        return true;
    /* Any file may have a comma in its first line, but only some kinds are searched for results. */
    Fit fit = try_entry(source, NULL, PLAN_FOR_ONE_RUN);
    if (fit.is_too_round) /* like files decide; one that was named gets a hint instead */
        return tabular_is_json_document(source) && !source->is_named;
    return fit.fits && (!fit.is_gathered || may_be_log(source) ||
                        source_has_extension(source, "json|jsonl|ndjson|md|markdown"));
}

static void read_table(Source *source, Dataset *records) {
    const Value *entry = find_entry(source, ANY_ENTRY, PLAN_FOR_ONE_RUN);
    const Value *named = tabular_entry_for(source->settings, source->path);
    if (!entry && named && !table_entry_fits(source, NULL)) {
        table_pass_over_misfit(source, named);
        return;
    }
    g_autoptr(FileTable) file = file_table_read(source, entry, table_is_header_for, entry);
    if (file && table_has_own_names(file, entry)) {
        source->read_as = configured_table_reader.name;
        read_alone(source, file, entry, records);
    } else if (file) {
        table_wait(g_steal_pointer(&file), entry);
    } else {
        table_add_guessed(source, NULL, records);
    }
}

const Reader table_reader = {
    "table",
    "Any CSV, JSON, workbook, Markdown table or log in which a header or label is a measure",
    probe_table, read_table};

bool table_starts_long_log(const Source *source) {
    if (!source->head_moved || !is_named_as_log(source))
        return false;
    g_autoptr(Diagnostics) unheard = diag_new();
    g_autoptr(Source) top =
        source_open_unhashed(source->path, source->location, source->settings, unheard);
    return try_entry(top, NULL, PLAN_FOR_ONE_RUN).is_gathered;
}

/* ---- Past runs ---- */

bool table_probe_runs(Source *source) {
    return try_entry(source, find_entry(source, ANY_ENTRY, PLAN_FOR_PAST_RUNS), PLAN_FOR_PAST_RUNS)
        .has_runs;
}

static void warn_of_unread_columns(const TablePlan *plan) {
    const Source *source = plan->file->source;
    g_autoptr(GPtrArray) headers = g_ptr_array_new();
    TYPED_FOREACH (column, plan->file->table)
        if (!plan_uses(plan, column) && column_holds_numbers(column))
            g_ptr_array_add(headers, (gpointer)text_shorten(column->about.id, 60));
    if (headers->len)
        diag_warn(source->diagnostics, "unread-column", (Place){source->path, 0},
                  "the numbers under %s are not imported", text_list(headers, 5))
            ->hint = "to import them, list their columns as 'value' in inputs.tables";
}

void table_read_runs(Source *source, Dataset *records) {
    const Value *entry = find_entry(source, ANY_ENTRY, PLAN_FOR_PAST_RUNS);
    g_autoptr(FileTable) file = file_table_read(source, entry, table_is_header_for, entry);
    g_autoptr(TablePlan) plan = file ? table_plan_new(file, entry, PLAN_FOR_PAST_RUNS) : NULL;
    if (!plan)
        return;
    plan_apply(plan);
    g_autofree double *dates = table_read_dates(plan);
    if (!entry)
        warn_of_unread_columns(plan);
    if (!source->failed)
        table_add_measurements(plan, &(PastRuns){dates}, records);
}
