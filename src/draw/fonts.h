/* Measures and paints single lines of text. Metrics are unhinted, so every output agrees.
 * Threads may share a Fonts, so each text is shaped once for all outputs. */
#pragma once

#include <cairo.h>
#include <glib.h>
#include <stdbool.h>

#define BUNDLED_FAMILY "Inter"
#define BUNDLED_REGULAR "Inter-Regular.otf"
#define BUNDLED_STRONG "Inter-SemiBold.otf"

typedef struct {
    double size;
    bool strong;
    bool tabular; /* digits of equal width */
} Font;

typedef struct Fonts Fonts;

#define NO_FONT_HINT "'fc-list : family' lists the installed fonts"

/* NULL when `family` is neither the bundled one nor installed. */
Fonts *fonts_new(const char *family);
void fonts_free(Fonts *fonts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fonts, fonts_free)

/* Does ahead of time what nearly every report needs, for a thread that would otherwise wait. */
void fonts_prepare(Fonts *fonts);

double fonts_width(Fonts *fonts, const char *text, Font font);

/* `text`, shortened in the middle until it is no wider than `width`. Interned. */
const char *fonts_fit(Fonts *fonts, const char *text, Font font, double width);

/* The same with text_shorten_keeping. */
const char *fonts_fit_keeping(Fonts *fonts, const char *text, Font font, double width, long keep);

typedef struct {
    const char *text;
    Font font;
    double x, y; /* the start of its baseline */
} PlacedText;

/* Paints in the current colour. Many texts at once take cairo much less time than each by itself.
 */
void fonts_paint(Fonts *fonts, cairo_t *cairo, const PlacedText *texts, size_t count);
