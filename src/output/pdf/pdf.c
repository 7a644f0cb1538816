#include "output/pdf/pdf.h"

#include "base/intern.h"
#include "base/parallel.h"
#include "base/text.h"
#include "output/pdf/file.h"
#include "output/pdf/nodes.h"
#include "output/pdf/template.h"
#include "output/variables.h"
#include "table/format.h"

#define SIDE_MARGIN 54.0
#define TOP_MARGIN 62.0
#define BOTTOM_MARGIN 58.0
#define CONTENTS_PITCH 15.0
#define PAGES_WITHOUT_CONTENTS 2.5

struct PdfLayout {
    Flow *flow;
    Value *variables;
    double width, height;
    GPtrArray *listed; /* the sections in the contents */
    GPtrArray *pages;
    GArray *bookmarks;
};

static int page_of(const PdfLayout *layout, const Section *section) {
    for (unsigned i = 0; i < layout->flow->blocks->len; i++) {
        const FlowBlock *block = layout->flow->blocks->pdata[i];
        if (block->section == section)
            return block->page + 1;
    }
    return 0;
}

static size_t contents_rows(const PdfLayout *layout) {
    return (layout->listed->len + 1) / 2;
}

/* In two columns. Its height is fixed before the pages are known, and its text after. */
static void draw_contents(const PdfLayout *layout, Scene *scene) {
    Fonts *fonts = layout->flow->styling->fonts;
    Font font = {9, false, true};
    double width = (scene->width - 28) / 2;
    scene_add(scene, text_shape(fonts, "Contents", (Font){SMALL_SIZE, true}, PAINT_MUTED,
                                (Point){0, 9}, ALIGN_START));
    for (unsigned i = 0; i < layout->listed->len; i++) {
        const Section *section = layout->listed->pdata[i];
        size_t rows_before = i < contents_rows(layout) ? 0 : contents_rows(layout);
        double left = rows_before ? width + 28 : 0;
        double top = CONTENTS_PITCH * (double)(1 + i - rows_before);
        Box box = {left, top, left + width, top + CONTENTS_PITCH};
        const char *title = fonts_fit(fonts, section->title, (Font){font.size}, width - 24);
        scene_line(scene, (Point){left, top}, (Point){box.right, top},
                   (Stroke){PAINT_HAIRLINE, 0.5});
        scene_add(scene, text_shape(fonts, title, (Font){font.size}, PAINT_LINK,
                                    (Point){left, top + 10.7}, ALIGN_START));
        scene_add(scene, text_shape(fonts, format_integer(page_of(layout, section)), font,
                                    PAINT_MUTED, (Point){box.right, top + 10.7}, ALIGN_END));
        scene_add(scene,
                  (Shape){SHAPE_LINK, .box = box, .text = intern_printf("#%s", section->anchor)});
    }
}

static void lay_out_section(void *flows, size_t index) {
    Flow *flow = ((GPtrArray *)flows)->pdata[index];
    flow_section(flow, flow->section);
}

/* Each starts with a heading, whose place does not depend on what precedes it. */
static void add_sections(Flow *flow, const GPtrArray *sections, int threads) {
    g_autoptr(GPtrArray) flows = g_ptr_array_new_with_free_func((GDestroyNotify)flow_free);
    for (unsigned i = 0; i < sections->len; i++) {
        Flow *own = flow_new(flow->document, flow->styling, flow->width);
        own->section = sections->pdata[i];
        g_ptr_array_add(flows, own);
    }
    parallel_for(flows->len, threads, lay_out_section, flows);
    for (unsigned i = 0; i < flows->len; i++) {
        GPtrArray *blocks = ((Flow *)flows->pdata[i])->blocks;
        g_ptr_array_extend(flow->blocks, blocks, NULL, NULL);
        g_ptr_array_set_free_func(blocks, NULL);
    }
}

/* Returns the page count, or 0 after an error. */
static int lay_out_body(PdfLayout *layout, int threads) {
    Flow *flow = layout->flow;
    const GPtrArray *sections = flow->document->sections;
    g_autoptr(Scene) title =
        pdf_template_lay_out(flow->styling, "pdf-title.xml", layout->variables, flow->width);
    if (!title)
        return 0;
    flow->section = sections->pdata[0];
    FlowBlock *first = flow_add(flow, 0);
    first->scene->height = title->height;
    first->bookmark = flow->section->title;
    first->bookmark_level = 1;
    scene_place(first->scene, title, (Point){0});
    scene_add(first->scene, (Shape){SHAPE_ANCHOR, .text = flow->section->anchor});
    flow_section(flow, flow->section);
    for (unsigned i = 1; i < sections->len; i++)
        if (((const Section *)sections->pdata[i])->outputs & IN_PDF)
            g_ptr_array_add(layout->listed, sections->pdata[i]);
    Scene *contents = flow_add(flow, 16)->scene;
    unsigned contents_block = flow->blocks->len - 1;
    add_sections(flow, layout->listed, threads);
    double page_height = layout->height - TOP_MARGIN - BOTTOM_MARGIN;
    if (flow_height(flow) < PAGES_WITHOUT_CONTENTS * page_height) {
        g_ptr_array_remove_index(flow->blocks, contents_block);
        return flow_paginate(flow, page_height);
    }
    contents->height = CONTENTS_PITCH * (double)(1 + contents_rows(layout));
    int count = flow_paginate(flow, page_height);
    draw_contents(layout, contents);
    return count;
}

