/* Turns text as people save it into UTF-8 with LF line ends, a chunk at a time.
 *
 * Takes UTF-8 and UTF-16 with or without a byte-order mark, and reads any byte that is not part of
 * valid UTF-8 as Windows-1252. A terminal's colour codes and links are dropped. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { ENCODING_UNKNOWN, ENCODING_UTF8, ENCODING_UTF16LE, ENCODING_UTF16BE } Encoding;

typedef enum { ESCAPE_NONE, ESCAPE_OPENED, ESCAPE_SEQUENCE, ESCAPE_STRING } Escape;

typedef struct {
    /* No-break spaces become plain ones; zero-width ones and later byte-order marks are dropped. */
    bool plain_spaces;
    Encoding encoding;
    char held[4]; /* the start of a character that the last chunk cut */
    size_t held_length;
    bool after_cr;
    Escape escape; /* how far into a terminal code the last chunk ended */
} Decoder;

/* Appends to `out`; a `length` of 0 ends the text. Returns false at a NUL, where text stops. */
bool decode_chunk(Decoder *decoder, const char *data, size_t length, GString *out);
