/* The failures that an entry's `errors` and `required` find in a table's rows. */
#include "base/number.h"
#include "input/attempts.h"
#include "input/tabular.h"

const char *tabular_failure_field(const Value *entry) {
    const char *given = value_get_text(entry, "failure");
    bool is_found =
        value_get(entry, "failures") || value_get(entry, "errors") || value_get(entry, "required");
    return !given && is_found ? "(failure)" : given;
}

/* The CellColumns that `errors` lists under a key, of those that the table has. */
static GPtrArray *counting_columns(const Cells *cells, const Value *errors, const char *key) {
    g_autoptr(GPtrArray) headers = tabular_entry_list(errors, key);
    GPtrArray *columns = g_ptr_array_new();
    for (unsigned i = 0; i < headers->len; i++) {
        CellColumn *column = cells_find(cells, headers->pdata[i]);
        if (column)
            g_ptr_array_add(columns, column);
    }
    return columns;
}

static double sum_in_row(Cells *cells, const GPtrArray *columns, size_t row) {
    double sum = NAN;
    POINTERS_FOREACH (CellColumn, column, columns)
        sum = add_present(sum, cells_number(cells, column, row));
    return sum;
}

static void judge(Cells *cells, CellColumn *failure, size_t row, Attempts attempts) {
    if (cells_code(failure, row))
        return;
    const char *reason = attempts_failure(cells->source, cells_line(cells, row), attempts);
    if (reason)
        cells_put(cells, failure, row, reason);
}

/* Rows that count only failures or only successes, as a line for each status does, add up over
 * their run. */
static void judge_errors(Cells *cells, const Value *errors, CellColumn *failure) {
    g_autoptr(GPtrArray) failed = counting_columns(cells, errors, "failed");
    g_autoptr(GPtrArray) succeeded = counting_columns(cells, errors, "succeeded");
    g_autoptr(GPtrArray) attempted = counting_columns(cells, errors, "attempted");
    CellColumn *start = succeeded->len && !attempted->len ? cells_find(cells, START_COLUMN) : NULL;
    Attempts of_run = {NAN, NAN};
    size_t counted_row = 0;
    for (size_t row = 0; row < cells_length(cells); row++) {
        Attempts attempts = {.failed = sum_in_row(cells, failed, row),
                             .attempted = sum_in_row(cells, attempted, row)};
        double successes = sum_in_row(cells, succeeded, row);
        if (start && has_value(successes) != has_value(attempts.failed)) {
            of_run.failed = add_present(of_run.failed, attempts.failed);
            of_run.attempted = add_present(of_run.attempted, fmax(successes, attempts.failed));
            counted_row = row;
            attempts.failed = NAN;
        } else if (has_value(successes) && has_value(attempts.attempted))
            attempts.failed = attempts.attempted - successes;
        else if (has_value(successes))
            attempts.attempted = add_present(successes, attempts.failed);
        judge(cells, failure, row, attempts);
        if (start && (row + 1 == cells_length(cells) ||
                      cells_number(cells, start, row) != cells_number(cells, start, row + 1))) {
            judge(cells, failure, counted_row, of_run);
            of_run = (Attempts){NAN, NAN};
        }
    }
}

/* The empty cell gets a word too, so that the measure that reads it is the one that failed. */
static void require(Cells *cells, const char *header, CellColumn *failure) {
    CellColumn *column = cells_find(cells, header);
    if (!column)
        column = cells_column(cells, header);
    for (size_t row = 0; row < cells_length(cells); row++) {
        if (cells_code(column, row) || has_value(cells_plain(column, row)))
            continue;
        cells_put(cells, column, row, "failed");
        if (!cells_code(failure, row))
            cells_put(cells, failure, row, "it gave no result");
    }
}

void tabular_find_failures(Cells *cells, const Value *entry) {
    const Value *errors = value_get(entry, "errors");
    const char *required = value_get_text(entry, "required");
    if (!errors && !required)
        return;
    CellColumn *failure = cells_find(cells, tabular_failure_field(entry));
    if (!failure)
        failure = cells_column(cells, tabular_failure_field(entry));
    if (errors)
        judge_errors(cells, errors, failure);
    if (required)
        require(cells, required, failure);
}