static bool add_running_text(const PdfLayout *layout, Scene *page, const char *template_name,
                             double top) {
    g_autoptr(Scene) text = pdf_template_lay_out(layout->flow->styling, template_name,
                                                 layout->variables, layout->flow->width);
    if (text)
        scene_place(page, text, (Point){SIDE_MARGIN, top});
    return text != NULL;
}

static bool start_page(PdfLayout *layout, const FlowBlock *first) {
    Scene *page = scene_new(layout->width, layout->height);
    g_ptr_array_add(layout->pages, page);
    /* Even in white: cairo unites the boxes of all that is drawn, which is quick within one. A box
     * over the whole page would make cairo 1.16 forget the open tags, and crash. */
    scene_box(page, (Box){0.01, 0, page->width, page->height}, PAINT_PAPER);
    value_set_text(layout->variables, "page", format_integer(layout->pages->len));
    value_set_flag(layout->variables, "first_page", layout->pages->len == 1);
    value_set_text(layout->variables, "section", first->section->title);
    return add_running_text(layout, page, "pdf-header.xml", 30);
}

static bool assemble_pages(PdfLayout *layout) {
    const GPtrArray *blocks = layout->flow->blocks;
    for (unsigned i = 0; i < blocks->len; i++) {
        const FlowBlock *block = blocks->pdata[i],
                        *next = i + 1 < blocks->len ? blocks->pdata[i + 1] : NULL;
        if ((unsigned)block->page >= layout->pages->len && !start_page(layout, block))
            return false;
        Scene *page = layout->pages->pdata[layout->pages->len - 1];
        scene_place(page, block->scene, (Point){SIDE_MARGIN, TOP_MARGIN + block->top});
        if (block->repeats_header)
            scene_place(page, block->header,
                        (Point){SIDE_MARGIN, TOP_MARGIN + block->top - block->header->height});
        if (block->bookmark) {
            const char *anchor = intern_printf("bookmark.%u", layout->bookmarks->len);
            scene_add(page,
                      (Shape){SHAPE_ANCHOR, .at = {0, TOP_MARGIN + block->top}, .text = anchor});
            array_push(layout->bookmarks, &(Bookmark){.title = block->bookmark,
                                                      .level = block->bookmark_level,
                                                      .anchor = anchor});
        }
        if ((!next || next->page > block->page) &&
            !add_running_text(layout, page, "pdf-footer.xml", layout->height - 38))
            return false;
    }
    return true;
}

PdfLayout *pdf_lay_out(const Document *document, Styling *styling, int threads) {
    bool letter = text_equal(styling->theme.page_size, "letter");
    double width = letter ? 612 : 595.276, height = letter ? 792 : 841.89;
    g_autoptr(PdfLayout) layout = g_new(PdfLayout, 1);
    *layout = (PdfLayout){.flow = flow_new(document, styling, width - 2 * SIDE_MARGIN),
                          .variables = template_variables(document),
                          .width = width,
                          .height = height,
                          .listed = g_ptr_array_new(),
                          .pages = g_ptr_array_new_with_free_func((GDestroyNotify)scene_free),
                          .bookmarks = array_new(Bookmark)};
    int page_count = lay_out_body(layout, threads);
    value_set_text(layout->variables, "pages", format_integer(page_count));
    return page_count && assemble_pages(layout) ? g_steal_pointer(&layout) : NULL;
}

void pdf_layout_free(PdfLayout *layout) {
    if (!layout)
        return;
    flow_free(layout->flow);
    value_free(layout->variables);
    g_ptr_array_unref(layout->listed);
    g_ptr_array_unref(layout->pages);
    g_array_unref(layout->bookmarks);
    g_free(layout);
}

bool pdf_write(const PdfLayout *layout, Bundle *files) {
    Styling *styling = layout->flow->styling;
    const char *fault = pdf_file_write(layout->pages, layout->bookmarks, layout->flow->document,
                                       styling, bundle_add(files, "report.pdf"));
    if (fault)
        diag_error(styling->diagnostics, "write-failed", (Place){"report.pdf", 0},
                   "cannot be drawn: %s", fault);
    return !fault;
}
