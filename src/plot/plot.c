#include "plot/plot.h"

#include "plot/flame.h"
#include "plot/heading.h"
#include "plot/names.h"
#include "plot/panels.h"
#include "plot/single.h"

#include <math.h>

enum { TALLEST_IN_PRINT_EMS = 28 };

/* Tries each way to name the series, until one has room. */
static Scene *lay_out(const Chart *chart, PlotSize size, Fonts *fonts, GPtrArray *unnamed_guides) {
    g_auto(Arrangement) arrangement = arrangement_of(chart, size, fonts);
    Layout layout = {.chart = arrangement.chart,
                     .arrangement = &arrangement,
                     .fonts = fonts,
                     .em = size.em,
                     .for_print = size.for_print,
                     .gives_values = size.gives_values,
                     .naming = names_first_choice(arrangement.chart),
                     .unnamed_guides = g_ptr_array_new()};
    g_autoptr(GPtrArray) unnamed = layout.unnamed_guides;
    if (chart->panels->len && layout.naming != NAMES_NONE)
        layout.naming = NAMES_IN_LEGEND;
    while (true) {
        g_ptr_array_set_size(unnamed, 0);
        layout_start(&layout, size.width);
        if (chart->panels->len) {
            panels_draw(&layout, size.height);
            break;
        }
        if (single_draw(&layout, heading_draw(&layout), size.height))
            break;
        scene_free(layout_finish(&layout));
        layout.naming = names_next_choice(layout.chart, layout.naming);
    }
    /* The arrangement may have copied the series; the caller knows the originals. */
    g_ptr_array_set_size(unnamed_guides, 0);
    for (unsigned i = 0; i < chart->series->len; i++)
        if (g_ptr_array_find(unnamed, chart_series_at(layout.chart, i), NULL))
            g_ptr_array_add(unnamed_guides, chart_series_at(chart, i));
    return layout_finish(&layout);
}

/* Names guides in the legend until the others all have room. Grey ones would look alike there, so
 * each takes a colour and a dash that the data does not use. */
static Scene *lay_out_with_guide_legend(const Chart *chart, PlotSize size, Fonts *fonts) {
    g_autoptr(GPtrArray) copies = g_ptr_array_new_with_free_func(g_free);
    int next_style = 0;
    for (unsigned i = 0; i < chart->series->len; i++) {
        const Series *series = chart_series_at(chart, i);
        g_ptr_array_add(copies, g_memdup2(series, sizeof *series));
        next_style = MAX(next_style, series->style + 1);
    }
    Chart changed = *chart;
    changed.series = copies;
    changed.naming = NAMES_IN_LEGEND;
    g_autoptr(GPtrArray) unnamed = g_ptr_array_new();
    Scene *scene = lay_out(&changed, size, fonts, unnamed);
    while (unnamed->len) {
        for (unsigned i = 0; i < unnamed->len; i++) {
            Series *guide = unnamed->pdata[i];
            guide->in_legend = true;
            if (guide->style == STYLE_REFERENCE)
                guide->style = next_style++;
        }
        scene_free(scene);
        scene = lay_out(&changed, size, fonts, unnamed);
    }
    return scene;
}

Scene *plot_chart(const Chart *chart, PlotSize size, Fonts *fonts) {
    if (chart_has_mark(chart, MARK_FLAME))
        return flame_draw(chart, size, fonts);
    g_autoptr(GPtrArray) unnamed = g_ptr_array_new();
    Scene *scene = lay_out(chart, size, fonts, unnamed);
    bool may_grow = size.height <= 0 && chart->aspect > 0 && !chart->panels->len;
    double tallest =
        fmin(0.9 * size.width, size.for_print ? TALLEST_IN_PRINT_EMS * size.em : INFINITY);
    if (unnamed->len && may_grow &&
        scene->height < 0.9 * tallest) { /* to make room for their names */
        size.height = fmin(tallest, 1.4 * scene->height);
        scene_free(scene);
        scene = lay_out(chart, size, fonts, unnamed);
    }
    if (!unnamed->len)
        return scene;
    scene_free(scene);
    return lay_out_with_guide_legend(chart, size, fonts);
}

void plot_pair(const Chart *const charts[2], PlotSize size, Fonts *fonts, Scene *scenes[2]) {
    for (int i = 0; i < 2; i++)
        scenes[i] = plot_chart(charts[i], size, fonts);
    double least = fmin(scenes[0]->height, scenes[1]->height);
    double most = fmax(scenes[0]->height, scenes[1]->height);
    const Chart *taller = scenes[0]->height > least ? charts[0] : charts[1];
    bool taller_can_shrink =
        !taller->categories->len && taller->aspect == 0 && !taller->panels->len;
    size.height = most;
    if (taller_can_shrink)
        size.height = CLAMP(1.4 * least, 0.78 * most, most);
    for (int i = 0; i < 2 && least > 0.4 * size.height; i++) {
        if (scenes[i]->height != size.height) {
            scene_free(scenes[i]);
            scenes[i] = plot_chart(charts[i], size, fonts);
        }
    }
}

Scene *plot_sparkline(const Samples *trend, double width, double height, Paint last) {
    Scene *scene = scene_new(width, height);
    Extent extent = extent_empty();
    for (size_t i = 0; i < trend->count; i++)
        extent_add(&extent, trend->values[i]);
    double radius = height / 7, span = extent.most - extent.least;
    g_autoptr(GArray) points = array_new(Point);
    for (size_t i = 0; i < trend->count; i++) {
        double along = trend->count > 1 ? (double)i / (double)(trend->count - 1) : 1;
        double up = span > 0 ? (trend->values[i] - extent.least) / span : 0.5;
        if (is_plottable(trend->values[i]))
            array_push(points, &(Point){radius + along * (width - 2 * radius),
                                        height - radius - up * (height - 2 * radius)});
    }
    if (points->len) {
        scene_path(scene, &g_array_index(points, Point, 0), points->len, PAINT_NONE,
                   (Stroke){PAINT_QUIET, height / 16});
        scene_circle(scene, g_array_index(points, Point, points->len - 1), radius, last,
                     (Stroke){0});
    }
    return scene;
}
