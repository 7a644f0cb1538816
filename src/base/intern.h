/* Immutable strings and arrays that live until the process ends.
 *
 * Tables, diagnostics and documents hold only interned text, so they copy it freely, never free
 * it, and may compare it by address. The pool is thread-safe. */
#pragma once

#include <glib.h>

/* The pool's copy of `text`, always valid UTF-8 (a bad byte becomes U+FFFD). NULL gives NULL. */
const char *intern(const char *text);
const char *intern_n(const char *text, size_t length);
const char *intern_printf(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Interns `text` and frees it. */
const char *intern_take(char *text);
const char *intern_take_string(GString *text);

/* Zeroed memory that the pool owns. */
void *intern_alloc(size_t size);
