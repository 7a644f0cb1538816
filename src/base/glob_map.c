#include "base/glob_map.h"

#include "base/array.h"
#include "base/text.h"

#include <string.h>

/* Globs are indexed by their start: the text before the first wildcard. */
struct GlobMap {
    GPtrArray *entries;
    GHashTable *by_start; /* to a GPtrArray of GlobEntry */
    GArray *has_length;   /* bool, by the length of a start */
};

GlobMap *glob_map_new(void) {
    GlobMap *map = g_new(GlobMap, 1);
    *map = (GlobMap){.entries = g_ptr_array_new_with_free_func(g_free),
                     .by_start = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                       (GDestroyNotify)g_ptr_array_unref),
                     .has_length = array_new(bool)};
    return map;
}

void glob_map_free(GlobMap *map) {
    g_ptr_array_unref(map->entries);
    g_hash_table_unref(map->by_start);
    g_array_unref(map->has_length);
    g_free(map);
}

void glob_map_add(GlobMap *map, const char *glob, const void *value) {
    GlobEntry *entry = g_new(GlobEntry, 1);
    *entry = (GlobEntry){.glob = glob, .value = value, .order = map->entries->len};
    g_ptr_array_add(map->entries, entry);
    size_t length = strcspn(glob, "*?[\\");
    g_autofree char *start = g_strndup(glob, length);
    GPtrArray *alike = g_hash_table_lookup(map->by_start, start);
    if (!alike) {
        alike = g_ptr_array_new();
        g_hash_table_insert(map->by_start, g_steal_pointer(&start), alike);
    }
    g_ptr_array_add(alike, entry);
    g_array_set_size(map->has_length, (guint)MAX(map->has_length->len, length + 1));
    g_array_index(map->has_length, bool, length) = true;
}

const GPtrArray *glob_map_entries(const GlobMap *map) {
    return map->entries;
}

void glob_map_find(const GlobMap *map, const char *text, GPtrArray *found) {
    size_t lengths = text ? MIN(strlen(text) + 1, map->has_length->len) : 0;
    for (size_t length = 0; length < lengths; length++) {
        if (!g_array_index(map->has_length, bool, length))
            continue;
        g_autofree char *start = g_strndup(text, length);
        const GPtrArray *alike = g_hash_table_lookup(map->by_start, start);
        for (unsigned i = 0; alike && i < alike->len; i++)
            if (text_glob(((const GlobEntry *)alike->pdata[i])->glob, text))
                g_ptr_array_add(found, alike->pdata[i]);
    }
}
