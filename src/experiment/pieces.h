/* Splits like texts, such as the names of files, into the pieces in which they differ. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Text is interned. */
typedef struct {
    const char *before; /* what all the texts have between the previous piece and this one */
    GPtrArray *values;  /* one for each text; "" where it has none */
} Piece;

typedef struct {
    GArray *pieces;    /* Piece */
    const char *after; /* what all the texts end with */
} Pieces;

/* Texts are cut between words, where a number with the same key stands in all of them ("k10",
 * "8nodes"), and where the two sides cross: each left side meets at least half of the right sides.
 * With `at_capitals`, a word also starts at a capital, as in "copySmall". */
Pieces pieces_of(const GPtrArray *texts, bool at_capitals);
void pieces_clear(Pieces *pieces);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pieces, pieces_clear)

/* A word that is one number with letters around it: "thr16", "4GPUs", "64KiB". */
typedef struct {
    const char *prefix, *number, *suffix; /* interned; a multiple such as k or KiB is in `number` */
} KeyedNumber;

bool keyed_number_parse(const char *word, KeyedNumber *keyed);

/* Whether two have the same letters, but for the s of a plural. */
bool keyed_numbers_agree(KeyedNumber a, KeyedNumber b);

/* The words of a text in lower case, with one space between them, as header_has_word takes them.
 * Letters and digits are words apart. */
const char *words_of(const char *text);
