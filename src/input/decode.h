/* Turns text as people save it into UTF-8 with LF line ends, a chunk at a time. ICU detects the
 * encoding and converts it. A terminal's colour codes and links are dropped. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Decoder Decoder;

/* With `plain_spaces`, no-break spaces become plain ones, and zero-width ones are dropped.
 * `legacy` is the encoding of any text that is not Unicode, or NULL to detect that too. */
Decoder *decoder_new(bool plain_spaces, const char *legacy);
void decoder_free(Decoder *decoder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Decoder, decoder_free)

/* Appends to `out`; a `length` of 0 ends the text. Returns false at a NUL, where text stops. */
bool decode_chunk(Decoder *decoder, const char *data, size_t length, GString *out);

/* Whether it has been given any bytes. */
bool decoder_has_started(const Decoder *decoder);

/* The text's encoding; NULL while the text is ASCII. */
const char *decoder_encoding(const Decoder *decoder);

/* How the first character that is not in that encoding reads in the output, or 0. */
gunichar decoder_stray(const Decoder *decoder);

bool encoding_is_known(const char *name);
