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
        {"median", {STATISTIC_PERCENTILE, 50}}, {"min", {STATISTIC_PERCENTILE, 0}},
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

/* Samples can be summarised, but no row can be chosen or grouped by them. */
static const Column *key_column(const Schema *schema, const char *id, Place place,
                                Diagnostics *diagnostics) {
    const Column *column = query_column(schema, id, place, diagnostics);
    if (!column || column->type != COLUMN_SAMPLES)
        return column;
    diag_usage(diagnostics, "bad-column", place,
               "the column '%s' holds samples, by which rows cannot be chosen or grouped", id);
    return NULL;
}

static double number_wanted(const Column *column, const char *value) {
    if (column->type == COLUMN_FLAG && text_is_one_of(value, "true|false"))
        return text_equal(value, "true");
    return number_parse(value);
}

static Rows *filtered(const Rows *rows, const Column *column, const char *const *values) {
    Rows *kept = rows_new(rows->schema);
    for (const char *const *value = values; *value; value++) {
        bool is_text = column->type == COLUMN_TEXT;
        double number = number_wanted(column, *value);
        ROWS_FOREACH (const void, row, rows)
            if (is_text ? text_equal(cell_text(row, column), *value)
                        : cell_number(row, column) == number)
                rows_add(kept, row);
    }
    return kept;
}

static GArray *values_of(const Rows *rows, const Column *measure) {
    if (measure && measure->type != COLUMN_SAMPLES)
        return rows_numbers(rows, measure->id);
    GArray *values = array_new(double);
    ROWS_FOREACH (const void, row, rows) {
        const Samples *samples = measure ? cell_samples(row, measure) : NULL;
        if (samples)
            g_array_append_vals(values, samples->values, (guint)samples->count);
    }
    return values;
}

static void group_clear(gpointer data) {
    QueryGroup *group = data;
    rows_free(group->rows);
    g_array_unref(group->values);
}

static const Column *measure_column(const Schema *schema, const Query *query,
                                    Diagnostics *diagnostics) {
    const Column *column = query_column(schema, query->measure, query->place, diagnostics);
    if (!column || column->type != COLUMN_TEXT)
        return column;
    diag_usage(diagnostics, "bad-column", query->place, "the column '%s' holds text, not numbers",
               column->id);
    return NULL;
}

GArray *query_run(const Rows *rows, const Query *query, Diagnostics *diagnostics) {
    const Schema *schema = rows->schema;
    const Column *measure = query->measure ? measure_column(schema, query, diagnostics) : NULL;
    if (query->measure && !measure)
        return NULL;
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    for (const char *const *id = query->keys; id && *id; id++) {
        const Column *key = key_column(schema, *id, query->place, diagnostics);
        if (!key)
            return NULL;
        g_ptr_array_add(keys, (gpointer)key);
    }
    g_autoptr(Rows) chosen = rows_copy(rows);
    /* The last filter first, so that the first one's order prevails. */
    for (size_t i = query->filter_count; i-- > 0;) {
        const Filter *filter = &query->filters[i];
        const Column *column = key_column(schema, filter->column, query->place, diagnostics);
        if (!column)
            return NULL;
        g_autoptr(Rows) before = chosen;
        chosen = filtered(before, column, filter->values);
    }
    g_autoptr(GPtrArray) parts =
        rows_group_by(chosen, (const Column *const *)keys->pdata, keys->len);
    GArray *groups = array_new(QueryGroup);
    g_array_set_clear_func(groups, group_clear);
    for (unsigned i = 0; i < parts->len; i++) {
        GArray *values = values_of(parts->pdata[i], measure);
        array_push(groups, &(QueryGroup){.rows = g_steal_pointer(&parts->pdata[i]),
                                         .values = values,
                                         .summary = statistic_of(query->statistic, doubles(values),
                                                                 values->len)});
    }
    return groups;
}
