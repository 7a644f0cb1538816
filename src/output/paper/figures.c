#include "output/paper/figures.h"

#include "base/date.h"
#include "base/intern.h"
#include "base/text.h"
#include "draw/painter.h"
#include "output/paper/preset.h"
#include "plot/plot.h"
#include "table/format.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <string.h>

#define EDGE 0.5 /* points kept clear, so that no stroke or glyph is cut */

#define SMALLEST_TEXT_SHARE 0.8 /* of the preset's size */

typedef struct {
    const Node *node;
    const Scene *scene;
    const Theme *theme;
    Fonts *fonts;
    gint64 date;
} Figure;

static cairo_status_t paint_onto(cairo_surface_t *surface, const Figure *figure, double scale) {
    cairo_t *cairo = cairo_create(surface);
    cairo_scale(cairo, scale, scale);
    if (cairo_surface_get_type(surface) == CAIRO_SURFACE_TYPE_IMAGE) {
        Colour paper = theme_colour(figure->theme, SCHEME_LIGHT, PAINT_PAPER);
        cairo_set_source_rgb(cairo, paper.red, paper.green, paper.blue);
        cairo_paint(cairo);
    }
    cairo_translate(cairo, EDGE, EDGE);
    paint_scene(cairo, figure->scene, figure->theme, figure->fonts);
    cairo_status_t status = cairo_status(cairo);
    cairo_destroy(cairo);
    return status;
}

/* cairo gives every page a transparency group, though nothing here is transparent; pdflatex warns
 * of it. Spaces of the same length keep the file's offsets right. */
static void blank_page_group(GString *pdf) {
    char *page = memmem(pdf->str, pdf->len, "/MediaBox", strlen("/MediaBox"));
    char *group = page ? strstr(page, "/Group <<") : NULL;
    char *end = group ? strstr(group, ">>") : NULL;
    if (end)
        memset(group, ' ', end + 2 - group);
}

/* cairo numbers all SVG surfaces of the process, so the id would depend on earlier figures. */
static void blank_surface_id(GString *svg) {
    const char *id = strstr(svg->str, " id=\"surface");
    const char *end = id ? strchr(id + strlen(" id=\""), '"') : NULL;
    if (end)
        g_string_erase(svg, id - svg->str, end + 1 - id);
}

static cairo_surface_t *vector_surface(const Figure *figure, const char *format, GString *out) {
    double width = figure->scene->width + 2 * EDGE;
    double height = round((figure->scene->height + 2 * EDGE) * 10) / 10;
    if (text_equal(format, "svg")) {
        cairo_surface_t *svg =
            cairo_svg_surface_create_for_stream(paint_write_to_string, out, width, height);
        cairo_svg_surface_set_document_unit(svg, CAIRO_SVG_UNIT_PT);
        return svg;
    }
    cairo_surface_t *pdf =
        cairo_pdf_surface_create_for_stream(paint_write_to_string, out, width, height);
    cairo_pdf_surface_restrict_to_version(pdf, CAIRO_PDF_VERSION_1_4);
    cairo_pdf_surface_set_metadata(pdf, CAIRO_PDF_METADATA_CREATE_DATE,
                                   date_iso_text(figure->date));
    return pdf;
}

static cairo_surface_t *image_surface(const Figure *figure, double scale) {
    return cairo_image_surface_create(CAIRO_FORMAT_RGB24,
                                      (int)lround((figure->scene->width + 2 * EDGE) * scale),
                                      (int)lround((figure->scene->height + 2 * EDGE) * scale));
}

static cairo_status_t write_format(const Figure *figure, const char *format, GString *out) {
    bool is_image = text_equal(format, "png");
    double scale = 1;
    if (is_image)
        scale = figure->scene->width > 700 ? 2 : 300 / 72.0; /* a slide, or print */
    cairo_surface_t *surface =
        is_image ? image_surface(figure, scale) : vector_surface(figure, format, out);
    cairo_status_t status = paint_onto(surface, figure, scale);
    if (is_image && !status)
        status = cairo_surface_write_to_png_stream(surface, paint_write_to_string, out);
    cairo_surface_finish(surface);
    if (!status)
        status = cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    if (text_equal(format, "pdf"))
        blank_page_group(out);
    if (text_equal(format, "svg"))
        blank_surface_id(out);
    return status;
}

