#include "output/pdf/nodes.h"

#include "base/intern.h"
#include "output/pdf/caption.h"
#include "output/pdf/table.h"
#include "plot/plot.h"
#include "table/format.h"

#include <math.h>

#define CHART_TEXT 7.5
#define GUTTER 20.0
#define SHORT_LIST 7

static const TextStyle body = {{BODY_SIZE}, PAINT_INK, 1.45};

static FlowBlock *add_text(Flow *flow, const Rich *text, TextStyle style, double space_before) {
    FlowBlock *block = flow_add(flow, space_before);
    flow_text(flow, block, text, style, 0, flow->width);
    return block;
}

static void add_heading(Flow *flow, const Rich *text, int level, const char *anchor) {
    TextStyle style = {{level == 1 ? 14.5 : 10.5, true}, PAINT_INK, 1.3};
    FlowBlock *block = add_text(flow, text, style, level == 1 ? 26 : 16);
    block->keep_with_next = block->is_heading = true;
    block->bookmark = rich_plain(text);
    block->bookmark_level = level;
    scene_add(block->scene, (Shape){SHAPE_ANCHOR, .text = anchor});
}

static void add_callout(Flow *flow, const Node *node) {
    Paint paint = tone_paint(node->tone, PAINT_MUTED) % PAINT_TINT;
    bool is_status =
        node->tone == TONE_GOOD || node->tone == TONE_BAD || node->tone == TONE_WARNING;
    g_autoptr(Scene) words = scene_new(flow->width, 0);
    TextStyle style = {{8.5}, PAINT_INK, 1.45};
    double height = 10 + paragraph_set(words, flow->styling->fonts, node->text, style,
                                       (Point){10, 5}, flow->width - 18);
    Scene *scene = flow_add(flow, 7)->scene;
    scene->height = height;
    scene_box(scene, (Box){0, 0, flow->width, height},
              is_status ? paint | PAINT_TINT : PAINT_PANEL);
    scene_box(scene, (Box){0, 0, 2, height}, is_status ? paint : PAINT_QUIET);
    scene_place(scene, words, (Point){0});
}

/* A short list stays in one piece; a long one keeps two items together at each end. */
static void add_list(Flow *flow, const Node *node) {
    unsigned count = node->items->len;
    for (unsigned i = 0; i < count; i++) {
        FlowBlock *block = flow_add(flow, i ? 2.5 : 6);
        block->keep_with_next = i + 1 < count && (count <= SHORT_LIST || i == 0 || i + 2 == count);
        g_autoptr(Rich) bullet = rich_printf(
            "%s", node->numbered ? intern_printf("%d.", node->items_before + (int)i + 1) : "•");
        paragraph_set(block->scene, flow->styling->fonts, bullet,
                      (TextStyle){body.font, PAINT_MUTED, body.leading}, (Point){0}, 20);
        flow_text(flow, block, node->items->pdata[i], body, 15, flow->width - 15);
    }
}

static Scene *draw_tile(Flow *flow, const Tile *tile, double width) {
    Fonts *fonts = flow->styling->fonts;
    Scene *scene = scene_new(width, 0);
    const TextStyle small = {{7.5}, PAINT_MUTED, 1.3};
    Quantity quantity = quantity_of(tile->value, tile->unit);
    double room = width - 16;
    scene_add(scene, text_shape(fonts, fonts_fit(fonts, tile->label, small.font, room), small.font,
                                PAINT_MUTED, (Point){8, 14}, ALIGN_START));
    Font large = {16, true};
    double unit_width = fmin(fonts_width(fonts, quantity.unit, small.font), room / 2);
    large.size *= fmin(1, (room - unit_width - 3) / fonts_width(fonts, quantity.number, large));
    double end = 11 + scene_add(scene, text_shape(fonts, quantity.number, large, PAINT_INK,
                                                  (Point){8, 33}, ALIGN_START))
                          ->width;
    scene_add(scene, text_shape(fonts, fonts_fit(fonts, quantity.unit, small.font, width - 4 - end),
                                small.font, PAINT_MUTED, (Point){end, 33}, ALIGN_START));
    g_autoptr(Rich) detail = rich_printf("%s", tile->detail);
    scene->height = 45 + paragraph_set(scene, fonts, detail, small, (Point){8, 38}, room);
    return scene;
}

