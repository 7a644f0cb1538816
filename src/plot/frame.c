/* Everything around the data: margins, ticks, grid, axis titles, categories and rules. */
#include "plot/layout.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"

static void measure_data(const Layout *layout, Extent *x, Extent *y) {
    const Chart *chart = layout->chart;
    Extent *values = is_lying(layout) ? x : y;
    for (unsigned i = 0; i < chart->series->len; i++) {
        const Series *series = chart->series->pdata[i];
        if (series->mark == MARK_GUIDE)
            continue;
        ARRAY_FOREACH (const Datum, datum, series->data) {
            if (!is_plottable(datum->x) ||
                !is_plottable(series->mark == MARK_BAND ? datum->low : datum->y))
                continue;
            double half = series->mark == MARK_BAR && !is_lying(layout) ? 0.5 : 0;
            extent_add(x, datum->x - half);
            extent_add(x, datum->x + half);
            extent_add(y, datum->y);
            extent_add(values, datum->low);
            extent_add(values, datum->high);
            values->needs_zero |= series->mark == MARK_BAR || series->mark == MARK_STEP;
        }
    }
    ARRAY_FOREACH (const Rule, rule, chart->rules) {
        extent_add(rule->on_x ? x : y, rule->from);
        extent_add(rule->on_x ? x : y, rule->to);
    }
}

static bool has_lanes(const Layout *layout) {
    return !*g_array_index(layout->chart->categories, Category, 0).name;
}

/* The least height of a category's row in which its text fits. */
static double tightest_row(const Layout *layout) {
    double lines = 1;
    ARRAY_FOREACH (const Category, category, layout->chart->categories)
        lines = category->detail ? 2 : lines;
    return lines * 1.25 * layout->em;
}

static double natural_area_height(const Layout *layout) {
    const Chart *chart = layout->chart;
    double em = layout->em, width = layout->scene->width;
    double upright =
        chart->aspect > 0 ? width * chart->aspect - 5 * em : fmin(width * 0.62 - 5 * em, 19 * em);
    upright = fmax(upright, fmin(0.4 * width, 13 * em) + (chart->aspect >= 0.4 ? 2 * em : 0));
    upright = fmax(upright, 8 * em);
    if (!is_lying(layout))
        return upright;
    if (has_lanes(layout))
        return CLAMP(chart->categories->len * 1.3 * em, 4 * em, upright * 1.2);
    double row = tightest_row(layout) + 0.65 * em;
    for (unsigned i = 0; i < chart->series->len; i++)
        if (((const Series *)chart->series->pdata[i])->mark != MARK_BAR)
            row = fmax(row, chart->categories->len > 12 ? 2.2 * em : 3.5 * em);
    return row * chart->categories->len;
}

/* In print there is no tooltip to give a shortened name whole. */
static double widest_category(const Layout *layout) {
    return layout->scene->width * (layout->for_grey ? 0.56 : 0.46);
}

static Font category_font(const Layout *layout, const Category *category) {
    return category->detail ? strong_font(layout) : plain_font(layout);
}

static double category_width(const Layout *layout) {
    double width = 0;
    ARRAY_FOREACH (const Category, category, layout->chart->categories) {
        const char *const lines[] = {category->name, category->detail ? category->detail : ""};
        for (int i = 0; i < 2; i++) {
            Font font = i ? plain_font(layout) : category_font(layout, category);
            const char *fitted = fonts_fit(layout->fonts, lines[i], font, widest_category(layout));
            width = fmax(width, fonts_width(layout->fonts, fitted, font));
        }
    }
    return width;
}

static void add_fitted(Layout *layout, const char *text, Font font, Paint paint, Point at,
                       Align align, double width) {
    const char *whole = intern(text_printable(text)),
               *fitted = fonts_fit(layout->fonts, whole, font, width);
    Shape shape = text_shape(layout->fonts, fitted, font, paint, at, align);
    shape.tip = fitted == whole ? NULL : text_shorten(whole, 400);
    if (fitted != whole)
        layout->scene->compromise =
            intern_printf("the name '%s' had to be shortened", text_shorten(whole, 60));
    if (*fitted)
        label_add(layout, shape);
}