static void warn_of(Styling *styling, const Node *node, const char *problem, const char *hint) {
    diag_warn(styling->diagnostics, "figure-misfit", NOWHERE,
              "the figure %s does not meet the preset %s: %s", node->file_id,
              preset_of(styling->settings)->name, problem)
        ->hint = hint;
}

static void check_fit(Styling *styling, const Node *node, const Scene *scene) {
    const Preset *preset = preset_of(styling->settings);
    const char *hint = "give it fewer series, shorter names or more room";
    double height = figure_height(node, styling->settings);
    if (scene->warning)
        warn_of(styling, node, scene->warning, hint);
    if (node->height && height > 0 && scene->height + 2 * EDGE > height + 0.1)
        warn_of(styling, node,
                intern_printf("it needs %s pt, more than the height given",
                              format_integer(scene->height + 2 * EDGE)),
                hint);
    else if (scene->height + 2 * EDGE > preset->tallest + 0.1)
        warn_of(styling, node,
                intern_printf("it is %s pt high, and %s pt fit", format_integer(scene->height),
                              format_integer(preset->tallest)),
                hint);
    if (scene->width + 2 * EDGE > preset->full + 0.1)
        warn_of(
            styling, node,
            intern_printf("it is wider than the page's %s pt", format_round(preset->full, NULL)),
            NULL);
}

static bool write_figure(const Document *document, Styling *styling, Fonts *fonts, const Node *node,
                         Bundle *files) {
    PlotSize size = {.width = figure_width(node, styling->settings) - 2 * EDGE,
                     .height = fmax(0, figure_height(node, styling->settings) - 2 * EDGE),
                     .em = preset_of(styling->settings)->text_size,
                     .for_print = true};
    g_autoptr(Scene) scene = plot_chart(node->chart, size, fonts);
    /* A height that the user gave is worth smaller text, as far as that can still be read. */
    double least = SMALLEST_TEXT_SHARE * size.em;
    while (node->height && scene->height > size.height + 0.1 && size.em > least) {
        size.em = fmax(least, size.em * size.height / scene->height - 0.01);
        scene_free(scene);
        scene = plot_chart(node->chart, size, fonts);
    }
    check_fit(styling, node, scene);
    Theme on_white = styling->theme;
    on_white.colours[SCHEME_LIGHT][PAINT_PAPER] = (Colour){1, 1, 1};
    for (const char *const *format = setting_list(styling->settings, "report.figure_formats");
         *format; format++) {
        const char *name = intern_printf("figures/%s.%s", node->file_id, *format);
        if (bundle_find(files, name))
            continue;
        GString *out = bundle_add(files, name);
        Figure figure = {.node = node,
                         .scene = scene,
                         .theme = &on_white,
                         .fonts = fonts,
                         .date = document->run.date};
        cairo_status_t status = write_format(&figure, *format, out);
        if (status) {
            diag_error(styling->diagnostics, "write-failed", (Place){name, 0},
                       "cannot be drawn: %s", cairo_status_to_string(status));
            return false;
        }
        if (text_equal(*format, "pdf") && memmem(out->str, out->len, "/Type3", strlen("/Type3")))
            warn_of(styling, node, "a font could be embedded only as Type 3",
                    "choose an outline font with a bold face in report.figure_font");
    }
    return true;
}

bool figures_write(const Document *document, Styling *styling, Bundle *files) {
    const char *family = setting_text(styling->settings, "report.figure_font");
    g_autoptr(Fonts) own = family ? fonts_new(family) : NULL;
    if (family && !own) {
        diag_usage(styling->diagnostics, "no-font",
                   setting_place(styling->settings, "report.figure_font"),
                   "report.figure_font: '%s' is not installed", family)
            ->hint = NO_FONT_HINT;
        return false;
    }
    g_autoptr(GPtrArray) figures = document_nodes(document, NODE_FIGURE);
    for (unsigned i = 0; i < figures->len; i++)
        if (!write_figure(document, styling, own ? own : styling->fonts, figures->pdata[i], files))
            return false;
    return true;
}
