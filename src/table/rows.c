#include "table/rows.h"

#include "base/intern.h"
#include "base/keyed.h"
#include "base/number.h"
#include "base/text.h"
#include "table/sort_keys.h"

#include <string.h>

Rows *rows_new(const Schema *schema) {
    Rows *rows = g_new0(Rows, 1);
    rows->schema = schema;
    rows->items = g_ptr_array_new();
    return rows;
}

Rows *rows_of(const Table *table) {
    Rows *rows = rows_new(table->schema);
    for (size_t i = 0; i < table_length(table); i++)
        rows_add(rows, table_row(table, i));
    return rows;
}

Rows *rows_copy(const Rows *rows) {
    Rows *copy = rows_new(rows->schema);
    rows_extend(copy, rows);
    return copy;
}

Rows *rows_in(const Dataset *dataset, const Schema *schema) {
    const Table *table = dataset_find(dataset, schema);
    return table ? rows_of(table) : rows_new(schema);
}

Rows *rows_with(const Dataset *dataset, const Schema *schema, const char *column,
                const char *text) {
    return dataset ? rows_keep_text(rows_in(dataset, schema), column, text) : rows_new(schema);
}

Table *rows_to_table(const Rows *rows) {
    Table *table = table_new(rows->schema);
    ROWS_FOREACH (const void, row, rows)
        table_append_copy(table, row);
    return table;
}

void rows_free(Rows *rows) {
    if (!rows)
        return;
    g_ptr_array_unref(rows->items);
    g_free(rows);
}

static Rows *keep(Rows *rows, const char *id,
                  bool (*wanted)(const void *, const Column *, const void *), const void *value) {
    const Column *column = schema_column(rows->schema, id);
    size_t kept = 0;
    for (size_t i = 0; i < rows_length(rows); i++)
        if (wanted(rows_at(rows, i), column, value))
            rows->items->pdata[kept++] = rows_at(rows, i);
    return rows_keep_first(rows, kept);
}

static bool has_text(const void *row, const Column *column, const void *text) {
    return text_equal(cell_text(row, column), text);
}

static bool has_number(const void *row, const Column *column, const void *number) {
    double cell = cell_number(row, column), wanted = *(const double *)number;
    return cell == wanted || (isnan(cell) && isnan(wanted));
}

static bool cell_is_set(const void *row, const Column *column, const void *unused) {
    return !cell_is_missing(row, column);
}

Rows *rows_keep_text(Rows *rows, const char *column, const char *text) {
    return keep(rows, column, has_text, text);
}

Rows *rows_keep_number(Rows *rows, const char *column, double number) {
    return keep(rows, column, has_number, &number);
}

Rows *rows_keep_present(Rows *rows, const char *column) {
    return keep(rows, column, cell_is_set, NULL);
}

Rows *rows_keep_first(Rows *rows, size_t count) {
    g_ptr_array_set_size(rows->items, (gint)MIN(count, rows_length(rows)));
    return rows;
}

Rows *rows_among(const Rows *rows, const Rows *others) {
    g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
    ROWS_FOREACH (void, row, others)
        g_hash_table_add(wanted, row);
    Rows *among = rows_new(rows->schema);
    ROWS_FOREACH (const void, row, rows)
        if (g_hash_table_contains(wanted, row))
            rows_add(among, row);
    return among;
}

Rows *rows_sort(Rows *rows, const char *order) {
    sort_keys_apply(rows->schema, order, rows->items);
    return rows;
}

typedef struct {
    const Column *const *columns;
    size_t count;
    const void *row;
} GroupKey;

static guint hash_group(gconstpointer data) {
    const GroupKey *key = data;
    guint hash = 0;
    for (size_t i = 0; i < key->count; i++) {
        const Column *column = key->columns[i];
        hash *= 31;
        if (cell_is_missing(key->row, column))
            continue;
        if (column->type == COLUMN_TEXT) {
            hash += g_str_hash(cell_text(key->row, column));
        } else {
            double number = cell_number(key->row, column) + 0.0; /* -0 hashes as 0 */
            guint64 bits;
            memcpy(&bits, &number, sizeof bits);
            hash += (guint)(bits ^ (bits >> 32));
        }
    }
    return hash;
}

static gboolean same_group(gconstpointer a, gconstpointer b) {
    const GroupKey *first = a, *second = b;
    for (size_t i = 0; i < first->count; i++)
        if (cell_compare(first->row, second->row, first->columns[i], false) != 0)
            return FALSE;
    return TRUE;
}

GPtrArray *rows_group(const Rows *rows, const char *columns) {
    SortKeys keys = sort_keys_parse(rows->schema, columns);
    return rows_group_by(rows, keys.columns, keys.count);
}

GPtrArray *rows_group_by(const Rows *rows, const Column *const *columns, size_t count) {
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)rows_free);
    g_autoptr(GHashTable) index = g_hash_table_new_full(hash_group, same_group, g_free, NULL);
    ROWS_FOREACH (const void, row, rows) {
        GroupKey key = {.columns = columns, .count = count, .row = row};
        Rows *group = g_hash_table_lookup(index, &key);
        if (!group) {
            group = rows_new(rows->schema);
            g_ptr_array_add(groups, group);
            g_hash_table_insert(index, g_memdup2(&key, sizeof key), group);
        }
        rows_add(group, row);
    }
    return groups;
}

