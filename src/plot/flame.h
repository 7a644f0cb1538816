/* A flame graph: callers above their callees, each as wide as its cost. */
#pragma once

#include "doc/chart.h"
#include "draw/scene.h"
#include "plot/size.h"

/* For a chart whose one series is of MARK_FLAME. */
Scene *flame_draw(const Chart *chart, PlotSize size, Fonts *fonts);
