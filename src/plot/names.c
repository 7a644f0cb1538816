/* Names the series: at the ends of their lines, beside them, or in a legend. */
#include "plot/layout.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"

enum { MOST_AT_ENDS = 6, MOST_IN_LEGEND = 12 };

static bool series_is_named(const Series *series) {
    return series->name && (series->mark != MARK_GUIDE || series->in_legend) && series->data->len;
}

static GPtrArray *named_series(const Layout *layout) {
    GPtrArray *named = g_ptr_array_new();
    for (unsigned i = 0; i < layout->chart->series->len; i++)
        if (series_is_named(layout->chart->series->pdata[i]))
            g_ptr_array_add(named, layout->chart->series->pdata[i]);
    return named;
}

static Shape name_shape(const Layout *layout, const Series *series) {
    const char *name = text_shorten(intern(text_printable(series->name)), 80);
    return text_shape(layout->fonts, name, strong_font(layout),
                      style_paint(series->style) | PAINT_TEXT, (Point){0}, ALIGN_START);
}

Naming names_choose(const Layout *layout) {
    g_autoptr(GPtrArray) named = named_series(layout);
    if (layout->chart->naming != NAMES_AT_ENDS)
        return layout->chart->naming;
    bool all_lines = named->len <= MOST_AT_ENDS && !is_lying(layout);
    for (unsigned i = 0; i < named->len; i++)
        all_lines &= ((const Series *)named->pdata[i])->mark == MARK_LINE;
    return all_lines ? NAMES_AT_ENDS : NAMES_IN_LEGEND;
}

static double widest_name(const Layout *layout) {
    g_autoptr(GPtrArray) named = named_series(layout);
    double widest = 0;
    for (unsigned i = 0; i < named->len; i++)
        widest = fmax(widest, name_shape(layout, named->pdata[i]).width);
    return widest;
}

static double widest_bar_label(const Layout *layout) {
    double widest = 0;
    for (unsigned i = 0; is_lying(layout) && i < layout->chart->series->len; i++) {
        const Series *series = layout->chart->series->pdata[i];
        ARRAY_FOREACH (const Datum, datum, series->data)
            if (series->mark == MARK_BAR && datum->label && !present(datum->low))
                widest = fmax(widest, fonts_width(layout->fonts, text_printable(datum->label),
                                                  plain_font(layout)));
    }
    return widest;
}

double names_right_margin(const Layout *layout) {
    double widest = layout->naming == NAMES_AT_ENDS ? widest_name(layout) : 0;
    widest = fmax(widest, widest_bar_label(layout));
    return widest > 0 ? fmin(widest + 0.6 * layout->em, 0.28 * layout->scene->width) : 0;
}

double names_draw_legend(Layout *layout, double top) {
    g_autoptr(GPtrArray) named = named_series(layout);
    double em = layout->em, width = layout->scene->width, pitch = 1.45 * em;
    Point at = {0, top + pitch / 2};
    for (unsigned i = 0; i < MIN(named->len, MOST_IN_LEGEND + 1); i++) {
        const Series *series = i < MOST_IN_LEGEND ? named->pdata[i] : NULL;
        double key = !series ? 0
                     : series->mark == MARK_LINE || series->mark == MARK_STEP || series->in_legend
                         ? 2 * em
                         : 0.9 * em,
               gap = series ? 0.4 * em : 0;
        const char *name = series ? series->name : intern_printf("and %u more", named->len - i);
        name = fonts_fit(layout->fonts, name, plain_font(layout), width - key - gap);
        if (at.x > 0 &&
            at.x + key + gap + fonts_width(layout->fonts, name, plain_font(layout)) > width)
            at = (Point){0, at.y + pitch};
        if (series)
            marks_draw_key(layout, series, at, key);
        Shape text = text_shape(layout->fonts, name, plain_font(layout), PAINT_INK,
                                (Point){at.x + key + gap, at.y + TEXT_MIDDLE * em}, ALIGN_START);
        label_add(layout, text);
        at.x = text.at.x + text.width + 1.3 * em;
    }
    if (named->len > MOST_IN_LEGEND)
        layout->scene->compromise = "it has more series than its legend can name";
    return named->len ? at.y + pitch / 2 + 0.35 * em - top : 0;
}

static Point last_shown(const Layout *layout, const Series *series) {
    Point last = {NAN, NAN};
    ARRAY_FOREACH (const Datum, datum, series->data)
        if (layout_shows(layout, layout_point(layout, datum->x, datum->y)))
            last = layout_point(layout, datum->x, datum->y);
    return last;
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
        Point end = last_shown(layout, named->pdata[i]);
        Shape name = name_shape(layout, named->pdata[i]);
        name.at = (Point){end.x + 0.6 * layout->em, end.y + TEXT_MIDDLE * layout->em};
        if (present(end.x))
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

static bool draw_beside(Layout *layout, const Series *series) {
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

bool names_draw(Layout *layout) {
    g_autoptr(GPtrArray) named = named_series(layout);
    if (layout->naming == NAMES_AT_ENDS)
        return draw_at_ends(layout, named);
    for (unsigned i = 0; layout->naming == NAMES_BESIDE && i < named->len; i++)
        if (!draw_beside(layout, named->pdata[i]))
            return false;
    return true;
}
