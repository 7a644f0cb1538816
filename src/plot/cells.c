#include "plot/cells.h"

#include "base/number.h"
#include "base/text.h"
#include "plot/labels.h"

enum { DARK_FROM = 9 }; /* the first shade on which text takes the paper's colour */

#define STRIP_EMS 6

typedef struct {
    bool log;
    double least, most; /* of the values, or as fixed */
    double centre;      /* from which two hues diverge; NaN for one hue */
} ColorScale;

static ColorScale color_scale_of(const Layout *layout) {
    const Axis *axis = &layout->chart->color;
    Extent extent = layout->extents.color;
    ColorScale scale = {.least = has_value(axis->min) ? axis->min : extent.least,
                        .most = has_value(axis->max) ? axis->max : extent.most,
                        .centre = NAN};
    bool is_ratio = text_equal(axis->unit, "x") || axis->centre == 1;
    bool is_wide = axis->scale == SCALE_AUTO && scale.most > 50 * scale.least;
    scale.log = scale.least > 0 &&
                (is_ratio || is_wide || axis->scale == SCALE_LOG || axis->scale == SCALE_LOG2);
    if (has_value(axis->centre)) {
        scale.centre = axis->centre;
        scale.log &= axis->centre > 0;
    } else if (is_ratio && scale.log) {
        scale.centre = 1;
    } else if (scale.least < 0 && scale.most > 0) {
        scale.centre = 0;
    }
    return scale;
}

static double distance(const ColorScale *scale, double from, double to) {
    return scale->log ? log(to / from) : to - from;
}

static int shade_of(const ColorScale *scale, double value) {
    value = CLAMP(value, scale->least, scale->most);
    double origin = has_value(scale->centre) ? scale->centre : scale->least;
    double reach = fmax(fabs(distance(scale, origin, scale->least)),
                        fabs(distance(scale, origin, scale->most)));
    if (scale->centre == 1 &&
        scale->log) /* so that a change of 1% does not look like a large one */
        reach = fmax(reach, log(1.25));
    double share = ratio(distance(scale, origin, value), reach);
    if (!has_value(share))
        return has_value(scale->centre) ? 0 : SHADES / 2;
    return (int)lround(CLAMP(share, -1, 1) * SHADES);
}

static Box cell_box(const Layout *layout, const Datum *datum) {
    Point first = layout_point(layout, datum->x - 0.5, datum->y - 0.5);
    Point last = layout_point(layout, datum->x + 0.5, datum->y + 0.5);
    double smaller = fmin(last.x - first.x, last.y - first.y);
    return box_grow((Box){first.x, first.y, last.x, last.y},
                    smaller > 0.6 * layout->em ? -0.06 * layout->em : 0);
}

static const char *color_text(const Layout *layout, double value) {
    return axis_value_text_among(&layout->chart->color, value, layout->extents.color);
}

static Shape cell_label(const Layout *layout, const Datum *datum, Box box) {
    const char *text = datum->label ? datum->label : color_text(layout, datum->color);
    Point at = {(box.left + box.right) / 2, (box.top + box.bottom) / 2 + TEXT_MIDDLE * layout->em};
    return text_shape(layout->fonts, text, plain_font(layout), PAINT_INK, at, ALIGN_MIDDLE);
}

/* The values are written in all cells, or in none. */
static bool labels_fit(const Drawing *drawing) {
    ARRAY_FOREACH (const Datum, datum, drawing->data) {
        Box box = cell_box(drawing->layout, datum);
        if (!has_value(datum->color) || !has_value(datum->y))
            continue;
        Shape label = cell_label(drawing->layout, datum, box);
        if (!box_holds(box, text_box(&label)) || label.width > 0.94 * (box.right - box.left))
            return false;
    }
    return true;
}

void draw_cells(const Drawing *drawing) {
    Layout *layout = drawing->layout;
    ColorScale scale = color_scale_of(layout);
    bool labelled = labels_fit(drawing);
    ARRAY_FOREACH (const Datum, datum, drawing->data) {
        if (!is_plottable(datum->color) || !has_value(datum->y))
            continue;
        Box box = cell_box(layout, datum);
        int shade = shade_of(&scale, datum->color);
        const char *tip = tip_of(drawing, datum);
        scene_box(layout->scene, box, paint_shade(shade))->tip = tip;
        if (!labelled || (datum->label && !*datum->label))
            continue;
        Shape label = cell_label(layout, datum, box);
        label.fill = ABS(shade) >= DARK_FROM ? PAINT_PAPER : PAINT_INK;
        label.tip = tip;
        label_add(layout, label);
    }
}

/* The title, the low end and the high end, not yet placed. */
static void scale_texts(const Layout *layout, const ColorScale *scale, Shape texts[3]) {
    const Axis *axis = &layout->chart->color;
    const char *title = axis_title(axis);
    const char *const words[] = {title ? title : "", color_text(layout, scale->least),
                                 color_text(layout, scale->most)};
    double room = layout->scene->width - (STRIP_EMS + 1.6) * layout->em;
    for (int i = 2; i >= 0; i--) {
        const char *fitted =
            fonts_fit(layout->fonts, words[i], plain_font(layout), i ? room / 2.2 : room);
        texts[i] = text_shape(layout->fonts, fitted, plain_font(layout),
                              i ? PAINT_MUTED : PAINT_INK, (Point){0}, ALIGN_START);
        room -= texts[i].width;
    }
}

double color_scale_width(const Layout *layout) {
    ColorScale scale = color_scale_of(layout);
    Shape texts[3];
    scale_texts(layout, &scale, texts);
    return texts[0].width + texts[1].width + texts[2].width + (STRIP_EMS + 1.5) * layout->em;
}

static void draw_strip(Layout *layout, const ColorScale *scale, Point left) {
    enum { SWATCHES = SHADES + 1 };
    double em = layout->em, width = STRIP_EMS * em / SWATCHES;
    for (int i = 0; i < SWATCHES; i++) {
        double along = distance(scale, scale->least, scale->most) * i / (SWATCHES - 1);
        double value = scale->log ? scale->least * exp(along) : scale->least + along;
        /* Each runs under the next, so that no seam shows. */
        Box box = {left.x + i * width, left.y - 0.35 * em, left.x + MIN(i + 2, SWATCHES) * width,
                   left.y + 0.35 * em};
        scene_box(layout->scene, box, paint_shade(shade_of(scale, value)));
    }
}

void color_scale_draw(Layout *layout, Point left) {
    double em = layout->em;
    ColorScale scale = color_scale_of(layout);
    Shape texts[3];
    scale_texts(layout, &scale, texts);
    const double gaps_after[] = {0.7 * em, (STRIP_EMS + 0.8) * em, 0};
    for (int i = 0; i < 3; i++) {
        texts[i].at = (Point){left.x, left.y + TEXT_MIDDLE * em};
        if (*texts[i].text)
            label_add(layout, texts[i]);
        if (i == 1)
            draw_strip(layout, &scale, (Point){left.x + texts[i].width + 0.4 * em, left.y});
        left.x += texts[i].width + gaps_after[i];
    }
}
