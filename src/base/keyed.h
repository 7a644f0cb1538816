/* Structs that are found by a key, and listed in the order in which they were added. Keys are
 * compared by address, as interned text can be. An item keeps its address. */
#pragma once

#include "base/array.h"

typedef struct {
    GPtrArray *items;
    GHashTable *by_key;
} Keyed;

/* `free_item` frees an item with what it owns: g_free, if it owns nothing. With NULL, the caller
 * takes the items over. */
Keyed *keyed_new(GDestroyNotify free_item);
void keyed_free(Keyed *keyed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Keyed, keyed_free)

/* NULL if the key has no item. */
static inline void *keyed_find(const Keyed *keyed, const void *key) {
    return g_hash_table_lookup(keyed->by_key, key);
}

/* Takes over the item of a new key, and returns it. */
void *keyed_add(Keyed *keyed, const void *key, void *item);

/* The key's item. A new one is a `Type` with the initialisers that follow, which allocate nothing.
 */
#define KEYED_GET(keyed, key, Type, ...)                                                           \
    ((Type *)keyed_get(keyed, key, &(Type){__VA_ARGS__}, sizeof(Type)))

static inline void *keyed_get(Keyed *keyed, const void *key, const void *initial, size_t size) {
    void *item = keyed_find(keyed, key);
    return item ? item : keyed_add(keyed, key, g_memdup2(initial, size));
}

/* One whose items are lists: a GPtrArray of borrowed pointers for each key. */
Keyed *keyed_new_lists(void);

/* Returns the key's list, which `member` now ends. */
GPtrArray *keyed_append(Keyed *lists, const void *key, const void *member);
