/* The rows of a table that are not results. */
#include "base/array.h"
#include "base/number.h"
#include "base/pattern.h"
#include "base/text.h"
#include "readers/tables/apply.h"

static void apply_filter(const FileTable *file, const TypedColumn *column, const char *expression,
                         bool *left_out) {
    const char *problem;
    g_autoptr(Pattern) pattern = pattern_new(expression, &problem);
    g_autoptr(RowGroups) alike = row_groups_new(file_table_length(file));
    row_groups_split(alike, column);
    g_autofree unsigned *firsts = row_groups_firsts(alike);
    g_autofree bool *matches = g_new0(bool, alike->count + 1);
    for (unsigned group = 0; group < alike->count; group++) {
        const char *cell = typed_text(column, firsts[group]);
        g_autofree char *text = g_utf8_make_valid(cell ? cell : "", -1);
        pattern_start(pattern, text);
        matches[group] = cell ? pattern_next(pattern) : g_str_has_prefix(expression, "^$");
        if (pattern_gave_up(pattern)) {
            source_error(file->source, 0, "pattern-limit",
                         "the pattern '%s' of inputs.tables takes too much work", expression);
            return;
        }
    }
    for (size_t row = 0; row < alike->rows; row++)
        left_out[row] |= !matches[alike->of_row[row]];
}

static bool is_close(double a, double b) {
    return fabs(a - b) <= 0.002 * fabs(b);
}

/* Whether the row's value is the sum or a mean of those above it, of which there are several. */
static bool sums_rows_above(const TablePlan *plan, size_t row) {
    const TypedColumn *column = measure_column(&g_array_index(plan->measures, Measure, 0));
    double sum = 0, logarithms = 0, count = 0, own = typed_number(column, row);
    for (size_t above = row; above-- > 0;) {
        double value = typed_number(column, above);
        if (!has_value(value))
            continue;
        sum += value;
        logarithms += log(value);
        count++;
    }
    return count >= 2 && (is_close(sum, own) || is_close(sum / count, own) ||
                          is_close(exp(logarithms / count), own));
}

static bool ends_here(const TypedColumn *column, size_t row) {
    return typed_is_missing(column, row) && !typed_is_missing(column, row - 1);
}

/* A row of totals is called so, and is one of the last. It adds up, or lacks what the others have.
 */
static void find_totals(const TablePlan *plan, bool *left_out) {
    enum { MOST_CLOSING_ROWS = 3 };
    const FileTable *file = plan->file;
    const TypedColumn *label = plan->name.column;
    if (!label && plan->dimensions->len)
        label = plan->dimensions->pdata[0];
    size_t first = file_table_length(file);
    while (first > 2 && file_table_length(file) - first < MOST_CLOSING_ROWS &&
           text_is_one_of_any_case(typed_text(label, first - 1),
                                   "total|totals|total:|grand total|sum|overall|all|average|avg|"
                                   "mean|geomean|geometric mean"))
        first--;
    if (first == file_table_length(file))
        return;
    const TypedColumn *unit = g_array_index(plan->measures, Measure, 0).unit.column;
    bool is_bare = ends_here(unit, first);
    POINTERS_FOREACH (const TypedColumn, column, plan->dimensions)
        is_bare |= ends_here(column, first);
    if (!is_bare && !sums_rows_above(plan, first))
        return;
    for (size_t row = first; row < file_table_length(file); row++) {
        left_out[row] = true;
        diag_note(file->source->diagnostics, "total-row", file_table_place(file, row),
                  "the row '%s' summarises the others; left out", typed_text(label, row));
    }
}

bool *table_apply_filters(const FileTable *file, const Value *where) {
    bool *left_out = g_new0(bool, file_table_length(file) + 1);
    if (where) {
        json_object_object_foreach ((Value *)where, header, expression)
            apply_filter(file, file_table_find(file, header), value_text(expression), left_out);
    }
    return left_out;
}

bool *table_find_left_out(const TablePlan *plan) {
    bool *left_out = table_apply_filters(plan->file, value_get(plan->entry, "where"));
    if (!text_equal(plan->file->form, "text") &&
        (!value_get(plan->entry, "title") || text_equal(plan->file->form, "CSV")))
        find_totals(plan, left_out);
    return left_out;
}
