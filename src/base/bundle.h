/* Files built in memory, so that nothing reaches the disk until all of them are ready. */
#pragma once

#include <glib.h>

typedef struct {
    const char *name; /* interned, relative to the folder that receives the bundle */
    GString *content;
} BundleFile;

typedef struct {
    GArray *files; /* BundleFile */
} Bundle;

Bundle *bundle_new(void);
void bundle_free(Bundle *bundle);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bundle, bundle_free)

/* Adds an empty file to be filled. A name already taken gets "-2", "-3"… before its extension. */
GString *bundle_add(Bundle *bundle, const char *name);

GString *bundle_find(const Bundle *bundle, const char *name);

/* Moves every file of `from` into `bundle`, with `prefix` before its name. */
void bundle_move(Bundle *bundle, Bundle *from, const char *prefix);
