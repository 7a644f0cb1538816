/* Lays a chart out as a scene. No label overlaps another or leaves the scene. */
#pragma once

#include "doc/chart.h"
#include "draw/scene.h"
#include "plot/size.h"
#include "table/schema.h"

Scene *plot_chart(const Chart *chart, PlotSize size, Fonts *fonts);

/* Two charts to stand side by side: equally high, unless that would stretch one too far. */
void plot_pair(const Chart *const charts[2], PlotSize size, Fonts *fonts, Scene *scenes[2]);

/* A word-sized line of `trend`, with its last value marked in `last`. */
Scene *plot_sparkline(const Samples *trend, double width, double height, Paint last);
