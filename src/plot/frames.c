#include "plot/frames.h"

#include "base/text.h"
#include "plot/frame.h"

static Chart *panel_at(const Frames *frames, unsigned index) {
    return frames->items[index].copy;
}

static bool shares_categories(const Chart *panel) {
    return panel->categories->len && !(panel->upright ? panel->x.is_own : panel->y.is_own);
}

/* Whether the categories of two panels line up: columns under each other, or rows side by side. */
static bool are_in_line(const Frames *frames, unsigned first, unsigned second) {
    const Chart *panel = panel_at(frames, first), *other = panel_at(frames, second);
    if (!shares_categories(panel) || !shares_categories(other) || panel->upright != other->upright)
        return first == second;
    if (panel->upright)
        return first % frames->columns == second % frames->columns;
    return first / frames->columns == second / frames->columns;
}

static void drop_empty_categories(const Frames *frames) {
    for (unsigned i = 0; i < frames->count; i++) {
        Chart *panel = panel_at(frames, i);
        if (!panel->categories->len || chart_has_mark(panel, MARK_CELL))
            continue;
        g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
        for (unsigned other = 0; other < frames->count; other++)
            if (are_in_line(frames, i, other))
                chart_find_used_categories(panel_at(frames, other), used);
        chart_keep_categories(panel, used);
    }
}

static void copy_panels(const Frames *frames, const Chart *chart, bool turns) {
    for (unsigned i = 0; i < frames->count; i++) {
        chart_free(frames->items[i].copy);
        frames->items[i].copy = chart_copy_frame(chart, i);
        if (turns)
            chart_make_horizontal(frames->items[i].copy);
    }
    if (chart->panels->len)
        drop_empty_categories(frames);
}

/* If one panel must lie on its side, all do; where some cannot, it goes its own way. */
static void make_panels(const Frames *frames, const Chart *chart, PlotSize size) {
    copy_panels(frames, chart, false);
    bool all_may = true;
    for (unsigned i = 0; i < frames->count; i++)
        all_may &= chart_may_be_horizontal(panel_at(frames, i));
    for (unsigned i = 0; i < frames->count; i++) {
        Chart *panel = panel_at(frames, i);
        if (!chart_needs_horizontal(panel, size, frames->layout.fonts))
            continue;
        if (all_may) {
            copy_panels(frames, chart, true);
            return;
        }
        chart_make_horizontal(panel);
        panel->x.is_own = panel->y.is_own = true;
    }
}

/* The axis's title if every panel has the same; they then give it up. */
static void take_common_title(Frames *frames, size_t offset) {
    const Axis *first = G_STRUCT_MEMBER_P(panel_at(frames, 0), offset);
    const char *title = axis_title(first);
    for (unsigned i = 0; i < frames->count; i++) {
        const Chart *panel = panel_at(frames, i);
        if (!text_equal(axis_title(G_STRUCT_MEMBER_P(panel, offset)), title) ||
            (offset == offsetof(Chart, y) && chart_has_y2(panel)))
            return;
    }
    G_STRUCT_MEMBER(Axis, &frames->common, offset) = (Axis){.title = title, .title_is_whole = true};
    for (unsigned i = 0; i < frames->count; i++)
        G_STRUCT_MEMBER(Axis, panel_at(frames, i), offset).title = NULL;
}

static void share_extent(const Frames *frames, size_t axis, size_t extent) {
    Extent all = extent_empty();
    for (unsigned i = 0; i < frames->count; i++)
        if (!G_STRUCT_MEMBER(Axis, panel_at(frames, i), axis).is_own)
            extent_join(&all, G_STRUCT_MEMBER(Extent, &frames->items[i].layout.extents, extent));
    for (unsigned i = 0; i < frames->count; i++)
        if (!G_STRUCT_MEMBER(Axis, panel_at(frames, i), axis).is_own)
            G_STRUCT_MEMBER(Extent, &frames->items[i].layout.extents, extent) = all;
    G_STRUCT_MEMBER(Extent, &frames->layout.extents, extent) = all;
}

static bool are_same_categories(const Categories *first, const Categories *second) {
    if (first->items->len != second->items->len || first->high != second->high)
        return false;
    for (unsigned i = 0; i < first->items->len; i++)
        if (category_key(&g_array_index(first->items, Category, i)) !=
            category_key(&g_array_index(second->items, Category, i)))
            return false;
    return true;
}

