#include "output/pdf/file.h"

#include "base/date.h"
#include "base/intern.h"
#include "config.h"
#include "draw/painter.h"

#include <cairo-pdf.h>

static GHashTable *collect_anchors(const GPtrArray *pages) {
    GHashTable *anchors = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < pages->len; i++) {
        const Scene *page = pages->pdata[i];
        ARRAY_FOREACH (const Shape, shape, page->shapes)
            if (shape->kind == SHAPE_ANCHOR)
                g_hash_table_add(anchors, (gpointer)shape->text);
    }
    return anchors;
}

static bool leads_somewhere(const char *link, GHashTable *anchors, const Document *document) {
    if (*link == '#')
        return g_hash_table_contains(anchors, link + 1);
    return !document->is_single_file || g_uri_peek_scheme(link);
}

/* A link to what only the page has, or to a file that is not there, becomes plain text. A link's
 * words are the shape before it. */
static void drop_dead_links(Scene *page, GHashTable *anchors, const Document *document) {
    for (unsigned i = page->shapes->len; i-- > 1;) {
        Shape *shape = &g_array_index(page->shapes, Shape, i);
        if (shape->kind != SHAPE_LINK || leads_somewhere(shape->text, anchors, document))
            continue;
        if (shape[-1].fill == PAINT_LINK)
            shape[-1].fill = PAINT_INK;
        g_array_remove_index(page->shapes, i);
    }
}

static void add_tag(cairo_t *cairo, const char *tag, const char *attributes) {
    cairo_tag_begin(cairo, tag, attributes);
    cairo_tag_end(cairo, tag);
}

static void add_link(cairo_t *cairo, const Shape *link) {
    bool internal = link->text[0] == '#';
    /* Parentheses, quotes and backslashes would end cairo's attribute or the PDF's string. */
    g_autofree char *target = g_uri_escape_string(link->text + internal, ":/?#[]@!$&*+,;=%", FALSE);
    Box box = link->box;
    add_tag(cairo, CAIRO_TAG_LINK,
            intern_printf("%s='%s' rect=[%.2f %.2f %.2f %.2f]", internal ? "dest" : "uri", target,
                          box.left, box.top, box.right - box.left, box.bottom - box.top));
}

static void paint_page(cairo_t *cairo, const Scene *page, Styling *styling) {
    paint_scene(cairo, page, &styling->theme, styling->fonts);
    ARRAY_FOREACH (const Shape, shape, page->shapes) {
        if (shape->kind == SHAPE_LINK)
            add_link(cairo, shape);
        if (shape->kind == SHAPE_ANCHOR)
            add_tag(cairo, CAIRO_TAG_DEST,
                    intern_printf("name='%s' x=0.0 y=%.2f", shape->text, shape->at.y - 10));
    }
}

static void add_bookmarks(cairo_surface_t *surface, const GArray *bookmarks) {
    int parent = CAIRO_PDF_OUTLINE_ROOT;
    ARRAY_FOREACH (const Bookmark, bookmark, bookmarks) {
        const char *target = intern_printf("dest='%s'", bookmark->anchor);
        int id = cairo_pdf_surface_add_outline(
            surface, bookmark->level == 1 ? CAIRO_PDF_OUTLINE_ROOT : parent, bookmark->title,
            target, 0);
        parent = bookmark->level == 1 ? id : parent;
    }
}

static void set_metadata(cairo_surface_t *surface, const RunInfo *run) {
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, run->title);
    if (run->author)
        cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_AUTHOR, run->author);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR,
                                   "benchfolio " BENCHFOLIO_VERSION);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE,
                                   date_iso_text(run->date));
}

const char *pdf_file_write(const GPtrArray *pages, const GArray *bookmarks,
                           const Document *document, Styling *styling, GString *out) {
    const Scene *first = pages->pdata[0];
    cairo_surface_t *surface = cairo_pdf_surface_create_for_stream(paint_write_to_string, out,
                                                                   first->width, first->height);
    set_metadata(surface, &document->run);
    cairo_t *cairo = cairo_create(surface);
    g_autoptr(GHashTable) anchors = collect_anchors(pages);
    /* Without a clip, a fill of the whole page makes cairo drop what came before, tags too. */
    cairo_rectangle(cairo, 0, 0, first->width, first->height);
    cairo_clip(cairo);
    cairo_tag_begin(cairo, "Document", NULL); /* links outside a structure tag damage the file */
    for (unsigned i = 0; i < pages->len; i++) {
        if (i)
            cairo_show_page(cairo);
        drop_dead_links(pages->pdata[i], anchors, document);
        paint_page(cairo, pages->pdata[i], styling);
    }
    cairo_tag_end(cairo, "Document");
    cairo_show_page(cairo);
    add_bookmarks(surface, bookmarks);
    cairo_status_t status = cairo_status(cairo);
    cairo_destroy(cairo);
    cairo_surface_finish(surface);
    status = status ? status : cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    return status ? cairo_status_to_string(status) : NULL;
}
