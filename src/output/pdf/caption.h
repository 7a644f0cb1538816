/* The captions of figures and tables. */
#pragma once

#include "output/pdf/flow.h"

#define CAPTION_STYLE ((TextStyle){{SMALL_SIZE}, PAINT_MUTED, 1.4})

/* "Figure 3. The caption. CSV". The caller frees it. */
Rich *caption_text(const Document *document, const Node *node);
