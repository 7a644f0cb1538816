/* A Mustache template as a flat list of tokens. */
#pragma once

#include "base/diag.h"

typedef enum {
    TOKEN_TEXT,
    TOKEN_LINE_START, /* where an indented partial repeats its indentation */
    TOKEN_ESCAPED,
    TOKEN_RAW,
    TOKEN_SECTION,
    TOKEN_INVERTED,
    TOKEN_PARTIAL,
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *text;   /* interned: the text, or the tag's name */
    const char *indent; /* of a partial that stands alone on its line; else NULL */
    size_t end;         /* of a section: the index after its last token */
    Place place;
    /* Set by the renderer: a name's first part, which is NULL for ".", and the rest or NULL. */
    const char *key, *path;
    unsigned long key_hash;
} Token;

/* A GArray of Token, or NULL after a usage error. */
GArray *mustache_parse(const char *text, const char *path, Diagnostics *diagnostics);
