#include "table/typed.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/csv_text.h"

#include <string.h>

/* ---- Columns ---- */

TypedColumn *typed_column_new(Column about, size_t length) {
    TypedColumn *column = g_rc_box_new0(TypedColumn);
    column->about = about;
    column->length = length;
    return column;
}

TypedColumn *typed_column_ref(const TypedColumn *column) {
    return g_rc_box_acquire((TypedColumn *)column);
}

static void clear_column(gpointer data) {
    TypedColumn *column = data;
    g_free(column->numbers);
    g_free(column->errors);
    g_free((gpointer)column->row_units);
    g_free((gpointer)column->samples);
    g_free(column->codes);
    g_clear_pointer(&column->codes_by_text, g_hash_table_unref);
    g_clear_pointer(&column->texts, g_ptr_array_unref);
}

void typed_column_unref(TypedColumn *column) {
    if (column)
        g_rc_box_release_full(column, clear_column);
}

const char *typed_text(const TypedColumn *column, size_t row) {
    double number = typed_number(column, row);
    if (typed_code(column, row) || !has_value(number))
        return typed_written(column, row);
    if (column->about.type == COLUMN_FLAG)
        return number != 0 ? "true" : "false";
    return number_text(number);
}

const char *typed_first_text(const TypedColumn *column) {
    for (size_t row = 0; row < column->length; row++)
        if (typed_text(column, row))
            return typed_text(column, row);
    return "";
}

const char *typed_first_word(const TypedColumn *column) {
    for (size_t row = 0; column->codes && row < column->length; row++)
        if (column->codes[row] && !has_value(typed_number(column, row)) &&
            !typed_samples(column, row))
            return typed_written(column, row);
    return NULL;
}

const char *typed_failure(const TypedColumn *column, const unsigned *rows, size_t count) {
    for (size_t i = 0; column->codes && i < count; i++) {
        size_t row = rows ? rows[i] : i;
        if (column->codes[row] && !has_value(typed_number(column, row)) &&
            csv_spells_failure(typed_written(column, row)))
            return typed_written(column, row);
    }
    return NULL;
}

bool typed_has_any_number(const TypedColumn *column) {
    for (size_t row = 0; column->numbers && row < column->length; row++)
        if (has_value(column->numbers[row]))
            return true;
    return false;
}

bool typed_is_round(const TypedColumn *column) {
    enum { NUMBERS_TO_JUDGE_BY = 1000 };
    for (size_t row = 0, judged = 0; row < column->length && judged < NUMBERS_TO_JUDGE_BY; row++) {
        double number = typed_number(column, row);
        if (!has_value(number) || (row && number == typed_number(column, row - 1)))
            continue;
        judged++;
        while (number > 0 && fmod(number, 1024) == 0 && !number_is_round(number))
            number /= 1024;
        if (!number_is_round(number))
            return false;
    }
    return true;
}

bool typed_has_text(const TypedColumn *column, const char *text) {
    for (unsigned code = 1; column->texts && code < column->texts->len; code++)
        if (text_equal(column->texts->pdata[code], text))
            return true;
    return false;
}

GArray *typed_values(const TypedColumn *column, const unsigned *rows, size_t count) {
    GArray *values = g_array_sized_new(FALSE, FALSE, sizeof(double), (guint)count);
    for (size_t i = 0; i < count; i++) {
        size_t row = rows ? rows[i] : i;
        const Samples *samples = typed_samples(column, row);
        if (samples)
            g_array_append_vals(values, samples->values, (guint)samples->count);
        else if (has_value(typed_number(column, row)))
            g_array_append_vals(values, &column->numbers[row], 1);
    }
    return values;
}

static double *missing_numbers(size_t length) {
    double *numbers = g_new(double, length + 1);
    for (size_t row = 0; row < length; row++)
        numbers[row] = NAN;
    return numbers;
}

