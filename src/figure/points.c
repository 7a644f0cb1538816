#include "figure/points.h"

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
