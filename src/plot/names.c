#include "plot/names.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "plot/heading.h"
#include "plot/labels.h"
#include "plot/style.h"

enum { MOST_AT_ENDS = 6, MOST_BESIDE_LINES = 4 };

static Shape name_shape(const Layout *layout, const Series *series) {
    const char *name = text_shorten(intern(text_printable(series->name)), 80);
    return text_shape(layout->fonts, name, strong_font(layout), series_paint(series) | PAINT_TEXT,
                      (Point){0}, ALIGN_START);
}

static bool is_line(const Series *series) {
    return series->mark == MARK_LINE || series->mark == MARK_CURVE || series->mark == MARK_STAIRS;
}

/* Whether the named series are all lines, and at most `most`. */
static bool has_few_lines(const Chart *chart, unsigned most) {
    g_autoptr(GPtrArray) named = legend_series(chart);
    for (unsigned i = 0; i < named->len; i++)
        if (!is_line(named->pdata[i]))
            return false;
    return named->len <= most && !chart_is_horizontal(chart) && !chart_has_y2(chart) &&
           chart->bars == BARS_AS_PLACED;
}

Naming names_first_choice(const Chart *chart) {
    if (chart->naming == NAMES_AT_ENDS && !has_few_lines(chart, MOST_AT_ENDS))
        return NAMES_IN_LEGEND;
    return chart->naming;
}

Naming names_next_choice(const Chart *chart, Naming failed) {
    return failed == NAMES_AT_ENDS && has_few_lines(chart, MOST_BESIDE_LINES) ? NAMES_BESIDE
                                                                              : NAMES_IN_LEGEND;
}

double names_margin(const Layout *layout) {
    g_autoptr(GPtrArray) named = legend_series(layout->chart);
    double widest = 0;
    for (unsigned i = 0; i < named->len && layout->naming == NAMES_AT_ENDS; i++)
        widest = fmax(widest, name_shape(layout, named->pdata[i]).width);
    return widest;
}

static Point last_point(const Layout *layout, const Series *series) {
    for (unsigned i = series->data->len; i-- > 0;) {
        const Datum *datum = &g_array_index(series->data, Datum, i);
        if (point_exists(layout_point(layout, datum->x, datum->y)))
            return layout_point(layout, datum->x, datum->y);
    }
    return (Point){NAN, NAN};
}

static int compare_heights(gconstpointer a, gconstpointer b) {
    double first = ((const Shape *)a)->at.y, second = ((const Shape *)b)->at.y;
    return number_compare(first, second);
}

/* Pushes names apart evenly until each has a line of its own. */
static void spread(const Layout *layout, GArray *names) {
    double pitch = 1.2 * layout->em;
    g_array_sort(names, compare_heights);
    Shape *name = &g_array_index(names, Shape, 0);
    for (int round = 0; round < 60; round++) {
        for (unsigned i = 1; i < names->len; i++) {
            double lack = fmax(0, pitch - (name[i].at.y - name[i - 1].at.y));
            name[i - 1].at.y -= lack / 2;
            name[i].at.y += lack / 2;
        }
        name[0].at.y = fmax(name[0].at.y, layout->area.top + 0.2 * layout->em);
        name[names->len - 1].at.y =
            fmin(name[names->len - 1].at.y, layout->area.bottom + 0.3 * layout->em);
    }
}

static bool draw_at_ends(Layout *layout, const GPtrArray *named) {
    g_autoptr(GArray) names = array_new(Shape);
    for (unsigned i = 0; i < named->len; i++) {
        Point end = last_point(layout, named->pdata[i]);
        Shape name = name_shape(layout, named->pdata[i]);
        name.at = (Point){end.x + 0.6 * layout->em, end.y + TEXT_MIDDLE * layout->em};
        if (point_exists(end) && !layout_shows(layout, end))
            return false;
        if (point_exists(end))
            array_push(names, &name);
    }
    if (names->len)
        spread(layout, names);
    ARRAY_FOREACH (const Shape, name, names)
        if (!label_try(layout, *name,
                       (Box){0, 0, layout->scene->width + 0.01, layout->scene->height}, false))
            return false;
    return true;
}

