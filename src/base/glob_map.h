/* Many globs, each with a value, in which a text is looked up without trying every one. */
#pragma once

#include <glib.h>

typedef struct {
    const char *glob;
    const void *value;
    unsigned order; /* in which it was added */
} GlobEntry;

typedef struct GlobMap GlobMap;

GlobMap *glob_map_new(void);
void glob_map_free(GlobMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GlobMap, glob_map_free)

/* Borrows both. */
void glob_map_add(GlobMap *map, const char *glob, const void *value);

/* Every GlobEntry, in order. */
const GPtrArray *glob_map_entries(const GlobMap *map);

/* Appends each GlobEntry whose glob matches `text`, as text_glob does, in no useful order and
 * perhaps more than once. */
void glob_map_find(const GlobMap *map, const char *text, GPtrArray *found);
