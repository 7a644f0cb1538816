#include "draw/theme.h"

#include "base/intern.h"
#include "base/settings.h"
#include "base/text.h"
#include "base/yaml.h"

#include <math.h>
#include <string.h>

#define ROLE_KEYS "ink|muted|quiet|hairline|panel|paper|link|good|bad|warning|series"

/* A shade's step and a custom colour lie above a paint's role and variants. */
enum { DETAIL_SHIFT = 7 };

static const char *const role_names[PAINT_ROLES] = {
    "none",    "ink",     "muted",   "quiet",   "hairline", "panel",   "paper",
    "link",    "good",    "bad",     "warning", "series1",  "series2", "series3",
    "series4", "series5", "series6", "series7", "series8"};

Paint paint_shade(int step) {
    return PAINT_SHADE | (step + SHADES) << DETAIL_SHIFT;
}

Paint paint_change(int step) {
    return PAINT_CHANGE | (step + SHADES) << DETAIL_SHIFT;
}

Paint paint_custom(const char *text) {
    if (!text || text[0] != '#' || strlen(text) != 7 ||
        strspn(text + 1, "0123456789abcdefABCDEF") != 6)
        return PAINT_NONE;
    return PAINT_CUSTOM | (int)g_ascii_strtoull(text + 1, NULL, 16) << DETAIL_SHIFT;
}

static Colour custom_colour(Paint paint) {
    int bits = paint >> DETAIL_SHIFT;
    return (Colour){(bits >> 16) / 255.0, (bits >> 8 & 255) / 255.0, (bits & 255) / 255.0};
}

static bool parse_colour(const char *text, Colour *colour) {
    Paint paint = paint_custom(text);
    if (paint)
        *colour = custom_colour(paint);
    return paint != PAINT_NONE;
}

/* Returns what is wrong, or NULL. A short list of series colours repeats. */
static const char *apply_scheme(Colour *colours, const Value *scheme) {
    const char *problem = option_check_keys(scheme, ROLE_KEYS);
    for (int role = PAINT_INK; role < PAINT_ROLES && !problem; role++) {
        const char *key = role < PAINT_SERIES ? role_names[role] : "series";
        if (!json_object_object_get_ex(scheme, key, NULL))
            continue;
        const Value *value = value_get(scheme, key);
        if (role >= PAINT_SERIES && value_length(value))
            value = value_at(value, (size_t)(role - PAINT_SERIES) % value_length(value));
        if (!parse_colour(value_text(value), &colours[role]))
            problem = intern_printf("%s needs a colour in quotes, such as \"#0072b2\"", key);
    }
    return problem;
}

static const char *apply_key(Theme *theme, const char *key, const Value *value) {
    if (text_is_one_of(key, "light|dark"))
        return apply_scheme(theme->colours[text_equal(key, "dark")], value);
    const char *text = value_text(value);
    if (text_equal(key, "page_size")) {
        theme->page_size = text;
        return text_is_one_of(text, "a4|letter") ? NULL : "must be a4 or letter";
    }
    if (text_equal(key, "logo")) {
        theme->logo = text;
        return !text || !strchr(text, '/') ? NULL : "must be the name of a file beside the theme";
    }
    theme->font = text;
    return text && !strpbrk(text, "\"'\\<>;{}\n,") ? NULL : "must be the name of one font family";
}

bool theme_apply(Theme *theme, const Value *tree, const char *path, Diagnostics *diagnostics) {
    const char *problem = tree ? option_check_keys(tree, "font|page_size|logo|light|dark") : NULL;
    if (problem)
        diag_usage(diagnostics, "bad-theme", (Place){path, yaml_line(tree)}, "%s", problem);
    if (problem || !tree)
        return !problem;
    json_object_object_foreach (tree, key, value) {
        problem = apply_key(theme, key, value);
        if (problem) {
            diag_usage(diagnostics, "bad-theme", (Place){path, yaml_line(value)}, "%s: %s", key,
                       problem);
            return false;
        }
    }
    return true;
}

static Colour mix(Colour from, Colour to, double share) {
    return (Colour){from.red + (to.red - from.red) * share,
                    from.green + (to.green - from.green) * share,
                    from.blue + (to.blue - from.blue) * share};
}

