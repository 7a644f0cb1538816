/* Removes a terminal's colour codes and links (ECMA-48) from text that comes in chunks. */
#pragma once

#include <glib.h>

/* How far into a code the text has come. */
typedef enum { ESCAPE_NONE, ESCAPE_OPENED, ESCAPE_SEQUENCE, ESCAPE_STRING } Escape;

/* Cleans `text` from the offset `from` on. `*state` carries over to the next chunk. */
void terminal_codes_remove(Escape *state, GString *text, size_t from);