static void add_tile_row(Flow *flow, const Tile *tiles, size_t count, double width) {
    Scene *row = flow_add(flow, 9)->scene;
    g_autoptr(GPtrArray) scenes = g_ptr_array_new_with_free_func((GDestroyNotify)scene_free);
    for (size_t i = 0; i < count; i++) {
        g_ptr_array_add(scenes, draw_tile(flow, &tiles[i], width));
        row->height = fmax(row->height, ((Scene *)scenes->pdata[i])->height);
    }
    for (size_t i = 0; i < count; i++) {
        Box box = {(double)i * (width + 6), 0, (double)i * (width + 6) + width, row->height};
        scene_box(row, box, PAINT_PANEL)->radius = 4;
        scene_place(row, scenes->pdata[i], (Point){box.left, 0});
        scene_add(row,
                  (Shape){SHAPE_LINK, .box = box, .text = intern_printf("#%s", tiles[i].anchor)});
    }
}

static void add_tiles(Flow *flow, const Node *node) {
    size_t count = node->tiles->len, rows = (count + 4) / 5, across = (count + rows - 1) / rows;
    double slots = (double)MAX(across, 3), width = (flow->width - 6 * (slots - 1)) / slots;
    for (size_t first = 0; first < count; first += across)
        add_tile_row(flow, &g_array_index(node->tiles, Tile, first), MIN(across, count - first),
                     width);
}

static void place_figure(Flow *flow, Scene *row, const Node *node, Scene *owned, double left) {
    g_autoptr(Rich) text = caption_text(flow->document, node);
    scene_add(row, (Shape){SHAPE_ANCHOR, .text = node->id});
    scene_place(row, owned, (Point){left, 0});
    double top = owned->height + 4;
    row->height =
        fmax(row->height, top + paragraph_set(row, flow->styling->fonts, text, CAPTION_STYLE,
                                              (Point){left, top}, owned->width));
    scene_free(owned);
}

static void add_figures(Flow *flow, const Node *first, const Node *second) {
    FlowBlock *block = flow_add(flow, 13);
    block->floats = true;
    if (!second) {
        place_figure(
            flow, block->scene, first,
            plot_chart(first->chart, (PlotSize){flow->width, 0, CHART_TEXT}, flow->styling->fonts),
            0);
        return;
    }
    PlotSize size = {(flow->width - GUTTER) / 2, 0, CHART_TEXT};
    Scene *scenes[2];
    plot_pair((const Chart *[]){first->chart, second->chart}, size, flow->styling->fonts, scenes);
    place_figure(flow, block->scene, first, scenes[0], 0);
    place_figure(flow, block->scene, second, scenes[1], size.width + GUTTER);
}

static void add_verbatim(Flow *flow, const Node *node) {
    g_auto(GStrv) lines = g_strsplit(node->verbatim, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autoptr(Rich) text = rich_printf("%s", **line ? *line : " ");
        flow_text(flow, flow_add(flow, line == lines ? 7 : 0), text,
                  (TextStyle){{SMALL_SIZE, false, true}, PAINT_INK, 1.4}, 10, flow->width - 10);
    }
}

static void add_node(Flow *flow, const Node *node, const Node *partner) {
    switch (node->kind) {
    case NODE_HEADING:
        add_heading(flow, node->text, 2, node->id);
        break;
    case NODE_LEAD:
        add_text(flow, node->text, (TextStyle){{13}, PAINT_INK, 1.35}, 12);
        break;
    case NODE_PARAGRAPH:
        add_text(flow, node->text, body, 6)->keep_with_next =
            g_str_has_suffix(rich_plain(node->text), ":");
        break;
    case NODE_CALLOUT:
        add_callout(flow, node);
        break;
    case NODE_LIST:
        add_list(flow, node);
        break;
    case NODE_TILES:
        add_tiles(flow, node);
        break;
    case NODE_FIGURE:
        add_figures(flow, node, partner);
        break;
    case NODE_TABLE:
        flow_table(flow, node);
        break;
    case NODE_VERBATIM:
        add_verbatim(flow, node);
        break;
    }
}

void flow_section(Flow *flow, const Section *section) {
    flow->section = section;
    g_autoptr(Rich) title = rich_printf("%s", section->title);
    if (section != flow->document->sections->pdata[0]) /* the summary stands under the title */
        add_heading(flow, title, 1, section->anchor);
    for (unsigned i = 0; i < section->nodes->len; i++) {
        const Node *node = section->nodes->pdata[i], *partner = figure_partner(section, i);
        if (node->outputs & IN_PDF)
            add_node(flow, node, partner);
        i += partner != NULL;
    }
}
