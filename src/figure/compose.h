/* Makes one chart of several: layers in a frame, and frames in a grid. */
#pragma once

#include "doc/chart.h"

/* Adds the layer's series, categories and rules to the frame, and frees it. The frame keeps its
 * axes, but takes as its second one the y of a layer that is `on_y2`. */
void chart_overlay(Chart *frame, Chart *layer, bool on_y2);

typedef struct {
    unsigned columns;    /* 0 for as many as fit */
    bool groups_columns; /* without `columns`, upright bars become groups on one axis */
} Composition;

/* Fills an empty chart from a GPtrArray of Chart, which it frees. One frame without a title is the
 * chart itself. Horizontal bars in one column become groups on one axis. */
void chart_compose(Chart *chart, GPtrArray *frames, Composition how);
