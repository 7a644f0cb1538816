/* Everything around the data: margins, ticks, grid, the x title, categories and rules. */
#pragma once

#include "plot/layout.h"

typedef struct {
    double top;          /* of the data */
    double right_margin; /* for names and labels; or 0 */
    double height;       /* of the whole scene; 0 for what the chart needs */
} FrameSize;

/* Settles the scene's height, the area and the rulers, and draws what lies behind the data. */
void frame_draw(Layout *layout, FrameSize size);

/* The lines among the rules, which lie over bars and under other marks. */
void frame_draw_rules(Layout *layout);

/* Centres the x axis's title between `left` and `right`, at the foot of the scene. */
void frame_draw_x_title(Layout *layout, double left, double right);
#define X_TITLE_EMS 1.5
