/* Where the data supports no ratio: the range of the values. */
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "experiment/findings.h"
#include "experiment/words.h"
#include "table/format.h"

enum { MOST_SHOWN = 12, MOST_LABEL_PARTS = 4, LABEL_LENGTH = 70 };

static int compare_values(gconstpointer a, gconstpointer b, gpointer experiment) {
    const Observation *first = experiment_row(experiment, *(const unsigned *)a);
    const Observation *second = experiment_row(experiment, *(const unsigned *)b);
    int order = number_compare(first->value, second->value);
    return first->better == BETTER_HIGHER ? -order : order;
}

/* By all that was set, and else by its date or repeat. */
static GPtrArray *labelling_factors(const Experiment *experiment, const GArray *rows) {
    g_autoptr(GPtrArray) used = g_ptr_array_new();
    FACTOR_FOREACH (factor, experiment->factors)
        if (factor->role != FACTOR_UNUSED)
            g_ptr_array_add(used, factor);
    return factors_that_differ(used, indexes(rows), rows->len);
}

static const char *label_of(const Experiment *experiment, const GPtrArray *factors, unsigned row) {
    const char *label = factors_label(factors, row), *name = experiment_row(experiment, row)->name;
    if (label)
        return label;
    return name ? name : MISSING_TEXT;
}

static const char *add_chart(const FindingSink *sink, const ExperimentMetric *metric,
                             GArray *rows) {
    unsigned all = rows->len;
    if (all > MOST_SHOWN)
        g_array_remove_range(rows, MOST_SHOWN / 2, all - MOST_SHOWN);
    g_autoptr(GPtrArray) factors = labelling_factors(sink->experiment, rows);
    const char *cut = all > MOST_SHOWN
                          ? intern_printf(" It shows the %d best and the %d worst of %u.",
                                          MOST_SHOWN / 2, MOST_SHOWN / 2, all)
                          : "";
    const char *chart =
        chart_add(sink, FINDING_VALUES, NULL, metric,
                  (FindingChart){.mark = "point",
                                 .caption = intern_printf("%s of each result; %s is better.%s",
                                                          metric_title(metric->name),
                                                          better_name(metric->better), cut),
                                 .y_label = metric_title(metric->name),
                                 .y_unit = metric->unit});
    ARRAY_FOREACH (const unsigned, row, rows) {
        const Observation *observed = experiment_row(sink->experiment, *row);
        chart_add_point(sink,
                        (FindingPoint){chart, NULL, NULL, label_of(sink->experiment, factors, *row),
                                       NAN, observed->value, observed->low, observed->high});
    }
    return chart;
}

bool finding_of_values(const FindingSink *sink, const ExperimentMetric *metric) {
    const Experiment *experiment = sink->experiment;
    g_autoptr(GArray) rows = array_new(unsigned);
    for (size_t i = 0; i < metric->count; i++)
        if (has_value(experiment_row(experiment, metric->rows[i])->value))
            array_push(rows, &metric->rows[i]);
    if (!rows->len)
        return false;
    g_array_sort_with_data(rows, compare_values, (gpointer)experiment);
    unsigned ends[] = {g_array_index(rows, unsigned, 0),
                       g_array_index(rows, unsigned, rows->len - 1)};
    g_autoptr(GPtrArray) factors = labelling_factors(experiment, rows);
    const char *labels[2], *values[2];
    for (int i = 0; i < 2; i++) {
        labels[i] = label_of(experiment, factors, ends[i]);
        values[i] = format_quantity(experiment_row(experiment, ends[i])->value, metric->unit);
    }
    Finding finding = {.kind = FINDING_VALUES,
                       .dimension = factors->len == 1 ? factor_key(factors->pdata[0]) : NULL,
                       .best = labels[0],
                       .ratio = NAN,
                       .low = NAN,
                       .high = NAN,
                       .cases = rows->len,
                       .weight = WEIGHT_VALUES};
    const char *subject = metric_as_subject(metric);
    g_autofree long *places = texts_distinct_at(labels, 2);
    for (int i = 0; i < 2; i++)
        labels[i] = text_shorten_keeping(labels[i], LABEL_LENGTH, places[i]);
    int least = metric->better == BETTER_HIGHER;
    if (rows->len == 1) {
        finding.emphasis = intern_printf("%s is %s", subject, values[0]);
        bool has_name = !text_equal(labels[0], MISSING_TEXT);
        finding.text = intern_printf("%s%s%s.", finding.emphasis, has_name ? " for " : "",
                                     has_name ? labels[0] : "");
    } else if (text_equal(values[0], values[1])) {
        finding.emphasis = intern_printf("%s is %s", subject, values[0]);
        finding.text =
            intern_printf("%s in each of %s results.", finding.emphasis, format_integer(rows->len));
    } else {
        bool has_labels = factors->len <= MOST_LABEL_PARTS;
        for (int i = 0; i < 2 && has_labels; i++)
            values[i] = intern_printf("%s (%s)", values[i], labels[i]);
        finding.emphasis =
            intern_printf("%s runs from %s to %s", subject, values[least], values[!least]);
        finding.text =
            intern_printf("%s over %s results.", finding.emphasis, format_integer(rows->len));
        /* The chart of a single file is its section's first. */
        if (has_labels && (experiment->paths->paths->len > 1 || !sink->is_alone ||
                           !experiment_row(experiment, ends[0])->is_main))
            finding.chart = add_chart(sink, metric, rows);
    }
    finding_add(sink, metric, finding);
    return true;
}