void typed_set_number(TypedColumn *column, size_t row, double number) {
    if (!column->numbers && has_value(number))
        column->numbers = missing_numbers(column->length);
    if (column->numbers)
        column->numbers[row] = number;
}

void typed_set_error(TypedColumn *column, size_t row, double error) {
    if (!column->errors)
        column->errors = missing_numbers(column->length);
    column->errors[row] = error;
}

unsigned typed_code_for(TypedColumn *column, const char *text) {
    if (!text || !*text)
        return 0;
    if (!column->codes_by_text) { /* the texts may be shared, so they are copied first */
        GPtrArray *shared = column->texts;
        column->texts = g_ptr_array_new_with_free_func(g_free);
        column->codes_by_text = g_hash_table_new(g_str_hash, g_str_equal);
        g_ptr_array_add(column->texts, NULL);
        for (unsigned code = 1; shared && code < shared->len; code++) {
            g_ptr_array_add(column->texts, g_strdup(shared->pdata[code]));
            g_hash_table_insert(column->codes_by_text, column->texts->pdata[code],
                                GUINT_TO_POINTER(code));
        }
        if (shared)
            g_ptr_array_unref(shared);
    }
    unsigned code = count_of(column->codes_by_text, text);
    if (code)
        return code;
    code = column->texts->len;
    g_ptr_array_add(column->texts, g_strdup(text));
    g_hash_table_insert(column->codes_by_text, column->texts->pdata[code], GUINT_TO_POINTER(code));
    return code;
}

void typed_set_text(TypedColumn *column, size_t row, const char *text) {
    unsigned code = typed_code_for(column, text);
    if (!column->codes && code)
        column->codes = g_new0(unsigned, column->length + 1);
    if (column->codes)
        column->codes[row] = code;
}

void typed_fill_text(TypedColumn *column, const char *text) {
    typed_set_text(column, 0, text);
    for (size_t row = 1; column->codes && row < column->length; row++)
        column->codes[row] = column->codes[0];
}

void typed_set_unit(TypedColumn *column, size_t row, const char *interned) {
    if (!column->row_units && interned)
        column->row_units = g_new0(const char *, column->length + 1);
    if (column->row_units)
        column->row_units[row] = interned;
}

void typed_set_samples(TypedColumn *column, size_t row, const Samples *samples) {
    if (!column->samples && samples)
        column->samples = g_new0(const Samples *, column->length + 1);
    if (column->samples)
        column->samples[row] = samples;
}

void typed_copy_cell(TypedColumn *to, size_t to_row, const TypedColumn *from, size_t from_row) {
    typed_set_number(to, to_row, typed_number(from, from_row));
    typed_set_text(to, to_row,
                   to->about.type == COLUMN_TEXT ? typed_text(from, from_row)
                                                 : typed_written(from, from_row));
    typed_set_samples(to, to_row, typed_samples(from, from_row));
    if (from->errors)
        typed_set_error(to, to_row, from->errors[from_row]);
    if (typed_unit(from, from_row) != to->about.unit)
        typed_set_unit(to, to_row, typed_unit(from, from_row));
}

void typed_unify_spellings(TypedColumn *column) {
    if (!column->codes || !column->numbers || column->row_units || !typed_holds_numbers(column))
        return;
    g_autoptr(GHashTable) first_rows = g_hash_table_new(number_hash, g_double_equal);
    for (size_t row = 0; row < column->length; row++) {
        if (!has_value(column->numbers[row]))
            continue;
        unsigned first = count_of(first_rows, &column->numbers[row]);
        if (first)
            column->codes[row] = column->codes[first - 1];
        else
            g_hash_table_insert(first_rows, &column->numbers[row], GUINT_TO_POINTER(row + 1));
    }
}

/* The items at `rows`, with `*missing` for NO_ROW. NULL gives NULL. */
static inline void *select_items(const void *items, size_t size, const void *missing,
                                 const unsigned *rows, size_t count) {
    if (!items)
        return NULL;
    char *selected = g_malloc((count + 1) * size);
    for (size_t i = 0; i < count; i++) {
        size_t row = rows ? rows[i] : i;
        memcpy(selected + i * size, row == NO_ROW ? missing : (const char *)items + row * size,
               size);
    }
    return selected;
}

