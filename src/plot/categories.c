#include "plot/categories.h"

#include "plot/labels.h"

static const Category *category_at(const Categories *categories, unsigned index) {
    return &g_array_index(categories->items, Category, index);
}

static bool starts_named_group(const Categories *categories, unsigned index) {
    const char *group = category_at(categories, index)->group;
    return group && *group && categories_start_group(categories, index);
}

bool rows_are_lanes(const Layout *layout) {
    return !*category_at(&layout->arrangement->y, 0)->name;
}

double rows_least_height(const Layout *layout) {
    ARRAY_FOREACH (const Category, category, layout->chart->categories)
        if (category->detail)
            return 2.5 * layout->em;
    return 1.04 * layout->em;
}

static Font row_font(const Layout *layout, const Category *category) {
    return category->detail ? strong_font(layout) : plain_font(layout);
}

static double fitted_width(const Layout *layout, const char *text, Font font) {
    const char *fitted = fonts_fit(layout->fonts, text ? text : "", font, layout->widest_row_name);
    return fonts_width(layout->fonts, fitted, font);
}

/* The room that the names of groups take left of the rows' own. */
static double group_indent(const Layout *layout) {
    double width = layout->arrangement->y.group_names;
    return width > 0 ? width + 0.7 * layout->em : 0;
}

double rows_name_width(const Layout *layout) {
    double width = 0, indent = group_indent(layout);
    ARRAY_FOREACH (const Category, category, layout->chart->categories) {
        width = fmax(width, fitted_width(layout, category->name, row_font(layout, category)));
        width = fmax(width, fitted_width(layout, category->detail, plain_font(layout)));
        if (indent == 0)
            width = fmax(width, fitted_width(layout, category->group, strong_font(layout)));
    }
    return indent + width;
}

static void draw_row_name(Layout *layout, const Category *category, Point left) {
    double em = layout->em, width = layout->widest_row_name;
    Shape name = {.text = category->name,
                  .font = row_font(layout, category),
                  .fill = PAINT_INK,
                  .at = {left.x, left.y + TEXT_MIDDLE * em}};
    if (chart_has_mark(layout->chart, MARK_CELL) || group_indent(layout) > 0) {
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
                                 .at = {left.x, name.at.y + 1.2 * em}},
                         width);
    }
    label_add_fitted(layout, name, width);
}

static double row_middle(const Layout *layout, unsigned index) {
    return ruler_position(&layout->y, doubles(layout->arrangement->y.positions)[index]);
}

static void draw_group_of_rows(Layout *layout, unsigned first, double left, double pitch) {
    const Categories *rows = &layout->arrangement->y;
    double em = layout->em, top = row_middle(layout, first);
    const char *lines[2] = {category_at(rows, first)->group};
    double middle = top - fmin(pitch, pitch / 2 + 0.72 * em);
    if (rows->group_names > 0) {
        unsigned last = categories_group_end(rows, first);
        name_wrap(lines[0], last >= first + 2 ? GROUP_WRAP_EMS * em : INFINITY, strong_font(layout),
                  layout->fonts, lines);
        middle = (top + row_middle(layout, last)) / 2 - (lines[1] ? 0.58 * em : 0);
        Segment line = {
            {left, top - 0.75 * pitch}, {layout->area.right, top - 0.75 * pitch}, .is_rule = true};
        if (first > 0) {
            scene_line(layout->scene, line.from, line.to, (Stroke){PAINT_HAIRLINE, em / 13});
            array_push(layout->segments, &line);
        }
    }
    for (int i = 0; i < 2 && lines[i] && !layout->hides_y_labels; i++)
        label_add_fitted(layout,
                         (Shape){.text = lines[i],
                                 .font = strong_font(layout),
                                 .fill = PAINT_INK,
                                 .at = {left, middle + (TEXT_MIDDLE + 1.16 * i) * em}},
                         fmax(layout->widest_row_name, rows->group_names));
}