static void draw_categories(Layout *layout) {
    double em = layout->em, width = widest_category(layout);
    for (unsigned i = 0; i < layout->chart->categories->len; i++) {
        const Category *category = &g_array_index(layout->chart->categories, Category, i);
        double baseline =
            ruler_position(&layout->y, i) + TEXT_MIDDLE * em - (category->detail ? 0.6 * em : 0);
        add_fitted(layout, category->name, category_font(layout, category), PAINT_INK,
                   (Point){0, baseline}, ALIGN_START, width);
        if (category->detail)
            add_fitted(layout, category->detail, plain_font(layout), PAINT_MUTED,
                       (Point){0, baseline + 1.2 * em}, ALIGN_START, width);
    }
}

static double tick_width(const Layout *layout, const Ruler *ruler) {
    double width = 0;
    for (int i = 0; i < ruler->tick_count; i++)
        width = fmax(width, fonts_width(layout->fonts, ruler->ticks[i].text, plain_font(layout)));
    return width;
}

static Shape x_tick_label(const Layout *layout, const Tick *tick) {
    Point at = {ruler_position(&layout->x, tick->value), layout->area.bottom + 1.5 * layout->em};
    Shape text =
        text_shape(layout->fonts, tick->text, plain_font(layout), PAINT_MUTED, at, ALIGN_MIDDLE);
    text.at.x = CLAMP(at.x, text.width / 2, layout->scene->width - text.width / 2);
    return text;
}

static bool x_ticks_fit(const Layout *layout) {
    double reached = -INFINITY;
    for (int i = 0; i < layout->x.tick_count; i++) {
        Shape text = x_tick_label(layout, &layout->x.ticks[i]);
        if (text_box(&text).left < reached + 1.1 * layout->em)
            return false;
        reached = text_box(&text).right;
    }
    return true;
}

static void fit_x(Layout *layout, Extent extent, double right_margin) {
    double width = layout->scene->width;
    for (int most = (int)fmin(10, width / layout->em / 3.6);; most--) {
        layout->x =
            ruler_fit(&layout->chart->x, extent, most, is_lying(layout) && right_margin == 0);
        layout->x.start = layout->area.left;
        layout->x.end = layout->area.right = width - fmax(right_margin, 0.8 * layout->em);
        if (x_ticks_fit(layout) || most <= 2)
            break;
    }
    if (!x_ticks_fit(layout))
        layout->x.tick_count = 1;
}

static void draw_rule(Layout *layout, const Rule *rule, bool strips) {
    const Ruler *ruler = rule->on_x ? &layout->x : &layout->y;
    Box area = layout->area, box = area;
    double from = ruler_position(ruler, rule->from), to = ruler_position(ruler, rule->to);
    if (!has_value(from) || (has_value(to) && rule->to > rule->from) != strips)
        return;
    to = strips ? to : from;
    *(rule->on_x ? &box.left : &box.top) = fmax(fmin(from, to), rule->on_x ? area.left : area.top);
    *(rule->on_x ? &box.right : &box.bottom) =
        fmin(fmax(from, to), rule->on_x ? area.right : area.bottom);
    if (box.left > box.right + 0.01 || box.top > box.bottom + 0.01)
        return;
    Segment line = {{box.left, box.top}, {box.right, box.bottom}};
    if (strips) {
        scene_box(layout->scene, box, PAINT_QUIET | PAINT_TINT);
    } else {
        Stroke stroke = {rule_paint(rule), layout->em / 13, rule->style == STYLE_REFERENCE};
        scene_line(layout->scene, line.from, line.to, stroke);
        array_push(layout->segments, &line);
    }
}

