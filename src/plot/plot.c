#include "plot/layout.h"

#include "base/array.h"

#include <math.h>

/* NULL when the series cannot be named in that way. */
static Scene *try_layout(Layout layout, PlotSize size) {
    g_autoptr(Scene) scene = layout.scene = scene_new(size.width, size.height);
    g_autoptr(GArray) texts = array_new(Box);
    layout.texts = texts;
    g_autoptr(GArray) markers = array_new(Box);
    layout.markers = markers;
    g_autoptr(GArray) segments = array_new(Segment);
    layout.segments = segments;
    g_ptr_array_set_size(layout.unnamed_guides, 0);
    double top = layout.naming == NAMES_IN_LEGEND ? names_draw_legend(&layout, 0) : 0;
    frame_draw(&layout, top, names_right_margin(&layout), size.height);
    marks_draw(&layout);
    labels_draw_guides(&layout);
    if (!names_draw(&layout))
        return NULL;
    labels_draw(&layout);
    return g_steal_pointer(&scene);
}

static Scene *lay_out(const Chart *chart, PlotSize size, Fonts *fonts, GPtrArray *unnamed_guides) {
    Layout layout = {chart, fonts, .em = size.em, .for_grey = size.for_grey,
                     .unnamed_guides = unnamed_guides};
    layout.naming = names_choose(&layout);
    Scene *scene = try_layout(layout, size);
    layout.naming = NAMES_IN_LEGEND;
    return scene ? scene : try_layout(layout, size);
}

/* Names guides in the legend until the others all have room. Grey ones would look alike there, so
 * each takes a colour and a dash that the data does not use. */
static Scene *lay_out_with_guide_legend(const Chart *chart, PlotSize size, Fonts *fonts) {
    g_autoptr(GPtrArray) copies = g_ptr_array_new_with_free_func(g_free);
    int next_style = 0;
    for (unsigned i = 0; i < chart->series->len; i++) {
        const Series *series = chart->series->pdata[i];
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
    g_autoptr(GPtrArray) unnamed = g_ptr_array_new();
    Scene *scene = lay_out(chart, size, fonts, unnamed);
    if (unnamed->len && size.height <= 0 && scene->height < 0.8 * size.width) {
        size.height = fmin(0.9 * size.width, 1.4 * scene->height);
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
    int shorter = scenes[1]->height < scenes[0]->height;
    double least = scenes[shorter]->height, most = scenes[!shorter]->height;
    bool taller_can_shrink = !charts[!shorter]->categories->len && charts[!shorter]->aspect == 0;
    size.height = taller_can_shrink ? fmax(0.78 * most, fmin(most, 1.4 * least)) : most;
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
