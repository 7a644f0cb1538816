#include "plot/heading.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "plot/cells.h"
#include "plot/labels.h"
#include "plot/marks.h"
#include "plot/upright_names.h"

enum { MOST_IN_LEGEND = 16 };

#define LINE_EMS 1.45

static bool is_in_legend(const GPtrArray *named, const Series *series) {
    for (unsigned i = 0; i < named->len; i++) {
        const Series *other = named->pdata[i];
        if (other->style == series->style && text_equal(other->name, series->name) &&
            (other->mark == series->mark || other->layer != series->layer))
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

static void add_key_once(GArray *keys, Series key) {
    for (unsigned i = 0; i < keys->len; i++)
        if (text_equal(g_array_index(keys, Series, i).name, key.name))
            return;
    array_push(keys, &key);
}

static int compare_variants(gconstpointer a, gconstpointer b) {
    return number_compare(((const Series *)a)->variant_style, ((const Series *)b)->variant_style);
}

/* The colour of each family, and then the look of each variant in grey. */
static GArray *keys_by_parts(const GPtrArray *named) {
    GArray *keys = array_new(Series);
    for (unsigned i = 0; i < named->len; i++) {
        Series key = *(const Series *)named->pdata[i];
        if (key.family)
            key = (Series){key.family,     MARK_BAR,      key.style,
                           .pin = key.pin, .variant = "", .is_light = key.is_light};
        add_key_once(keys, key);
    }
    g_autoptr(GArray) variants = array_new(Series);
    for (unsigned i = 0; i < named->len; i++) {
        Series key = *(const Series *)named->pdata[i];
        key.name = key.variant;
        key.style = STYLE_REFERENCE;
        key.pin = (Pin){0};
        if (key.family)
            add_key_once(variants, key);
    }
    g_array_sort(variants, compare_variants);
    return g_array_append_vals(keys, variants->data, variants->len);
}

static double first_category(const Series *series, const Chart *chart) {
    double first = INFINITY;
    ARRAY_FOREACH (Datum, datum, series->data)
        first = fmin(first, round(*chart_category_of(chart, datum)));
    return first;
}

static int compare_first_categories(gconstpointer a, gconstpointer b, gpointer chart) {
    const Series *first = *(const Series *const *)a, *second = *(const Series *const *)b;
    return number_compare(first_category(first, chart), first_category(second, chart));
}

/* A GArray of Series, without their data: whichever way needs fewer. Colours that each have their
 * own categories are in the order of those, and guides come last. */
static GArray *legend_keys(const Layout *layout) {
    const Chart *chart = layout->chart;
    g_autoptr(GPtrArray) named = legend_series(chart);
    bool has_families = named->len && ((const Series *)named->pdata[0])->family;
    if ((chart->bars == BARS_GROUPED && layout->arrangement->side_by_side == 1) ||
        (chart->bars == BARS_STACKED && has_families))
        g_ptr_array_sort_with_data(named, compare_first_categories, (gpointer)chart);
    for (unsigned i = named->len, end = named->len; i-- > 0;)
        if (((const Series *)named->pdata[i])->mark == MARK_GUIDE)
            array_move(named, i, --end);
    GArray *keys = keys_by_parts(named);
    if (keys->len < named->len)
        return keys;
    g_array_set_size(keys, 0);
    for (unsigned i = 0; i < named->len; i++)
        array_push(keys, named->pdata[i]);
    return keys;
}

typedef struct {
    Series key; /* it has no name in the entry that counts the rest */
    Shape name;
    double width;     /* with its key */
    bool starts_kind; /* it is the first guide, or the first variant */
} LegendEntry;

static int kind_of_key(const Series *key) {
    if (key->mark == MARK_GUIDE)
        return 2;
    return key->family && key->name == key->variant;
}

static GArray *legend_entries(const Layout *layout) {
    GArray *entries = array_new(LegendEntry);
    if (layout->naming != NAMES_IN_LEGEND)
        return entries;
    g_autoptr(GArray) keys = legend_keys(layout);
    for (unsigned i = 0; i < MIN(keys->len, MOST_IN_LEGEND + 1); i++) {
        const Series *series = &g_array_index(keys, Series, i);
        LegendEntry entry = {.starts_kind =
                                 i > 0 && kind_of_key(series) != kind_of_key(series - 1)};
        const char *name = series->name;
        if (i < MOST_IN_LEGEND) {
            entry.key = *series;
            entry.width = marks_key_width(layout, series) + 0.4 * layout->em;
        } else {
            name = intern_printf("and %u more", keys->len - i);
            layout->scene->warning = "it has more series than its legend can name";
        }
        name =
            fonts_fit(layout->fonts, name, plain_font(layout), layout->scene->width - entry.width);
        entry.name = text_shape(layout->fonts, name, plain_font(layout), PAINT_INK,
                                (Point){entry.width, 0}, ALIGN_START);
        entry.width += entry.name.width;
        if (entry.width <= layout->scene->width + 1e-6)
            array_push(entries, &entry);
    }
    return entries;
}

static double entry_gap(const Layout *layout) {
    return (layout->for_print ? 0.9 : 1.3) * layout->em;
}

/* The part of the scene's width that a legend may take. */
typedef struct {
    double left, right;
} LegendRoom;

static int count_lines(const Layout *layout, const GArray *entries, double width) {
    double x = 0;
    int lines = 1;
    ARRAY_FOREACH (const LegendEntry, entry, entries) {
        if (x > 0 && x + entry->width > width + 1e-6) {
            x = 0;
            lines++;
        }
        x += entry->width + entry_gap(layout);
    }
    return lines;
}

static double widest_entry(const GArray *entries) {
    double widest = 0;
    ARRAY_FOREACH (const LegendEntry, entry, entries)
        widest = fmax(widest, entry->width);
    return widest;
}

/* A legend of several lines stands in as few columns as it needs, unless that takes more lines. */
static void align_entries(const Layout *layout, GArray *entries, double width) {
    int lines = count_lines(layout, entries, width);
    double widest = widest_entry(entries), gap = entry_gap(layout);
    double columns = ceil((double)entries->len / lines);
    if (lines > 1 && floor((width + gap) / (widest + gap)) >= columns)
        ARRAY_FOREACH (LegendEntry, entry, entries)
            entry->width = fmax(widest, (width + gap) / (columns + 1) - gap + 0.01);
}

/* Lines of entries below `top`; returns how many. Guides and variants start a line of their own. */
static int draw_entries(Layout *layout, GArray *entries, LegendRoom span, double top) {
    double em = layout->em, x = span.left;
    int line = 0;
    bool has_lines = count_lines(layout, entries, span.right - span.left) > 1;
    align_entries(layout, entries, span.right - span.left);
    ARRAY_FOREACH (const LegendEntry, entry, entries) {
        if (x > span.left &&
            (x + entry->width > span.right + 1e-6 || (entry->starts_kind && has_lines))) {
            x = span.left;
            line++;
        }
        double middle = top + (0.6 + line * LINE_EMS) * em;
        if (entry->key.name)
            marks_draw_key(layout, &entry->key, (Point){x, middle});
        Shape name = entry->name;
        name.at = (Point){x + name.at.x, middle + TEXT_MIDDLE * em};
        label_add(layout, name);
        x += entry->width + entry_gap(layout);
    }
    return entries->len ? line + 1 : 0;
}

/* Over the area where titles stand beside it, unless that takes more lines. */
static LegendRoom legend_span(const Layout *layout, const GArray *entries) {
    LegendRoom whole = {0, layout->scene->width}, over = {layout->area.left, whole.right};
    bool fits = widest_entry(entries) <= over.right - over.left &&
                count_lines(layout, entries, over.right - over.left) <=
                    count_lines(layout, entries, whole.right);
    return titles_are_beside(layout) && fits ? over : whole;
}

/* A panel's title starts over its area where there is room, and may take two lines. Returns how
 * many it takes. */
static int draw_title(Layout *layout, const char *title, Font font, double top, double room) {
    const char *lines[2] = {title};
    if (layout->is_panel)
        name_wrap(title, room, font, layout->fonts, lines);
    int count = lines[1] ? 2 : 1;
    double left = layout->is_panel ? layout->area.left : 0;
    for (int i = 0; i < count && left > 0; i++)
        left = CLAMP(room - fonts_width(layout->fonts, lines[i], font), 0, left);
    for (int i = 0; i < count; i++) {
        Point at = {left, top + (0.6 + i * 1.2 + TEXT_MIDDLE) * layout->em};
        label_add_fitted(layout,
                         (Shape){.text = lines[i], .font = font, .fill = PAINT_INK, .at = at},
                         room - left + 1e-6);
    }
    return count;
}

static bool has_color_scale(const Layout *layout) {
    return chart_has_mark(layout->chart, MARK_CELL) &&
           (!layout->is_panel || layout->chart->color.is_own);
}

/* The legend shares the title's line where both fit. Else it stands above an axis's title, and
 * below a panel's. */
double heading_draw(Layout *layout) {
    const char *title =
        titles_are_beside(layout) ? layout->chart->title : axis_title(&layout->chart->y);
    Font font = layout->is_panel ? strong_font(layout) : plain_font(layout);
    double em = layout->em, width = layout->scene->width, line = LINE_EMS * em;
    bool has_scale = has_color_scale(layout);
    g_autoptr(GArray) entries = legend_entries(layout);
    double legend = has_scale ? color_scale_width(layout) : -entry_gap(layout);
    ARRAY_FOREACH (const LegendEntry, entry, entries)
        legend += entry->width + entry_gap(layout);
    double title_end = title ? fonts_width(layout->fonts, text_printable(title), font) : 0;
    if (layout->is_panel)
        title_end += layout->area.left;
    bool shares_line = title && legend > 0 && title_end + 1.5 * em + legend <= width;
    double left = fmax(0, width - legend), height = 0;
    if (shares_line && layout->is_panel) /* it ends with the area, if it can */
        left = fmax(title_end + 1.5 * em, layout->area.right - legend);
    LegendRoom span = shares_line ? (LegendRoom){left, width} : legend_span(layout, entries);
    if (title && layout->is_panel && !shares_line)
        height = draw_title(layout, title, font, 0, width) * 1.2 * em + (legend > 0 ? 0.2 * em : 0);
    if (has_scale)
        color_scale_draw(layout, (Point){left, height + 0.6 * em});
    height += line * (has_scale ? 1 : draw_entries(layout, entries, span, height));
    if (shares_line) {
        draw_title(layout, title, font, 0, left);
    } else if (title && !layout->is_panel) {
        draw_title(layout, title, font, height, width);
        height += line;
    }
    return height > 0 ? height - (layout->is_panel && legend > 0 ? 0.25 : 0.1) * em : 0;
}
