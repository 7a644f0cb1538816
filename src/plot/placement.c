#include "plot/placement.h"

#include "plot/annotations.h"
#include "plot/frame.h"
#include "plot/frames.h"
#include "plot/heading.h"
#include "plot/marks.h"
#include "plot/names.h"

#define GUTTER_EMS 1.0 /* before a panel whose numbers could meet its neighbour's */
#define ROW_GUTTER_EMS 0.8

/* A column or a row: its margins, and the areas' width or height between them. */
typedef struct {
    double before, size, after;
    double gutter;
} GridTrack;

typedef struct {
    Frames *frames;
    GridTrack *columns, *rows;
    double width, height; /* for all tracks; the height is 0 for what they need */
} Placement;

static double track_length(GridTrack track) {
    return track.before + track.size + track.after;
}

static double tracks_length(const GridTrack *tracks, unsigned count) {
    double length = 0;
    for (unsigned i = 0; i < count; i++)
        length += tracks[i].gutter + track_length(tracks[i]);
    return length;
}

/* Starts the frame's scene at the size that its tracks have so far. */
static Layout *start_frame(const Placement *placement, unsigned index) {
    Layout *layout = &placement->frames->items[index].layout;
    GridTrack column = placement->columns[index % placement->frames->columns];
    GridTrack row = placement->rows[index / placement->frames->columns];
    layout_start(layout, layout->is_panel ? track_length(column) : placement->width);
    layout->scene->height = track_length(row);
    layout->area =
        (Box){column.before, row.before, column.before + column.size, row.before + row.size};
    return layout;
}

/* The margins beside the areas only grow, so that this settles. Returns whether one did. */
static bool measure_margins(const Placement *placement, bool may_widen) {
    const Frames *frames = placement->frames;
    g_autofree GridTrack *rows = g_new0(GridTrack, frames->rows);
    g_autofree Box *margins = g_new(Box, frames->count);
    for (unsigned i = 0; i < frames->count; i++) {
        Layout *layout = start_frame(placement, i);
        double heading = heading_draw(layout);
        margins[i] = frame_fit(layout);
        scene_free(layout_finish(layout));
        GridTrack *row = &rows[i / frames->columns];
        row->before = fmax(row->before, heading + margins[i].top);
        row->after = fmax(row->after, margins[i].bottom);
    }
    bool grew = false;
    for (unsigned i = 0; i < frames->count; i++) {
        GridTrack *column = &placement->columns[i % frames->columns];
        GridTrack *row = &placement->rows[i / frames->columns];
        row->before = rows[i / frames->columns].before;
        row->after = rows[i / frames->columns].after;
        if (!may_widen)
            continue;
        grew |= margins[i].left > column->before + 0.01 || margins[i].right > column->after + 0.01;
        column->before = fmax(column->before, margins[i].left);
        column->after = fmax(column->after, margins[i].right);
        const Frame *frame = &frames->items[i];
        if (i % frames->columns &&
            (!frame->layout.hides_y_labels || !frame->arrangement.x.items->len))
            column->gutter = GUTTER_EMS * frames->layout.em;
    }
    return grew;
}

static void share_width(const Placement *placement) {
    unsigned count = placement->frames->columns;
    double spare = placement->width - tracks_length(placement->columns, count);
    for (unsigned i = 0; i < count; i++)
        placement->columns[i].size = fmax(1, placement->columns[i].size + spare / count);
}

/* A given height is shared in proportion to what the rows would like. */
static void share_height(const Placement *placement) {
    const Frames *frames = placement->frames;
    g_autofree double *least = g_new0(double, frames->rows);
    g_autofree double *natural = g_new0(double, frames->rows);
    for (unsigned i = 0; i < frames->count; i++) {
        Layout *layout = start_frame(placement, i);
        unsigned row = i / frames->columns;
        natural[row] = fmax(natural[row], frame_natural_height(layout));
        least[row] = fmax(least[row], frame_least_height(layout));
        scene_free(layout_finish(layout));
    }
    double wanted = 0, room = placement->height;
    for (unsigned i = 0; i < frames->rows; i++) {
        wanted += natural[i];
        room -= placement->rows[i].gutter + placement->rows[i].before + placement->rows[i].after;
    }
    for (unsigned i = 0; i < frames->rows; i++)
        placement->rows[i].size =
            fmax(least[i], placement->height != 0 ? natural[i] * room / wanted : natural[i]);
}

