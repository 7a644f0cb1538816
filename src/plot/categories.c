#include "plot/categories.h"

#include "plot/labels.h"

static const Category *category_at(const Categories *categories, unsigned index) {
    return &g_array_index(categories->items, Category, index);
}

static bool has_named_groups(const Categories *categories) {
    ARRAY_FOREACH (const Category, category, categories->items)
        if (category->group && *category->group)
            return true;
    return false;
}

bool rows_are_lanes(const Layout *layout) {
    return !*category_at(&layout->arrangement->y, 0)->name;
}

double rows_least_height(const Layout *layout) {
    ARRAY_FOREACH (const Category, category, layout->chart->categories)
        if (category->detail)
            return 2.5 * layout->em;
    return 1.25 * layout->em;
}

/* In print there is no tooltip to give a shortened name whole. */
static double widest_row_name(const Layout *layout) {
    if (layout->left_margin > 0)
        return layout->left_margin - 0.6 * layout->em;
    return layout->scene->width * (layout->for_print ? 0.56 : 0.46);
}

static Font row_font(const Layout *layout, const Category *category) {
    return category->detail ? strong_font(layout) : plain_font(layout);
}

static double fitted_width(const Layout *layout, const char *text, Font font) {
    const char *fitted = fonts_fit(layout->fonts, text ? text : "", font, widest_row_name(layout));
    return fonts_width(layout->fonts, fitted, font);
}

double rows_name_width(const Layout *layout) {
    double width = 0;
    ARRAY_FOREACH (const Category, category, layout->chart->categories) {
        width = fmax(width, fitted_width(layout, category->name, row_font(layout, category)));
        width = fmax(width, fitted_width(layout, category->detail, plain_font(layout)));
        width = fmax(width, fitted_width(layout, category->group, strong_font(layout)));
    }
    return width;
}

static void draw_row_name(Layout *layout, const Category *category, double middle) {
    double em = layout->em, width = widest_row_name(layout);
    Shape name = {.text = category->name,
                  .font = row_font(layout, category),
                  .fill = PAINT_INK,
                  .at = {0, middle + TEXT_MIDDLE * em}};
    if (chart_has_mark(layout->chart, MARK_CELL)) {
        name.fill = PAINT_MUTED;
        name.align = ALIGN_END;
        name.at.x = layout->area.left - 0.5 * em;
    }
    if (category->detail) {
        name.at.y -= 0.6 * em;
        label_add_fitted(layout,
                         (Shape){.text = category->detail,
                                 .font = plain_font(layout),
                                 .fill = PAINT_MUTED,
                                 .at = {0, name.at.y + 1.2 * em}},
                         width);
    }
    label_add_fitted(layout, name, width);
}

void rows_draw_names(Layout *layout) {
    const Categories *rows = &layout->arrangement->y;
    double pitch = (layout->area.bottom - layout->area.top) / (rows->high - rows->low);
    unsigned stride = (unsigned)ceil(rows_least_height(layout) / pitch - 1e-6);
    for (unsigned i = 0; i < rows->items->len; i += stride) {
        const Category *category = category_at(rows, i);
        double middle = ruler_position(&layout->y, doubles(rows->positions)[i]);
        draw_row_name(layout, category, middle);
        if (!categories_start_group(rows, i) || !category->group || !*category->group)
            continue;
        double above = fmin(pitch, pitch / 2 + rows_least_height(layout) / 2 + 0.1 * layout->em);
        label_add_fitted(layout,
                         (Shape){.text = category->group,
                                 .font = strong_font(layout),
                                 .fill = PAINT_INK,
                                 .at = {0, middle - above + TEXT_MIDDLE * layout->em}},
                         widest_row_name(layout));
    }
}

UprightNames columns_plan(const Layout *layout, double width) {
    const Categories *columns = &layout->arrangement->x;
    UprightNames plan = upright_names_plan(columns->items, width / (columns->high - columns->low),
                                           layout->em, layout->fonts);
    if (has_named_groups(columns))
        plan.height += 1.35 * layout->em;
    return plan;
}

static void draw_column_name(Layout *layout, const char *name, double x, UprightNames plan) {
    double em = layout->em, bottom = layout->area.bottom;
    Shape text = {.text = name, .font = plain_font(layout), .fill = PAINT_MUTED};
    if (plan.angle != 0) {
        text.angle = plan.angle;
        text.align = ALIGN_END;
        text.at = (Point){x + 0.25 * em, bottom + 1.05 * em};
        label_add_fitted(layout, text, fmin(plan.widest, (x - 0.5 * em) / cos(plan.angle)));
        return;
    }
    const char *lines[2];
    name_wrap(name, plan.widest, text.font, layout->fonts, lines);
    text.align = ALIGN_MIDDLE;
    double half = fonts_width(layout->fonts, lines[0], text.font) / 2;
    if (plan.stride > 1 && (x < half || x + half > layout->scene->width))
        return;
    for (int i = 0; i < 2 && lines[i]; i++) {
        text.text = lines[i];
        text.at = (Point){x, bottom + (1.4 + 1.2 * i) * em};
        label_add_fitted(layout, text, plan.widest);
    }
}

/* A named group is named under its columns; any other is set off by a line. */
static void draw_group(Layout *layout, unsigned first, UprightNames plan) {
    const Categories *columns = &layout->arrangement->x;
    const double *positions = doubles(columns->positions);
    const char *group = category_at(columns, first)->group;
    unsigned last = first;
    while (last + 1 < columns->items->len && !categories_start_group(columns, last + 1))
        last++;
    if (group && *group) {
        double left = ruler_position(&layout->x, fmax(columns->low, positions[first] - 0.6));
        double right = ruler_position(&layout->x, fmin(columns->high, positions[last] + 0.6));
        Point at = {(left + right) / 2, layout->area.bottom + plan.height - 0.45 * layout->em};
        label_add_fitted(layout,
                         (Shape){.text = group,
                                 .font = plain_font(layout),
                                 .fill = PAINT_INK,
                                 .at = at,
                                 .align = ALIGN_MIDDLE},
                         right - left);
    } else if (first > 0) {
        double x = ruler_position(&layout->x, (positions[first - 1] + positions[first]) / 2);
        scene_line(layout->scene, (Point){x, layout->area.top}, (Point){x, layout->area.bottom},
                   (Stroke){PAINT_HAIRLINE, layout->em / 10});
    }
}

void columns_draw_names(Layout *layout, UprightNames plan) {
    const Categories *columns = &layout->arrangement->x;
    for (unsigned i = 0; i < columns->items->len; i++) {
        if (i % plan.stride == 0)
            draw_column_name(layout, category_at(columns, i)->name,
                             ruler_position(&layout->x, doubles(columns->positions)[i]), plan);
        if (categories_start_group(columns, i))
            draw_group(layout, i, plan);
    }
    if (plan.stride > 1 && !plan.all_fit)
        layout->scene->warning = "it has more categories than can be named";
}
