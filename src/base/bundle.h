/* Files built in memory, so that nothing reaches the disk until all of them are ready. */
#pragma once

#include "base/files.h"

typedef struct {
    const char *name;  /* interned, relative to the folder that receives the bundle */
    GString *text;     /* NULL while the file is deferred; see bundle_file_text */
    TextWriter writer; /* of a deferred file, with its data */
    void *data;
    GDestroyNotify free_data;
} BundleFile;

typedef struct {
    GArray *files; /* BundleFile */
    bool defers;   /* see bundle_add_by */
} Bundle;

Bundle *bundle_new(void);
void bundle_free(Bundle *bundle);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bundle, bundle_free)

/* Adds an empty file to be filled. A name already taken gets "-2", "-3"… before its extension. */
GString *bundle_add(Bundle *bundle, const char *name);

/* Adds the file that `writer` makes of `data`, which `free_data`, unless NULL, frees afterwards. A
 * bundle that `defers` saves memory by running it only when the file is created, so whatever `data`
 * refers to must last until then. */
void bundle_add_by(Bundle *bundle, const char *name, TextWriter writer, void *data,
                   GDestroyNotify free_data);

bool bundle_has(const Bundle *bundle, const char *name);

/* These bring a deferred file into memory. bundle_find gives NULL for an unknown name. */
GString *bundle_find(const Bundle *bundle, const char *name);
GString *bundle_file_text(BundleFile *file);

/* See file_create. */
bool bundle_file_create(const BundleFile *file, const char *path);

/* Moves every file of `from` into `bundle`, with `prefix` before its name. */
void bundle_move(Bundle *bundle, Bundle *from, const char *prefix);
