#include "figure/levels.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/format.h"

#include <string.h>

static const char *cell_value(const void *row, const Column *column) {
    if (cell_is_missing(row, column))
        return NULL;
    if (column->type == COLUMN_TEXT)
        return intern(cell_text(row, column));
    return number_text(cell_number(row, column) + 0.0); /* -0 is 0 */
}

/* A number keeps all its digits, so that two levels never read alike. */
static const char *level_name(const void *row, const Column *column, bool groups_digits) {
    if (cell_is_missing(row, column) || column->type == COLUMN_TEXT || column->type == COLUMN_FLAG)
        return format_cell(row, column);
    double number = cell_number(row, column);
    if (text_equal(column->unit, "B")) {
        double count = number / quantity_of(number, "B").size;
        bool is_round = count == floor(count) || (count < 100 && count * 2 == floor(count * 2));
        return is_round ? format_round(number, "B")
                        : format_with_symbol(format_integer(number), "B");
    }
    return groups_digits && number == floor(number) ? format_integer(number)
                                                    : cell_value(row, column);
}

typedef struct {
    const Column *column;
    const Filter *filter;
} Order;

static int compare_rows(gconstpointer a, gconstpointer b, gpointer data) {
    const Order *order = data;
    const void *first = *(const void *const *)a, *second = *(const void *const *)b;
    if (order->filter)
        return filter_rank(order->filter, first, order->column) -
               filter_rank(order->filter, second, order->column);
    if (order->column->type == COLUMN_TEXT)
        return 0;
    return number_compare_falling(-cell_number(first, order->column),
                                  -cell_number(second, order->column));
}

const char *renames_find(Renames renames, const char *value) {
    Value *given = value && renames.map ? json_object_object_get(renames.map, value) : NULL;
    if (value_text(given))
        g_hash_table_add(renames.used, given);
    return value_text(given);
}

static void rename_level(Level *level, Renames renames) {
    const char *name = renames_find(renames, level->value);
    if (name) {
        level->name = level->title = name;
        level->head = level->tail = NULL;
    }
}

/* A row of each distinct combination. */
static Rows *first_rows(const Rows *rows, const Column *const *columns, unsigned count) {
    g_autoptr(GPtrArray) groups = rows_group_by(rows, columns, count);
    Rows *firsts = rows_new(rows->schema);
    for (unsigned i = 0; i < groups->len; i++)
        rows_add(firsts, rows_at(groups->pdata[i], 0));
    return firsts;
}

static const char *key_of(const Levels *levels, const void *row) {
    const char *key = cell_value(row, levels->column);
    for (unsigned i = 1; i < levels->columns->len; i++)
        key = TEXT_KEY(key, cell_value(row, levels->columns->pdata[i]));
    return key;
}

static void add_level(Levels *levels, const void *row, Level level) {
    rename_level(&level, levels->renames);
    g_hash_table_insert(levels->indexes, (gpointer)key_of(levels, row),
                        GUINT_TO_POINTER(levels->items->len));
    array_push(levels->items, &level);
}

static void add_simple_levels(Levels *levels, const Rows *rows, const Filter *where) {
    const Column *column = levels->column;
    g_autoptr(Rows) firsts = first_rows(rows, &column, 1);
    g_ptr_array_sort_with_data(firsts->items, compare_rows,
                               &(Order){column, filters_find(where, column->id)});
    bool groups_digits = false; /* years and sizes such as 4096 read better without commas */
    ROWS_FOREACH (const void, row, firsts)
        groups_digits |= column_is_numeric(column) && cell_number(row, column) >= 10000;
    ROWS_FOREACH (const void, row, firsts) {
        Level level = {level_name(row, column, groups_digits), cell_value(row, column),
                       column->type == COLUMN_TEXT ? NAN : cell_number(row, column)};
        level.title = level.name;
        if (has_value(level.number) && !text_equal(column->unit, "B"))
            level.title = number_with_title(column, level.name);
        level.given_title = level.title;
        level.first_value = level.value;
        add_level(levels, row, level);
    }
}

static int compare_by_parts(gconstpointer a, gconstpointer b, gpointer parts) {
    ARRAY_FOREACH (const Levels, part, (const GArray *)parts) {
        int order = number_compare(levels_index(part, *(const void *const *)a),
                                   levels_index(part, *(const void *const *)b));
        if (order)
            return order;
    }
    return 0;
}

