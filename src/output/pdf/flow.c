#include "output/pdf/flow.h"

#include "base/number.h"
#include "output/pdf/slices.h"

#include <math.h>

#define SHORT_LAST_PAGE 0.2 /* the share of a page below which it is nearly empty */
#define TIGHT_SPACING 0.7
#define MOST_OVERRUN 10.0 /* into the bottom margin */

static void block_free(gpointer data) {
    scene_free(((FlowBlock *)data)->scene);
    g_free(data);
}

Flow *flow_new(const Document *document, Styling *styling, double width) {
    Flow *flow = g_new0(Flow, 1);
    *flow = (Flow){.document = document,
                   .styling = styling,
                   .width = width,
                   .blocks = g_ptr_array_new_with_free_func(block_free)};
    return flow;
}

void flow_free(Flow *flow) {
    if (!flow)
        return;
    g_ptr_array_unref(flow->blocks);
    g_free(flow);
}

FlowBlock *flow_add(Flow *flow, double space_before) {
    const FlowBlock *last = flow->blocks->len ? flow->blocks->pdata[flow->blocks->len - 1] : NULL;
    if (last && (last->floats || last->header) && space_before > 0) /* after a figure or table */
        space_before = fmax(space_before, 12);
    FlowBlock *block = g_new0(FlowBlock, 1);
    *block = (FlowBlock){
        .scene = scene_new(flow->width, 0), .space_before = space_before, .section = flow->section};
    g_ptr_array_add(flow->blocks, block);
    return block;
}

void flow_text(Flow *flow, FlowBlock *block, const Rich *text, TextStyle style, double left,
               double width) {
    block->scene->height += paragraph_set(block->scene, flow->styling->fonts, text, style,
                                          (Point){left, block->scene->height}, width);
}

typedef struct {
    double height;  /* of the present page */
    double spacing; /* the share of each space between blocks that is kept */
    int short_page; /* one that ends early, at `short_height`; or -1 */
    double full_height, short_height;
    int page;
    double used;
    GQueue waiting; /* figures that did not fit where they came */
} Pager;

static void put(Pager *pager, FlowBlock *block) {
    block->repeats_header = block->header && pager->used == 0;
    if (pager->used > 0)
        pager->used += pager->spacing * block->space_before;
    else if (block->header)
        pager->used = block->header->height;
    block->page = pager->page;
    block->top = pager->used;
    pager->used += block->scene->height;
}

static bool fits(const Pager *pager, double height) {
    return pager->used == 0 || pager->used + height <= pager->height;
}

static double room_for(const Pager *pager, const FlowBlock *block) {
    return pager->spacing * block->space_before + block->scene->height;
}

static void turn_page(Pager *pager) {
    pager->page++;
    pager->height = pager->page == pager->short_page ? pager->short_height : pager->full_height;
    pager->used = 0;
}

static void put_waiting(Pager *pager, bool all) {
    for (FlowBlock *figure; (figure = g_queue_peek_head(&pager->waiting));) {
        if (!fits(pager, room_for(pager, figure)) && !all)
            return;
        if (!fits(pager, room_for(pager, figure)))
            turn_page(pager);
        put(pager, g_queue_pop_head(&pager->waiting));
    }
}

/* A waiting figure takes the first room there is, but never interrupts a table. */
static void place_chain(Pager *pager, FlowBlock **chain, size_t count) {
    double height = 0;
    for (size_t i = 0; i < count; i++)
        height += room_for(pager, chain[i]);
    bool within_table = chain[0]->header != NULL;
    if (!within_table)
        put_waiting(pager, chain[0]->is_heading);
    bool leaves_a_gap = !fits(pager, height) && pager->height - pager->used > 0.12 * pager->height;
    if (count == 1 && chain[0]->floats && (leaves_a_gap || pager->waiting.length)) {
        g_queue_push_tail(&pager->waiting, chain[0]);
        return;
    }
    while (!fits(pager, height)) {
        turn_page(pager);
        if (!within_table)
            put_waiting(pager, false);
    }
    for (size_t i = 0; i < count; i++) {
        if (!fits(pager, room_for(pager, chain[i]))) /* the chain is taller than a page */
            turn_page(pager);
        put(pager, chain[i]);
    }
}

