#include "analyses/build_cost/sums.h"

#include "base/number.h"

Table *totals_by_name(const Rows *totals) {
    g_autoptr(GPtrArray) groups = rows_group(totals, "name");
    Table *sums = table_new(&build_totals_schema);
    double whole_s = rows_sum(totals, "duration_s");
    for (unsigned i = 0; i < groups->len; i++) {
        BuildTotal *sum = table_append(sums);
        sum->name = ((const BuildTotal *)rows_at(groups->pdata[i], 0))->name;
        sum->duration_s = rows_sum(groups->pdata[i], "duration_s");
        sum->share_pct = 100 * ratio(sum->duration_s, whole_s);
    }
    table_sort(sums, "-duration_s");
    return sums;
}

static Difference difference_between(const char *name, double before_s, double now_s) {
    double change_s = add_present(now_s, -before_s);
    if (fabs(change_s) < 1e-7) /* the rounding error of sums in different orders */
        change_s = 0;
    return (Difference){.name = name,
                        .before_s = before_s,
                        .now_s = now_s,
                        .change_s = change_s,
                        .change_pct = 100 * ratio(change_s, before_s)};
}

static int compare_sizes(gconstpointer first, gconstpointer second) {
    const Difference *a = first, *b = second;
    return number_compare_falling(fabs(a->change_s), fabs(b->change_s));
}

static double duration_of(GHashTable *groups, const char *name) {
    const Rows *group = g_hash_table_lookup(groups, name);
    return group ? rows_sum(group, "duration_s") : NAN;
}

GArray *differences_new(const Rows *before, const Rows *now, const char *key) {
    g_autoptr(GPtrArray) groups_before = rows_group(before, key);
    g_autoptr(GPtrArray) groups_now = rows_group(now, key);
    g_autoptr(GHashTable) before_by_name = groups_by_text(groups_before, key);
    g_autoptr(GHashTable) now_by_name = groups_by_text(groups_now, key);
    g_autoptr(Rows) both = rows_copy(before);
    rows_extend(both, now);
    g_autoptr(GPtrArray) names = rows_distinct(both, key);
    GArray *differences = array_new(Difference);
    for (unsigned i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        Difference difference = difference_between(name, duration_of(before_by_name, name),
                                                   duration_of(now_by_name, name));
        array_push(differences, &difference);
    }
    g_array_sort(differences, compare_sizes);
    return differences;
}

Difference differences_sum(const GArray *differences, size_t first, const char *name) {
    double before_s = NAN, now_s = NAN;
    for (size_t i = first; i < differences->len; i++) {
        const Difference *difference = &g_array_index(differences, Difference, i);
        before_s = add_present(before_s, difference->before_s);
        now_s = add_present(now_s, difference->now_s);
    }
    return difference_between(name, before_s, now_s);
}
