#include "output/pdf/flow.h"

#include <math.h>

static void block_free(gpointer data) {
    scene_free(((Block *)data)->scene);
    g_free(data);
}

Flow *flow_new(const Document *document, Look *look, double width) {
    Flow *flow = g_new0(Flow, 1);
    *flow = (Flow){document, look, width, NULL, g_ptr_array_new_with_free_func(block_free)};
    return flow;
}

void flow_free(Flow *flow) {
    if (!flow)
        return;
    g_ptr_array_unref(flow->blocks);
    g_free(flow);
}

Block *flow_add(Flow *flow, double space_before) {
    Block *block = g_new0(Block, 1);
    *block = (Block){scene_new(flow->width, 0), space_before, .section = flow->section};
    g_ptr_array_add(flow->blocks, block);
    return block;
}

void flow_text(Flow *flow, Block *block, const Rich *text, TextStyle style, double left,
               double width) {
    block->scene->height += paragraph_set(block->scene, flow->look->fonts, text, style,
                                          (Point){left, block->scene->height}, width);
}

typedef struct {
    double height;
    int page;
    double used;
    GQueue waiting; /* figures for the top of the next page */
    bool after_figure;
} Pager;

#define HEADER_GAP 14.0 /* between a figure and the rest of a table that it interrupts */

static void put(Pager *pager, Block *block) {
    block->repeats_header = block->header && (pager->used == 0 || pager->after_figure);
    if (pager->used > 0)
        pager->used += block->repeats_header ? HEADER_GAP : block->space_before;
    if (block->repeats_header)
        pager->used += block->header->height;
    pager->after_figure = block->floats;
    block->page = pager->page;
    block->top = pager->used;
    pager->used += block->scene->height;
}

static bool fits(const Pager *pager, double height) {
    return pager->used == 0 || pager->used + height <= pager->height;
}

static void turn_page(Pager *pager) {
    do {
        pager->page++;
        pager->used = 0;
        for (Block *figure; (figure = g_queue_peek_head(&pager->waiting)) &&
                            fits(pager, figure->space_before + figure->scene->height);)
            put(pager, g_queue_pop_head(&pager->waiting));
    } while (pager->waiting.length);
}

static void place_chain(Pager *pager, Block **chain, size_t count) {
    double height = 0;
    for (size_t i = 0; i < count; i++)
        height += chain[i]->space_before + chain[i]->scene->height;
    bool leaves_a_hole = !fits(pager, height) && pager->height - pager->used > 0.12 * pager->height;
    if (count == 1 && chain[0]->floats && (leaves_a_hole || pager->waiting.length)) {
        g_queue_push_tail(&pager->waiting, chain[0]);
        return;
    }
    if (chain[0]->is_heading && pager->waiting.length)
        turn_page(pager);
    while (!fits(pager, height))
        turn_page(pager);
    if (chain[0]->header && pager->after_figure &&
        !fits(pager, height + HEADER_GAP + chain[0]->header->height))
        turn_page(pager);
    for (size_t i = 0; i < count; i++) {
        if (!fits(pager, chain[i]->space_before + chain[i]->scene->height)) /* taller than a page */
            turn_page(pager);
        put(pager, chain[i]);
    }
}

static int compare_places(gconstpointer a, gconstpointer b) {
    const Block *first = *(Block *const *)a, *second = *(Block *const *)b;
    return first->page != second->page ? first->page - second->page
                                       : (first->top > second->top) - (first->top < second->top);
}

int flow_paginate(Flow *flow, double page_height) {
    Pager pager = {page_height, .waiting = G_QUEUE_INIT};
    Block **blocks = (Block **)flow->blocks->pdata;
    for (size_t first = 0, end; first < flow->blocks->len; first = end) {
        for (end = first + 1; end < flow->blocks->len && blocks[end - 1]->keep_with_next;)
            end++;
        place_chain(&pager, blocks + first, end - first);
    }
    if (pager.waiting.length)
        turn_page(&pager);
    g_ptr_array_sort(flow->blocks, compare_places);
    return pager.page + 1;
}
