/* The look of a report: one file governs the page, the PDF and the charts. */
#pragma once

#include "base/diag.h"
#include "base/value.h"

enum { SERIES_COLOURS = 8 };

/* A colour by its role. A role may be combined with one of the two variants. */
enum {
    PAINT_NONE,
    PAINT_INK,
    PAINT_MUTED,
    PAINT_QUIET,
    PAINT_HAIRLINE,
    PAINT_PANEL,
    PAINT_PAPER,
    PAINT_LINK,
    PAINT_GOOD,
    PAINT_BAD,
    PAINT_WARNING,
    PAINT_SERIES,
    PAINT_ROLES = PAINT_SERIES + SERIES_COLOURS,
    PAINT_CHANGE = 29, /* see paint_change */
    PAINT_SHADE = 30,  /* see paint_shade */
    PAINT_CUSTOM = 31, /* see paint_custom */
    PAINT_TINT = 32,   /* mixed with the paper: an opaque background */
    PAINT_TEXT = 64, /* moved towards the ink until it meets WCAG AA on the paper and on its tint */
};
typedef int Paint;

/* A step of a heat map's colour scale: from 0, near the paper, to SHADES in the first series' hue,
 * or to -SHADES in the second's. */
enum { SHADES = 14 };
Paint paint_shade(int step);

/* A background for ink: from the paper at 0 to worse at CHANGE_SHADES, or better at its negative.
 */
enum { CHANGE_SHADES = 8 };
Paint paint_change(int step);

/* The colour "#rrggbb" in both schemes; PAINT_NONE for any other text. */
Paint paint_custom(const char *text);

typedef struct {
    double red, green, blue;
} Colour;

typedef enum { SCHEME_LIGHT, SCHEME_DARK } Scheme;

typedef struct {
    Colour colours[2][PAINT_ROLES];
    const char *font;
    const char *page_size; /* "a4" or "letter" */
    const char *logo;      /* a PNG file's name, or NULL */
} Theme;

/* Applies the keys of a parsed theme file over `theme`. A fault is a usage error at `path`. */
bool theme_apply(Theme *theme, const Value *tree, const char *path, Diagnostics *diagnostics);

Colour theme_colour(const Theme *theme, Scheme scheme, Paint paint);

/* "#0072b2". */
const char *theme_hex(const Theme *theme, Scheme scheme, Paint paint);

/* "ink", "series2-tint": the name in CSS variables and classes. */
const char *paint_name(Paint paint);

/* A GArray of every Paint that depends on the theme. */
GArray *theme_paints(void);