static void draw_ticks(Layout *layout) {
    Box area = layout->area;
    double em = layout->em;
    Stroke grid = {PAINT_HAIRLINE, em / 13}, edge = {PAINT_QUIET, em / 13};
    for (int i = 0; i < layout->y.tick_count; i++) {
        double y = ruler_position(&layout->y, layout->y.ticks[i].value);
        scene_line(layout->scene, (Point){area.left, y}, (Point){area.right, y},
                   layout->y.ticks[i].value == 0 ? edge : grid);
        Shape text =
            text_shape(layout->fonts, layout->y.ticks[i].text, plain_font(layout), PAINT_MUTED,
                       (Point){area.left - 0.6 * em, y + TEXT_MIDDLE * em}, ALIGN_END);
        label_try(layout, text, (Box){-0.01, 0, area.left, layout->scene->height}, true);
    }
    for (int i = 0; i < layout->x.tick_count; i++) {
        double x = ruler_position(&layout->x, layout->x.ticks[i].value);
        bool is_grid = is_lying(layout) && layout->x.ticks[i].value != 0;
        scene_line(layout->scene, (Point){x, is_lying(layout) ? area.top : area.bottom},
                   (Point){x, area.bottom + 0.35 * em}, is_grid ? grid : edge);
        label_add(layout, x_tick_label(layout, &layout->x.ticks[i]));
    }
    if (!is_lying(layout))
        scene_line(layout->scene, (Point){area.left, area.bottom}, (Point){area.right, area.bottom},
                   edge);
}

static void draw_titles(Layout *layout, double top) {
    const char *x_title = axis_title(&layout->chart->x), *y_title = axis_title(&layout->chart->y);
    double em = layout->em, width = layout->scene->width;
    if (y_title)
        add_fitted(layout, y_title, plain_font(layout), PAINT_INK, (Point){0, top + 0.95 * em},
                   ALIGN_START, width);
    if (!x_title)
        return;
    const char *fitted = fonts_fit(layout->fonts, x_title, plain_font(layout), width);
    double half = fonts_width(layout->fonts, fitted, plain_font(layout)) / 2;
    double centre = CLAMP((layout->area.left + layout->area.right) / 2, half, width - half);
    add_fitted(layout, x_title, plain_font(layout), PAINT_INK,
               (Point){centre, layout->area.bottom + 3.05 * em}, ALIGN_MIDDLE, width);
}

static void fit_y(Layout *layout, Extent extent) {
    const Chart *chart = layout->chart;
    double em = layout->em;
    if (is_lying(layout)) {
        layout->y = (Ruler){.low = chart->categories->len - 0.5, .high = -0.5};
        layout->area.left = category_width(layout) + (has_lanes(layout) ? 0.4 : 1) * em;
    } else {
        int most_ticks = (int)fmin(8, (layout->area.bottom - layout->area.top) / (2.2 * em) + 1);
        layout->y = ruler_fit(&chart->y, extent, most_ticks, true);
        layout->area.left = tick_width(layout, &layout->y) + 0.6 * em;
    }
    layout->y.start = layout->area.bottom;
    layout->y.end = layout->area.top;
}

void frame_draw(Layout *layout, double top, double right_margin, double height) {
    const Chart *chart = layout->chart;
    double em = layout->em, below = chart->x.title ? 3.4 * em : 1.9 * em;
    layout->area.top = top + (chart->y.title ? 2.2 : is_lying(layout) ? 0.3 : 0.7) * em;
    double least = is_lying(layout) && !has_lanes(layout)
                       ? tightest_row(layout) * chart->categories->len
                       : 4 * em;
    double area_height =
        height > 0 ? fmax(least, height - layout->area.top - below) : natural_area_height(layout);
    layout->area.bottom = layout->area.top + area_height;
    layout->scene->height = layout->area.bottom + below;

    Extent x = extent_empty(), y = extent_empty();
    measure_data(layout, &x, &y);
    fit_y(layout, y);
    fit_x(layout, x, right_margin);

    ARRAY_FOREACH (const Rule, rule, chart->rules)
        draw_rule(layout, rule, true);
    draw_titles(layout, top);
    draw_ticks(layout);
    draw_categories(layout);
    ARRAY_FOREACH (const Rule, rule, chart->rules)
        draw_rule(layout, rule, false);
}