TypedColumn *typed_column_select(const TypedColumn *column, const unsigned *rows, size_t count) {
    const double no_number = NAN;
    const void *const no_pointer = NULL;
    const unsigned no_code = 0;
    TypedColumn *selected = typed_column_new(column->about, count);
    selected->numbers = select_items(column->numbers, sizeof(double), &no_number, rows, count);
    selected->errors = select_items(column->errors, sizeof(double), &no_number, rows, count);
    selected->row_units = select_items(column->row_units, sizeof(void *), &no_pointer, rows, count);
    selected->samples = select_items(column->samples, sizeof(void *), &no_pointer, rows, count);
    selected->codes = select_items(column->codes, sizeof(unsigned), &no_code, rows, count);
    selected->texts = column->texts ? g_ptr_array_ref(column->texts) : NULL;
    selected->order = column->order;
    selected->is_from_path = column->is_from_path;
    selected->sort_direction = column->sort_direction;
    return selected;
}

/* ---- Units ---- */

static bool has_amount(const TypedColumn *column, size_t row) {
    return has_value(typed_number(column, row)) || typed_samples(column, row);
}

GPtrArray *typed_units(const TypedColumn *column) {
    GPtrArray *symbols = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    bool has_bare_number = false;
    if (!column->row_units && column->about.unit)
        g_ptr_array_add(symbols, (gpointer)unit_parse(column->about.unit).symbol);
    for (size_t row = 0; column->row_units && row < column->length; row++) {
        const char *unit = typed_unit(column, row);
        if (!has_amount(column, row))
            continue;
        has_bare_number |= !unit && typed_number(column, row) != 0;
        if (unit && g_hash_table_add(seen, (gpointer)unit) &&
            !text_is_among(unit_parse(unit).symbol, symbols))
            g_ptr_array_add(symbols, (gpointer)unit_parse(unit).symbol);
    }
    if (has_bare_number && symbols->len)
        g_ptr_array_add(symbols, NO_UNIT);
    return symbols;
}

static void scale_cell(TypedColumn *column, size_t row, UnitFactor factor) {
    if (column->numbers && has_value(column->numbers[row])) {
        column->numbers[row] = unit_apply(factor, column->numbers[row]);
        if (column->errors)
            column->errors[row] = unit_apply(factor, column->errors[row]);
        /* "1.5" is no longer its spelling, though "1.5 s" is. */
        if (typed_code(column, row) && has_value(number_parse(typed_written(column, row))))
            column->codes[row] = 0;
    }
    if (typed_samples(column, row))
        column->samples[row] = samples_scaled(column->samples[row], factor.times, factor.over);
}

void typed_scale(TypedColumn *column, UnitFactor factor) {
    for (size_t row = 0; row < column->length; row++)
        scale_cell(column, row, factor);
}

TypedColumn *typed_column_in_unit(const TypedColumn *column, const char *unit) {
    g_autoptr(GPtrArray) units = typed_units(column);
    if (!unit && units->len) {
        bool suits_own = has_value(unit_ratio(units->pdata[0], column->about.unit));
        unit = suits_own ? unit_parse(column->about.unit).symbol : units->pdata[0];
    }
    if (!column->row_units && text_equal(column->about.unit, unit))
        return typed_column_ref(column);
    for (unsigned i = 0; i < units->len; i++)
        if (!has_value(unit_ratio(units->pdata[i], unit)))
            return NULL;
    TypedColumn *converted = typed_column_select(column, NULL, column->length);
    converted->about.unit = intern(unit);
    converted->about.in_row_unit = false;
    g_clear_pointer(&converted->row_units, g_free);
    const char *last_unit = NULL;
    UnitFactor factor = SAME_UNIT;
    for (size_t row = 0; row < column->length; row++) {
        const char *own = typed_unit(column, row);
        if (own != last_unit)
            factor = own ? unit_factor(own, unit) : SAME_UNIT;
        last_unit = own;
        if (factor.times != factor.over && has_amount(column, row))
            scale_cell(converted, row, factor);
    }
    return converted;
}

