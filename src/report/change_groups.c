#include "report/change_groups.h"

#include "base/intern.h"
#include "base/keyed.h"
#include "base/number.h"
#include "base/text.h"
#include "records/metrics.h"
#include "table/format.h"

#include <string.h>

/* Two metrics moved equally far if their changes differ by at most this share. */
#define EQUAL_SHARE 0.2

double change_size(const Change *change) {
    if (change->ratio > 0)
        return fabs(log(change->ratio));
    if (change->baseline > 0 && change->current > 0)
        return fabs(log(change->current / change->baseline));
    return has_value(change->change_pct) ? log1p(fabs(change->change_pct) / 100) : INFINITY;
}

static const char *name_of(const Change *change) {
    return series_name(change->series, change->name);
}

/* What changes must share to be in one group. The last three parts may be NULL. */
static const char *key_of(const Change *change, const char *name, const char *metric,
                          const char *first_bad) {
    bool is_open = change->better && !change->verdict; /* see Outcome */
    return TEXT_KEY(change->verdict, is_open ? "open" : NULL, change->labels, name, metric,
                    first_bad);
}

static const char *result_key(const Change *change, const char *name, const char *metric) {
    return key_of(change, TEXT_KEY(change->analysis, name), metric, change->first_bad);
}

/* As Rows, in order: each whole run, each sweep, and each change that is in neither. */
static GPtrArray *find_alike(const Rows *changes, bool fold) {
    g_autoptr(GRegex) numbers = sweep_numbers_new();
    g_autoptr(Keyed) by_key = keyed_new_lists();
    g_autoptr(GPtrArray) lists = g_ptr_array_new(); /* that of each change */
    ROWS_FOREACH (const Change, change, changes) {
        const char *key =
            change->whole_run == 1
                ? key_of(change, NULL, NULL, NULL)
                : result_key(change, sweep_name(numbers, name_of(change)), change->metric);
        g_ptr_array_add(lists, keyed_append(by_key, key, change));
    }
    GPtrArray *sets = g_ptr_array_new_with_free_func((GDestroyNotify)rows_free);
    for (unsigned i = 0; i < lists->len; i++) {
        Rows alike = {&changes_schema, lists->pdata[i]};
        if (!fold || rows_length(&alike) < FEWEST_IN_GROUP) {
            Rows *alone = rows_new(&changes_schema);
            rows_add(alone, rows_at(changes, i));
            g_ptr_array_add(sets, alone);
        } else if (rows_at(&alike, 0) == rows_at(changes, i)) {
            g_ptr_array_add(sets, rows_copy(&alike));
        }
    }
    return sets;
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

/* The length of the whole words, each with the space before it, with which both end. */
static size_t shared_end(const char *a, const char *b) {
    for (const char *space = strchr(a, ' '); space; space = strchr(space + 1, ' '))
        if (g_str_has_suffix(b, space))
            return strlen(space);
    return 0;
}

/* "sort/8 to 4096" for "sort/8" and "sort/4096"; "4 to 32 tasks" for "4 tasks" and "32 tasks". */
static const char *range_name(const char *first, const char *last) {
    size_t start = shared_start(first, last);
    size_t length = strlen(first) - shared_end(first + start, last + start);
    return intern_printf("%.*s to %s", (int)length, first, last + start);
}

/* By the first number in which they differ, so that 512 KiB precedes 4 MiB. */
static int compare_sized_names(const char *a, const char *b) {
    size_t start = shared_start(a, b);
    double first = formatted_value(a + start), second = formatted_value(b + start);
    if (first < second || first > second)
        return first < second ? -1 : 1;
    return text_compare_natural(a, b);
}

static int compare_sizes(gconstpointer a, gconstpointer b) {
    return number_compare(change_size(*(const Change *const *)a),
                          change_size(*(const Change *const *)b));
}

static ChangeGroup whole_run_group(const Rows *members) {
    g_autoptr(Rows) sorted = rows_copy(members);
    g_ptr_array_sort(sorted->items, compare_sizes);
    return (ChangeGroup){.kind = GROUP_WHOLE_RUN,
                         .shown = rows_at(sorted, rows_length(sorted) / 2),
                         .members = rows_copy(members),
                         .name = "The whole run",
                         .metrics = g_ptr_array_new()};
}

/* Of a sweep, or of a single change. */
static ChangeGroup result_group(const Rows *sweep) {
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
    bool is_sweep = !text_equal(first, last);
    ChangeGroup group = {.kind = is_sweep ? GROUP_SWEEP : GROUP_ONE_RESULT,
                         .shown = largest,
                         .members = rows_copy(sweep),
                         .name = is_sweep ? range_name(first, last) : first,
                         .metrics = g_ptr_array_new(),
                         .smallest_pct = smallest->change_pct};
    g_ptr_array_add(group.metrics, (gpointer)largest->metric);
    return group;
}

static void group_clear(gpointer group) {
    g_ptr_array_unref(((ChangeGroup *)group)->metrics);
    rows_free(((ChangeGroup *)group)->members);
}

/* Results that failed or are missing have an infinite size, and are equal in that. */
static bool moved_equally(const ChangeGroup *a, const ChangeGroup *b) {
    double first = change_size(a->shown), second = change_size(b->shown);
    return first == second || fabs(first - second) <= EQUAL_SHARE * fmin(first, second);
}

/* Takes over `other`. The metric that comes first in the table, which is the main one, leads. */
static void merge_metrics(ChangeGroup *group, ChangeGroup *other) {
    if (other->shown < group->shown) {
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
    g_autoptr(GPtrArray) sets = find_alike(changes, fold);
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL); /* from 1, by key */
    for (unsigned i = 0; i < sets->len; i++) {
        const Rows *set = sets->pdata[i];
        if (rows_length(set) > 1 && ((const Change *)rows_at(set, 0))->whole_run == 1) {
            ChangeGroup whole_run = whole_run_group(set);
            array_push(groups, &whole_run);
            continue;
        }
        ChangeGroup group = result_group(set);
        const char *key = result_key(group.shown, group.name, NULL);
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

void change_groups_split(const Rows *changes, size_t most, Rows *first, Rows *rest) {
    g_autoptr(GArray) groups = change_groups_of(changes, true);
    for (size_t i = 0; i < groups->len; i++)
        rows_extend(i < most ? first : rest, g_array_index(groups, ChangeGroup, i).members);
}
