/* The columns that tell results apart only where they must: an entry's `settings`, `identity` and
 * `unique`. */
#include "base/array.h"
#include "base/number.h"
#include "base/text.h"
#include "input/tabular.h"
#include "readers/tables/plan.h"

/* A header may be a glob. One that the file lacks is passed over. */
static void add_columns(TablePlan *plan, const char *key, GPtrArray *columns) {
    g_autoptr(GPtrArray) headers = tabular_entry_list(plan->entry, key);
    for (unsigned i = 0; i < headers->len; i++) {
        const TypedColumn *named = file_table_find(plan->file, headers->pdata[i]);
        for (unsigned k = 0; k < plan->file->table->columns->len; k++) {
            TypedColumn *column = plan->file->table->columns->pdata[k];
            if (column == named || text_glob(headers->pdata[i], column->about.id))
                g_ptr_array_add(columns, plan_use(plan, column));
        }
    }
}

void plan_find_settings(TablePlan *plan) {
    add_columns(plan, "settings", plan->settings);
    add_columns(plan, "identity", plan->identity);
    TypedColumn *preamble = typed_table_find(plan->file->table, PREAMBLE_COLUMN);
    if (preamble)
        g_ptr_array_add(plan->identity, plan_use(plan, preamble));
    plan_use(plan, file_table_find(plan->file, START_COLUMN));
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
