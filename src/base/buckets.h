/* Pointers, collected by a key that is compared by its address, such as an interned text. */
#pragma once

#include <glib.h>

typedef struct {
    GPtrArray *lists; /* a GPtrArray for each key, in the order in which the keys came */
    GHashTable *by_key;
} Buckets;

static inline Buckets *buckets_new(void) {
    Buckets *buckets = g_new(Buckets, 1);
    buckets->lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    buckets->by_key = g_hash_table_new(NULL, NULL);
    return buckets;
}

static inline void buckets_free(Buckets *buckets) {
    g_ptr_array_unref(buckets->lists);
    g_hash_table_unref(buckets->by_key);
    g_free(buckets);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Buckets, buckets_free)

/* NULL for a key that has no item. */
static inline GPtrArray *buckets_find(const Buckets *buckets, const void *key) {
    return g_hash_table_lookup(buckets->by_key, key);
}

/* Returns the key's list, which the item now ends. */
static inline GPtrArray *buckets_add(Buckets *buckets, const void *key, const void *item) {
    GPtrArray *list = buckets_find(buckets, key);
    if (!list) {
        list = g_ptr_array_new();
        g_ptr_array_add(buckets->lists, list);
        g_hash_table_insert(buckets->by_key, (gpointer)key, list);
    }
    g_ptr_array_add(list, (gpointer)item);
    return list;
}
