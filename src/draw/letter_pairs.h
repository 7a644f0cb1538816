/* A fast path for the bundled font. With ligatures and contextual forms off, a Latin letter's glyph
 * depends on itself and its advance on the next letter alone. So Pango shapes each pair once, and
 * texts are put together from the pairs. */
#pragma once

#include <pango/pangocairo.h>
#include <pthread.h>
#include <stdbool.h>

typedef struct LetterPairs LetterPairs;

/* Borrows the arguments. It takes `lock` to use the context, so threads may share it. */
LetterPairs *letter_pairs_new(PangoContext *context, PangoAttrList *attributes,
                              pthread_mutex_t *lock);
void letter_pairs_free(LetterPairs *pairs);

/* In Pango's units. Negative if the text has a character that must be shaped in its context. */
double letter_pairs_width(LetterPairs *pairs, const char *text);

/* For a text that has a width: the glyph and the advance of the letter at `at`, and their font. */
PangoGlyphInfo letter_pairs_glyph(LetterPairs *pairs, const char *at);
cairo_scaled_font_t *letter_pairs_font(const LetterPairs *pairs);
