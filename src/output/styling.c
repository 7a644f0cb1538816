#include "output/styling.h"

#include "base/intern.h"
#include "base/resources.h"
#include "base/text.h"
#include "base/yaml.h"
#include "input/source.h"

#include <string.h>

static const char *read_users(const Styling *styling, const char *name, const char **path) {
    if (!styling->user_folder || strchr(name, '/') || name[0] == '.')
        return NULL;
    g_autofree char *location = g_build_filename(styling->user_folder, name, NULL);
    if (!g_file_test(location, G_FILE_TEST_IS_REGULAR))
        return NULL;
    *path = intern(location);
    g_autoptr(Source) source =
        source_open(*path, location, styling->settings, styling->diagnostics);
    return intern(source_read_all(source));
}

static const char *read_built_in(const Styling *styling, const char *name, const char **path) {
    *path = intern_printf("templates/%s", name);
    return *name ? resource_bytes("templates", name, NULL) : NULL;
}

static const char *load_template(void *context, const char *name, const char **path) {
    const char *text = read_users(context, name, path);
    return text ? text : read_built_in(context, name, path);
}

typedef const char *ReadTemplate(const Styling *styling, const char *name, const char **path);

static bool apply_theme(Styling *styling, ReadTemplate *read) {
    const char *path = NULL, *text = read(styling, "theme.yaml", &path);
    g_autoptr(Value) tree = NULL;
    return !text || (yaml_parse_value(text, path, styling->diagnostics, &tree) &&
                     theme_apply(&styling->theme, tree, path, styling->diagnostics));
}

static void drop_logo(Styling *styling) {
    g_clear_pointer(&styling->logo, cairo_surface_destroy);
    if (styling->logo_file)
        g_string_free(g_steal_pointer(&styling->logo_file), TRUE);
}

/* Only a user's theme has one. */
static bool load_logo(Styling *styling) {
    g_autofree char *path = g_build_filename(styling->user_folder, styling->theme.logo, NULL);
    g_autofree char *bytes = NULL;
    size_t length;
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
        g_file_get_contents(path, &bytes, &length, NULL)) {
        styling->logo_file = g_string_new_len(bytes, (gssize)length);
        styling->logo = cairo_image_surface_create_from_png(path);
    }
    if (styling->logo && cairo_surface_status(styling->logo) == CAIRO_STATUS_SUCCESS)
        return true;
    diag_usage(styling->diagnostics, "bad-theme", (Place){intern(path), 0}, "the theme's logo %s",
               styling->logo ? "is not a PNG file" : "cannot be read");
    return false;
}

static void open_templates(Styling *styling) {
    int most_depth = (int)setting_number(styling->settings, "inputs.max_template_depth");
    styling->templates =
        mustache_new(load_template, styling, true, most_depth, styling->diagnostics);
}

Styling *styling_load(const char *user_folder, const Settings *settings, Diagnostics *diagnostics) {
    if (user_folder && !g_file_test(user_folder, G_FILE_TEST_IS_DIR)) {
        diag_usage(diagnostics, "no-such-path", (Place){intern(user_folder), 0},
                   "is not a folder of templates");
        return NULL;
    }
    g_autoptr(Styling) styling = g_new0(Styling, 1);
    *styling =
        (Styling){.user_folder = user_folder, .settings = settings, .diagnostics = diagnostics};
    open_templates(styling);
    if (!apply_theme(styling, read_built_in) || !apply_theme(styling, read_users) ||
        (styling->theme.logo && !load_logo(styling)))
        return NULL;
    if (setting_text(settings, "report.page_size"))
        styling->theme.page_size = setting_text(settings, "report.page_size");
    if (setting_flag(settings, "report.anonymous"))
        drop_logo(styling);
    styling->fonts = fonts_new(styling->theme.font);
    if (!styling->fonts && text_equal(styling->theme.font, BUNDLED_FAMILY)) {
        diag_usage(diagnostics, "no-font", NOWHERE, "the built-in font cannot be unpacked")->hint =
            "mount /proc, or set TMPDIR to a folder that can be written";
        return NULL;
    }
    if (!styling->fonts) {
        diag_usage(diagnostics, "no-font", NOWHERE, "the theme's font '%s' is not installed",
                   styling->theme.font)
            ->hint = NO_FONT_HINT;
        return NULL;
    }
    return g_steal_pointer(&styling);
}

Styling *styling_borrow(const Styling *styling, Diagnostics *diagnostics) {
    Styling *copy = g_memdup2(styling, sizeof *styling);
    copy->diagnostics = diagnostics;
    copy->is_borrowed = true;
    open_templates(copy);
    return copy;
}

void styling_free(Styling *styling) {
    if (!styling)
        return;
    if (!styling->is_borrowed) {
        drop_logo(styling);
        fonts_free(styling->fonts);
    }
    mustache_free(styling->templates);
    g_free(styling);
}
