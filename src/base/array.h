/* Shorthands for GLib's arrays and hash tables. */
#pragma once

#include <glib.h>

/* Points `item` at each element of a GArray of `Type`. The array must not grow meanwhile. */
#define ARRAY_FOREACH(Type, item, array)                                                           \
    for (Type *item = (Type *)(void *)(array)->data; item && item < ARRAY_END(Type, array); item++)

#define ARRAY_END(Type, array) ((Type *)(void *)(array)->data + (array)->len)

#define array_new(Type) g_array_new(FALSE, TRUE, sizeof(Type))

/* Appends a copy of `*item` and returns it; valid until the array grows again. */
static inline void *array_push(GArray *array, const void *item) {
    g_array_append_vals(array, item, 1);
    return array->data + (size_t)(array->len - 1) * g_array_get_element_size(array);
}

static inline double *doubles(const GArray *array) {
    return (double *)(void *)array->data;
}

/* A stable sort for arrays that are often in order already. */
static inline void array_sort(GArray *array, GCompareFunc compare) {
    size_t size = g_array_get_element_size(array), sorted = 1;
    while (sorted < array->len &&
           compare(array->data + (sorted - 1) * size, array->data + sorted * size) <= 0)
        sorted++;
    if (sorted < array->len)
        g_array_sort(array, compare);
}

/* Moves one item to the index `to`; the others keep their order. */
static inline void array_move(GPtrArray *array, unsigned from, unsigned to) {
    g_ptr_array_insert(array, (gint)to, g_ptr_array_steal_index(array, from));
}

/* For a hash table of counts: a key's count, and the same after adding one to it. */
static inline unsigned count_of(GHashTable *counts, const void *key) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(counts, key));
}

static inline unsigned count_up(GHashTable *counts, const void *key) {
    unsigned count = count_of(counts, key) + 1;
    g_hash_table_insert(counts, (gpointer)key, GUINT_TO_POINTER(count));
    return count;
}
