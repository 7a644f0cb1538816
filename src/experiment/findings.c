#include "experiment/findings.h"

#include "base/text.h"
#include "experiment/words.h"
#include "table/units.h"

static const char *role_name(const Factor *factor) {
    if (factor_is_swept(factor))
        return ROLE_SWEPT;
    static const char *const names[] = {[FACTOR_CASE] = ROLE_CASES,
                                        [FACTOR_VARIANT] = ROLE_COMPARED,
                                        [FACTOR_REPEAT] = ROLE_REPEATS,
                                        [FACTOR_DATE] = ROLE_DATES,
                                        [FACTOR_UNUSED] = ROLE_UNUSED};
    return names[factor->role];
}

/* NULL where the one part is simply the file. */
static const char *template_of(const Experiment *experiment) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH (const PathPart, part, experiment->paths->parts) {
        const char *name = NULL;
        FACTOR_FOREACH (factor, experiment->factors)
            if (factor->part == part && factor->role != FACTOR_UNUSED)
                name = factor->role == FACTOR_REPEAT ? "repeat" : factor_key(factor);
        if (text_equal(name, BY_FILE))
            return NULL;
        g_ptr_array_add(names, (gpointer)name);
    }
    return path_parts_template(experiment->paths, names);
}

void experiment_describe(const FindingSink *sink) {
    static const char *const origins[] = {"column", "name", "path"};
    const Experiment *experiment = sink->experiment;
    const ExperimentMetric *lead =
        experiment->metrics->len ? &g_array_index(experiment->metrics, ExperimentMetric, 0) : NULL;
    ExperimentRow row = {.analysis = sink->analysis,
                         .experiment = sink->number,
                         .files = experiment->paths->paths->len,
                         .cases = lead ? (double)lead->count : NAN,
                         .metric = lead ? lead->name : NULL,
                         .paths = template_of(experiment),
                         .values = NAN,
                         .is_doubtful = NAN};
    g_autoptr(GPtrArray) factors = g_ptr_array_copy(experiment->variants, NULL, NULL);
    FACTOR_FOREACH (factor, experiment->factors)
        if (factor->role != FACTOR_VARIANT && !text_equal(factor->rule, "constant"))
            g_ptr_array_add(factors, factor);
    if (!factors->len)
        dataset_append_copy(sink->results, &experiments_schema, &row);
    FACTOR_FOREACH (factor, factors) {
        row.dimension = factor_key(factor);
        row.origin = origins[factor->origin];
        row.role = role_name(factor);
        row.values = factor->values;
        row.rule = factor->rule;
        row.reason = factor->reason;
        row.is_doubtful = factor_is_doubtful(factor);
        dataset_append_copy(sink->results, &experiments_schema, &row);
    }
}

/* The first metric that measures something else than the leading one does, such as memory. */
static const ExperimentMetric *further_metric(const Experiment *experiment) {
    ARRAY_FOREACH (const ExperimentMetric, metric, experiment->metrics) {
        UnitKind kind = unit_parse(metric->unit).kind;
        if (metric > (ExperimentMetric *)(void *)experiment->metrics->data &&
            (kind == UNIT_SIZE || text_equal(unit_parse(metric->unit).base, "J")))
            return metric;
    }
    return NULL;
}

static bool add_comparisons(const FindingSink *sink, const ExperimentMetric *lead) {
    const Experiment *experiment = sink->experiment;
    bool has_found = false;
    FACTOR_FOREACH (factor, experiment->variants) {
        int weight = factor_is_doubtful(factor) ? WEIGHT_DOUBTFUL_COMPARISON : WEIGHT_COMPARISON;
        bool is_first = !has_found;
        has_found |= finding_of_comparison(sink, factor, lead,
                                           is_first ? weight : WEIGHT_FURTHER_COMPARISON);
        if (is_first && has_found && further_metric(experiment))
            finding_of_comparison(sink, factor, further_metric(experiment), WEIGHT_FURTHER_METRIC);
    }
    return has_found;
}

void experiment_add_findings(const FindingSink *sink) {
    if (!sink->experiment->metrics->len)
        return;
    const ExperimentMetric *lead = &g_array_index(sink->experiment->metrics, ExperimentMetric, 0);
    bool has_found = add_comparisons(sink, lead);
    has_found |= finding_of_scaling(sink, lead);
    has_found |= finding_of_load(sink, lead);
    has_found |= finding_of_trend(sink, lead);
    has_found |= finding_of_sizes(sink, lead);
    if (!has_found)
        finding_of_values(sink, lead);
}
