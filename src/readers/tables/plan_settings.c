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
        const CellColumn *named = cells_find(plan->cells, headers->pdata[i]);
        for (unsigned k = 0; k < plan->cells->columns->len; k++) {
            CellColumn *column = plan->cells->columns->pdata[k];
            if (column == named || text_glob(headers->pdata[i], column->header))
                g_ptr_array_add(columns, plan_use(plan, column));
        }
    }
}

void plan_find_settings(TablePlan *plan) {
    add_columns(plan, "settings", plan->settings);
    add_columns(plan, "identity", plan->identity);
    plan_use(plan, cells_find(plan->cells, START_COLUMN));
}

/* Whether the row is the first of a run of the harness: after a match of `start`, in another JSON
 * document, or under another header. */
static bool starts_run(const Cells *cells, const CellColumn *start, size_t row) {
    if (text_equal(cells->form, "text"))
        return cells_code(start, row) != cells_code(start, row - 1);
    long lines = cells_line(cells, row) - cells_line(cells, row - 1);
    return text_equal(cells->form, "JSON") ? lines > 0 : lines > 1;
}

void plan_number_namesakes(TablePlan *plan) {
    if (value_flag(value_get(plan->entry, "unique")) != 1)
        return;
    Cells *cells = plan->cells;
    const CellColumn *start = cells_find(cells, START_COLUMN);
    CellColumn *occurrence = plan_use(plan, cells_column(cells, "(occurrence)"));
    g_autoptr(RowGroups) results = plan_group_rows(plan);
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    for (size_t row = 0; row < cells_length(cells); row++) {
        if (row && starts_run(cells, start, row))
            g_hash_table_remove_all(counts);
        unsigned count = count_up(counts, GUINT_TO_POINTER(results->of_row[row]));
        if (count > 1)
            cells_put(cells, occurrence, row, number_text(count));
    }
    g_ptr_array_add(plan->identity, occurrence);
}
