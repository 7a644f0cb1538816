#include "output/html.h"

#include "base/intern.h"
#include "base/resources.h"
#include "base/text.h"
#include "output/data_uri.h"
#include "output/html_nodes.h"
#include "output/variables.h"

/* A single file embeds the file in the link. */
static void add_download(Value *list, const Page *page, const char *text, const char *file,
                         const char *type) {
    const GString *content = page->embedded ? bundle_find(page->embedded, file) : NULL;
    const char *suffix = "";
    g_autofree char *uri = NULL;
    if (content && text_equal(type, "application/pdf")) /* which is compressed already */
        uri = data_uri(type, content->str, content->len);
    else if (content)
        uri = data_uri_for_download(type, content, &suffix);
    Value *item = value_append_map(list);
    value_set_text(item, "text", text);
    value_set_text(item, "link", uri ? uri : file);
    value_set_text(item, "download", uri ? intern_printf("%s%s", file, suffix) : NULL);
}

static void set_downloads(Value *variables, const Page *page) {
    const Document *document = page->document;
    Value *list = value_add_list(variables, "downloads");
    if (document_writes(document, "pdf"))
        add_download(list, page, "PDF", "report.pdf", "application/pdf");
    if (document_writes(document, "csv") && document_has_anchor(document, "data-files"))
        add_download(list, page, "CSV", "#data-files", NULL);
    if (document_writes(document, "json"))
        add_download(list, page, "JSON", "results.json", "application/json");
}

static const struct {
    const char *file, *weight;
} font_files[] = {{BUNDLED_REGULAR, "400"}, {BUNDLED_STRONG, "600"}};

/* Only the bundled font goes with a page: another's licence may forbid copying. */
static size_t count_font_files(const Styling *styling) {
    return text_equal(styling->theme.font, BUNDLED_FAMILY) ? G_N_ELEMENTS(font_files) : 0;
}

static void list_font(Value *fonts, size_t index, const char *uri) {
    Value *font = value_append_map(fonts);
    value_set_text(font, "weight", font_files[index].weight);
    value_set_text(font, "uri", uri);
}

static Value *embed_fonts(const Styling *styling) {
    Value *fonts = json_object_new_array();
    for (size_t i = 0; i < count_font_files(styling); i++) {
        size_t length;
        const char *font = resource_bytes("fonts", font_files[i].file, &length);
        g_autofree char *uri = data_uri("font/otf", font, length);
        list_font(fonts, i, uri);
    }
    return fonts;
}

/* A report within a site uses the site's copy. Servers that block scripts block fonts too, so
 * report.script turns both off. */
static Value *ship_fonts(const Styling *styling, const char *site, Bundle *files) {
    Value *fonts = json_object_new_array();
    size_t count = setting_flag(styling->settings, "report.script") ? count_font_files(styling) : 0;
    for (size_t i = 0; i < count; i++) {
        size_t length;
        const char *font = resource_bytes("fonts", font_files[i].file, &length);
        const char *name = intern_printf("fonts/%s", font_files[i].file);
        list_font(fonts, i, intern_printf("%s%s", site ? site : "", name));
        if (!site)
            g_string_append_len(bundle_add(files, name), font, (gssize)length);
    }
    return fonts;
}

/* Takes over `fonts`. */
static bool render_style_sheet(Styling *styling, Value *fonts, GString *out) {
    g_autoptr(Value) variables = json_object_new_object();
    value_set_text(variables, "font", styling->theme.font);
    value_set(variables, "embedded_fonts", fonts);
    Value *colours = value_add_list(variables, "colours");
    g_autoptr(GArray) paints = theme_paints();
    ARRAY_FOREACH (const Paint, paint, paints) {
        Value *colour = value_append_map(colours);
        value_set_text(colour, "name", paint_name(*paint));
        value_set_text(colour, "light", theme_hex(&styling->theme, SCHEME_LIGHT, *paint));
        value_set_text(colour, "dark", theme_hex(&styling->theme, SCHEME_DARK, *paint));
    }
    return mustache_render(styling->templates, "report.css", variables, out);
}

/* The sentence that opens the report, or NULL. */
static const char *lead_of(const Document *document) {
    g_autoptr(GPtrArray) leads = document_nodes(document, NODE_LEAD);
    return leads->len ? rich_plain(((const Node *)leads->pdata[0])->text) : NULL;
}

