/* Paths as text; nothing here looks at the disk. Returned strings are interned. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>

/* A glob without `/` matches the file's own name; one with `/` matches the path or a tail of it. */
bool path_glob(const char *pattern, const char *path);
bool path_glob_any(const char *const *patterns, const char *path);

/* The nth name from the end of `path` (0 is the file's own), or NULL when there are fewer. */
const char *path_part(const char *path, int from_end);
const char *path_parent(const char *path);

/* A name without its .gz, .xz, .zst or .bz2; `name` itself if it has none. */
const char *path_without_compression(const char *name);

/* A name without that, and without an extension of up to five characters. */
const char *path_stem(const char *name);

/* The ways to name a file, from the shortest: its stem, its folder, both, the next folder up... */
enum { PATH_LABELS = 9 };
const char *path_label(const char *path, int attempt);

/* Replaces each path by the shortest label that tells it from the others. */
void paths_to_labels(const char **paths, size_t count);

/* Whether `path` is `folder` or lies below it; both are resolved paths. */
bool path_is_within(const char *path, const char *folder);

/* From each of the interned paths to its label, as paths_to_labels gives it. */
GHashTable *paths_labelled(const GPtrArray *paths);

/* Such a label for a sentence: "a, b" for "a/b". */
const char *label_with_commas(const char *label);
