#include "output/look.h"

#include "base/files.h"
#include "base/intern.h"
#include "base/yaml.h"
#include "input/source.h"

#include <string.h>

static const char *read_from(const Look *look, const char *folder, const char *name,
                             const char **path) {
    if (!folder || strchr(name, '/') || name[0] == '.')
        return NULL;
    g_autofree char *location = g_build_filename(folder, name, NULL);
    if (!g_file_test(location, G_FILE_TEST_IS_REGULAR))
        return NULL;
    *path = intern(location);
    g_autoptr(Source) source = source_open(*path, location, look->settings, look->diagnostics);
    return intern(source_read_all(source));
}

static const char *load_template(void *context, const char *name, const char **path) {
    const Look *look = context;
    const char *text = read_from(look, look->user_folder, name, path);
    return text ? text : read_from(look, resource_folder("templates"), name, path);
}

static bool apply_theme(Look *look, const char *folder) {
    const char *path = NULL, *text = read_from(look, folder, "theme.yaml", &path);
    g_autoptr(Value) tree = NULL;
    return !text || (yaml_parse_value(text, path, look->diagnostics, &tree) &&
                     theme_apply(&look->theme, tree, path, look->diagnostics));
}

static void drop_logo(Look *look) {
    g_clear_pointer(&look->logo, cairo_surface_destroy);
    if (look->logo_file)
        g_string_free(g_steal_pointer(&look->logo_file), TRUE);
}

static bool load_logo(Look *look) {
    g_autofree char *path =
        g_build_filename(look->user_folder ? look->user_folder : resource_folder("templates"),
                         look->theme.logo, NULL);
    g_autofree char *bytes = NULL;
    size_t length;
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
        g_file_get_contents(path, &bytes, &length, NULL)) {
        look->logo_file = g_string_new_len(bytes, (gssize)length);
        look->logo = cairo_image_surface_create_from_png(path);
    }
    if (look->logo && cairo_surface_status(look->logo) == CAIRO_STATUS_SUCCESS)
        return true;
    diag_usage(look->diagnostics, "bad-theme", (Place){intern(path), 0}, "the theme's logo %s",
               look->logo ? "is not a PNG file" : "cannot be read");
    return false;
}

Look *look_load(const char *user_folder, const Settings *settings, Diagnostics *diagnostics) {
    if (!resource_folder("templates")) {
        diag_usage(diagnostics, "no-templates", NOWHERE,
                   "the program's templates and fonts are missing")
            ->hint = "run it from its build folder, or install it with 'meson install'";
        return NULL;
    }
    if (user_folder && !g_file_test(user_folder, G_FILE_TEST_IS_DIR)) {
        diag_usage(diagnostics, "no-such-path", (Place){intern(user_folder), 0},
                   "is not a folder of templates");
        return NULL;
    }
    g_autoptr(Look) look = g_new0(Look, 1);
    *look = (Look){.user_folder = user_folder, .settings = settings, .diagnostics = diagnostics};
    look->templates =
        mustache_new(load_template, look, true,
                     (int)setting_number(settings, "inputs.max_template_depth"), diagnostics);
    if (!apply_theme(look, resource_folder("templates")) || !apply_theme(look, user_folder) ||
        (look->theme.logo && !load_logo(look)))
        return NULL;
    if (setting_text(settings, "report.page_size"))
        look->theme.page_size = setting_text(settings, "report.page_size");
    if (setting_flag(settings, "report.anonymous"))
        drop_logo(look);
    look->fonts = fonts_new(look->theme.font);
    if (!look->fonts) {
        diag_usage(diagnostics, "no-font", NOWHERE, "the theme's font '%s' is not installed",
                   look->theme.font)
            ->hint = NO_FONT_HINT;
        return NULL;
    }
    return g_steal_pointer(&look);
}

void look_free(Look *look) {
    if (!look)
        return;
    drop_logo(look);
    fonts_free(look->fonts);
    mustache_free(look->templates);
    g_free(look);
}
