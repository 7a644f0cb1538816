#include "analyses/roofline_chart.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/format.h"

enum { LONGEST_NAME = 24 };

/* Missing while empty. */
typedef struct {
    double low, high;
} Range;

static bool is_drawable(double value) {
    return value > 1 / NUMBER_LIMIT && value < NUMBER_LIMIT;
}

static void widen(Range *range, double value) {
    if (is_drawable(value))
        *range = (Range){fmin(range->low, value), fmax(range->high, value)};
}

static Range range_of(const Roof *roofs, size_t count, double scale) {
    Range range = {NAN, NAN};
    for (size_t i = 0; i < count; i++)
        widen(&range, roofs[i].value * scale);
    return range;
}

static void widen_to_points(const Chart *chart, Range *x, Range *y) {
    for (unsigned i = 0; i < chart->series->len; i++) {
        const Series *series = chart->series->pdata[i];
        ARRAY_FOREACH (const Datum, datum, series->data) {
            if (!is_drawable(datum->x) || !is_drawable(datum->y))
                continue;
            widen(x, datum->x);
            widen(y, datum->y);
            widen(y, datum->low);
            widen(y, datum->high);
        }
    }
}

/* Ends on powers of the scale's base, at least `margin` times beyond the range. */
static void fix_ends(Axis *axis, Range range, double margin) {
    double base = axis->scale == SCALE_LOG2 ? 2 : 10, steps = axis->scale == SCALE_LOG2 ? 1 : 2;
    axis->min = pow(base, floor(steps * log(range.low / margin) / log(base)) / steps);
    axis->max = pow(base, ceil(steps * log(range.high * margin) / log(base)) / steps);
    if (axis->scale != SCALE_LOG2) /* so that a tick at 3 × 10ⁿ is inside */
        axis->min *= 0.94;
}

/* The slopes need some length to carry their names, and so do the level lines. */
static void fit_axes(Chart *chart, Range compute, Range memory) {
    Range x = {NAN, NAN}, y = compute;
    widen_to_points(chart, &x, &y);
    widen(&x, compute.high / memory.high / 2.5);
    widen(&x, compute.high / memory.low / 5);
    widen(&x, compute.high / memory.low * 4);
    if (!has_value(x.low))
        x = (Range){0.25, 16};
    fix_ends(&chart->x, x, 1.5);
    widen(&y, fmin(memory.low * x.low, compute.high));
    if (!has_value(compute.high))
        widen(&y, memory.high * x.high);
    fix_ends(&chart->y, y, 1.2);
}

static const char *name_of(const Roof *roof, const char *unit) {
    const char *value = format_round(roof->value, unit);
    if (!roof->name || text_equal(roof->name, "GFLOPs")) /* ERT's name for its only peak */
        return value;
    return intern_printf("%s, %s", text_shorten(roof->name, LONGEST_NAME), value);
}

/* A straight guide, behind the series that were there. */
static void add_guide(Chart *chart, const char *name, bool is_the_roof, Range x, Range y) {
    Series *guide =
        chart_series(chart, name, MARK_GUIDE, is_the_roof ? STYLE_INK : STYLE_REFERENCE);
    series_add(guide, x.low, y.low);
    series_add(guide, x.high, y.high);
    array_move(chart->series, chart->series->len - 1, 0);
}

/* A ceiling is part of a roof only from the slowest memory's ridge on. */
static void add_level(Chart *chart, const Roof *roof, bool is_in_use, Range memory) {
    Range y = {roof->value, roof->value};
    double start = fmax(chart->x.min, roof->value / memory.high);
    double ridge = is_in_use ? fmax(start, roof->value / memory.low) : start;
    add_guide(chart, name_of(roof, chart->y.unit), is_in_use, (Range){ridge, chart->x.max}, y);
    if (ridge > start)
        add_guide(chart, NULL, false, (Range){start, ridge}, y);
}

static int compare_falling(gconstpointer a, gconstpointer b) {
    double first = ((const Roof *)a)->value, second = ((const Roof *)b)->value;
    return number_compare_falling(first, second);
}

/* The ceilings that can be drawn, the highest first. */
static GArray *drawable_roofs(const Roof *roofs, size_t count, double scale) {
    GArray *sorted = array_new(Roof);
    for (size_t i = 0; i < count; i++)
        if (is_drawable(roofs[i].value * scale))
            array_push(sorted, &roofs[i]);
    g_array_sort(sorted, compare_falling);
    return sorted;
}

/* The last guide added is named first, above its line. So of two close ceilings, the higher has
 * its name above them and the lower below. */
static void add_levels(Chart *chart, const Roofs *roofs, Range memory) {
    g_autoptr(GArray) sorted = drawable_roofs(roofs->compute, roofs->compute_count, 1);
    bool any_in_use = false;
    ARRAY_FOREACH (const Roof, roof, sorted)
        any_in_use |= roof->in_use;
    for (unsigned i = sorted->len; i-- > 0;) {
        const Roof *roof = &g_array_index(sorted, Roof, i);
        add_level(chart, roof, any_in_use ? roof->in_use : i == 0, memory);
    }
}

static void add_slopes(Chart *chart, const Roofs *roofs, double scale, double peak) {
    g_autoptr(GArray) sorted = drawable_roofs(roofs->memory, roofs->memory_count, scale);
    for (unsigned i = 0; i < sorted->len; i++) {
        const Roof *roof = &g_array_index(sorted, Roof, i);
        bool is_slowest = i + 1 == sorted->len;
        double slope = roof->value * scale;
        Range x = {chart->x.min, fmin(chart->x.max, peak / slope)};
        add_guide(chart, name_of(roof, roofs->memory_unit), is_slowest, x,
                  (Range){x.low * slope, x.high * slope});
    }
}

void roofline_chart_finish(Chart *chart, const Roofs *roofs) {
    double scale = roofs->memory_scale > 0 ? roofs->memory_scale : 1;
    Range compute = range_of(roofs->compute, roofs->compute_count, 1);
    Range memory = range_of(roofs->memory, roofs->memory_count, scale);
    chart_axis(&chart->x, "Operational intensity", "flop/byte", SCALE_LOG2);
    chart_axis(&chart->y, "Performance", roofs->compute_unit,
               text_equal(roofs->compute_unit, "flop/cycle") ? SCALE_LOG2 : SCALE_LOG);
    fit_axes(chart, compute, memory);
    add_levels(chart, roofs, memory);
    add_slopes(chart, roofs, scale, compute.high);
}