/* ---- Tables ---- */

TypedTable *typed_table_new(const char *name, size_t length) {
    TypedTable *table = g_new0(TypedTable, 1);
    table->name = name;
    table->length = length;
    table->columns = g_ptr_array_new_with_free_func((GDestroyNotify)typed_column_unref);
    table->indexes_by_id = g_hash_table_new(g_str_hash, g_str_equal);
    return table;
}

void typed_table_free(TypedTable *table) {
    if (!table)
        return;
    g_ptr_array_unref(table->columns);
    g_hash_table_unref(table->indexes_by_id);
    g_free(table);
}

TypedColumn *typed_table_put(TypedTable *table, TypedColumn *column) {
    unsigned index = count_of(table->indexes_by_id, column->about.id);
    if (index) {
        typed_column_unref(table->columns->pdata[index - 1]);
        table->columns->pdata[index - 1] = column;
        return column;
    }
    g_ptr_array_add(table->columns, column);
    g_hash_table_insert(table->indexes_by_id, (gpointer)column->about.id,
                        GUINT_TO_POINTER(table->columns->len));
    return column;
}

TypedColumn *typed_table_find(const TypedTable *table, const char *id) {
    unsigned index = id ? count_of(table->indexes_by_id, id) : 0;
    return index ? table->columns->pdata[index - 1] : NULL;
}

GPtrArray *typed_table_ids(const TypedTable *table) {
    GPtrArray *ids = g_ptr_array_new();
    TYPED_FOREACH (column, table)
        g_ptr_array_add(ids, (gpointer)column->about.id);
    return ids;
}

double typed_table_size(const TypedTable *table) {
    double cells = (double)table->length * table->columns->len;
    TYPED_FOREACH (column, table)
        for (size_t row = 0; column->samples && row < table->length; row++)
            cells += column->samples[row] ? (double)column->samples[row]->count - 1 : 0;
    return cells;
}

TypedTable *typed_table_copy(const TypedTable *table) {
    TypedTable *copy = typed_table_new(table->name, table->length);
    copy->is_sorted = table->is_sorted;
    TYPED_FOREACH (column, table)
        typed_table_put(copy, typed_column_ref(column));
    return copy;
}

TypedTable *typed_table_select(const TypedTable *table, const unsigned *rows, size_t count) {
    TypedTable *selected = typed_table_new(table->name, count);
    selected->is_sorted = table->is_sorted;
    TYPED_FOREACH (column, table)
        typed_table_put(selected, typed_column_select(column, rows, count));
    return selected;
}

TypedTable *typed_tables_append(const GPtrArray *tables, const char *name) {
    if (tables->len == 1) {
        TypedTable *only = typed_table_copy(tables->pdata[0]);
        only->name = name;
        return only;
    }
    size_t length = 0, first = 0;
    POINTERS_FOREACH (const TypedTable, table, tables)
        length += table->length;
    TypedTable *whole = typed_table_new(name, length);
    POINTERS_FOREACH (const TypedTable, part, tables) {
        TYPED_FOREACH (column, part) {
            TypedColumn *joined = typed_table_find(whole, column->about.id);
            if (!joined)
                joined = typed_table_put(whole, typed_column_new(column->about, length));
            /* In one file, a column of numbers may hold only words such as OOM. */
            if (typed_holds_numbers(column) && typed_has_any_number(column))
                joined->about.type = column->about.type;
            for (size_t row = 0; row < part->length; row++)
                typed_copy_cell(joined, first + row, column, row);
        }
        first += part->length;
    }
    TYPED_FOREACH (column, whole)
        if (column->about.role != ROLE_MEASURE)
            typed_unify_spellings(column);
    return whole;
}
