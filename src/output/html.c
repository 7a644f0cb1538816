#include "output/html.h"

#include "base/files.h"
#include "base/text.h"
#include "output/data_uri.h"
#include "output/html_nodes.h"
#include "output/variables.h"

static void set_downloads(Value *variables, const Page *page) {
    static const char *const downloads[][3] = {{"pdf", "PDF", "report.pdf"},
                                               {"csv", "CSV", "#data-files"},
                                               {"json", "JSON", "results.json"}};
    Value *list = value_add_list(variables, "downloads");
    for (size_t i = 0; i < G_N_ELEMENTS(downloads); i++) {
        const char *link = downloads[i][2];
        if (document_writes(page->document, downloads[i][0]) &&
            (link[0] == '#' ? document_has_anchor(page->document, link + 1) : !page->embedded)) {
            Value *item = value_append_map(list);
            value_set_text(item, "text", downloads[i][1]);
            value_set_text(item, "link", link);
        }
    }
}

static void add_font(Value *fonts, const char *file, const char *weight) {
    g_autofree char *path = g_build_filename(resource_folder("fonts"), file, NULL);
    g_autofree char *bytes = NULL;
    size_t length;
    if (!g_file_get_contents(path, &bytes, &length, NULL))
        return;
    g_autofree char *uri = data_uri("font/otf", bytes, length);
    Value *font = value_append_map(fonts);
    value_set_text(font, "weight", weight);
    value_set_text(font, "uri", uri);
}

static bool render_style_sheet(Look *look, bool with_fonts, GString *out) {
    g_autoptr(Value) variables = json_object_new_object();
    value_set_text(variables, "font", look->theme.font);
    Value *fonts = value_add_list(variables, "embedded_fonts"),
          *colours = value_add_list(variables, "colours");
    if (with_fonts &&
        text_equal(look->theme.font, BUNDLED_FAMILY)) { /* another's licence may forbid it */
        add_font(fonts, BUNDLED_REGULAR, "400");
        add_font(fonts, BUNDLED_STRONG, "600");
    }
    g_autoptr(GArray) paints = theme_paints();
    ARRAY_FOREACH (const Paint, paint, paints) {
        Value *colour = value_append_map(colours);
        value_set_text(colour, "name", paint_name(*paint));
        value_set_text(colour, "light", theme_hex(&look->theme, SCHEME_LIGHT, *paint));
        value_set_text(colour, "dark", theme_hex(&look->theme, SCHEME_DARK, *paint));
    }
    return mustache_render(look->templates, "report.css", variables, out);
}

static bool render_page(const Page *page, Value *variables, Bundle *files) {
    const GPtrArray *all = page->document->sections;
    set_downloads(variables, page);
    html_set_section(page, value_add_map(variables, "summary"), all->pdata[0]);
    Value *sections = value_add_list(variables, "sections");
    for (unsigned i = 1; i < all->len; i++)
        if (((const Section *)all->pdata[i])->outputs & IN_PAGE)
            html_set_section(page, value_append_map(sections), all->pdata[i]);
    return mustache_render(page->look->templates, "page.html", variables,
                           bundle_add(files, "index.html"));
}

bool html_write(const Document *document, Look *look, Bundle *files) {
    g_autoptr(Value) variables = template_variables(document);
    bool has_script = setting_flag(look->settings, "report.script");
    value_set_text(variables, "script", has_script ? "report.js" : NULL);
    value_set_text(variables, "logo", look->logo_file ? "logo.png" : NULL);
    if (look->logo_file)
        g_string_append_len(bundle_add(files, "logo.png"), look->logo_file->str,
                            (gssize)look->logo_file->len);
    return render_page(&(Page){document, look}, variables, files) &&
           render_style_sheet(look, false, bundle_add(files, "report.css")) &&
           (!has_script || mustache_render(look->templates, "report.js", variables,
                                           bundle_add(files, "report.js")));
}

bool html_write_single_file(const Document *document, Look *look, Bundle *files) {
    g_autoptr(Value) variables = template_variables(document);
    g_autoptr(GString) style = g_string_new(NULL);
    g_autofree char *logo =
        look->logo_file ? data_uri("image/png", look->logo_file->str, look->logo_file->len) : NULL;
    if (!render_style_sheet(look, true, style))
        return false;
    value_set_text(variables, "style", style->str);
    value_set_text(variables, "logo", logo);
    return render_page(&(Page){document, look, files}, variables, files);
}
