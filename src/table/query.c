#include "table/query.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"

enum { MOST_NAMED_COLUMNS = 30 };

bool statistic_parse(const char *text, Statistic *statistic) {
    static const struct {
        const char *name;
        Statistic statistic;
    } named[] = {
        {"median", {STATISTIC_MEDIAN}}, {"min", {STATISTIC_PERCENTILE, 0}},
        {"max", {STATISTIC_PERCENTILE, 100}},   {"mean", {STATISTIC_MEAN}},
        {"geomean", {STATISTIC_GEOMEAN}},       {"sum", {STATISTIC_SUM}},
        {"count", {STATISTIC_COUNT}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(named); i++) {
        if (text_equal(text, named[i].name)) {
            *statistic = named[i].statistic;
            return true;
        }
    }
    double percentile = text && text[0] == 'p' ? number_parse(text + 1) : NAN;
    *statistic = (Statistic){STATISTIC_PERCENTILE, percentile};
    return percentile >= 0 && percentile <= 100;
}

double statistic_of(Statistic statistic, const double *values, size_t count) {
    switch (statistic.kind) {
    case STATISTIC_MEDIAN:
        return stats_median(values, count);
    case STATISTIC_PERCENTILE:
        return stats_quantile(values, count, statistic.percentile / 100);
    case STATISTIC_MEAN:
        return stats_summarise(values, count).mean;
    case STATISTIC_GEOMEAN:
        return stats_geometric_mean(values, count);
    case STATISTIC_COUNT:
        return (double)count;
    case STATISTIC_SUM:
        break;
    }
    long double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    return count ? (double)sum : NAN;
}

const Column *query_column(const Schema *schema, const char *id, Place place,
                           Diagnostics *diagnostics) {
    const Column *column = schema_find(schema, id);
    if (column)
        return column;
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (column = schema->columns; column->id; column++)
        g_ptr_array_add(ids, (gpointer)column->id);
    diag_usage(diagnostics, "unknown-column", place, "%s has no column '%s'; the nearest is '%s'",
               schema->name, id, ids->len ? text_nearest(id, ids) : "")
        ->hint = intern_printf("its columns are %s", text_list(ids, MOST_NAMED_COLUMNS));
    return NULL;
}

static bool cell_equals(const void *row, const Column *column, const char *value) {
    if (column->type == COLUMN_TEXT)
        return text_equal(cell_text(row, column), value);
    if (column->type == COLUMN_FLAG && text_is_one_of(value, "true|false|yes|no"))
        return cell_number(row, column) == text_is_one_of(value, "true|yes");
    return column_is_numeric(column) && cell_number(row, column) == number_parse(value);
}

int filter_rank(const Filter *filter, const void *row, const Column *column) {
    for (int i = 0; filter->values[i]; i++)
        if (cell_equals(row, column, filter->values[i]))
            return i;
    return -1;
}

const Filter *filters_find(const Filter *filters, const char *column) {
    for (const Filter *filter = filters; filter && filter->column; filter++)
        if (text_equal(filter->column, column))
            return filter;
    return NULL;
}

Rows *query_filter(const Rows *rows, const Filter *filters, bool matching) {
    g_autoptr(GPtrArray) columns = g_ptr_array_new();
    for (const Filter *filter = filters; filter && filter->column; filter++)
        g_ptr_array_add(columns, (gpointer)schema_column(rows->schema, filter->column));
    Rows *kept = rows_new(rows->schema);
    ROWS_FOREACH (const void, row, rows) {
        bool matches = true;
        for (unsigned i = 0; filters && i < columns->len && matches; i++)
            matches = filter_rank(&filters[i], row, columns->pdata[i]) >= 0;
        if (matches == matching)
            rows_add(kept, row);
    }
    return kept;
}

GArray *query_values(const Rows *rows, const Column *column) {
    GArray *values = array_new(double);
    ROWS_FOREACH (const void, row, rows) {
        if (cell_is_missing(row, column))
            continue;
        if (column->type == COLUMN_SAMPLES) {
            const Samples *samples = cell_samples(row, column);
            g_array_append_vals(values, samples->values, (guint)samples->count);
        } else {
            array_push(values, cell_address(row, column));
        }
    }
    return values;
}
