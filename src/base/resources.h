/* The templates, fonts and declared formats, which are built into the program. */
#pragma once

#include <glib.h>

/* The bytes of `name` in the checkout's `folder`, followed by a NUL; or NULL. They last. `length`
 * may be NULL. */
const char *resource_bytes(const char *folder, const char *name, size_t *length);

/* The names in a folder, in natural order. The caller frees the array. */
GPtrArray *resource_names(const char *folder);

/* For a library that reads only files: a path with those bytes until the program ends; or NULL. */
const char *resource_as_file(const char *folder, const char *name);