/* What a site's list of reports reads from a page that has no results.json beside it. */
static void describe_run(Value *variables, const Document *document) {
    if (!document->verdict)
        return;
    g_autoptr(Value) run = run_info_to_value(&document->run);
    value_set_text(run, "statement", lead_of(document));
    value_set_text(run, "verdict", document->verdict);
    g_autoptr(GString) json = g_string_new(NULL);
    value_write_json(run, json);
    value_set_text(variables, "run_json", json->str);
}

static bool render_page(const Page *page, const char *template, Value *variables, GString *out) {
    const Document *document = page->document;
    set_downloads(variables, page);
    describe_run(variables, document);
    if (document->subtitle)
        html_set_spans(value_add_map(variables, "subtitle"), document->subtitle);
    html_set_section(page, value_add_map(variables, "summary"), document->sections->pdata[0]);
    Value *sections = value_add_list(variables, "sections");
    for (unsigned i = 1; i < document->sections->len; i++)
        if (((const Section *)document->sections->pdata[i])->outputs & IN_PAGE)
            html_set_section(page, value_append_map(sections), document->sections->pdata[i]);
    return mustache_render(page->styling->templates, template, variables, out);
}

bool html_write_page(const Document *document, Styling *styling, const char *template,
                     const char *root, Value *variables, GString *out) {
    bool has_script = setting_flag(styling->settings, "report.script");
    value_set_text(variables, "root", root);
    value_set_text(variables, "script", has_script ? intern_printf("%sreport.js", root) : NULL);
    value_set_text(variables, "logo",
                   styling->logo_file ? intern_printf("%slogo.png", root) : NULL);
    /* With `chart_data`, the site's script draws the chart anew. */
    Page page = {.document = document,
                 .styling = styling,
                 .gives_values = has_script && !value_get_text(variables, "chart_data")};
    return render_page(&page, template, variables, out);
}

bool html_write_assets(const Document *document, Styling *styling, Bundle *files) {
    g_autoptr(Value) variables = template_variables(document);
    if (styling->logo_file)
        g_string_append_len(bundle_add(files, "logo.png"), styling->logo_file->str,
                            (gssize)styling->logo_file->len);
    Value *fonts = ship_fonts(styling, document->site, files);
    return render_style_sheet(styling, fonts, bundle_add(files, "report.css")) &&
           (!setting_flag(styling->settings, "report.script") ||
            mustache_render(styling->templates, "report.js", variables,
                            bundle_add(files, "report.js")));
}

static bool write_table_page(const Document *page, Styling *styling, Bundle *files) {
    g_autoptr(Value) variables = template_variables(page);
    return html_write_page(page, styling, "all-rows.html", "../", variables,
                           bundle_add(files, page->file));
}

bool html_write(const Document *document, Styling *styling, Bundle *files) {
    g_autoptr(Value) variables = template_variables(document);
    bool ok = html_write_page(document, styling, "page.html", "", variables,
                              bundle_add(files, "index.html"));
    for (unsigned i = 0; ok && i < document->table_pages->len; i++)
        ok = write_table_page(document->table_pages->pdata[i], styling, files);
    return ok && html_write_assets(document, styling, files);
}

bool html_write_single_file(const Document *document, Styling *styling, Bundle *files) {
    g_autoptr(Value) variables = template_variables(document);
    g_autoptr(GString) style = g_string_new(NULL);
    g_autofree char *logo =
        styling->logo_file ? data_uri("image/png", styling->logo_file->str, styling->logo_file->len)
                           : NULL;
    g_autoptr(GString) script = g_string_new(NULL);
    if (!render_style_sheet(styling, embed_fonts(styling), style) ||
        (setting_flag(styling->settings, "report.script") &&
         !mustache_render(styling->templates, "report.js", variables, script)))
        return false;
    value_set_text(variables, "inline_script", script->str);
    value_set_text(variables, "style", style->str);
    value_set_text(variables, "logo", logo);
    Page page = {.document = document,
                 .styling = styling,
                 .embedded = files,
                 .gives_values = script->len > 0};
    return render_page(&page, "page.html", variables, bundle_add(files, "index.html"));
}
