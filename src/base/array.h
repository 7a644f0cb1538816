/* Shorthands for GLib's arrays and hash tables. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Points `item` at each element of a GArray of `Type`. The array must not grow meanwhile. */
#define ARRAY_FOREACH(Type, item, array)                                                           \
    for (Type *item = (Type *)(void *)(array)->data; item && item < ARRAY_END(Type, array); item++)

/* The same for a GPtrArray of `Type`. It ends at a NULL item. */
#define POINTERS_FOREACH(Type, item, array)                                                        \
    for (Type * item, **item##_at = (Type **)(array)->pdata;                                       \
         item##_at && item##_at < (Type **)(array)->pdata + (array)->len && (item = *item##_at);   \
         item##_at++)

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

static inline unsigned *indexes(const GArray *array) {
    return (unsigned *)(void *)array->data;
}

/* Takes the arguments of qsort. */
static inline bool is_sorted(const void *items, size_t count, size_t size, GCompareFunc compare) {
    for (size_t i = 1; i < count; i++)
        if (compare((const char *)items + (i - 1) * size, (const char *)items + i * size) > 0)
            return false;
    return true;
}

/* A stable sort for arrays that are often in order already. */
static inline void array_sort(GArray *array, GCompareFunc compare) {
    if (!is_sorted(array->data, array->len, g_array_get_element_size(array), compare))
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
