/* The rows of a table that are not results. */
#include "base/array.h"
#include "base/number.h"
#include "base/pattern.h"
#include "base/text.h"
#include "readers/tables/rows.h"

static void apply_filter(const Cells *cells, const CellColumn *column, const char *expression,
                         bool *left_out) {
    const char *problem;
    g_autoptr(Pattern) pattern = pattern_new(expression, &problem);
    unsigned codes = column ? column->texts->len : 1;
    g_autofree bool *matches = g_new0(bool, codes);
    matches[0] = g_str_has_prefix(expression, "^$");
    for (unsigned code = 1; code < codes; code++) {
        g_autofree char *text = g_utf8_make_valid(column->texts->pdata[code], -1);
        pattern_start(pattern, text);
        matches[code] = pattern_next(pattern);
        if (pattern_gave_up(pattern)) {
            source_error(cells->source, 0, "pattern-limit",
                         "the pattern '%s' of inputs.tables takes too much work", expression);
            return;
        }
    }
    for (size_t row = 0; row < cells_length(cells); row++)
        left_out[row] |= !matches[cells_code(column, row)];
}

static bool is_close(double a, double b) {
    return fabs(a - b) <= 0.002 * fabs(b);
}

/* Whether the row's value is the sum or a mean of those above it, of which there are several. */
static bool sums_rows_above(const TablePlan *plan, size_t row) {
    CellColumn *column = (CellColumn *)measure_column(&g_array_index(plan->measures, Measure, 0));
    const CellNumber *numbers = cells_numbers(plan->cells, column);
    double sum = 0, logarithms = 0, count = 0, own = numbers[cells_code(column, row)].value;
    for (size_t above = row; above-- > 0;) {
        double value = numbers[cells_code(column, above)].value;
        if (!has_value(value))
            continue;
        sum += value;
        logarithms += log(value);
        count++;
    }
    return count >= 2 && (is_close(sum, own) || is_close(sum / count, own) ||
                          is_close(exp(logarithms / count), own));
}

/* A row of totals is called so, and is one of the last. It adds up, or lacks what the others have.
 */
static void find_totals(const TablePlan *plan, bool *left_out) {
    enum { MOST_CLOSING_ROWS = 3 };
    const Cells *cells = plan->cells;
    const CellColumn *label = plan->name.column;
    if (!label && plan->dimensions->len)
        label = plan->dimensions->pdata[0];
    size_t first = cells_length(cells);
    while (first > 2 && cells_length(cells) - first < MOST_CLOSING_ROWS &&
           text_is_one_of_any_case(cells_text(label, first - 1),
                                   "total|totals|total:|grand total|sum|overall|all|average|avg|"
                                   "mean|geomean|geometric mean"))
        first--;
    if (first == cells_length(cells))
        return;
    const CellColumn *unit = g_array_index(plan->measures, Measure, 0).unit.column;
    bool is_bare = !cells_code(unit, first) && cells_code(unit, first - 1);
    for (unsigned i = 0; i < plan->dimensions->len; i++)
        is_bare |= !cells_code(plan->dimensions->pdata[i], first) &&
                   cells_code(plan->dimensions->pdata[i], first - 1);
    if (!is_bare && !sums_rows_above(plan, first))
        return;
    for (size_t row = first; row < cells_length(cells); row++) {
        left_out[row] = true;
        diag_note(cells->source->diagnostics, "total-row",
                  (Place){cells->source->path, cells_line(cells, row)},
                  "the row '%s' summarises the others; left out", cells_text(label, row));
    }
}

bool *table_apply_filters(const Cells *cells, const Value *where) {
    bool *left_out = g_new0(bool, cells_length(cells));
    if (where) {
        json_object_object_foreach ((Value *)where, header, expression)
            apply_filter(cells, cells_find(cells, header), value_text(expression), left_out);
    }
    return left_out;
}

bool *table_find_left_out(const TablePlan *plan) {
    bool *left_out = table_apply_filters(plan->cells, value_get(plan->entry, "where"));
    if (!text_equal(plan->cells->form, "text") &&
        (!value_get(plan->entry, "title") || text_equal(plan->cells->form, "CSV")))
        find_totals(plan, left_out);
    return left_out;
}