static int compare_places(gconstpointer a, gconstpointer b) {
    const FlowBlock *first = *(FlowBlock *const *)a, *second = *(FlowBlock *const *)b;
    if (first->page != second->page)
        return first->page - second->page;
    return number_compare(first->top, second->top);
}

/* Adds a block for each slice of `whole`. Two stay together at each end. */
static void add_slices(GPtrArray *blocks, const FlowBlock *whole, const GPtrArray *slices) {
    for (unsigned i = 0; i < slices->len; i++) {
        FlowBlock *block = g_new(FlowBlock, 1);
        if (i == 0)
            *block = *whole;
        else
            *block = (FlowBlock){.header = whole->header, .section = whole->section};
        block->scene = slices->pdata[i];
        block->floats = false;
        if (i + 1 == slices->len)
            block->keep_with_next = whole->keep_with_next;
        else
            block->keep_with_next = i == 0 || i + 2 == slices->len;
        g_ptr_array_add(blocks, block);
    }
}

/* Lets a page end within text that is taller than a quarter of it, and within a figure and its
 * caption that are taller than all of it. A table's header is repeated, so it stays whole. */
static void split_tall_blocks(Flow *flow, double page_height) {
    size_t count;
    g_autofree FlowBlock **blocks = (FlowBlock **)g_ptr_array_steal(flow->blocks, &count);
    for (size_t i = 0; i < count; i++) {
        FlowBlock *block = blocks[i];
        bool is_header = i + 1 < count && blocks[i + 1]->header == block->scene;
        bool is_tall = block->scene->height > (block->floats ? page_height : page_height / 4);
        g_autoptr(GPtrArray) slices = is_tall && !is_header ? scene_slices(block->scene) : NULL;
        if (slices) {
            add_slices(flow->blocks, block, slices);
            block_free(block);
        } else {
            g_ptr_array_add(flow->blocks, block);
        }
    }
}

double flow_height(const Flow *flow) {
    double height = 0;
    for (unsigned i = 0; i < flow->blocks->len; i++) {
        const FlowBlock *block = flow->blocks->pdata[i];
        height += block->space_before + block->scene->height;
    }
    return height;
}

/* Gives every block its page and top. Returns the pager as it stands on the last page. */
static Pager place_blocks(const Flow *flow, Pager pager) {
    pager.page = -1;
    turn_page(&pager);
    FlowBlock **blocks = (FlowBlock **)flow->blocks->pdata;
    for (size_t first = 0, end; first < flow->blocks->len; first = end) {
        for (end = first + 1; end < flow->blocks->len && blocks[end - 1]->keep_with_next;)
            end++;
        place_chain(&pager, blocks + first, end - first);
    }
    put_waiting(&pager, true);
    return pager;
}

/* Tighter spaces and slightly longer pages may save a nearly empty last page. If they do not, the
 * page before it ends early and leaves it more. */
static Pager avoid_short_last_page(const Flow *flow, Pager usual, Pager placed) {
    Pager tight = usual;
    tight.spacing = TIGHT_SPACING;
    tight.full_height += MOST_OVERRUN;
    tight = place_blocks(flow, tight);
    if (tight.page < placed.page || tight.used >= SHORT_LAST_PAGE * usual.full_height)
        return tight;
    Pager balanced = usual;
    balanced.short_page = placed.page - 1;
    balanced.short_height = (1 - SHORT_LAST_PAGE) * usual.full_height;
    balanced = place_blocks(flow, balanced);
    return balanced.page == placed.page ? balanced : place_blocks(flow, usual);
}

int flow_paginate(Flow *flow, double page_height) {
    split_tall_blocks(flow, page_height);
    Pager usual = {
        .spacing = 1, .short_page = -1, .full_height = page_height, .waiting = G_QUEUE_INIT};
    Pager placed = place_blocks(flow, usual);
    if (placed.page > 0 && placed.used < SHORT_LAST_PAGE * page_height)
        placed = avoid_short_last_page(flow, usual, placed);
    g_ptr_array_sort(flow->blocks, compare_places);
    return placed.page + 1;
}
