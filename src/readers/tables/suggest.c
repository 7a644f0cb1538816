#include "readers/tables/suggest.h"

#include "base/intern.h"
#include "base/pattern.h"
#include "base/text.h"
#include "input/tabular.h"
#include "readers/tables/plan.h"

#include <string.h>

enum { MOST_LISTED = 8 };

static bool has_several_fields(const GPtrArray *fields, const void *unused) {
    return fields->len > 1 && *(const char *)fields->pdata[0] != '#';
}

/* Names for columns whose "headers" are the first row's cells. */
static const char *suggest_columns(const FileTable *file) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (unsigned i = 0; i + 1 < file->table->columns->len; i++)
        g_ptr_array_add(names, (gpointer)(i ? intern_printf("parameter%u", i) : "name"));
    g_ptr_array_add(names, "value");
    GString *entry = g_string_new(NULL);
    entry_append_list(entry, "columns", names);
    g_string_append(entry, ", value: value");
    return intern_take_string(entry);
}

/* Fractions that never repeat were hardly set by hand. */
static bool looks_measured(const FileTable *file, const TypedColumn *column) {
    g_autoptr(GArray) distinct = typed_distinct_rows(column);
    return column_holds_numbers(column) && column_has_fractions(column) &&
           distinct->len == file_table_length(file);
}

const char *suggest_entry_for_csv(const Source *source) {
    g_autoptr(Diagnostics) unheard = diag_new();
    g_autoptr(Source) sample = source_open_sample(source, unheard);
    g_autoptr(FileTable) file = file_table_read(sample, NULL, has_several_fields, NULL);
    if (!file || !file_table_length(file))
        return NULL;
    const TypedColumn *value = NULL;
    for (unsigned i = 0; i < file->table->columns->len; i++) {
        const TypedColumn *column = file->table->columns->pdata[i];
        CellNumber number;
        if (cell_is_number(column->about.id, &number) && !number.unit)
            return suggest_columns(file);
        value = column_holds_numbers(column) ? column : value;
    }
    if (!value)
        return NULL;
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (unsigned i = 0; i < file->table->columns->len; i++) {
        const TypedColumn *column = file->table->columns->pdata[i];
        bool is_value = column == value || (i > 0 && looks_measured(file, column));
        GPtrArray *headers = is_value ? values : others;
        if (headers->len < MOST_LISTED)
            g_ptr_array_add(headers, (gpointer)column->about.id);
    }
    GString *entry = g_string_new(NULL);
    if (values->len > 1)
        entry_append_list(entry, "value", values);
    else
        g_string_printf(entry, "value: %s", entry_quote(value->about.id));
    g_string_append(entry, ", ");
    entry_append_list(entry, "dimensions", others);
    return intern_take_string(entry);
}

/* The first match in the file's head; or NULL. */
static Pattern *find_in(const char *head, const char *expression) {
    const char *problem;
    g_autoptr(Pattern) pattern = pattern_new(expression, &problem);
    pattern_start(pattern, head);
    return pattern_next(pattern) ? g_steal_pointer(&pattern) : NULL;
}

/* A line of names, perhaps as a comment, over a line of as many words that ends in a number. */
static const char *suggest_spaced_columns(const char *head) {
    g_autoptr(Pattern) table = find_in(
        head, "\\A(?:#.*\\n|\\n)*#? *(?<names>[A-Za-z].*)\\n(?<row>[^#\\n]*\\s[\\d.e+-]+) *$");
    if (!table)
        return NULL;
    g_autofree char *header = pattern_group(table, "names");
    g_autofree char *row = pattern_group(table, "row");
    g_autoptr(GPtrArray) names = text_split_words(header);
    g_autoptr(GPtrArray) words = text_split_words(row);
    if (names->len != words->len)
        return NULL;
    GString *entry = g_string_new(NULL);
    entry_append_list(entry, "columns", names);
    if (!headers_have_measure(names, NULL))
        g_string_append_printf(entry, ", value: %s", entry_quote(names->pdata[names->len - 1]));
    return intern_take_string(entry);
}

/* The first time that follows a word or two, as in "done in 12.5 ms". */
static const char *suggest_pattern(const char *head) {
    g_autoptr(Pattern) time = find_in(
        head,
        "\\b(?<lead>(?:[A-Za-z_]+ )?[A-Za-z_]+[:=]?) *[\\d.]*\\d ?(?<unit>[mun]?s|sec|seconds)\\b");
    if (!time)
        return NULL;
    g_autofree char *lead = pattern_group(time, "lead");
    g_autofree char *unit = pattern_group(time, "unit");
    return intern_printf("pattern: \"%s *(?<time_%s>[0-9.]+) ?%s\"", lead, unit, unit);
}

const char *suggest_entry_for_text(const Source *source) {
    g_autofree char *head = g_utf8_make_valid(source_head(source), -1);
    const char *columns = suggest_spaced_columns(head);
    return columns ? columns : suggest_pattern(head);
}
