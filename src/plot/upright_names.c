#include "plot/upright_names.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "doc/chart.h"

#include <string.h>

void name_wrap(const char *name, double width, Font font, Fonts *fonts, const char *lines[2]) {
    lines[0] = name = text_shorten(intern(text_printable(name)), 200);
    lines[1] = NULL;
    double best = fonts_width(fonts, name, font);
    if (best <= width)
        return;
    for (const char *cut = strpbrk(name, " -/"); cut && cut[1]; cut = strpbrk(cut + 1, " -/")) {
        const char *first = intern_n(name, (size_t)(cut - name) + (*cut != ' '));
        const char *second = intern(cut + 1);
        double wider = fmax(fonts_width(fonts, first, font), fonts_width(fonts, second, font));
        if (wider < best) {
            best = wider;
            lines[0] = first;
            lines[1] = second;
        }
    }
}

UprightNames upright_names_plan(const GArray *categories, double slot, double em, Fonts *fonts) {
    const double longest_slanted = 9 * em;
    Font font = {em};
    double room = slot - 0.25 * em, widest = 0, widest_line = 0;
    bool wraps = false, all_numbers = true;
    ARRAY_FOREACH (const Category, category, categories) {
        const char *lines[2];
        name_wrap(category->name, INFINITY, font, fonts, lines);
        widest = fmax(widest, fonts_width(fonts, lines[0], font));
        name_wrap(category->name, room, font, fonts, lines);
        for (int i = 0; i < 2 && lines[i]; i++)
            widest_line = fmax(widest_line, fonts_width(fonts, lines[i], font));
        wraps |= lines[1] != NULL;
        all_numbers &= g_ascii_isdigit(*category->name) && !category->group;
    }
    if (widest_line <= room)
        return (UprightNames){
            .height = (wraps ? 3.1 : 1.9) * em, .widest = room, .stride = 1, .all_fit = true};
    if (all_numbers && widest < 5 * em && slot < 1.7 * em) /* a reader can tell those between */
        return (UprightNames){.height = 1.9 * em,
                              .widest = widest,
                              .stride = (unsigned)ceil((widest + 0.8 * em) / slot),
                              .all_fit = true};
    double slant = (slot >= 1.7 * em ? 40 : 60) * G_PI / 180;
    UprightNames plan = {.angle = -slant,
                         .widest = fmin(widest, longest_slanted),
                         .stride = (unsigned)ceil(1.05 * em / (slot * sin(slant)))};
    plan.height = plan.widest * sin(slant) + 1.5 * em;
    plan.all_fit = widest <= longest_slanted && plan.stride == 1;
    for (unsigned i = 0; i < categories->len; i++) {
        const char *name = g_array_index(categories, Category, i).name;
        double width = fonts_width(fonts, fonts_fit(fonts, name, font, plan.widest), font);
        plan.overhang = fmax(plan.overhang, width * cos(slant) + 0.7 * em - (i + 0.4) * slot);
    }
    return plan;
}
