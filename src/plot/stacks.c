#include "plot/stacks.h"

#include "base/array.h"
#include "base/number.h"
#include "stats/order.h"

static void stack_bars(Chart *chart) {
    /* How far each category's stack reaches above zero, and below. */
    g_autofree double *ends = g_new0(double, 2 * (size_t)chart->categories->len + 1);
    for (unsigned i = 0; i < chart->series->len; i++) {
        ARRAY_FOREACH (Datum, datum, chart_series_at(chart, i)->data) {
            double index = round(*chart_category_of(chart, datum));
            double *value = chart->upright ? &datum->y : &datum->x;
            if (chart_series_at(chart, i)->mark != MARK_BAR || !isfinite(*value) ||
                !(index >= 0 && index < chart->categories->len))
                continue;
            double *end = &ends[2 * (size_t)index + (*value < 0)];
            datum->box_low = *end;
            *end += *value;
            *value = *end;
        }
    }
}

/* Every x of the areas, rising, once each. */
static GArray *positions_of_areas(const Chart *chart) {
    GArray *all = array_new(double);
    for (unsigned i = 0; i < chart->series->len; i++)
        ARRAY_FOREACH (const Datum, datum, chart_series_at(chart, i)->data)
            if (chart_series_at(chart, i)->mark == MARK_AREA && has_value(datum->x))
                array_push(all, &datum->x);
    stats_sort(doubles(all), all->len);
    unsigned length = 0;
    for (unsigned i = 0; i < all->len; i++)
        if (!length || doubles(all)[i] != doubles(all)[length - 1])
            doubles(all)[length++] = doubles(all)[i];
    return g_array_set_size(all, length);
}

/* An area bends wherever one below it does, so it gets a datum at every x within its own range. */
static void stack_area(Series *series, const GArray *positions, double *tops) {
    g_autoptr(GArray) own = g_steal_pointer(&series->data);
    series->data = array_new(Datum);
    const Datum *first = (const Datum *)(void *)own->data, *next = first;
    for (unsigned i = 0; i < positions->len; i++) {
        double x = doubles(positions)[i];
        while (next < first + own->len && !(next->x >= x))
            next++;
        if (next == first + own->len || (next == first && next->x > x))
            continue;
        Datum datum = *next;
        if (next->x > x) {
            double share = (x - next[-1].x) / (next->x - next[-1].x);
            datum = (Datum){x, next[-1].y + share * (next->y - next[-1].y), .tip = ""};
        }
        datum.low = datum.high = NAN;
        datum.box_low = tops[i];
        datum.y += tops[i];
        if (has_value(datum.y))
            tops[i] = datum.y;
        array_push(series->data, &datum);
    }
}

void stack_series(Chart *chart) {
    if (chart->bars == BARS_STACKED)
        stack_bars(chart);
    g_autoptr(GArray) positions = positions_of_areas(chart);
    g_autofree double *tops = g_new0(double, positions->len + 1);
    for (unsigned i = 0; i < chart->series->len && positions->len; i++)
        if (chart_series_at(chart, i)->mark == MARK_AREA)
            stack_area(chart_series_at(chart, i), positions, tops);
}
