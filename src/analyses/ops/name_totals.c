#include "analyses/ops/name_totals.h"

#include "base/number.h"

static const NameTotal no_total = {.count = NAN,
                                   .total_us = NAN,
                                   .share_pct = NAN,
                                   .baseline_count = NAN,
                                   .baseline_us = NAN,
                                   .change_share_pct = NAN};

TotalChange total_change(const OpSummary *summary, const OpSummary *baseline) {
    double before_us = baseline ? baseline->total_us : NAN;
    return (TotalChange){.us = summary->total_us - before_us,
                         .pct = percent_change(before_us, summary->total_us)};
}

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

static int compare_changes(gconstpointer first, gconstpointer second) {
    const NameTotal *a = first, *b = second;
    return number_compare_falling(fabs(a->change_us), fabs(b->change_us));
}

GArray *name_totals_new(const Rows *groups, const Rows *baseline_groups,
                        const Counterparts *counterparts, TotalChange change) {
    GArray *names = array_new(NameTotal);
    g_autoptr(GHashTable) indices = g_hash_table_new(g_str_hash, g_str_equal);
    ROWS_FOREACH (const OpGroup, group, groups) {
        NameTotal *total = total_for(names, indices, group->name, group->op);
        total->variants++;
        total->count = add_present(total->count, group->count);
        total->total_us = add_present(total->total_us, group->total_us);
        total->share_pct = add_present(total->share_pct, group->share_pct);
        total->change_us = add_present(total->change_us, group->total_us);
    }
    ROWS_FOREACH (const OpGroup, group, baseline_groups) {
        const char *name = counterpart_present_name(counterparts, group->name);
        NameTotal *total = total_for(names, indices, name, group->op);
        total->baseline_count = add_present(total->baseline_count, group->count);
        total->baseline_us = add_present(total->baseline_us, group->total_us);
        total->change_us = add_present(total->change_us, -group->total_us);
    }
    ARRAY_FOREACH (NameTotal, total, names)
        total->change_share_pct = 100 * ratio(total->change_us, change.us);
    g_array_sort(names, compare_times);
    return names;
}

GArray *name_totals_by_change(const GArray *names) {
    GArray *sorted = g_array_copy((GArray *)names);
    g_array_sort(sorted, compare_changes);
    return sorted;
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
        sum.baseline_count = add_present(sum.baseline_count, name->baseline_count);
        sum.baseline_us = add_present(sum.baseline_us, name->baseline_us);
        sum.change_us += name->change_us;
        sum.change_share_pct = add_present(sum.change_share_pct, name->change_share_pct);
    }
    array_push(g_array_set_size(names, (guint)most), &sum);
    return folded;
}
