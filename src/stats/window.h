/* The median of a few values that come and go, as in a window that slides over a series. */
#pragma once

#include <stddef.h>

enum { WINDOW_CAPACITY = 24 };

typedef struct {
    size_t count;
    double sorted[WINDOW_CAPACITY];
} Window;

void window_add(Window *window, double value);

/* `value` must be in the window. */
void window_remove(Window *window, double value);

/* NaN when it is empty. */
double window_median(const Window *window);

/* The median of the others. `value` must be in the window. */
double window_median_without(const Window *window, double value);
