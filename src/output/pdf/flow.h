/* The PDF's content as a column of blocks, and its division into pages. In points. */
#pragma once

#include "draw/paragraph.h"
#include "output/styling.h"

#define BODY_SIZE 9.5
#define SMALL_SIZE 8.0

typedef struct {
    Scene *scene;
    double space_before; /* dropped at the top of a page */
    bool keep_with_next;
    bool floats;            /* a figure: what follows may move up to fill the page before it */
    bool is_heading;        /* no figure floats past one */
    const Scene *header;    /* of the table that this row is in: repeated when a page starts here */
    const Section *section; /* for the running header */
    const char *bookmark;
    int bookmark_level; /* 1 or 2 */
    int page;           /* from 0; set with `top` by flow_paginate */
    double top;
    bool repeats_header;
} FlowBlock;

typedef struct {
    const Document *document;
    Styling *styling;
    double width;
    const Section *section; /* being laid out */
    GPtrArray *blocks;      /* FlowBlock */
} Flow;

Flow *flow_new(const Document *document, Styling *styling, double width);
void flow_free(Flow *flow);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Flow, flow_free)

/* Adds a block with an empty scene, whose height the caller sets. */
FlowBlock *flow_add(Flow *flow, double space_before);

/* Adds text at the bottom of a block, which grows to hold it. */
void flow_text(Flow *flow, FlowBlock *block, const Rich *text, TextStyle style, double left,
               double width);

/* Of all blocks, as one column. */
double flow_height(const Flow *flow);

/* Splits tall blocks between their lines, gives each block its page and top, puts the blocks in
 * that order, and returns the page count. */
int flow_paginate(Flow *flow, double page_height);
