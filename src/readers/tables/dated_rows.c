#include "readers/tables/dated_rows.h"

#include "base/date.h"
#include "base/number.h"
#include "input/dates.h"
#include "stats/order.h"
#include "table/format.h"

#include <stdlib.h>

/* The order that the settings give, or that the file's dates allow. Reports it if both fit. */
static DateOrder date_order_of(const FileTable *file, const TypedColumn *dates) {
    const Settings *settings = file->source->settings;
    if (setting_is(settings, "inputs.date_order", "dmy"))
        return DAY_FIRST;
    if (setting_is(settings, "inputs.date_order", "mdy"))
        return MONTH_FIRST;
    if (setting_is(settings, "inputs.date_order", "ymd"))
        return YEAR_FIRST;
    g_autoptr(GArray) rows = typed_distinct_rows(dates);
    const unsigned *ambiguous = NULL;
    bool only_day_first = false, only_month_first = false;
    ARRAY_FOREACH (const unsigned, row, rows) {
        double day_first = date_read(typed_text(dates, *row), DAY_FIRST);
        double month_first = date_read(typed_text(dates, *row), MONTH_FIRST);
        only_day_first |= has_value(day_first) && !has_value(month_first);
        only_month_first |= has_value(month_first) && !has_value(day_first);
        if (!ambiguous && has_value(day_first + month_first) && day_first != month_first)
            ambiguous = row;
    }
    if (ambiguous && only_day_first == only_month_first)
        source_error(file->source, file_table_place(file, *ambiguous).line, "ambiguous-date",
                     "the date '%s' can be read with the day or with the month first",
                     typed_text(dates, *ambiguous))
            ->hint = "set inputs.date_order to dmy or mdy";
    return only_month_first && !only_day_first ? MONTH_FIRST : DAY_FIRST;
}

double *table_read_dates(const TablePlan *plan) {
    const FileTable *file = plan->file;
    DateOrder order = plan->date ? date_order_of(file, plan->date) : DAY_FIRST;
    double *dates = g_new(double, file_table_length(file) + 1);
    for (size_t row = 0; row < file_table_length(file); row++) {
        const char *text = typed_text(plan->date, row);
        if (row && text == typed_text(plan->date, row - 1))
            dates[row] = dates[row - 1];
        else
            dates[row] = text ? date_read(text, order) : NAN;
    }
    return dates;
}

static double start_of_latest_run(const double *dates, size_t count) {
    g_autofree double *sorted = g_memdup2(dates, count * sizeof *dates);
    stats_sort(sorted, count);
    size_t first = count - 1;
    while (first > 0 && sorted[first] - sorted[first - 1] < PAUSE_BETWEEN_RUNS)
        first--;
    return sorted[first];
}

bool table_keep_latest_run(const TablePlan *plan) {
    const Source *source = plan->file->source;
    size_t count = file_table_length(plan->file), earlier = 0;
    g_autofree double *dates = table_read_dates(plan);
    for (size_t row = 0; row < count; row++)
        if (!has_value(dates[row]))
            return false;
    if (!count || source->failed)
        return false;
    double start = start_of_latest_run(dates, count);
    g_autofree bool *is_earlier = g_new(bool, count);
    for (size_t row = 0; row < count; row++) {
        is_earlier[row] = dates[row] < start;
        earlier += is_earlier[row];
    }
    file_table_drop(plan->file, is_earlier);
    if (earlier)
        diag_note(source->diagnostics, "earlier-rows", (Place){source->path, 0},
                  "only the latest run, of %s, is read; %s earlier", date_long_text((gint64)start),
                  format_count((double)earlier, "row is", "rows are"))
            ->hint = "'benchfolio history import' takes them all; if they are repeats, set "
                     "inputs.tables to [{date: \"\"}]";
    return true;
}
