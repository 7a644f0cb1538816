/* Gives each frame its place, and draws it. Areas are equally wide, and line up in both directions.
 */
#pragma once

#include "plot/layout.h"

/* `start` is as for frames_new. NULL when the series cannot be named in its way. */
Scene *placement_draw(const Chart *chart, PlotSize size, const Layout *start);
