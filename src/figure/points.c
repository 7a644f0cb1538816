#include "figure/points.h"

#include "base/number.h"
#include "base/text.h"
#include "table/units.h"

bool points_convert(Points *points, bool on_x, const char *unit) {
    Channel *channel = on_x ? &points->x : &points->value;
    if (!unit || !channel->unit || text_equal(unit, channel->unit) ||
        (on_x && points->has_categories))
        return true;
    UnitFactor factor = unit_factor(channel->unit, unit);
    if (!has_value(factor.times))
        return false;
    ARRAY_FOREACH (FigurePoint, point, points->items) {
        double *const along_x[] = {&point->x, &point->whisker_low, &point->whisker_high, NULL};
        double *const values[] = {&point->value,       &point->low,          &point->high,
                                  &point->whisker_low, &point->whisker_high, NULL};
        for (double *const *number = on_x ? along_x : values; *number; number++)
            **number = unit_apply(factor, **number);
        if (!on_x)
            point->repeats = samples_scaled(point->repeats, factor.times, factor.over);
    }
    channel->unit = unit;
    return true;
}

void points_free(Points *points) {
    if (!points)
        return;
    g_array_unref(points->items);
    levels_clear(&points->panels);
    levels_clear(&points->series);
    levels_clear(&points->categories);
    levels_clear(&points->rows);
    g_ptr_array_unref(points->notes);
    g_free(points);
}
