/* What a column's cells show, whatever its role. */
#include "base/number.h"
#include "base/text.h"
#include "input/cells.h"
#include "input/csv_header.h"
#include "input/dates.h"
#include "readers/tables/plan.h"

#include <string.h>

enum { ROWS_TO_JUDGE_BY = 1000 };

bool column_holds_numbers(const TypedColumn *column) {
    if (!typed_holds_numbers(column) || typed_has_any_number(column))
        return typed_holds_numbers(column);
    for (unsigned code = 1; column->texts && code < column->texts->len; code++)
        if (csv_spells_failure(column->texts->pdata[code]) ||
            *(const char *)column->texts->pdata[code] == '[')
            return true;
    return false;
}

bool column_has_fractions(const TypedColumn *column) {
    for (size_t row = 0; row < MIN(column->length, ROWS_TO_JUDGE_BY); row++) {
        const char *written = typed_written(column, row);
        double number = typed_number(column, row);
        if (written ? strpbrk(written, ".,") != NULL : has_value(number) && number != floor(number))
            return true;
    }
    return false;
}

unsigned column_count_values(const TypedColumn *column) {
    if (column->about.type == COLUMN_TEXT)
        return column->texts ? column->texts->len - 1 : 0;
    g_autoptr(GArray) rows = typed_distinct_rows(column);
    return rows->len;
}

bool column_is_set_in_any_place(const FileTable *file, const TypedColumn *column) {
    if (!file->is_gathered && !text_equal(file->form, "JSON"))
        return false;
    return typed_is_round(column) ||
           (!file->is_gathered && column->length > 1 && column_count_values(column) == 1);
}

/* Seconds since 1970, or thousandths, millionths or billionths of them; never a round number. */
static bool is_unix_time(double value) {
    double seconds = value / pow(1000, floor(log10(value) / 3) - 3);
    return value >= 1e9 && seconds >= 1.2e9 && seconds < 4e9 && fmod(value, 100000) != 0;
}

bool column_holds_time_stamps(const TypedColumn *column) {
    const char *first = typed_first_text(column);
    CellNumber number;
    if (cell_is_number(first, &number)) {
        const char *words = header_parse(column->about.id).words;
        return text_equal(number.unit, CLOCK_UNIT) || text_equal(words, "time") ||
               (text_is_one_of(words, "begin|start|end|stop|finish") && is_unix_time(number.value));
    }
    return strchr(first, ':') && has_value(date_read(first, DAY_FIRST));
}

bool column_crosses(const TypedColumn *column, const RowGroups *groups) {
    unsigned values = column_count_values(column);
    if (values < 2 || groups->count < 2 || column->length % values)
        return false;
    g_autoptr(RowGroups) cells = row_groups_finer(groups, column);
    if (cells->count != (size_t)values * groups->count)
        return false;
    g_autofree size_t *sizes = g_new0(size_t, cells->count);
    g_autofree size_t *group_sizes = g_new0(size_t, groups->count);
    for (size_t row = 0; row < cells->rows; row++)
        group_sizes[groups->of_row[row]]++;
    for (size_t row = 0; row < cells->rows; row++)
        if (typed_is_missing(column, row) ||
            ++sizes[cells->of_row[row]] * values > group_sizes[groups->of_row[row]])
            return false;
    return true;
}
