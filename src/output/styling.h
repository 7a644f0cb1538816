/* The templates, theme and fonts with which the page and the PDF are made. */
#pragma once

#include "base/settings.h"
#include "doc/document.h"
#include "draw/fonts.h"
#include "draw/theme.h"
#include "output/mustache.h"

typedef struct {
    Theme theme;
    Fonts *fonts;
    Mustache *templates;
    const char *user_folder; /* its files replace the built-in ones of the same name; or NULL */
    const Settings *settings;
    Diagnostics *diagnostics;
    GString *logo_file; /* the PNG as stored, and decoded; or NULL */
    cairo_surface_t *logo;
    bool is_borrowed; /* the fonts and the logo belong to another */
} Styling;

/* NULL after a usage error. */
Styling *styling_load(const char *user_folder, const Settings *settings, Diagnostics *diagnostics);

/* The same for another thread, which needs templates and messages of its own. `styling` outlives
 * it. */
Styling *styling_borrow(const Styling *styling, Diagnostics *diagnostics);

void styling_free(Styling *styling);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Styling, styling_free)
