#include "figure/axes.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/format.h"
#include "table/header.h"

const char *axis_settings_check(const Value *given) {
    const Value *min = value_get(given, "min"), *max = value_get(given, "max");
    const Value *scale = value_get(given, "scale");
    if ((min && !has_value(value_number(min))) || (max && !has_value(value_number(max))) ||
        value_number(min) >= value_number(max))
        return "min and max must be numbers, and min the smaller";
    if (scale && !text_is_one_of(value_text(scale), "linear|log|log2"))
        return "scale must be linear, log or log2";
    if (scale && !text_equal(value_text(scale), "linear") &&
        (value_number(min) <= 0 || value_number(max) <= 0))
        return "the limits of a log scale must be above 0";
    return NULL;
}

void axis_settings_apply(Axis *axis, const Value *given) {
    const char *label = value_get_text(given, "label"), *scale = value_get_text(given, "scale");
    const char *unit = value_get_text(given, "unit");
    if (value_get(given, "min"))
        axis->min = value_get_number(given, "min");
    if (value_get(given, "max"))
        axis->max = value_get_number(given, "max");
    if (label) {
        const char *in_label = header_parse(label).unit.symbol;
        axis->title = *label ? label : NULL;
        axis->title_is_whole = in_label || strpbrk(label, "([") || (!unit && !axis->tick_unit);
        if (!unit && has_value(unit_ratio(axis->unit, in_label)))
            unit = in_label;
    }
    if (unit) {
        axis->tick_unit = unit;
        if (!axis->unit)
            axis->unit = unit;
    }
    if (text_equal(scale, "linear"))
        axis->scale = SCALE_LINEAR;
    else if (text_equal(scale, "log2"))
        axis->scale = SCALE_LOG2;
    else if (scale && axis->scale != SCALE_LOG2)
        axis->scale = SCALE_LOG;
}

typedef struct {
    double least, most;
    size_t count, within_limits, not_positive;
} Coverage;

static Coverage coverage_of(const Chart *chart, const Axis *axis) {
    Coverage coverage = {NAN, NAN};
    for (unsigned i = 0; i < chart->series->len; i++) {
        const Series *series = chart_series_at(chart, i);
        ARRAY_FOREACH (const Datum, datum, series->data) {
            double value = axis == &chart->x ? datum->x : datum->y;
            if (series->mark == MARK_GUIDE || !isfinite(datum->x + datum->y))
                continue;
            coverage.count++;
            coverage.within_limits += !(value < axis->min || value > axis->max);
            coverage.not_positive +=
                value <= 0 && (series->mark != MARK_CURVE || axis == &chart->x);
            coverage.least = fmin(coverage.least, value);
            coverage.most = fmax(coverage.most, value);
        }
    }
    return coverage;
}

static const char *axis_hidden_data(const Chart *chart, const Axis *axis, const char *name) {
    Coverage data = coverage_of(chart, axis);
    bool is_log = axis->scale == SCALE_LOG || axis->scale == SCALE_LOG2;
    if (!data.count)
        return NULL;
    double low = has_value(axis->min) ? axis->min : fmin(0, data.least);
    double high = has_value(axis->max) ? axis->max : data.most;
    bool is_flattened = !is_log && fmax(data.most - low, 0) < 0.01 * (high - low);
    const char *unit_note = axis->unit ? intern_printf(", and limits are in %s", axis->unit) : "";
    if (!data.within_limits || is_flattened)
        return intern_printf("the limits of %s leave the data invisible: it runs from %s to %s%s",
                             name, format_round(data.least, NULL), format_round(data.most, NULL),
                             unit_note);
    if (is_log && data.not_positive && data.most > 0)
        return intern_printf("the log scale of %s cannot show %s at or below 0", name,
                             format_count((double)data.not_positive, "point", "points"));
    return NULL;
}

const char *chart_hidden_data(const Chart *chart) {
    const char *problem = chart->upright || chart_has_mark(chart, MARK_CELL)
                              ? NULL
                              : axis_hidden_data(chart, &chart->x, "x");
    if (problem || chart_is_horizontal(chart))
        return problem;
    return axis_hidden_data(chart, &chart->y, "y");
}