/* The names under an axis take height from the y axis, whose labels take width from the names. */
static void settle(const Placement *placement) {
    enum { MOST_ROUNDS = 6 };
    const Frames *frames = placement->frames;
    double em = frames->layout.em;
    for (unsigned i = 0; i < frames->rows; i++)
        placement->rows[i] =
            (GridTrack){.before = 2 * em, .after = 3 * em, .gutter = i ? ROW_GUTTER_EMS * em : 0};
    share_width(placement);
    share_height(placement);
    measure_margins(placement, false);
    share_height(placement);
    for (int round = 0; round < MOST_ROUNDS && measure_margins(placement, true); round++) {
        share_width(placement);
        share_height(placement);
    }
    measure_margins(placement, false);
    share_height(placement);
}

/* NULL when the series cannot be named in the layout's way. */
static Scene *draw_frame(const Placement *placement, unsigned index) {
    Layout *layout = start_frame(placement, index);
    heading_draw(layout);
    frame_fit(layout);
    frame_draw(layout);
    bool rules_on_top = layout->chart->bars != BARS_AS_PLACED ||
                        chart_has_mark(layout->chart, MARK_AREA) ||
                        chart_has_mark(layout->chart, MARK_BIN);
    frame_reserve_rules(layout);
    if (!rules_on_top)
        frame_draw_rules(layout);
    marks_draw(layout);
    annotations_draw_guides(layout);
    bool is_named = names_draw(layout);
    if (is_named)
        annotations_draw(layout);
    if (rules_on_top)
        frame_draw_rules(layout);
    g_autoptr(Scene) scene = layout_finish(layout);
    return is_named ? g_steal_pointer(&scene) : NULL;
}

static void draw_panels(const Placement *placement, Scene *scene, double top) {
    const Frames *frames = placement->frames;
    for (unsigned i = 0; i < frames->count; i++) {
        unsigned column = i % frames->columns, row = i / frames->columns;
        g_autoptr(Scene) panel = draw_frame(placement, i);
        scene_place(
            scene, panel,
            (Point){tracks_length(placement->columns, column) + placement->columns[column].gutter,
                    top + tracks_length(placement->rows, row) + placement->rows[row].gutter});
        if (panel->warning)
            scene->warning = panel->warning;
    }
}

/* The width below which a panel's area is not worth its place in a row. */
static double least_width(const Chart *chart, const Frames *frames, PlotSize size) {
    if (chart->columns)
        return (size.for_print ? 3 : 9) * size.em;
    double cells = chart_has_mark(chart, MARK_CELL) ? frames->items[0].arrangement.x.items->len : 0;
    return fmax(9, fmin(cells, 8) * 3) * size.em;
}

/* NULL also when the panels are too narrow in that many columns. */
static Scene *draw_in_columns(const Chart *chart, unsigned count, PlotSize size,
                              const Layout *start) {
    g_autoptr(Frames) frames = frames_new(chart, count, size, start);
    g_autofree GridTrack *columns = g_new0(GridTrack, frames->columns);
    g_autofree GridTrack *rows = g_new0(GridTrack, frames->rows);
    Placement placement = {frames, columns, rows, size.width, fmax(0, size.height)};
    if (!chart->panels->len) {
        settle(&placement);
        return draw_frame(&placement, 0);
    }
    Layout *whole = &frames->layout;
    layout_start(whole, size.width);
    double top = heading_draw(whole), foot = whole->chart->x.title ? X_TITLE_EMS * size.em : 0;
    if (top > 0) /* between it and the panels' titles */
        top += 0.4 * size.em;
    if (size.height > 0)
        placement.height = fmax(1, size.height - top - foot);
    settle(&placement);
    if (count > 1 && columns[0].size < least_width(chart, frames, size)) {
        scene_free(layout_finish(whole));
        return NULL;
    }
    draw_panels(&placement, whole->scene, top);
    whole->scene->height = top + tracks_length(rows, frames->rows) + foot;
    if (whole->chart->x.title)
        frame_draw_x_title(whole, columns[0].before, size.width - columns[count - 1].after);
    return layout_finish(whole);
}

/* As many columns as fit, but no more than the same number of rows needs. */
Scene *placement_draw(const Chart *chart, PlotSize size, const Layout *start) {
    unsigned count = chart_frame_count(chart);
    double fitting = size.width / size.em / (chart->columns ? 4 : 11);
    unsigned columns =
        (unsigned)CLAMP(fitting, 1, MIN(count, chart->columns ? chart->columns : count));
    while (true) {
        unsigned rows = (count + columns - 1) / columns;
        if (columns != chart->columns)
            columns = (count + rows - 1) / rows;
        Scene *scene = draw_in_columns(chart, columns, size, start);
        if (scene || columns == 1)
            return scene;
        columns--;
    }
}