static bool draw_beside_points(Layout *layout, const Series *series) {
    Shape name = name_shape(layout, series);
    bool any_shown = false;
    for (unsigned i = series->data->len, tries = 0; i-- > 0 && tries < 40;) {
        const Datum *datum = &g_array_index(series->data, Datum, i);
        Point point = layout_point(layout, datum->x, datum->y);
        if (!layout_shows(layout, point))
            continue;
        any_shown = true;
        tries++;
        if (label_try_around(layout, name, point, 0.6 * layout->em))
            return true;
    }
    return !any_shown;
}

/* How far the box is from the lines of other series, in steps up to a distance that is plenty. */
static double clearance(const Layout *layout, const Series *series, Box box) {
    double clear = 2.4 * layout->em;
    ARRAY_FOREACH (const Segment, segment, layout->segments) {
        if (!segment->series || segment->series == series)
            continue;
        Segment part = *segment;
        while (clear > 0 && box_clip_segment(box_grow(box, clear), &part.from, &part.to))
            clear -= 0.2 * layout->em;
    }
    return clear;
}

/* Points evenly along the visible part of a line. */
static GArray *spots_along(const Layout *layout, const Series *series) {
    GArray *spots = array_new(Point);
    double pitch = 0.7 * layout->em, next = 0;
    ARRAY_FOREACH (const Segment, part, layout->segments) {
        double dx = part->to.x - part->from.x, dy = part->to.y - part->from.y,
               length = hypot(dx, dy);
        if (part->series != series)
            continue;
        while (next < length && spots->len < 400) {
            array_push(spots, &(Point){part->from.x + dx * next / length,
                                       part->from.y + dy * next / length});
            next += pitch;
        }
        next -= length;
    }
    return spots;
}

/* Where the name is furthest from the other lines, and so cannot be taken for theirs. */
static bool draw_beside_line(Layout *layout, const Series *series) {
    static const Point directions[] = {{-1, 0}, {1, 0}, {-1, -1}, {1, 1}, {0, -1}, {0, 1}};
    double em = layout->em, best_score = -INFINITY;
    g_autoptr(GArray) spots = spots_along(layout, series);
    if (!spots->len)
        return draw_beside_points(layout, series);
    Box area = layout->area,
        room = {area.left, area.top, layout->scene->width, area.bottom - 0.3 * em};
    Shape name = name_shape(layout, series), best = name;
    double preferred = area.top + 0.25 * (area.bottom - area.top);
    ARRAY_FOREACH (const Point, spot, spots) {
        for (size_t i = 0; i < G_N_ELEMENTS(directions); i++) {
            Shape text = label_beside(name, *spot, directions[i], 0.6 * em);
            double penalty = 0.2 * fabs(spot->y - preferred) + 0.02 * em * (double)i;
            if (2.4 * em - penalty <= best_score || !label_fits(layout, &text, room, false))
                continue;
            double clear = clearance(layout, series, text_box(&text));
            if (clear >= 0.55 * em && clear - penalty > best_score) {
                best_score = clear - penalty;
                best = text;
            }
        }
    }
    return isfinite(best_score) && label_try(layout, best, room, false);
}

bool names_draw(Layout *layout) {
    g_autoptr(GPtrArray) named = legend_series(layout->chart);
    if (layout->naming == NAMES_AT_ENDS)
        return draw_at_ends(layout, named);
    for (unsigned i = 0; layout->naming == NAMES_BESIDE && i < named->len; i++) {
        const Series *series = named->pdata[i];
        if (!(is_line(series) ? draw_beside_line(layout, series)
                              : draw_beside_points(layout, series)))
            return false;
    }
    return true;
}
