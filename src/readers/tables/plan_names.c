/* The columns that an entry or a usual header makes a result's name, its dimensions and its run. */
#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/csv_header.h"
#include "input/dates.h"
#include "input/tabular.h"
#include "readers/tables/plan.h"

bool header_names_benchmark(const char *header) {
    g_autoptr(GPtrArray) headers = g_ptr_array_new();
    g_ptr_array_add(headers, (gpointer)header);
    return csv_match_column(headers, NAME_HEADERS "|id") == 0;
}

/* A header that ends in `*` stands for all that start so, of which there may be none. */
static bool add_dimensions(TablePlan *plan, const GPtrArray *headers, unsigned first) {
    for (unsigned i = first; i < headers->len; i++) {
        const char *header = headers->pdata[i];
        TypedColumn *named = file_table_find(plan->file, header);
        if (g_str_has_suffix(header, "*")) {
            TYPED_FOREACH (column, plan->file->table)
                if (!plan_uses(plan, column) && text_glob(header, column->about.id))
                    g_ptr_array_add(plan->dimensions, plan_use(plan, column));
        } else if (named) {
            g_ptr_array_add(plan->dimensions, plan_use(plan, named));
        } else if (!value_get(plan->entry, "title") && !plan->file->is_gathered) {
            return false;
        }
    }
    return true;
}

/* The columns that the entry lists under `key`, as far as the file has them. A header may be a
 * glob. */
static void add_listed(TablePlan *plan, const char *key, GPtrArray *columns) {
    g_autoptr(GPtrArray) headers = tabular_entry_list(plan->entry, key);
    POINTERS_FOREACH (const char, header, headers) {
        const TypedColumn *named = file_table_find(plan->file, header);
        TYPED_FOREACH (column, plan->file->table)
            if (column == named || text_glob(header, column->about.id))
                g_ptr_array_add(columns, plan_use(plan, column));
    }
}

static bool find_given_names(TablePlan *plan) {
    g_autoptr(GPtrArray) names = tabular_entry_list(plan->entry, "name");
    g_autoptr(GPtrArray) dimensions = tabular_entry_list(plan->entry, "dimensions");
    if (names->len) {
        plan->name = field_of_text(plan, names->pdata[0]);
        bool may_be_constant = value_get(plan->entry, "measures") != NULL;
        if (plan->name.text && !strchr(plan->name.text, '{') && !may_be_constant)
            return false;
    }
    add_listed(plan, "details", plan->other_dimensions);
    if (!add_dimensions(plan, names, 1) || !add_dimensions(plan, dimensions, 0))
        return false;
    add_listed(plan, "derived", plan->derived);
    return true;
}

bool table_has_own_names(const FileTable *file, const Value *entry) {
    if (!text_equal(file->form, "CSV") || value_get(entry, "columns") ||
        value_get(entry, "dimensions") || value_get(entry, "measures"))
        return false;
    return (value_get(entry, "name") || file_table_find(file, "name")) &&
           (value_get(entry, "value") || file_table_find(file, "value"));
}

/* A table that grows each night began with one commit; one that compares commits did not. */
static bool commits_name_runs(const TablePlan *plan) {
    const TypedColumn *commits = file_table_find(plan->file, "commit");
    const TypedColumn *dates =
        plan->date ? plan->date : file_table_find(plan->file, "timestamp|datetime");
    if (!commits || !dates || !setting_is(plan->file->source->settings, "inputs.commits", "runs"))
        return false;
    const char *first = intern(typed_first_text(dates)), *commit = NULL;
    double start = date_read(first, DAY_FIRST);
    if (!plan->date && !has_value(start))
        return false;
    for (size_t row = 0; row < file_table_length(plan->file); row++) {
        if (commit && text_equal(typed_text(commits, row), commit))
            continue;
        const char *date = typed_text(dates, row);
        if (!text_equal(date, first) &&
            !(date && fabs(date_read(date, DAY_FIRST) - start) < PAUSE_BETWEEN_RUNS))
            continue;
        if (commit)
            return false;
        commit = intern(typed_text(commits, row));
    }
    return true;
}

static void find_runs(TablePlan *plan) {
    plan->date = column_of(plan, "date", "date");
    if (plan->purpose == PLAN_FOR_PAST_RUNS || plan->is_named || value_get(plan->entry, "run")) {
        plan->run = column_of(plan, "run", "run|run_id");
        plan->commit = column_of(plan, "commit", "commit");
    } else if (!value_get(plan->entry, "dimensions") && commits_name_runs(plan)) {
        plan->commit = column_of(plan, "commit", "commit");
    }
    /* A column that is turned off numbers the repeats. */
    if (text_equal(value_get_text(plan->entry, "date"), ""))
        plan_use(plan, file_table_find(plan->file, "date"));
}

static void find_settings(TablePlan *plan) {
    add_listed(plan, "settings", plan->settings);
    add_listed(plan, "identity", plan->identity);
    TypedColumn *preamble = typed_table_find(plan->file->table, PREAMBLE_COLUMN);
    if (preamble)
        g_ptr_array_add(plan->identity, plan_use(plan, preamble));
    plan_use(plan, file_table_find(plan->file, START_COLUMN));
}

bool plan_find_keys(TablePlan *plan) {
    if (!find_given_names(plan))
        return false;
    plan->suite = field_of(plan, "suite", "suite");
    find_runs(plan);
    find_settings(plan);
    return true;
}

void plan_find_usual_name(TablePlan *plan) {
    if (!value_get(plan->entry, "name"))
        plan->name.column = column_of(plan, "name", NAME_HEADERS);
}

/* Whether the row is the first of a run of the harness: after a match of `start`, in another JSON
 * document, or under another header. */
static bool starts_run(const FileTable *file, const TypedColumn *start, size_t row) {
    if (text_equal(file->form, "text"))
        return !text_equal(typed_text(start, row), typed_text(start, row - 1));
    long lines = file_table_place(file, row).line - file_table_place(file, row - 1).line;
    return text_equal(file->form, "JSON") ? lines > 0 : lines > 1;
}

void plan_number_namesakes(TablePlan *plan) {
    if (value_flag(value_get(plan->entry, "unique")) != 1)
        return;
    FileTable *file = plan->file;
    const TypedColumn *start = file_table_find(file, START_COLUMN);
    TypedColumn *occurrence = plan_use(plan, file_table_add(file, "(occurrence)"));
    g_autoptr(RowGroups) results = plan_group_rows(plan);
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    for (size_t row = 0; row < file_table_length(file); row++) {
        if (row && starts_run(file, start, row))
            g_hash_table_remove_all(counts);
        unsigned count = count_up(counts, GUINT_TO_POINTER(results->of_row[row]));
        if (count > 1)
            typed_set_text(occurrence, row, number_text(count));
    }
    g_ptr_array_add(plan->identity, occurrence);
}
