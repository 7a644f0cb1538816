#include "plot/heading.h"

#include "base/intern.h"
#include "base/text.h"
#include "plot/cells.h"
#include "plot/labels.h"
#include "plot/marks.h"

enum { MOST_IN_LEGEND = 16 };

#define LINE_EMS 1.45

static bool is_in_legend(const GPtrArray *named, const Series *series) {
    for (unsigned i = 0; i < named->len; i++) {
        const Series *other = named->pdata[i];
        if (other->panel != series->panel && other->style == series->style &&
            text_equal(other->name, series->name))
            return true;
    }
    return false;
}

GPtrArray *legend_series(const Chart *chart) {
    GPtrArray *named = g_ptr_array_new();
    for (unsigned i = 0; i < chart->series->len; i++) {
        Series *series = chart_series_at(chart, i);
        bool is_named = series->name && series->mark != MARK_CELL &&
                        (series->mark != MARK_GUIDE || series->in_legend);
        if (is_named && series->data->len && !is_in_legend(named, series))
            g_ptr_array_add(named, series);
    }
    return named;
}

typedef struct {
    const Series *series; /* NULL for the entry that counts the rest */
    Shape name;
    double width; /* with its key */
} Entry;

static GArray *legend_entries(const Layout *layout) {
    GArray *entries = array_new(Entry);
    g_autoptr(GPtrArray) named = legend_series(layout->chart);
    for (unsigned i = 0;
         layout->naming == NAMES_IN_LEGEND && i < MIN(named->len, MOST_IN_LEGEND + 1); i++) {
        const Series *series = i < MOST_IN_LEGEND ? named->pdata[i] : NULL;
        double key = series ? marks_key_width(layout, series) + 0.4 * layout->em : 0;
        const char *name = series ? series->name : intern_printf("and %u more", named->len - i);
        name = fonts_fit(layout->fonts, name, plain_font(layout), layout->scene->width - key);
        Shape text = text_shape(layout->fonts, name, plain_font(layout), PAINT_INK, (Point){key, 0},
                                ALIGN_START);
        array_push(entries, &(Entry){series, text, key + text.width});
        if (!series)
            layout->scene->warning = "it has more series than its legend can name";
    }
    return entries;
}

static double entry_gap(const Layout *layout) {
    return (layout->for_print ? 0.9 : 1.3) * layout->em;
}

static int count_lines(const Layout *layout, const GArray *entries) {
    double x = 0;
    int lines = 1;
    ARRAY_FOREACH (const Entry, entry, entries) {
        if (x > 0 && x + entry->width > layout->scene->width + 1e-6) {
            x = 0;
            lines++;
        }
        x += entry->width + entry_gap(layout);
    }
    return lines;
}

/* A legend of several lines stands in columns, unless that needs more lines. */
static void align_entries(const Layout *layout, GArray *entries) {
    int lines = count_lines(layout, entries);
    double widest = 0, gap = entry_gap(layout);
    ARRAY_FOREACH (const Entry, entry, entries)
        widest = fmax(widest, entry->width);
    if (lines > 1 && floor((layout->scene->width + gap) / (widest + gap)) * lines >= entries->len)
        ARRAY_FOREACH (Entry, entry, entries)
            entry->width = widest;
}

/* Lines of entries from `left`; returns how many. */
static int draw_entries(Layout *layout, const GArray *entries, double left) {
    double em = layout->em, x = left;
    int line = 0;
    ARRAY_FOREACH (const Entry, entry, entries) {
        if (x > left && x + entry->width > layout->scene->width + 1e-6) {
            x = left;
            line++;
        }
        double middle = (0.6 + line * LINE_EMS) * em;
        if (entry->series)
            marks_draw_key(layout, entry->series, (Point){x, middle});
        Shape name = entry->name;
        name.at = (Point){x + name.at.x, middle + TEXT_MIDDLE * em};
        label_add(layout, name);
        x += entry->width + entry_gap(layout);
    }
    return entries->len ? line + 1 : 0;
}

/* The legend shares the title's line where both fit, and else stands above it. */
double heading_draw(Layout *layout) {
    const char *title = axis_title(&layout->chart->y);
    double em = layout->em, width = layout->scene->width;
    bool has_scale = chart_has_mark(layout->chart, MARK_CELL);
    g_autoptr(GArray) entries = legend_entries(layout);
    align_entries(layout, entries);
    double legend = has_scale ? color_scale_width(layout) : -entry_gap(layout);
    ARRAY_FOREACH (const Entry, entry, entries)
        legend += entry->width + entry_gap(layout);
    double title_width =
        title ? fonts_width(layout->fonts, text_printable(title), plain_font(layout)) : 0;
    bool shares_line = title && title_width + 1.5 * em + legend <= width;
    double left = shares_line || has_scale ? fmax(0, width - legend) : 0;
    int lines = draw_entries(layout, entries, left);
    if (has_scale) {
        color_scale_draw(layout, (Point){left, 0.6 * em});
        lines = 1;
    }
    if (title) {
        lines = shares_line ? 1 : lines + 1;
        Point at = {0, (0.6 + (lines - 1) * LINE_EMS + TEXT_MIDDLE) * em};
        label_add_fitted(
            layout, (Shape){.text = title, .font = plain_font(layout), .fill = PAINT_INK, .at = at},
            width);
    }
    return lines ? (lines * LINE_EMS - 0.1) * em : 0;
}
