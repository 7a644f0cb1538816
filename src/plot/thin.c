#include "plot/thin.h"

#include "base/number.h"

enum { FEW = 500, MOST_POINTS = 900, COARSEST = 23 /* twelfths of an em */ };

static void widen(Datum *kept, const Datum *other) {
    kept->low = fmin(kept->low, other->low);
    kept->high = fmax(kept->high, other->high);
}

/* From each narrow column of a curve: its lowest and highest datum, and any gap. */
static void thin_columns(const Layout *layout, const GArray *data, GArray *kept) {
    const Datum *all = &g_array_index(data, Datum, 0);
    double column = layout->em / 5;
    for (size_t first = 0, end; first < data->len; first = end) {
        size_t least = first, most = first;
        Datum range = all[first];
        double left = ruler_position(&layout->x, all[first].x);
        for (end = first + 1; end < data->len; end++) {
            if (!(fabs(ruler_position(&layout->x, all[end].x) - left) < column))
                break;
            if (all[end].y < all[least].y || !has_value(all[least].y))
                least = end;
            if (all[end].y > all[most].y || !has_value(all[most].y))
                most = end;
            widen(&range, &all[end]);
        }
        widen(array_push(kept, &all[MIN(least, most)]), &range);
        if (least != most)
            widen(array_push(kept, &all[MAX(least, most)]), &range);
    }
}

/* One datum from each occupied cell of a grid, so that every outlier stays. Gives up and returns
 * false beyond `most` data. */
static bool thin_cells(const Layout *layout, const GArray *data, const Point *points, GArray *kept,
                       double cell, size_t most) {
    g_autoptr(GHashTable) cells = g_hash_table_new(NULL, NULL);
    g_array_set_size(kept, 0);
    for (unsigned i = 0; i < data->len && kept->len <= most; i++) {
        const Datum *datum = &g_array_index(data, Datum, i);
        Point point = points[i];
        if (!layout_shows(layout, point))
            continue;
        gpointer key = GINT_TO_POINTER((int)(point.x / cell) * 32768 + (int)(point.y / cell));
        unsigned number = GPOINTER_TO_UINT(g_hash_table_lookup(cells, key));
        if (!number || datum->label) {
            array_push(kept, datum);
            g_hash_table_insert(cells, key, GUINT_TO_POINTER(kept->len));
            continue;
        }
        Datum *holder = &g_array_index(kept, Datum, number - 1);
        Datum other = *datum;
        if (datum->y > holder->y && !holder->label) {
            other = *holder;
            *holder = *datum;
        }
        widen(holder, &other);
    }
    return kept->len <= most;
}

/* Makes the grid coarser until few enough points remain. */
static void thin_points(const Layout *layout, const GArray *data, GArray *kept) {
    g_autofree Point *points = g_new(Point, data->len);
    for (unsigned i = 0; i < data->len; i++) {
        const Datum *datum = &g_array_index(data, Datum, i);
        points[i] = layout_point(layout, datum->x, datum->y);
    }
    for (int coarseness = 2; coarseness < COARSEST; coarseness++)
        if (thin_cells(layout, data, points, kept, layout->em * coarseness / 12, MOST_POINTS))
            return;
    thin_cells(layout, data, points, kept, layout->em * COARSEST / 12, data->len);
}

static int compare_spans(gconstpointer a, gconstpointer b) {
    const Datum *first = a, *second = b;
    if (first->y != second->y)
        return number_compare(first->y, second->y);
    return number_compare(first->low, second->low);
}

/* Joins neighbours in a lane that are too short to be seen apart. */
static void thin_spans(const Layout *layout, const GArray *data, GArray *kept) {
    g_autoptr(GArray) sorted = g_array_copy((GArray *)data);
    array_sort(sorted, compare_spans);
    double unit = (layout->x.high - layout->x.low) / (layout->x.end - layout->x.start);
    double shortest = unit * layout->em * (data->len > 8 * FEW ? 0.6 : 0.25);
    bool last_is_short = false;
    ARRAY_FOREACH (const Datum, span, sorted) {
        Datum *last = last_is_short ? &g_array_index(kept, Datum, kept->len - 1) : NULL;
        last_is_short = span->x - span->low < shortest;
        if (last && last_is_short && last->y == span->y &&
            span->low - last->x < unit * layout->em / 12) {
            last->x = fmax(last->x, span->x);
            last->tip = "Several short steps";
        } else {
            array_push(kept, span);
        }
    }
}

GArray *thin_data(const Layout *layout, const Series *series) {
    if (series->data->len <= FEW || series->mark == MARK_CELL || series->mark == MARK_BIN ||
        (layout->arrangement->thickness > 0 && series->mark != MARK_POINT))
        return g_array_ref(series->data);
    GArray *kept = array_new(Datum);
    if (series->mark == MARK_POINT) {
        thin_points(layout, series->data, kept);
    } else if (is_horizontal(layout)) {
        thin_spans(layout, series->data, kept);
    } else {
        thin_columns(layout, series->data, kept);
    }
    return kept;
}
