#include "base/glob_map.h"

#include "base/array.h"
#include "base/text.h"

#include <string.h>

/* Globs by a piece of plain text that each has. */
typedef struct {
    GHashTable *by_piece; /* to a GPtrArray of GlobEntry */
    GArray *has_length;   /* bool, by the length of a piece */
} PieceIndex;

/* A glob is indexed by its longest piece without a wildcard. */
struct GlobMap {
    GPtrArray *entries;
    PieceIndex at_start, anywhere;
};

static PieceIndex index_new(void) {
    return (PieceIndex){.by_piece = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                          (GDestroyNotify)g_ptr_array_unref),
                        .has_length = array_new(bool)};
}

static void index_clear(PieceIndex *index) {
    g_hash_table_unref(index->by_piece);
    g_array_unref(index->has_length);
}

static void index_add(PieceIndex *index, const char *start, size_t length, GlobEntry *entry) {
    g_autofree char *piece = g_strndup(start, length);
    GPtrArray *alike = g_hash_table_lookup(index->by_piece, piece);
    if (!alike) {
        alike = g_ptr_array_new();
        g_hash_table_insert(index->by_piece, g_steal_pointer(&piece), alike);
    }
    g_ptr_array_add(alike, entry);
    g_array_set_size(index->has_length, (guint)MAX(index->has_length->len, length + 1));
    g_array_index(index->has_length, bool, length) = true;
}

/* Appends the entries that match `text`, of those whose piece stands at `text + offset`. */
static void index_find(const PieceIndex *index, const char *text, size_t offset, GPtrArray *found) {
    size_t lengths = MIN(strlen(text + offset) + 1, index->has_length->len);
    for (size_t length = 0; length < lengths; length++) {
        if (!g_array_index(index->has_length, bool, length))
            continue;
        g_autofree char *piece = g_strndup(text + offset, length);
        const GPtrArray *alike = g_hash_table_lookup(index->by_piece, piece);
        for (unsigned i = 0; alike && i < alike->len; i++)
            if (text_glob(((const GlobEntry *)alike->pdata[i])->glob, text))
                g_ptr_array_add(found, alike->pdata[i]);
    }
}

GlobMap *glob_map_new(void) {
    GlobMap *map = g_new(GlobMap, 1);
    *map = (GlobMap){.entries = g_ptr_array_new_with_free_func(g_free),
                     .at_start = index_new(),
                     .anywhere = index_new()};
    return map;
}

void glob_map_free(GlobMap *map) {
    g_ptr_array_unref(map->entries);
    index_clear(&map->at_start);
    index_clear(&map->anywhere);
    g_free(map);
}

void glob_map_add(GlobMap *map, const char *glob, const void *value) {
    static const char special[] = "*?[\\";
    GlobEntry *entry = g_new(GlobEntry, 1);
    *entry = (GlobEntry){.glob = glob, .value = value, .order = map->entries->len};
    g_ptr_array_add(map->entries, entry);
    const char *longest = glob;
    /* What follows a bracket or a backslash is not searched. */
    for (const char *at = glob + strcspn(glob, special); *at == '*' || *at == '?';) {
        at++;
        if (strcspn(at, special) > strcspn(longest, special))
            longest = at;
        at += strcspn(at, special);
    }
    index_add(longest == glob ? &map->at_start : &map->anywhere, longest, strcspn(longest, special),
              entry);
}

const GPtrArray *glob_map_entries(const GlobMap *map) {
    return map->entries;
}

void glob_map_find(const GlobMap *map, const char *text, GPtrArray *found) {
    if (!text)
        return;
    index_find(&map->at_start, text, 0, found);
    for (size_t offset = 0; map->anywhere.has_length->len && text[offset]; offset++)
        index_find(&map->anywhere, text, offset, found);
}
