#include "readers/tables/suggest.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/pattern.h"
#include "base/text.h"
#include "input/tabular.h"
#include "readers/tables/plan.h"

#include <string.h>

enum { MOST_LISTED = 8 };

static bool has_several_fields(const GPtrArray *fields, const void *unused) {
    return fields->len > 1 && *(const char *)fields->pdata[0] != '#';
}

/* Names for the columns of a file whose first row is `cells`. The value is the first number that
 * no one would have chosen, else the last cell. */
static GPtrArray *invent_headers(const GPtrArray *cells, unsigned *value) {
    CellNumber number;
    for (*value = 0; *value + 1 < cells->len; ++*value)
        if (cell_is_number(cells->pdata[*value], &number) && number.value != floor(number.value) &&
            !number_is_round(number.value))
            break;
    GPtrArray *names = g_ptr_array_new();
    for (unsigned i = 0; i < cells->len; i++) {
        const char *name = i ? intern_printf("parameter%u", i) : "name";
        g_ptr_array_add(names, (gpointer)(i == *value ? "value" : name));
    }
    return names;
}

/* The headers as a line, with a place for the unit of the one at `value`. */
static const char *header_line(const GPtrArray *headers, unsigned value, const char *separator) {
    GString *line = g_string_new(NULL);
    for (unsigned i = 0; i < headers->len; i++)
        g_string_append_printf(line, "%s%s%s", i ? separator : "", (const char *)headers->pdata[i],
                               i == value ? " (UNIT)" : "");
    return intern_take_string(line);
}

static Suggestion suggest_columns(const GPtrArray *cells, const char *separator) {
    unsigned value;
    g_autoptr(GPtrArray) names = invent_headers(cells, &value);
    GString *entry = g_string_new(NULL);
    entry_append_list(entry, "columns", names);
    g_string_append(entry, ", value: value");
    return (Suggestion){.entry = intern_take_string(entry),
                        .new_header = header_line(names, value, separator)};
}

static const char *separator_of(const Source *source) {
    const char *head = source_head(source), *found = strpbrk(head, ",;\t");
    return found ? intern_n(found, 1) : ",";
}

/* Fractions that never repeat were hardly set by hand. */
static bool looks_measured(const FileTable *file, const TypedColumn *column) {
    g_autoptr(GArray) distinct = typed_distinct_rows(column);
    return column_holds_numbers(column) && column_has_fractions(column) &&
           distinct->len == file_table_length(file);
}

Suggestion suggest_for_csv(const Source *source) {
    g_autoptr(Diagnostics) unheard = diag_new();
    g_autoptr(Source) sample = source_open_sample(source, unheard);
    g_autoptr(FileTable) file = file_table_read(sample, NULL, has_several_fields, NULL);
    if (!file || !file_table_length(file))
        return (Suggestion){0};
    g_autoptr(GPtrArray) first_row = typed_table_ids(file->table);
    const TypedColumn *value = NULL;
    for (unsigned i = 0; i < file->table->columns->len; i++) {
        const TypedColumn *column = file->table->columns->pdata[i];
        CellNumber number;
        if (cell_is_number(column->about.id, &number) && !number.unit)
            return suggest_columns(first_row, separator_of(source));
        value = column_holds_numbers(column) ? column : value;
    }
    if (!value)
        return (Suggestion){0};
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
    return (Suggestion){.entry = intern_take_string(entry), .lacks_unit = value->about.id};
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
        "\\b(?<lead>(?:[A-Za-z_]+ )?[A-Za-z_]+[:=]?) *[\\d.]*\\d ?(?<unit>[mun]?s|sec|seconds)\\b"
        "(?!/| test| timeout| limit| interval)");
    if (!time)
        return NULL;
    g_autofree char *lead = pattern_group(time, "lead");
    g_autofree char *unit = pattern_group(time, "unit");
    return intern_printf("pattern: \"%s *(?<time_%s>[0-9.]+) ?%s\"", lead, unit, unit);
}

/* Three or more lines of as many numbers, the first of them perhaps a name, and nothing before. */
Suggestion suggest_for_bare_columns(const Source *source) {
    enum { LEAST_ROWS = 3 };
    g_auto(GStrv) lines = g_strsplit(source_head(source), "\n", LEAST_ROWS + 1);
    if (g_strv_length(lines) <= LEAST_ROWS)
        return (Suggestion){0};
    g_autoptr(GPtrArray) first = NULL;
    bool has_fractions = false;
    for (int row = 0; row < LEAST_ROWS; row++) {
        g_autoptr(GPtrArray) words = text_split_words(lines[row]);
        if (words->len < 2 || (first && words->len != first->len))
            return (Suggestion){0};
        for (unsigned i = 0; i < words->len; i++) {
            double number = number_parse(words->pdata[i]);
            if (i > 0 && !has_value(number))
                return (Suggestion){0};
            has_fractions |= has_value(number) && number != floor(number);
        }
        if (!first)
            first = g_steal_pointer(&words);
    }
    return has_fractions ? suggest_columns(first, "  ") : (Suggestion){0};
}

const char *suggest_entry_for_text(const Source *source) {
    g_autofree char *head = g_utf8_make_valid(source_head(source), -1);
    const char *columns = suggest_spaced_columns(head);
    return columns ? columns : suggest_pattern(head);
}
