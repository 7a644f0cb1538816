#include "stats/window.h"

#include <glib.h>
#include <math.h>

void window_add(Window *window, double value) {
    g_assert(window->count < WINDOW_CAPACITY);
    size_t i = window->count++;
    for (; i > 0 && window->sorted[i - 1] > value; i--)
        window->sorted[i] = window->sorted[i - 1];
    window->sorted[i] = value;
}

void window_remove(Window *window, double value) {
    window->count--;
    for (size_t i = 0; i < window->count; i++)
        window->sorted[i] = window->sorted[i + (window->sorted[i] >= value)];
}

double window_median(const Window *window) {
    if (window->count == 0)
        return NAN;
    return (window->sorted[(window->count - 1) / 2] + window->sorted[window->count / 2]) / 2;
}

double window_median_without(const Window *window, double value) {
    if (window->count < 2)
        return NAN;
    const double *low = window->sorted + (window->count - 2) / 2;
    const double *high = window->sorted + (window->count - 1) / 2;
    return (low[*low >= value] + high[*high >= value]) / 2;
}
