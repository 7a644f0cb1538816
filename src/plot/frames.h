/* The frames of a chart in their grid, and what they share. A chart without panels has one. */
#pragma once

#include "plot/layout.h"

typedef struct {
    Chart *copy; /* of the frame's chart, where that had to be changed; else NULL */
    Arrangement arrangement;
    Layout layout; /* not yet started */
} Frame;

typedef struct {
    Frame *items; /* row by row */
    unsigned count, columns, rows;
    /* What stands once above and below panels: the titles that all have, and the one legend. Its
     * series are borrowed from all frames. */
    Chart common;
    Layout layout; /* for that */
} Frames;

/* `start` has the fonts, the way of naming and the list of unnamed guides. */
Frames *frames_new(const Chart *chart, unsigned columns, PlotSize size, const Layout *start);
void frames_free(Frames *frames);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Frames, frames_free)
