/* Shorthands for GLib's arrays. */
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
