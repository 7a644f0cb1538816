#include "experiment/experiment.h"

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
