#include "report/change_groups.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "records/metrics.h"
#include "table/format.h"

#include <string.h>

enum { FEWEST_SIZES = 3 };

/* Two metrics moved equally far if their changes differ by at most this share. */
#define EQUAL_SHARE 0.2

double change_size(const Change *change) {
    if (change->baseline > 0 && change->current > 0)
        return fabs(log(change->current / change->baseline));
    return has_value(change->change_pct) ? log1p(fabs(change->change_pct) / 100) : INFINITY;
}

static const char *name_of(const Change *change) {
    return series_name(change->series, change->name);
}

/* What changes must share to be in one group, with `name` for the result's own. */
static const char *key_of(const Change *change, const char *name, const char *metric) {
    bool is_open = change->better && !change->verdict; /* see changes_still_open */
    const char *parts[] = {change->verdict,
                           is_open ? "open" : NULL,
                           change->analysis,
                           change->labels,
                           name,
                           change->first_bad,
                           metric};
    GString *key = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        g_string_append_printf(key, "%s\n", parts[i] ? parts[i] : "");
    return intern_take_string(key);
}

static void add_to(GHashTable *index, const char *key, const Change *change) {
    Rows *group = g_hash_table_lookup(index, key);
    if (!group) {
        group = rows_new(&changes_schema);
        g_hash_table_insert(index, (gpointer)key, group);
    }
    rows_add(group, change);
}

/* Each change's sweep as Rows, or the change alone. */
static GPtrArray *find_sweeps(const Rows *changes, bool fold) {
    g_autoptr(GRegex) numbers = sweep_numbers_new();
    g_autoptr(GHashTable) by_key =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)rows_free);
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    ROWS_FOREACH (const Change, change, changes) {
        const char *key = key_of(change, sweep_name(numbers, name_of(change)), change->metric);
        g_ptr_array_add(keys, (gpointer)key);
        add_to(by_key, key, change);
    }
    GPtrArray *sweeps = g_ptr_array_new_with_free_func((GDestroyNotify)rows_free);
    for (unsigned i = 0; i < keys->len; i++) {
        const Rows *alike = g_hash_table_lookup(by_key, keys->pdata[i]);
        if (!fold || rows_length(alike) < FEWEST_SIZES) {
            Rows *alone = rows_new(&changes_schema);
            rows_add(alone, rows_at(changes, i));
            g_ptr_array_add(sweeps, alone);
        } else if (rows_at(alike, 0) == rows_at(changes, i)) {
            g_ptr_array_add(sweeps, rows_copy(alike));
        }
    }
    return sweeps;
}

/* The length of the whole words with which both start. */
static size_t shared_start(const char *a, const char *b) {
    size_t length = 0;
    while (a[length] && a[length] == b[length])
        length++;
    while (length && !strchr("/ =:[(<-", a[length - 1]))
        length--;
    return length;
}

/* "sort/8 to 4096" for "sort/8" and "sort/4096". */
static const char *range_name(const char *first, const char *last) {
    return intern_printf("%s to %s", first, last + shared_start(first, last));
}

/* By the first number in which they differ, so that 512 KiB precedes 4 MiB. */
static int compare_sized_names(const char *a, const char *b) {
    size_t start = shared_start(a, b);
    double first = formatted_value(a + start), second = formatted_value(b + start);
    if (first < second || first > second)
        return first < second ? -1 : 1;
    return text_compare_natural(a, b);
}

static ChangeGroup group_of(const Rows *sweep) {
    const Change *largest = rows_at(sweep, 0), *smallest = largest;
    const char *first = name_of(largest), *last = first;
    ROWS_FOREACH (const Change, change, sweep) {
        if (change_size(change) > change_size(largest))
            largest = change;
        if (change_size(change) < change_size(smallest))
            smallest = change;
        if (compare_sized_names(name_of(change), first) < 0)
            first = name_of(change);
        if (compare_sized_names(name_of(change), last) > 0)
            last = name_of(change);
    }
    ChangeGroup group = {.largest = largest,
                         .members = rows_copy(sweep),
                         .name = text_equal(first, last) ? first : range_name(first, last),
                         .metrics = g_ptr_array_new(),
                         .smallest_pct = smallest->change_pct,
                         .has_several_names = !text_equal(first, last)};
    g_ptr_array_add(group.metrics, (gpointer)largest->metric);
    return group;
}

static void group_clear(gpointer group) {
    g_ptr_array_unref(((ChangeGroup *)group)->metrics);
    rows_free(((ChangeGroup *)group)->members);
}

/* Results that failed or are missing have an infinite size, and are equal in that. */
static bool moved_equally(const ChangeGroup *a, const ChangeGroup *b) {
    double first = change_size(a->largest), second = change_size(b->largest);
    return first == second || fabs(first - second) <= EQUAL_SHARE * fmin(first, second);
}

/* Takes over `other`. The metric that comes first in the table, which is the main one, leads. */
static void merge_metrics(ChangeGroup *group, ChangeGroup *other) {
    if (other->largest < group->largest) {
        ChangeGroup leading = *other;
        *other = *group;
        *group = leading;
    }
    rows_extend(group->members, other->members);
    g_ptr_array_extend(group->metrics, other->metrics, NULL, NULL);
    group_clear(other);
}

GArray *change_groups_of(const Rows *changes, bool fold) {
    GArray *groups = array_new(ChangeGroup);
    g_array_set_clear_func(groups, group_clear);
    g_autoptr(GPtrArray) sweeps = find_sweeps(changes, fold);
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL); /* from 1, by key */
    for (unsigned i = 0; i < sweeps->len; i++) {
        ChangeGroup group = group_of(sweeps->pdata[i]);
        const char *key = key_of(group.largest, group.name, NULL);
        unsigned number = fold ? count_of(numbers, key) : 0;
        ChangeGroup *namesake = number ? &g_array_index(groups, ChangeGroup, number - 1) : NULL;
        if (namesake && moved_equally(namesake, &group)) {
            merge_metrics(namesake, &group);
            continue;
        }
        array_push(groups, &group);
        if (!namesake)
            g_hash_table_insert(numbers, (gpointer)key, GUINT_TO_POINTER(groups->len));
    }
    return groups;
}

Rows *change_groups_first(const Rows *changes, size_t most) {
    g_autoptr(GArray) groups = change_groups_of(changes, true);
    Rows *first = rows_new(&changes_schema);
    for (size_t i = 0; i < MIN(groups->len, most); i++)
        rows_extend(first, g_array_index(groups, ChangeGroup, i).members);
    return first;
}
