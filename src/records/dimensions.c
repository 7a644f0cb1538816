#include "records/dimensions.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/units.h"

#include <string.h>

#define SEPARATOR ", "

static void append_part(GString *text, const char *part) {
    if (*part != '"' && !strstr(part, SEPARATOR) && !strchr(part, '=')) {
        g_string_append(text, part);
        return;
    }
    g_autoptr(GString) doubled = g_string_new(part);
    g_string_replace(doubled, "\"", "\"\"", 0);
    g_string_append_printf(text, "\"%s\"", doubled->str);
}

const char *dimensions_add(const char *dimensions, const char *key, const char *value) {
    if (!value || !*value)
        return dimensions;
    GString *text = g_string_new(dimensions);
    if (dimensions)
        g_string_append(text, SEPARATOR);
    append_part(text, key);
    g_string_append_c(text, '=');
    append_part(text, value);
    return intern_take_string(text);
}

const char *dimensions_add_number(const char *dimensions, const char *key, double value) {
    return dimensions_add(dimensions, key, isfinite(value) ? number_text(value) : NULL);
}

const char *dimensions_join(const char *first, const char *second) {
    if (first && second)
        return intern_printf("%s" SEPARATOR "%s", first, second);
    return first ? first : second;
}

/* Reads one key or value, and moves `*at` past the `ending` that follows it. */
static const char *read_part(const char **at, const char *ending) {
    GString *part = g_string_new(NULL);
    const char *next = *at;
    if (*next == '"') {
        for (next++; *next; next++) {
            if (*next == '"' && *++next != '"') /* a doubled quote stands for one */
                break;
            g_string_append_c(part, *next);
        }
    }
    const char *end = strstr(next, ending);
    g_string_append_len(part, next, end ? end - next : -1);
    *at = end ? end + strlen(ending) : next + strlen(next);
    return intern_take_string(part);
}

GArray *dimensions_split(const char *dimensions) {
    GArray *pairs = array_new(Dimension);
    for (const char *at = dimensions; at && *at;) {
        Dimension pair;
        pair.key = read_part(&at, "=");
        pair.value = read_part(&at, SEPARATOR);
        array_push(pairs, &pair);
    }
    return pairs;
}

static TypedColumn *column_for(TypedTable *table, const char *key) {
    TypedColumn *column = typed_table_find(table, key);
    if (column)
        return column;
    g_autofree char *title = g_strdup(key);
    title[0] = g_ascii_toupper(title[0]);
    Column about = {.id = key, .type = COLUMN_NUMBER, .role = ROLE_KEY, .title = intern(title)};
    return typed_table_put(table, typed_column_new(about, table->length));
}

TypedTable *dimensions_table(const char *name, const GPtrArray *texts) {
    TypedTable *table = typed_table_new(name, texts->len);
    for (size_t row = 0; row < table->length; row++) {
        g_autoptr(GArray) pairs = dimensions_split(texts->pdata[row]);
        ARRAY_FOREACH (const Dimension, pair, pairs) {
            TypedColumn *column = column_for(table, pair->key);
            if (typed_code(column, row))
                continue; /* of two pairs with one key, the first counts */
            typed_set_text(column, row, pair->value);
            typed_set_number(column, row, dimension_number(pair->value));
            if (!has_value(number_parse(pair->value)))
                column->about.type = COLUMN_TEXT;
        }
    }
    return table;
}

TypedTable *dimensions_of_rows(const Rows *rows) {
    const Column *written = schema_column(rows->schema, DIMENSIONS_COLUMN);
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    ROWS_FOREACH (const void, row, rows)
        g_ptr_array_add(texts, (gpointer)cell_text(row, written));
    return dimensions_table(rows->schema->name, texts);
}

const char *dimension_among(const GArray *pairs, const char *key) {
    ARRAY_FOREACH (const Dimension, pair, pairs)
        if (text_equal(pair->key, key))
            return pair->value;
    return NULL;
}

const char *dimensions_without(const char *dimensions, const char *key) {
    g_autoptr(GArray) pairs = dimensions_split(dimensions);
    const char *rest = NULL;
    ARRAY_FOREACH (const Dimension, pair, pairs)
        if (!text_equal(pair->key, key))
            rest = dimensions_add(rest, pair->key, pair->value);
    return rest;
}

double dimension_number(const char *value) {
    if (!value || has_value(number_parse(value)))
        return number_parse(value);
    size_t length = strspn(value, "-0123456789.");
    g_autofree char *digits = g_strndup(value, length);
    const char *suffix = value + length + (value[length] == ' ');
    /* A capital alone, as in "64K", is how programs write a binary size. */
    if (text_is_one_of(suffix, "K|M|G"))
        return number_parse(digits) * unit_prefix_factor(intern_printf("%si", suffix));
    if (text_equal(suffix, "k"))
        return number_parse(digits) * unit_prefix_factor(suffix);
    return g_str_has_suffix(suffix, "B") ? number_parse(digits) * unit_bytes(suffix) : NAN;
}

bool dimension_is_unnamed(const char *key) {
    return g_str_has_prefix(key, UNNAMED_PARAMETER) &&
           !key[strlen(UNNAMED_PARAMETER) + strspn(key + strlen(UNNAMED_PARAMETER), G_CSET_DIGITS)];
}