static Level compound_level(const GArray *parts, const void *row, bool nests) {
    Level level = {.number = NAN};
    for (unsigned i = 0; i < parts->len; i++) {
        const Levels *part = &g_array_index(parts, Levels, i);
        const Level *own = level_at(part, levels_index(part, row));
        if (i == 0)
            level.first_value = own->value;
        level.value = text_join(level.value, own->value ? own->value : "");
        level.given_title = text_join(level.given_title, own->given_title);
        level.name = level.title = text_join(level.title, own->title);
        if (nests ? i + 1 < parts->len : i == 0)
            level.head = text_join(level.head, own->title);
        else
            level.tail = text_join(level.tail, nests ? own->name : own->title);
    }
    return level;
}

static void add_compound_levels(Levels *levels, const Rows *rows, bool nests,
                                const FigureSpec *spec) {
    g_autoptr(GArray) parts = array_new(Levels);
    g_array_set_clear_func(parts, (GDestroyNotify)levels_clear);
    for (unsigned i = 0; i < levels->columns->len; i++) {
        GPtrArray *one = g_ptr_array_new();
        g_ptr_array_add(one, levels->columns->pdata[i]);
        Levels part = levels_of(rows, one, false, spec);
        array_push(parts, &part);
    }
    g_autoptr(Rows) firsts =
        first_rows(rows, (const Column *const *)levels->columns->pdata, levels->columns->len);
    g_ptr_array_sort_with_data(firsts->items, compare_by_parts, parts);
    ROWS_FOREACH (const void, row, firsts)
        add_level(levels, row, compound_level(parts, row, nests));
}

Levels levels_of(const Rows *rows, GPtrArray *columns, bool nests, const FigureSpec *spec) {
    Levels levels = {columns, columns->len ? columns->pdata[0] : NULL, array_new(Level),
                     g_hash_table_new(NULL, NULL), spec->renames};
    if (columns->len > 1)
        add_compound_levels(&levels, rows, nests, spec);
    else if (columns->len)
        add_simple_levels(&levels, rows, spec->where);
    else
        levels_add(&levels, NULL);
    return levels;
}

void levels_clear(Levels *levels) {
    g_ptr_array_unref(levels->columns);
    g_array_unref(levels->items);
    g_hash_table_unref(levels->indexes);
}

unsigned levels_index(const Levels *levels, const void *row) {
    return levels->column ? count_of(levels->indexes, key_of(levels, row)) : 0;
}

unsigned levels_add(Levels *levels, const char *value) {
    Level level = {value, value, NAN, value, value, .first_value = value};
    rename_level(&level, levels->renames);
    array_push(levels->items, &level);
    return levels->items->len - 1;
}

void levels_multiply(Levels *levels, const GPtrArray *names, bool splits) {
    g_autoptr(GArray) before = levels->items;
    levels->items = array_new(Level);
    ARRAY_FOREACH (const Level, own, before) {
        for (unsigned i = 0; i < names->len; i++) {
            Level level = {.value = text_join(own->given_title, names->pdata[i]), .number = NAN};
            level.name = level.title = text_join(own->title, names->pdata[i]);
            level.given_title = level.first_value = level.value;
            if (splits && own->title) {
                level.head = own->title;
                level.tail = names->pdata[i];
                level.first_value = own->first_value;
            }
            if (!splits)
                rename_level(&level, levels->renames);
            array_push(levels->items, &level);
        }
    }
}

const char *number_with_title(const Column *column, const char *number) {
    g_autofree char *noun = g_utf8_strdown(column->title, -1);
    bool is_plural = g_regex_match_simple("[^sui]s$|[cgt]pus$", noun, 0, 0);
    if (column->unit || !is_plural)
        return intern_printf("%s %s", column->title,
                             format_with_symbol(number, unit_symbol(column->unit)));
    if (g_str_has_suffix(column->title, "Us")) /* GPUs */
        g_strlcpy(noun, column->title, strlen(noun) + 1);
    if (number_parse(number) == 1)
        noun[strlen(noun) - (g_regex_match_simple("(ss|ch|x)es$", noun, 0, 0) ? 2 : 1)] = '\0';
    return intern_printf("%s %s", number, noun);
}
