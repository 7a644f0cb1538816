/* A fast path for the bundled font. With ligatures and contextual forms off, a Latin letter's glyph
 * depends on itself and its advance on the next letter alone. So Pango shapes each pair once, and
 * texts are put together from the pairs. */
#pragma once

#include <pango/pango.h>
#include <pthread.h>
#include <stdbool.h>

typedef struct LetterPairs LetterPairs;

/* Borrows the arguments. `lock` guards the context. */
LetterPairs *letter_pairs_new(PangoContext *context, PangoAttrList *attributes,
                              pthread_mutex_t *lock);
void letter_pairs_free(LetterPairs *pairs);

/* In Pango's units. Negative if the text has a character that must be shaped in its context.
 * Threads may call it at once, without holding the lock. */
double letter_pairs_width(LetterPairs *pairs, const char *text);

/* The one run of a text that was found to have a width. The caller holds the lock while it uses it.
 */
PangoGlyphItem *letter_pairs_run(LetterPairs *pairs, const char *text);
