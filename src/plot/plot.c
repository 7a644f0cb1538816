#include "plot/plot.h"

#include "base/text.h"
#include "plot/flame.h"
#include "plot/names.h"
#include "plot/placement.h"

#include <math.h>

enum { TALLEST_IN_PRINT_EMS = 28 };

/* Tries each way to name the series, until one has room. */
static Scene *lay_out(const Chart *chart, PlotSize size, Fonts *fonts, GPtrArray *unnamed_guides) {
    Layout start = {.fonts = fonts,
                    .em = size.em,
                    .for_print = size.for_print,
                    .gives_values = size.gives_values,
                    .naming = names_first_choice(chart),
                    .unnamed_guides = unnamed_guides};
    while (true) {
        g_ptr_array_set_size(unnamed_guides, 0);
        Scene *scene = placement_draw(chart, size, &start);
        if (scene)
            return scene;
        start.naming = names_next_choice(chart, start.naming);
    }
}

static bool is_level(const Series *guide) {
    const Datum *data = (const Datum *)(void *)guide->data->data;
    return guide->data->len && data[0].y == data[guide->data->len - 1].y;
}

/* A guide goes with all of its kind, level or sloping. Grey ones would look alike in a legend, so
 * each takes a colour and a dash that the data does not use. */
static void move_guides_to_legend(const GPtrArray *all, const GPtrArray *unnamed) {
    bool moves[2] = {false, false};
    int next_style = 0;
    for (unsigned i = 0; i < all->len; i++) {
        const Series *series = all->pdata[i];
        next_style = MAX(next_style, series->style + 1);
        if (series->mark == MARK_GUIDE && series->name && text_is_among(series->name, unnamed))
            moves[is_level(series)] = true;
    }
    for (unsigned i = 0; i < all->len; i++) {
        Series *guide = all->pdata[i];
        if (guide->mark != MARK_GUIDE || !guide->name || !moves[is_level(guide)])
            continue;
        guide->in_legend = true;
        if (guide->style == STYLE_REFERENCE)
            guide->style = next_style++;
    }
}

/* Names guides in the legend until the others all have room. */
static Scene *lay_out_with_guide_legend(const Chart *chart, PlotSize size, Fonts *fonts,
                                        GPtrArray *unnamed) {
    g_autoptr(Chart) changed = chart_copy(chart);
    g_autoptr(GPtrArray) all = chart_all_series(changed);
    if (!chart->panels->len || chart->naming == NAMES_NONE)
        changed->naming = NAMES_IN_LEGEND;
    Scene *scene = lay_out(changed, size, fonts, unnamed);
    while (unnamed->len) {
        move_guides_to_legend(all, unnamed);
        scene_free(scene);
        scene = lay_out(changed, size, fonts, unnamed);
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
    return lay_out_with_guide_legend(chart, size, fonts, unnamed);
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