void rows_draw_names(Layout *layout, double left) {
    const Categories *rows = &layout->arrangement->y;
    double pitch = (layout->area.bottom - layout->area.top) / (rows->high - rows->low);
    unsigned stride = (unsigned)ceil(rows_least_height(layout) / pitch - 1e-6);
    /* Unlike bars, boxes and points do not start beside their row's name. */
    bool needs_lines =
        layout->arrangement->side_by_side > 1 && !chart_has_mark(layout->chart, MARK_BAR);
    for (unsigned i = 0; i < rows->items->len; i += stride) {
        if (!layout->hides_y_labels)
            draw_row_name(layout, category_at(rows, i), (Point){left, row_middle(layout, i)});
        if (starts_named_group(rows, i))
            draw_group_of_rows(layout, i, left, pitch);
        else if (i > 0 && needs_lines)
            scene_line(layout->scene, (Point){layout->area.left, row_middle(layout, i) - pitch / 2},
                       (Point){layout->area.right, row_middle(layout, i) - pitch / 2},
                       (Stroke){PAINT_HAIRLINE, layout->em / 13});
    }
}

/* The name of the group that starts at `first`, in the room under its columns. */
static Box wrap_group_name(const Layout *layout, unsigned first, const char *lines[2]) {
    const Categories *columns = &layout->arrangement->x;
    const double *positions = doubles(columns->positions);
    double end = positions[categories_group_end(columns, first)] + 0.6;
    Box room = {.left = ruler_position(&layout->x, fmax(columns->low, positions[first] - 0.6)),
                .right = ruler_position(&layout->x, fmin(columns->high, end))};
    name_wrap(category_at(columns, first)->group, room.right - room.left, plain_font(layout),
              layout->fonts, lines);
    return room;
}

static double group_names_height(const Layout *layout) {
    double ems = 0;
    for (unsigned i = 0; i < layout->arrangement->x.items->len; i++) {
        const char *lines[2];
        if (!starts_named_group(&layout->arrangement->x, i))
            continue;
        wrap_group_name(layout, i, lines);
        ems = fmax(ems, lines[1] ? 2.55 : 1.35);
    }
    return ems * layout->em;
}

UprightNames columns_plan(const Layout *layout) {
    const Categories *columns = &layout->arrangement->x;
    double slot = (layout->area.right - layout->area.left) / (columns->high - columns->low);
    double last_slot = 2 * slot * (columns->high - ARRAY_END(double, columns->positions)[-1]);
    UprightNames plan =
        upright_names_plan(columns->items, slot, last_slot, layout->em, layout->fonts);
    plan.height += group_names_height(layout);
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
    const char *lines[3];
    name_wrap_lines(name, plan.widest, text.font, layout->fonts, plan.lines, lines);
    text.align = ALIGN_MIDDLE;
    double half = fonts_width(layout->fonts, lines[0], text.font) / 2;
    if (plan.stride > 1 && (x < half || x + half > layout->scene->width))
        return;
    for (int i = 0; i < 3 && lines[i]; i++) {
        text.text = lines[i];
        text.at = (Point){x, bottom + (1.4 + 1.2 * i) * em};
        label_add_fitted(layout, text, plan.widest);
    }
}

static void draw_group_name(Layout *layout, unsigned first, double top) {
    const char *lines[2];
    Box room = wrap_group_name(layout, first, lines);
    for (int i = 0; i < 2 && lines[i]; i++)
        label_add_fitted(
            layout,
            (Shape){.text = lines[i],
                    .font = plain_font(layout),
                    .fill = PAINT_INK,
                    .at = {(room.left + room.right) / 2, top + (0.9 + 1.2 * i) * layout->em},
                    .align = ALIGN_MIDDLE},
            room.right - room.left);
}

/* A group is set off by a line, and named under its columns. */
void columns_draw_names(Layout *layout) {
    const Categories *columns = &layout->arrangement->x;
    const double *positions = doubles(columns->positions);
    UprightNames plan = columns_plan(layout);
    double groups_top = layout->area.bottom + plan.height - group_names_height(layout);
    for (unsigned i = 0; i < columns->items->len; i++) {
        if (i % plan.stride == 0 && !layout->hides_x_labels)
            draw_column_name(layout, category_at(columns, i)->name,
                             ruler_position(&layout->x, positions[i]), plan);
        if (starts_named_group(columns, i) && !layout->hides_x_labels)
            draw_group_name(layout, i, groups_top);
        if (i > 0 && categories_start_group(columns, i)) {
            double gap = starts_named_group(columns, i) ? 0.75 : 0.625;
            double x = ruler_position(&layout->x, positions[i - 1] + gap);
            scene_line(layout->scene, (Point){x, layout->area.top}, (Point){x, layout->area.bottom},
                       (Stroke){PAINT_HAIRLINE, layout->em / 10});
        }
    }
    if (plan.stride > 1 && !plan.all_fit && !layout->hides_x_labels)
        layout->scene->warning = "it has more categories than can be named";
}