GPtrArray *rows_group_with(const Rows *rows,
                           const char *(*key_of)(const void *row, const void *context),
                           const void *context) {
    g_autoptr(Keyed) groups = keyed_new((GDestroyNotify)rows_free);
    ROWS_FOREACH (const void, row, rows) {
        const char *key = key_of(row, context);
        Rows *group = keyed_find(groups, key);
        rows_add(group ? group : keyed_add(groups, key, rows_new(rows->schema)), row);
    }
    return g_ptr_array_ref(groups->items);
}

static void set_sums(void *total, const Rows *rows, const char *ids) {
    SortKeys keys = sort_keys_parse(rows->schema, ids);
    for (size_t i = 0; i < keys.count; i++)
        cell_set_number(total, keys.columns[i], rows_sum(rows, keys.columns[i]->id));
}

Table *rows_add_up(const Rows *rows, const char *by, const char *sums) {
    g_autoptr(GPtrArray) groups = rows_group(rows, by);
    Table *totals = table_new(rows->schema);
    POINTERS_FOREACH (const Rows, group, groups)
        set_sums(table_append_copy(totals, rows_at(group, 0)), group, sums);
    return totals;
}

size_t rows_fold_rest(Rows *rows, size_t most, const char *sums, void *rest) {
    if (rows_length(rows) <= most + 1)
        return 0;
    g_autoptr(Rows) others = rows_copy(rows);
    g_ptr_array_remove_range(others->items, 0, (guint)most);
    row_clear(rows->schema, rest);
    set_sums(rest, others, sums);
    rows_add(rows_keep_first(rows, most), rest);
    return rows_length(others);
}

bool rows_vary(const Rows *rows, const char *columns) {
    SortKeys keys = sort_keys_parse(rows->schema, columns);
    for (size_t i = 1; i < rows_length(rows); i++)
        if (!same_group(&(GroupKey){keys.columns, keys.count, rows_at(rows, 0)},
                        &(GroupKey){keys.columns, keys.count, rows_at(rows, i)}))
            return true;
    return false;
}

const Rows *groups_largest(const GPtrArray *groups) {
    const Rows *largest = NULL;
    for (unsigned i = 0; i < groups->len; i++)
        if (!largest || rows_length(groups->pdata[i]) > rows_length(largest))
            largest = groups->pdata[i];
    return largest;
}

GHashTable *groups_by_text(const GPtrArray *groups, const char *column) {
    GHashTable *index = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < groups->len; i++) {
        Rows *rows = groups->pdata[i];
        const char *key = cell_text(rows_at(rows, 0), schema_column(rows->schema, column));
        g_hash_table_insert(index, (gpointer)key, rows);
    }
    return index;
}

static bool is_filled(const Rows *rows, const Column *column) {
    ROWS_FOREACH (const void, row, rows)
        if (!cell_is_missing(row, column))
            return true;
    return false;
}

const char *rows_filled_columns(const Rows *rows, const char *ids) {
    g_auto(GStrv) list = g_strsplit(ids, " ", -1);
    GString *filled = g_string_new(NULL);
    for (char **id = list; *id; id++)
        if (is_filled(rows, schema_column(rows->schema, *id)))
            g_string_append_printf(filled, "%s%s", filled->len ? " " : "", *id);
    return intern_take_string(filled);
}

double rows_sum(const Rows *rows, const char *id) {
    const Column *column = schema_column(rows->schema, id);
    long double sum = 0; /* the wider type keeps rounding out of the printed digits */
    bool any = false;
    ROWS_FOREACH (const void, row, rows) {
        if (!cell_is_missing(row, column)) {
            sum += cell_number(row, column);
            any = true;
        }
    }
    return any ? (double)sum : NAN;
}

double rows_median(const Rows *rows, const char *id) {
    g_autoptr(GArray) values = rows_numbers(rows, id);
    return stats_median(doubles(values), values->len);
}

Summary rows_summarise(const Rows *rows, const char *id) {
    g_autoptr(GArray) values = rows_numbers(rows, id);
    return stats_summarise(doubles(values), values->len);
}

static const void *extreme(const Rows *rows, const char *id, bool largest) {
    const Column *column = schema_column(rows->schema, id);
    const void *best = NULL;
    ROWS_FOREACH (const void, row, rows)
        if (!cell_is_missing(row, column) &&
            (!best || cell_compare(row, best, column, largest) < 0))
            best = row;
    return best;
}

const void *rows_largest(const Rows *rows, const char *column) {
    return extreme(rows, column, true);
}

const void *rows_smallest(const Rows *rows, const char *column) {
    return extreme(rows, column, false);
}

GArray *rows_numbers(const Rows *rows, const char *id) {
    const Column *column = schema_column(rows->schema, id);
    GArray *numbers = array_new(double);
    ROWS_FOREACH (const void, row, rows)
        if (!cell_is_missing(row, column))
            array_push(numbers, cell_address(row, column));
    return numbers;
}

GPtrArray *rows_distinct(const Rows *rows, const char *id) {
    const Column *column = schema_column(rows->schema, id);
    GPtrArray *texts = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    ROWS_FOREACH (const void, row, rows) {
        gpointer text = (gpointer)cell_text(row, column);
        if (text && g_hash_table_add(seen, text))
            g_ptr_array_add(texts, text);
    }
    return texts;
}

static int compare_sizes(gconstpointer a, gconstpointer b) {
    return number_compare((double)rows_length(*(const Rows *const *)b),
                          (double)rows_length(*(const Rows *const *)a));
}

void groups_sort_by_size(GPtrArray *groups) {
    g_ptr_array_sort(groups, compare_sizes);
}
