#include "output/paper/preset.h"

#include "base/number.h"
#include "base/text.h"

#include <string.h>

static const Preset presets[] = {
    {"ieee", 252, 515.5, 0, 600, 7.5},
    {"acm", 240.2, 504.4, 0, 560, 7.5},
    {"usenix", 240.1, 504, 0, 580, 7.5},
    {"slides", 960, 960, 540, 540, 20},
};

const Preset *preset_of(const Settings *settings) {
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(presets) && !setting_is(settings, "report.preset", presets[i].name))
        i++;
    return &presets[i];
}

/* A length such as 8cm, 3.3in, 85mm or 240pt; NaN for anything else, or below `least` points. */
static double length_points(const char *text, double least) {
    static const struct {
        const char *unit;
        double points;
    } units[] = {{"pt", 1}, {"in", 72}, {"cm", 72 / 2.54}, {"mm", 72 / 25.4}};
    for (size_t i = 0; text && i < G_N_ELEMENTS(units); i++) {
        g_autofree char *number =
            g_str_has_suffix(text, units[i].unit) ? g_strndup(text, strlen(text) - 2) : NULL;
        double points = number ? number_parse(g_strstrip(number)) * units[i].points : NAN;
        if (points >= least && points <= 2000)
            return points;
    }
    return NAN;
}

static double width_points(const char *text, const Preset *preset) {
    if (text_is_one_of(text, "column|full"))
        return text_equal(text, "full") ? preset->full : preset->column;
    return length_points(text, 100);
}

double figure_height(const Node *figure, const Settings *settings) {
    const Preset *preset = preset_of(settings);
    if (figure->height && preset->height == 0)
        return length_points(figure->height, 0);
    return figure_width(figure, settings) * preset->height / preset->full;
}

const char *figure_height_check(const Value *height) {
    return has_value(length_points(value_text(height), 50))
               ? NULL
               : "must be a length from 50pt to 2000pt in pt, in, cm or mm";
}

double figure_width(const Node *figure, const Settings *settings) {
    return width_points(figure->width ? figure->width
                                      : setting_text(settings, "report.figure_width"),
                        preset_of(settings));
}

const char *figure_width_check(const Value *width) {
    return has_value(width_points(value_text(width), presets))
               ? NULL
               : "must be column, full, or a length from 100pt to 2000pt in pt, in, cm or mm";
}
