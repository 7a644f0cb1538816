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

Levels levels_of(const Rows *rows, const Column *column, const Filter *where) {
    Levels levels = {column, array_new(Level), g_hash_table_new(NULL, NULL)};
    if (!column) {
        levels_add(&levels, NULL);
        return levels;
    }
    g_autoptr(GPtrArray) groups = rows_group_by(rows, &column, 1);
    g_autoptr(Rows) firsts = rows_new(rows->schema);
    for (unsigned i = 0; i < groups->len; i++)
        rows_add(firsts, rows_at(groups->pdata[i], 0));
    g_ptr_array_sort_with_data(firsts->items, compare_rows,
                               &(Order){column, filters_find(where, column->id)});
    bool groups_digits = false; /* years and sizes such as 4096 read better without commas */
    ROWS_FOREACH (const void, row, firsts)
        groups_digits |= column_is_numeric(column) && cell_number(row, column) >= 10000;
    ROWS_FOREACH (const void, row, firsts) {
        Level level = {level_name(row, column, groups_digits), cell_value(row, column),
                       column->type == COLUMN_TEXT ? NAN : cell_number(row, column)};
        g_hash_table_insert(levels.indexes, (gpointer)level.value,
                            GUINT_TO_POINTER(levels.items->len));
        array_push(levels.items, &level);
    }
    return levels;
}

void levels_clear(Levels *levels) {
    g_array_unref(levels->items);
    g_hash_table_unref(levels->indexes);
}

unsigned levels_index(const Levels *levels, const void *row) {
    return levels->column ? count_of(levels->indexes, cell_value(row, levels->column)) : 0;
}

unsigned levels_add(Levels *levels, const char *name) {
    array_push(levels->items, &(Level){name, name, NAN});
    return levels->items->len - 1;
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

const char *level_title(const Levels *levels, unsigned index) {
    const Level *level = level_at(levels, index);
    if (!has_value(level->number) || level->is_renamed || text_equal(levels->column->unit, "B"))
        return level->name;
    return number_with_title(levels->column, level->name);
}
