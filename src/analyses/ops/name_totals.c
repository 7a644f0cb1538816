#include "analyses/ops/name_totals.h"

#include "base/number.h"

static const NameTotal no_total = {.count = NAN, .total_us = NAN, .share_pct = NAN};

static NameTotal *total_for(GArray *names, GHashTable *indices, const char *name,
                            const char *whole) {
    gpointer index;
    if (g_hash_table_lookup_extended(indices, name, NULL, &index))
        return &g_array_index(names, NameTotal, GPOINTER_TO_UINT(index));
    g_hash_table_insert(indices, (gpointer)name, GUINT_TO_POINTER(names->len));
    NameTotal *total = array_push(names, &no_total);
    total->name = name;
    total->whole = whole;
    return total;
}

static int compare_times(gconstpointer first, gconstpointer second) {
    const NameTotal *a = first, *b = second;
    return number_compare_falling(a->total_us, b->total_us);
}

GArray *name_totals_new(const Rows *groups) {
    GArray *names = array_new(NameTotal);
    g_autoptr(GHashTable) indices = g_hash_table_new(g_str_hash, g_str_equal);
    ROWS_FOREACH (const OpGroup, group, groups) {
        NameTotal *total = total_for(names, indices, group->name, group->op);
        total->variants++;
        total->count = add_present(total->count, group->count);
        total->total_us = add_present(total->total_us, group->total_us);
        total->share_pct = add_present(total->share_pct, group->share_pct);
    }
    g_array_sort(names, compare_times);
    return names;
}

size_t name_totals_fold(GArray *names, size_t most) {
    if (names->len <= most + 1)
        return 0;
    size_t folded = names->len - most;
    NameTotal sum = no_total;
    for (size_t i = most; i < names->len; i++) {
        const NameTotal *name = &g_array_index(names, NameTotal, i);
        sum.count = add_present(sum.count, name->count);
        sum.total_us = add_present(sum.total_us, name->total_us);
        sum.share_pct = add_present(sum.share_pct, name->share_pct);
    }
    array_push(g_array_set_size(names, (guint)most), &sum);
    return folded;
}
