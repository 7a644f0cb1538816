#include "table/query.h"

#include "base/number.h"
#include "base/text.h"

bool aggregate_parse(const char *text, Aggregate *aggregate) {
    static const struct {
        const char *name;
        Aggregate aggregate;
    } named[] = {
        {"median", {AGGREGATE_MEDIAN}},       {"min", {AGGREGATE_PERCENTILE, 0}},
        {"max", {AGGREGATE_PERCENTILE, 100}}, {"mean", {AGGREGATE_MEAN}},
        {"geomean", {AGGREGATE_GEOMEAN}},     {"sum", {AGGREGATE_SUM}},
        {"count", {AGGREGATE_COUNT}},         {"sd", {AGGREGATE_SD}},
        {"first", {AGGREGATE_FIRST}},         {"last", {AGGREGATE_LAST}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(named); i++) {
        if (text_equal(text, named[i].name)) {
            *aggregate = named[i].aggregate;
            return true;
        }
    }
    double percentile = text && text[0] == 'p' ? number_parse(text + 1) : NAN;
    *aggregate = (Aggregate){AGGREGATE_PERCENTILE, percentile};
    return percentile >= 0 && percentile <= 100;
}

bool aggregate_needs_every_run(Aggregate aggregate) {
    if (aggregate.kind == AGGREGATE_PERCENTILE)
        return aggregate.percentile > 0 && aggregate.percentile < 100;
    return aggregate.kind != AGGREGATE_COUNT && aggregate.kind != AGGREGATE_FIRST &&
           aggregate.kind != AGGREGATE_LAST;
}

double aggregate_of(Aggregate aggregate, const double *values, size_t count) {
    switch (aggregate.kind) {
    case AGGREGATE_MEDIAN:
        return stats_median(values, count);
    case AGGREGATE_PERCENTILE:
        return stats_quantile(values, count, aggregate.percentile / 100);
    case AGGREGATE_MEAN:
        return stats_summarise(values, count).mean;
    case AGGREGATE_GEOMEAN:
        return stats_geometric_mean(values, count);
    case AGGREGATE_COUNT:
        return (double)count;
    case AGGREGATE_SD:
        return stats_summarise(values, count).sd;
    case AGGREGATE_FIRST:
        return count ? values[0] : NAN;
    case AGGREGATE_LAST:
        return count ? values[count - 1] : NAN;
    case AGGREGATE_SUM:
        break;
    }
    long double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    return count ? (double)sum : NAN;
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