/* A shared axis is labelled at the left of a row, and at the foot of a column. */
static void hide_repeated_labels(const Frames *frames) {
    for (unsigned i = 0; i < frames->count; i++) {
        Frame *frame = &frames->items[i];
        if (i % frames->columns)
            frame->layout.hides_y_labels =
                !frame->copy->y.is_own && !frame[-1].copy->y.is_own &&
                are_same_categories(&frame->arrangement.y, &frame[-1].arrangement.y);
        if (i + frames->columns >= frames->count)
            continue;
        const Frame *below = frame + frames->columns;
        /* In a grid of several columns, numbers are worth their one line. */
        frame->layout.hides_x_labels =
            !frame->copy->x.is_own && !below->copy->x.is_own && !frame->copy->x.title &&
            (frames->columns == 1 || frame->arrangement.x.items->len) &&
            are_same_categories(&frame->arrangement.x, &below->arrangement.x);
    }
}

static void share_between_panels(Frames *frames, const Chart *chart) {
    frames->common.color = chart->color;
    frames->common.naming = panel_at(frames, 0)->naming;
    frames->layout.naming = chart->naming == NAMES_IN_LEGEND ? NAMES_IN_LEGEND : NAMES_NONE;
    for (unsigned i = 0; i < frames->count; i++) {
        Layout *layout = &frames->items[i].layout;
        const Chart *panel = layout->chart;
        layout->is_panel = true;
        layout->naming = NAMES_NONE;
        if (chart->naming == NAMES_IN_LEGEND)
            layout->peers = frames->common.series;
        else if (chart->naming != NAMES_NONE && panel->naming != NAMES_NONE)
            layout->naming = NAMES_IN_LEGEND;
        for (unsigned k = 0; k < panel->series->len; k++)
            if (chart_series_at(panel, k)->mark != MARK_CELL || !panel->color.is_own)
                g_ptr_array_add(frames->common.series, chart_series_at(panel, k));
    }
    share_extent(frames, offsetof(Chart, x), offsetof(Extents, x));
    share_extent(frames, offsetof(Chart, y), offsetof(Extents, y));
    share_extent(frames, offsetof(Chart, y2), offsetof(Extents, y2));
    share_extent(frames, offsetof(Chart, color), offsetof(Extents, color));
    hide_repeated_labels(frames);
}

static void arrange_frame(const Frames *frames, Frame *frame, const Chart *chart, PlotSize size) {
    Layout *layout = &frame->layout;
    *layout = frames->layout;
    frame->arrangement = arrangement_of(chart, size, layout->fonts);
    layout->arrangement = &frame->arrangement;
    layout->chart = frame->arrangement.chart;
    layout->peers = layout->chart->series;
    layout->extents = extents_of(layout->chart);
    layout->widest_margin = 0.28 * size.width;
    /* In print there is no tooltip to give a shortened name whole. */
    layout->widest_row_name = (size.for_print ? 0.56 : 0.46) * size.width;
    if (!chart->y.is_own && frames->columns > 1)
        layout->widest_row_name *= fmin(0.8 * frames->columns, 2);
}

Frames *frames_new(const Chart *chart, unsigned columns, PlotSize size, const Layout *start) {
    Frames *frames = g_new(Frames, 1);
    unsigned count = chart_frame_count(chart);
    *frames = (Frames){.items = g_new0(Frame, count),
                       .count = count,
                       .columns = columns,
                       .rows = (count + columns - 1) / columns,
                       .common = {.series = g_ptr_array_new(),
                                  .panels = g_ptr_array_new(),
                                  .categories = array_new(Category)},
                       .layout = *start};
    frames->layout.chart = &frames->common;
    frames->layout.peers = frames->common.series;
    size.width = (size.width - 3 * size.em) / columns + 3 * size.em;
    if (chart->panels->len || chart_may_be_horizontal(chart))
        make_panels(frames, chart, size);
    if (chart->panels->len) {
        take_common_title(frames, offsetof(Chart, x));
        if (chart->naming != NAMES_BESIDE || columns > 1) /* else a legend would come between */
            take_common_title(frames, offsetof(Chart, y));
    }
    for (unsigned i = 0; i < count; i++)
        arrange_frame(frames, &frames->items[i], panel_at(frames, i) ? panel_at(frames, i) : chart,
                      size);
    if (chart->panels->len)
        share_between_panels(frames, chart);
    return frames;
}

void frames_free(Frames *frames) {
    if (!frames)
        return;
    for (unsigned i = 0; i < frames->count; i++) {
        arrangement_clear(&frames->items[i].arrangement);
        chart_free(frames->items[i].copy);
    }
    g_ptr_array_unref(frames->common.series);
    g_ptr_array_unref(frames->common.panels);
    g_array_unref(frames->common.categories);
    g_free(frames->items);
    g_free(frames);
}
