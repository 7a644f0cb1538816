#include "base/keyed.h"

Keyed *keyed_new(GDestroyNotify free_item) {
    Keyed *keyed = g_new(Keyed, 1);
    *keyed = (Keyed){g_ptr_array_new_with_free_func(free_item), g_hash_table_new(NULL, NULL)};
    return keyed;
}

void keyed_free(Keyed *keyed) {
    g_ptr_array_unref(keyed->items);
    g_hash_table_unref(keyed->by_key);
    g_free(keyed);
}

void *keyed_add(Keyed *keyed, const void *key, void *item) {
    g_ptr_array_add(keyed->items, item);
    g_hash_table_insert(keyed->by_key, (gpointer)key, item);
    return item;
}

Keyed *keyed_new_lists(void) {
    return keyed_new((GDestroyNotify)g_ptr_array_unref);
}

GPtrArray *keyed_append(Keyed *lists, const void *key, const void *member) {
    GPtrArray *list = keyed_find(lists, key);
    if (!list)
        list = keyed_add(lists, key, g_ptr_array_new());
    g_ptr_array_add(list, (gpointer)member);
    return list;
}
