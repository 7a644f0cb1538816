/* Turns text as people save it into UTF-8 with LF line ends, a chunk at a time.
 *
 * Takes UTF-8 and UTF-16 with or without a byte-order mark, and reads any byte that is not part of
 * valid UTF-8 as Windows-1252. A terminal's colour codes and links are dropped. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Decoder Decoder;

/* With `plain_spaces`, no-break spaces become plain ones, and zero-width ones are dropped. */
Decoder *decoder_new(bool plain_spaces);
void decoder_free(Decoder *decoder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Decoder, decoder_free)

/* Appends to `out`; a `length` of 0 ends the text. Returns false at a NUL, where text stops. */
bool decode_chunk(Decoder *decoder, const char *data, size_t length, GString *out);

/* Whether it has been given any bytes. */
bool decoder_has_started(const Decoder *decoder);