static double linear_light(double channel) {
    return channel <= 0.04045 ? channel / 12.92 : pow((channel + 0.055) / 1.055, 2.4);
}

static double luminance(Colour colour) {
    return 0.2126 * linear_light(colour.red) + 0.7152 * linear_light(colour.green) +
           0.0722 * linear_light(colour.blue);
}

static double contrast(Colour a, Colour b) {
    return (fmax(luminance(a), luminance(b)) + 0.05) / (fmin(luminance(a), luminance(b)) + 0.05);
}

/* From the paper through the hue towards the ink, so that lightness alone gives the order. */
static Colour shade_colour(const Colour *colours, Paint paint) {
    const double pure = 0.75; /* where the hue is unmixed */
    int step = (paint >> DETAIL_SHIFT) - SHADES;
    Colour hue = colours[step < 0 ? PAINT_SERIES + 1 : PAINT_SERIES];
    double share = 0.05 + 0.95 * ABS(step) / SHADES;
    if (share <= pure)
        return mix(colours[PAINT_PAPER], hue, share / pure);
    return mix(hue, colours[PAINT_INK], 2 * (share - pure));
}

static Colour change_colour(const Colour *colours, Paint paint) {
    int step = (paint >> DETAIL_SHIFT) - SHADES;
    return mix(colours[PAINT_PAPER], colours[step > 0 ? PAINT_BAD : PAINT_GOOD],
               0.1 + 0.38 * ABS(step) / CHANGE_SHADES);
}

Colour theme_colour(const Theme *theme, Scheme scheme, Paint paint) {
    const Colour *colours = theme->colours[scheme];
    int role = paint % PAINT_TINT;
    if (role == PAINT_SHADE)
        return shade_colour(colours, paint);
    if (role == PAINT_CHANGE)
        return change_colour(colours, paint);
    bool is_status = role >= PAINT_GOOD && role <= PAINT_WARNING;
    double strength = is_status ? 0.09 : 0.24;
    if (scheme == SCHEME_DARK)
        strength += 0.06;
    Colour plain = role == PAINT_CUSTOM ? custom_colour(paint) : colours[role];
    Colour tint = mix(colours[PAINT_PAPER], plain, strength);
    if (paint & PAINT_TINT)
        return tint;
    Colour colour = plain, behind = is_status ? tint : colours[PAINT_PAPER];
    for (int step = 1; paint & PAINT_TEXT && step <= 20 && contrast(colour, behind) < 4.6; step++)
        colour = mix(plain, colours[PAINT_INK], step / 20.0);
    return colour;
}

const char *theme_hex(const Theme *theme, Scheme scheme, Paint paint) {
    Colour colour = theme_colour(theme, scheme, paint);
    long bits = lround(colour.red * 255) << 16 | lround(colour.green * 255) << 8 |
                lround(colour.blue * 255);
    char text[] = "#000000";
    for (int i = 6; i > 0; i--, bits >>= 4)
        text[i] = "0123456789abcdef"[bits & 15];
    return intern(text);
}

const char *paint_name(Paint paint) {
    int role = paint % PAINT_TINT;
    if (role == PAINT_SHADE)
        return intern_printf("shade%d", (paint >> DETAIL_SHIFT) - SHADES);
    if (role == PAINT_CHANGE)
        return intern_printf("change%d", (paint >> DETAIL_SHIFT) - SHADES);
    if (role == PAINT_CUSTOM)
        return "custom";
    if (paint == role)
        return role_names[role];
    return intern_printf("%s-%s", role_names[role], paint & PAINT_TINT ? "tint" : "text");
}

GArray *theme_paints(void) {
    GArray *paints = g_array_new(FALSE, FALSE, sizeof(Paint));
    for (int role = PAINT_INK; role < PAINT_ROLES; role++)
        g_array_append_vals(paints, (Paint[]){role, role | PAINT_TINT, role | PAINT_TEXT}, 3);
    for (int step = -SHADES; step <= SHADES; step++)
        g_array_append_vals(paints, (Paint[]){paint_shade(step)}, 1);
    for (int step = -CHANGE_SHADES; step <= CHANGE_SHADES; step++)
        g_array_append_vals(paints, (Paint[]){paint_change(step)}, 1);
    return paints;
}
