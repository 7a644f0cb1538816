/* Names of functions that are the same in every run: without directories, lines, addresses and
 * hashes. All results are interned. */
#pragma once

#include <glib.h>

#define UNKNOWN_FUNCTION "[unknown]"

/* A place in the source code, with interned text; `file` is NULL where it is not known. */
typedef struct {
    const char *function, *file;
    long line;
} CodeLine;

/* For a frame as a profiler writes it. A frame that stands for a thread or a process has no
 * function. The file and line are those that the text itself gives, as in "run (app.py:12)". */
CodeLine frame_parse(const char *written);

/* The same for an interpreter's function, which its file tells from others: "run (app.py)". */
CodeLine frame_in_file(const char *function, const char *file, double line);

/* What stands for the functions without a symbol in an executable or library: "[libz.so.1]". */
const char *unknown_function_in(const char *object);

/* A path or address without its directories. */
const char *code_file_name(const char *path);

/* A cache of frame_parse, for formats that write each frame many times. */
GHashTable *frame_cache_new(void);
const CodeLine *frame_cache_get(GHashTable *cache, const char *written);
