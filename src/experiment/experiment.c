#include "experiment/experiment.h"

#include "base/keyed.h"
#include "base/number.h"
#include "stats/summary.h"

static const Column columns[] = {
    KEY_TEXT(Observation, source, "File"),
    KEY_TEXT(Observation, suite, "Suite"),
    KEY_TEXT(Observation, name, "Name"),
    KEY_TEXT(Observation, dimensions, "Dimensions"),
    KEY_TEXT(Observation, metric, "Metric"),
    KEY_TEXT(Observation, unit, "Unit"),
    MEASURE(Observation, value, "Value"),
    MEASURE(Observation, low, "Low"),
    MEASURE(Observation, high, "High"),
    MEASURE(Observation, date, "Date"),
    {0},
};
const Schema observations_schema = {"observations", "Observations", "a metric of a result",
                                    sizeof(Observation), columns};

void experiment_free(Experiment *experiment) {
    if (!experiment)
        return;
    g_ptr_array_unref(experiment->factors);
    g_ptr_array_unref(experiment->variants);
    g_array_unref(experiment->metrics);
    row_groups_free(experiment->by_metric);
    grouped_rows_clear(&experiment->metric_rows);
    table_free(experiment->observations);
    path_parts_free(experiment->paths);
    g_free(experiment);
}

const Factor *experiment_factor(const Experiment *experiment, FactorRole role) {
    FACTOR_FOREACH (factor, experiment->factors)
        if (factor->role == role)
            return factor;
    return NULL;
}

RowGroups *experiment_group(const Experiment *experiment, const GPtrArray *factors) {
    RowGroups *groups = row_groups_new(experiment->length);
    FACTOR_FOREACH (factor, factors)
        row_groups_split(groups, factor->column);
    return groups;
}

bool factor_varies_among(const Factor *factor, const unsigned *rows, const RowGroups *groups) {
    g_autoptr(TypedColumn) own = typed_column_select(factor->column, rows, groups->rows);
    return row_groups_vary(groups, own);
}

bool factor_split_among(const Factor *factor, const unsigned *rows, RowGroups *groups) {
    g_autoptr(TypedColumn) own = typed_column_select(factor->column, rows, groups->rows);
    unsigned before = groups->count;
    row_groups_split(groups, own);
    return groups->count > before;
}

GPtrArray *rows_by_group(const RowGroups *groups, const unsigned *rows, size_t count) {
    g_autoptr(Keyed) lists = keyed_new((GDestroyNotify)g_array_unref);
    for (size_t i = 0; i < count; i++) {
        gpointer group = GUINT_TO_POINTER(groups->of_row[rows[i]]);
        GArray *list = keyed_find(lists, group);
        array_push(list ? list : keyed_add(lists, group, array_new(unsigned)), &rows[i]);
    }
    return g_ptr_array_ref(lists->items);
}

void experiment_keep_newest(const Experiment *experiment, GArray *rows) {
    const Factor *dates = experiment_factor(experiment, FACTOR_DATE);
    if (!dates)
        return;
    double newest = NAN;
    ARRAY_FOREACH (const unsigned, row, rows)
        newest = fmax(newest, typed_number(dates->column, *row));
    for (unsigned i = rows->len; has_value(newest) && i-- > 0;)
        if (typed_number(dates->column, indexes(rows)[i]) != newest)
            g_array_remove_index(rows, i);
}

double experiment_median(const Experiment *experiment, const GArray *rows) {
    g_autofree double *values = g_new(double, rows->len + 1);
    for (unsigned i = 0; i < rows->len; i++) {
        values[i] = experiment_row(experiment, indexes(rows)[i])->value;
        if (!has_value(values[i]))
            return NAN;
    }
    return stats_median(values, rows->len);
}
