/* Everything around the data: margins, ticks, grid, the axes' titles, categories and rules. */
#pragma once

#include "plot/layout.h"

/* Of one frame. */
Extents extents_of(const Chart *chart);

/* The height that the area would like, and the least in which its rows keep their names. */
double frame_natural_height(const Layout *layout);
double frame_least_height(const Layout *layout);

/* Fits the rulers to the layout's area, and returns the room needed on each side of it. That for
 * the heading is not included. */
Box frame_fit(Layout *layout);

/* Draws what lies behind the data, in a frame that has been fitted. */
void frame_draw(Layout *layout);

/* The lines among the rules lie over bars and under other marks. Labels keep clear of them where
 * they can, and one that is drawn after the labels has gaps for the others. */
void frame_reserve_rules(Layout *layout);
void frame_draw_rules(Layout *layout);

/* Centres the x axis's title between `left` and `right`, at the foot of the scene. */
void frame_draw_x_title(Layout *layout, double left, double right);
#define X_TITLE_EMS 1.5
