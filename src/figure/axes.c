#include "figure/axes.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/format.h"
#include "table/header.h"

enum { MOST_CHOSEN_TICKS = 24 };

const Samples *rising_numbers(const Value *list, size_t most, double factor) {
    g_autoptr(GArray) numbers = array_new(double);
    for (size_t i = 0; i < value_length(list); i++) {
        double number = value_number(value_at(list, i)) * factor;
        if (i >= most || !(fabs(number) < NUMBER_LIMIT) || (i && number <= doubles(numbers)[i - 1]))
            return NULL;
        array_push(numbers, &number);
    }
    return numbers->len ? samples_new(doubles(numbers), numbers->len) : NULL;
}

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
    if (value_get(given, "ticks") &&
        !rising_numbers(value_get(given, "ticks"), MOST_CHOSEN_TICKS, 1))
        return "ticks must be a list of up to 24 rising numbers";
    return NULL;
}

void axis_scale_settings(Axis *axis, const Value *given, double factor) {
    if (value_get(given, "min"))
        axis->min = value_get_number(given, "min") * factor;
    if (value_get(given, "max"))
        axis->max = value_get_number(given, "max") * factor;
    if (value_get(given, "center"))
        axis->centre = value_get_number(given, "center") * factor;
    if (value_get(given, "ticks"))
        axis->ticks = rising_numbers(value_get(given, "ticks"), MOST_CHOSEN_TICKS, factor);
}

void axis_settings_apply(Axis *axis, const Value *given) {
    const char *label = value_get_text(given, "label"), *scale = value_get_text(given, "scale");
    const char *unit = value_get_text(given, "unit");
    axis_scale_settings(axis, given, 1);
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
} DataRange;

typedef enum { ON_X, ON_Y, ON_Y2 } AxisSide;

static const Axis *axis_on(const Chart *chart, AxisSide side) {
    const Axis *const axes[] = {&chart->x, &chart->y, &chart->y2};
    return axes[side];
}

static void cover_frame(DataRange *coverage, const Chart *frame, const Axis *axis, AxisSide side) {
    bool has_numbers = side == ON_X ? !frame->upright && !chart_has_mark(frame, MARK_CELL)
                                    : !chart_is_horizontal(frame);
    for (unsigned i = 0; i < frame->series->len && has_numbers; i++) {
        const Series *series = chart_series_at(frame, i);
        if (series->mark == MARK_GUIDE || series->mark == MARK_NOTE ||
            (side != ON_X && series->on_y2 != (side == ON_Y2)))
            continue;
        bool may_be_zero = side != ON_X && (series->mark == MARK_CURVE || series->mark == MARK_BIN);
        ARRAY_FOREACH (const Datum, datum, series->data) {
            double value = side == ON_X ? datum->x : datum->y;
            if (!isfinite(datum->x + datum->y))
                continue;
            coverage->count++;
            coverage->within_limits += !(value < axis->min || value > axis->max);
            coverage->not_positive += value <= 0 && !may_be_zero;
            coverage->least = fmin(coverage->least, value);
            coverage->most = fmax(coverage->most, value);
        }
    }
}

static const char *axis_hidden_data(DataRange data, const Axis *axis, AxisSide side) {
    const char *name = (const char *[]){"x", "y", "y2"}[side];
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
    const char *problem = NULL;
    for (AxisSide side = ON_X; side <= ON_Y2 && !problem; side++) {
        DataRange shared = {NAN, NAN};
        for (unsigned i = 0; i < chart_frame_count(chart) && !problem; i++) {
            const Chart *frame = chart_frame_at(chart, i);
            const Axis *axis = axis_on(frame, side);
            DataRange own = {NAN, NAN};
            cover_frame(axis->is_own ? &own : &shared, frame,
                        axis->is_own ? axis : axis_on(chart, side), side);
            problem = axis_hidden_data(own, axis, side);
        }
        if (!problem)
            problem = axis_hidden_data(shared, axis_on(chart, side), side);
    }
    return problem;
}
