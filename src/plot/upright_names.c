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
        /* A remark in brackets, or what follows a comma, stays together if it fits. */
        if (cut > name && (cut[1] == '(' || cut[-1] == ',') && wider <= width)
            wider /= 4;
        if (wider < best) {
            best = wider;
            lines[0] = first;
            lines[1] = second;
        }
    }
}

static double widest_of(const char *const *lines, int count, Font font, Fonts *fonts) {
    double widest = 0;
    for (int i = 0; i < count && lines[i]; i++)
        widest = fmax(widest, fonts_width(fonts, lines[i], font));
    return widest;
}

void name_wrap_lines(const char *name, double width, Font font, Fonts *fonts, int most,
                     const char *lines[3]) {
    name_wrap(name, width, font, fonts, lines);
    lines[2] = NULL;
    if (most < 3 || !lines[1] || widest_of(lines, 2, font, fonts) <= width)
        return;
    name = text_shorten(intern(text_printable(name)), 200);
    for (const char *cut = strpbrk(name, " -/"); cut && cut[1]; cut = strpbrk(cut + 1, " -/")) {
        const char *three[3] = {intern_n(name, (size_t)(cut - name) + (*cut != ' '))};
        if (fonts_width(fonts, three[0], font) > width)
            return;
        name_wrap(cut + 1, width, font, fonts, three + 1);
        if (widest_of(three, 3, font, fonts) < widest_of(lines, 3, font, fonts))
            memcpy((void *)lines, (const void *)three, sizeof three);
    }
}

/* A long name may take room from short neighbours, but not from beyond the axis. */
static bool level_names_fit(const GArray *categories, double slot, double total_slot, Font font,
                            Fonts *fonts) {
    /* How far a name stays within its slot on each side. */
    double spare_before = 0.3 * font.size;
    ARRAY_FOREACH (const Category, category, categories) {
        const char *name = text_shorten(intern(text_printable(category->name)), 200);
        bool is_total = category->group && !*category->group;
        double spare = ((is_total ? total_slot : slot) - fonts_width(fonts, name, font)) / 2;
        if (spare_before + spare < 0.45 * font.size)
            return false;
        spare_before = spare;
    }
    return spare_before >= -0.4 * font.size; /* the margin */
}

UprightNames upright_names_plan(const GArray *categories, double slot, double total_slot, double em,
                                Fonts *fonts) {
    const double longest_slanted = 14 * em, longest_wanted = 9 * em;
    Font font = {em};
    double room = slot - 0.25 * em, widest = 0, widest_line = 0;
    bool all_numbers = true;
    int line_count = 1;
    ARRAY_FOREACH (const Category, category, categories) {
        const char *lines[3];
        name_wrap(category->name, INFINITY, font, fonts, lines);
        widest = fmax(widest, fonts_width(fonts, lines[0], font));
        name_wrap_lines(category->name, room, font, fonts, room >= 4 * em ? 3 : 2, lines);
        widest_line = fmax(widest_line, widest_of(lines, 3, font, fonts));
        line_count = MAX(line_count, 1 + (lines[1] != NULL) + (lines[2] != NULL));
        all_numbers &= g_ascii_isdigit(*category->name) && !category->group;
    }
    if (widest_line <= room)
        return (UprightNames){.height = (0.7 + 1.2 * line_count) * em,
                              .widest = room,
                              .lines = line_count,
                              .stride = 1,
                              .all_fit = true};
    if (level_names_fit(categories, slot, total_slot, font, fonts))
        return (UprightNames){
            .height = 1.9 * em, .widest = widest, .lines = 1, .stride = 1, .all_fit = true};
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
    plan.all_fit = widest <= longest_wanted && plan.stride == 1;
    for (unsigned i = 0; i < categories->len; i++) {
        const char *name = g_array_index(categories, Category, i).name;
        double width = fonts_width(fonts, fonts_fit(fonts, name, font, plan.widest), font);
        plan.overhang = fmax(plan.overhang, width * cos(slant) + 0.7 * em - (i + 0.4) * slot);
    }
    return plan;
}
