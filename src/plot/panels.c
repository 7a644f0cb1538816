#include "plot/panels.h"

#include "plot/frame.h"
#include "plot/heading.h"
#include "plot/labels.h"
#include "plot/single.h"

#define LEAST_WIDTH_EMS 11
#define GAP_EMS 0.8

typedef struct {
    double width, height; /* the latter 0 for what it needs */
    double left_margin;   /* 0 for what its labels need */
    bool hides_y_labels;
} PanelSize;

/* Returns the panel's scene, and sets `area` to that of its data. */
static Scene *draw_panel(const Layout *whole, unsigned panel, PanelSize size, Box *area) {
    Chart chart = *whole->chart;
    g_autoptr(GPtrArray) series = g_ptr_array_new();
    for (unsigned i = 0; i < chart.series->len; i++)
        if (chart_series_at(&chart, i)->panel == panel)
            g_ptr_array_add(series, chart_series_at(&chart, i));
    chart.series = series;
    chart.x.title = NULL;
    Layout layout = *whole;
    layout.chart = &chart;
    layout.naming = NAMES_NONE;
    layout.left_margin = size.left_margin;
    layout.hides_y_labels = size.hides_y_labels;
    layout_start(&layout, size.width);
    if (size.left_margin > 0)
        label_add_fitted(&layout,
                         (Shape){.text = chart.panels->pdata[panel],
                                 .font = strong_font(&layout),
                                 .fill = PAINT_INK,
                                 .at = {size.left_margin, 1.05 * layout.em}},
                         size.width - size.left_margin);
    single_draw(&layout, 1.15 * layout.em, size.height);
    *area = layout.area;
    return layout_finish(&layout);
}

/* As many as fit, but no more than the same number of rows needs. */
static unsigned count_columns(const Layout *layout, double left_margin) {
    unsigned count = layout->chart->panels->len;
    double least = LEAST_WIDTH_EMS * layout->em;
    if (chart_has_mark(layout->chart, MARK_CELL))
        least = fmax(least, fmin(layout->arrangement->x.items->len, 8) * 3.2 * layout->em);
    unsigned most = (unsigned)CLAMP((layout->scene->width - left_margin) / least, 1, count);
    unsigned rows = (count + most - 1) / most;
    return (count + rows - 1) / rows;
}

/* What the labels of the y axis need in a panel of that height. */
static double measure_left_margin(const Layout *layout, double height) {
    Box area;
    scene_free(draw_panel(layout, 0, (PanelSize){layout->scene->width, height}, &area));
    return area.left;
}

void panels_draw(Layout *layout, double height) {
    Scene *scene = layout->scene;
    double em = layout->em, gap = GAP_EMS * em, top = heading_draw(layout);
    double foot = layout->chart->x.title ? X_TITLE_EMS * em : 0;
    double margin = measure_left_margin(layout, 0);
    unsigned count = layout->chart->panels->len, columns = count_columns(layout, margin);
    unsigned rows = (count + columns - 1) / columns;
    double width = (scene->width - margin + gap) / columns, row_height = 0;
    if (height > 0)
        row_height = fmax(1, (height - top - foot) / rows);
    else if (!is_horizontal(layout))
        row_height = CLAMP(0.6 * width, 8 * em, (layout->for_print ? 11 : 15) * em) + 3.7 * em;
    margin = measure_left_margin(layout, row_height);
    width = (scene->width - margin + gap) / columns;

    double bottom = top;
    for (unsigned i = 0; i < count; i++) {
        unsigned column = i % columns;
        PanelSize size = {width, row_height, gap, true};
        if (column == 0) {
            size = (PanelSize){width - gap + margin, row_height, margin};
            top = bottom;
        }
        Box area;
        g_autoptr(Scene) panel = draw_panel(layout, i, size, &area);
        scene_place(scene, panel, (Point){column ? margin - gap + column * width : 0, top});
        bottom = fmax(bottom, top + panel->height);
        if (panel->warning)
            scene->warning = panel->warning;
    }
    scene->height = bottom + foot;
    if (layout->chart->x.title)
        frame_draw_x_title(layout, margin, scene->width);
}
