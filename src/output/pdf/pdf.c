#include "output/pdf/pdf.h"

#include "base/intern.h"
#include "base/text.h"
#include "output/pdf/file.h"
#include "output/pdf/furniture.h"
#include "output/pdf/nodes.h"
#include "output/variables.h"
#include "table/format.h"

#define SIDE_MARGIN 54.0
#define TOP_MARGIN 62.0
#define BOTTOM_MARGIN 58.0
#define CONTENTS_PITCH 15.0
#define PAGES_WITHOUT_CONTENTS 2.5

typedef struct {
    Flow *flow;
    Value *variables;
    double width, height;
    GPtrArray *listed; /* the sections in the contents */
    GPtrArray *pages;
    GArray *bookmarks;
} Book;

static int page_of(const Book *book, const Section *section) {
    for (unsigned i = 0; i < book->flow->blocks->len; i++) {
        const Block *block = book->flow->blocks->pdata[i];
        if (block->section == section)
            return block->page + 1;
    }
    return 0;
}

static size_t contents_rows(const Book *book) {
    return (book->listed->len + 1) / 2;
}

/* In two columns. Its height is fixed before the pages are known, and its text after. */
static void set_contents(const Book *book, Scene *scene) {
    Fonts *fonts = book->flow->look->fonts;
    Font font = {9, false, true};
    double width = (scene->width - 28) / 2;
    scene_add(scene, text_shape(fonts, "Contents", (Font){SMALL_SIZE, true}, PAINT_MUTED,
                                (Point){0, 9}, ALIGN_START));
    for (unsigned i = 0; i < book->listed->len; i++) {
        const Section *section = book->listed->pdata[i];
        double left = i < contents_rows(book) ? 0 : width + 28;
        double top = CONTENTS_PITCH * (double)(1 + i % contents_rows(book));
        Box box = {left, top, left + width, top + CONTENTS_PITCH};
        const char *title = fonts_fit(fonts, section->title, (Font){font.size}, width - 24);
        scene_line(scene, (Point){left, top}, (Point){box.right, top},
                   (Stroke){PAINT_HAIRLINE, 0.5});
        scene_add(scene, text_shape(fonts, title, (Font){font.size}, PAINT_LINK,
                                    (Point){left, top + 10.7}, ALIGN_START));
        scene_add(scene, text_shape(fonts, format_integer(page_of(book, section)), font,
                                    PAINT_MUTED, (Point){box.right, top + 10.7}, ALIGN_END));
        scene_add(scene,
                  (Shape){SHAPE_LINK, .box = box, .text = intern_printf("#%s", section->anchor)});
    }
}

/* Returns the page count, or 0 after an error. */
static int set_body(Book *book) {
    Flow *flow = book->flow;
    const GPtrArray *sections = flow->document->sections;
    g_autoptr(Scene) title =
        furniture_set(flow->look, "pdf-title.xml", book->variables, flow->width);
    if (!title)
        return 0;
    flow->section = sections->pdata[0];
    Block *first = flow_add(flow, 0);
    first->scene->height = title->height;
    first->bookmark = flow->section->title;
    first->bookmark_level = 1;
    scene_place(first->scene, title, (Point){0});
    scene_add(first->scene, (Shape){SHAPE_ANCHOR, .text = flow->section->anchor});
    flow_section(flow, flow->section);
    for (unsigned i = 1; i < sections->len; i++)
        if (((const Section *)sections->pdata[i])->outputs & IN_PDF)
            g_ptr_array_add(book->listed, sections->pdata[i]);
    Scene *contents = flow_add(flow, 16)->scene;
    unsigned contents_block = flow->blocks->len - 1;
    for (unsigned i = 0; i < book->listed->len; i++)
        flow_section(flow, book->listed->pdata[i]);
    double page_height = book->height - TOP_MARGIN - BOTTOM_MARGIN;
    if (flow_height(flow) < PAGES_WITHOUT_CONTENTS * page_height) {
        g_ptr_array_remove_index(flow->blocks, contents_block);
        return flow_paginate(flow, page_height);
    }
    contents->height = CONTENTS_PITCH * (double)(1 + contents_rows(book));
    int count = flow_paginate(flow, page_height);
    set_contents(book, contents);
    return count;
}

static bool add_running_text(const Book *book, Scene *page, const char *template_name, double top) {
    g_autoptr(Scene) text =
        furniture_set(book->flow->look, template_name, book->variables, book->flow->width);
    if (text)
        scene_place(page, text, (Point){SIDE_MARGIN, top});
    return text != NULL;
}

static bool start_page(Book *book, const Block *first) {
    Scene *page = scene_new(book->width, book->height);
    g_ptr_array_add(book->pages, page);
    if (!text_equal(theme_hex(&book->flow->look->theme, SCHEME_LIGHT, PAINT_PAPER), "#ffffff"))
        scene_box(page, (Box){0, 0, page->width, page->height}, PAINT_PAPER);
    value_set_text(book->variables, "page", format_integer(book->pages->len));
    value_set_flag(book->variables, "first_page", book->pages->len == 1);
    value_set_text(book->variables, "section", first->section->title);
    return add_running_text(book, page, "pdf-header.xml", 30);
}

static bool assemble_pages(Book *book) {
    const GPtrArray *blocks = book->flow->blocks;
    for (unsigned i = 0; i < blocks->len; i++) {
        const Block *block = blocks->pdata[i],
                    *next = i + 1 < blocks->len ? blocks->pdata[i + 1] : NULL;
        if ((unsigned)block->page >= book->pages->len && !start_page(book, block))
            return false;
        Scene *page = book->pages->pdata[book->pages->len - 1];
        scene_place(page, block->scene, (Point){SIDE_MARGIN, TOP_MARGIN + block->top});
        if (block->repeats_header)
            scene_place(page, block->header,
                        (Point){SIDE_MARGIN, TOP_MARGIN + block->top - block->header->height});
        if (block->bookmark) {
            const char *anchor = intern_printf("bookmark.%u", book->bookmarks->len);
            scene_add(page,
                      (Shape){SHAPE_ANCHOR, .at = {0, TOP_MARGIN + block->top}, .text = anchor});
            array_push(book->bookmarks,
                       &(Bookmark){block->bookmark, block->bookmark_level, anchor});
        }
        if ((!next || next->page > block->page) &&
            !add_running_text(book, page, "pdf-footer.xml", book->height - 38))
            return false;
    }
    return true;
}

bool pdf_write(const Document *document, Look *look, Bundle *files) {
    bool letter = text_equal(look->theme.page_size, "letter");
    double width = letter ? 612 : 595.276, height = letter ? 792 : 841.89;
    g_autoptr(Flow) flow = flow_new(document, look, width - 2 * SIDE_MARGIN);
    g_autoptr(Value) variables = template_variables(document);
    g_autoptr(GPtrArray) listed = g_ptr_array_new();
    g_autoptr(GPtrArray) pages = g_ptr_array_new_with_free_func((GDestroyNotify)scene_free);
    g_autoptr(GArray) bookmarks = array_new(Bookmark);
    Book book = {flow, variables, width, height, listed, pages, bookmarks};
    int page_count = set_body(&book);
    value_set_text(variables, "pages", format_integer(page_count));
    if (!page_count || !assemble_pages(&book))
        return false;
    const char *fault =
        pdf_file_write(pages, bookmarks, &document->run, look, bundle_add(files, "report.pdf"));
    if (fault)
        diag_error(look->diagnostics, "write-failed", (Place){"report.pdf", 0},
                   "cannot be drawn: %s", fault);
    return !fault;
}
