#include "input/tabular.h"

#include "base/aliases.h"
#include "base/intern.h"
#include "base/path.h"
#include "base/pattern.h"
#include "base/text.h"
#include "input/blocks.h"
#include "input/csv.h"
#include "input/csv_header.h"
#include "input/private_names.h"
#include "input/workbook.h"

#include <string.h>

GPtrArray *tabular_entry_list(const Value *entry, const char *key) {
    const Value *given = value_get(entry, key);
    GPtrArray *texts = g_ptr_array_new();
    for (size_t i = 0; i < value_length(given); i++)
        g_ptr_array_add(texts, (gpointer)value_text(value_at(given, i)));
    if (value_text(given))
        g_ptr_array_add(texts, (gpointer)value_text(given));
    return texts;
}

GPtrArray *tabular_entry_measured(const Value *entry, const char *parts) {
    GPtrArray *headers = tabular_entry_list(entry, "value");
    Value *measures = value_get(entry, "measures");
    if (!measures)
        return headers;
    json_object_iter measure, part;
    json_object_object_foreachC (measures, measure) {
        if (!value_is_map(measure.val)) {
            g_ptr_array_add(headers, (gpointer)value_text(measure.val));
            continue;
        }
        json_object_object_foreachC (measure.val, part)
            if (text_is_one_of(part.key, parts))
                g_ptr_array_add(headers, (gpointer)value_text(part.val));
    }
    return headers;
}

bool tabular_text_has_any(const char *text, const char *alternatives) {
    for (const char *at = alternatives, *end;; at = end + 1) {
        end = strchrnul(at, '|');
        g_autofree char *wanted = g_strndup(at, end - at);
        if (strstr(text, wanted))
            return true;
        if (!*end)
            return false;
    }
}

bool tabular_entry_suits(const Value *entry, const char *text) {
    Value *contains = value_get(entry, "contains");
    size_t count = value_is_list(contains) ? value_length(contains) : contains != NULL;
    for (size_t i = 0; i < count; i++) {
        Value *item = value_is_list(contains) ? value_at(contains, i) : contains;
        if (!tabular_text_has_any(text, json_object_get_string(item)))
            return false;
    }
    if (!value_get(entry, "head"))
        return true;
    const char *problem;
    g_autoptr(Pattern) head = pattern_new(value_get_text(entry, "head"), &problem);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    pattern_start(head, valid);
    return pattern_next(head);
}

const Value *tabular_entry_for(const Settings *settings, const char *path) {
    const Value *tables = setting_value(settings, "inputs.tables");
    for (size_t i = 0; i < value_length(tables); i++) {
        const char *glob = value_get_text(value_at(tables, i), "files");
        if (glob && path_glob(glob, path))
            return value_at(tables, i);
    }
    return NULL;
}

static GPtrArray *headers_of(const Csv *csv) {
    GPtrArray *headers = g_ptr_array_new();
    for (int i = 0; i < csv_column_count(csv); i++)
        g_ptr_array_add(headers, (gpointer)csv_header(csv, i));
    return headers;
}

/* A row behind # is a comment, unless all rows start so, as "#1" and "#2" do. */
static bool has_plain_rows(const Source *source, const CsvLayout *layout) {
    const char *line = source_head(source);
    for (long number = 1; *line; number++) {
        if (number > layout->header_line && !strchr("#\n", *line))
            return true;
        line = strchrnul(line, '\n');
        line += *line == '\n';
    }
    return false;
}

static void read_csv_table(Csv *csv, Cells *cells, bool has_comments) {
    g_autoptr(GPtrArray) headers = headers_of(csv);
    g_autoptr(GPtrArray) columns = cells_add_columns(cells, headers);
    while (csv_next(csv)) {
        if (has_comments && *csv_cell(csv, 0) == '#')
            continue;
        cells_add_row(cells, csv_place(csv).line);
        for (unsigned i = 0; i < columns->len; i++)
            cells_set(cells, columns->pdata[i], csv_cell(csv, (int)i));
    }
}

/* A later table goes on with the first if the columns that they share would do as a header. */
static bool continues_table(const Csv *csv, const Cells *cells, CsvHeaderTest *is_header,
                            const void *data) {
    g_autoptr(GPtrArray) shared = headers_of(csv);
    for (unsigned i = shared->len; i-- > 0;)
        if (!cells_find(cells, shared->pdata[i]))
            g_ptr_array_remove_index(shared, i);
    return is_header(shared, data);
}

static bool holds_no_number(const GPtrArray *fields, const void *unused) {
    CellNumber number;
    for (unsigned i = 0; i < fields->len; i++)
        if (cell_is_number(fields->pdata[i], &number) && !number.unit)
            return false;
    return csv_filled_width(fields) > 0 && *(const char *)fields->pdata[0] != '#';
}

/* Whether the first line that is no comment has `count` words. */
static bool has_spaced_columns(const Source *source, unsigned count) {
    const char *line = source_head(source);
    while (*(line += strspn(line, " \t\n")) == '#')
        line = strchrnul(line, '\n');
    g_autofree char *first = g_strndup(line, strcspn(line, "\n"));
    g_autoptr(GPtrArray) words = text_split_words(first);
    return words->len == count;
}

/* Columns that are set apart by spaces, as gnuplot reads them. A line of names is passed over. */
static Cells *read_spaced(Source *source, const GPtrArray *names) {
    Cells *cells = cells_new(source, "table");
    g_autoptr(GPtrArray) columns = cells_add_columns(cells, names);
    for (char *line; (line = source_next_line(source));) {
        g_autoptr(GPtrArray) words = text_split_words(line);
        if (!words->len || *(const char *)words->pdata[0] == '#' ||
            (!cells_length(cells) && holds_no_number(words, NULL)))
            continue;
        cells_add_fields(cells, columns, words, source->line);
    }
    cells_settle_decimal_mark(cells);
    return cells;
}

static Cells *read_csv(Source *source, const Value *entry, CsvHeaderTest *is_header,
                       const void *data) {
    g_autoptr(GPtrArray) names = tabular_entry_list(entry, "columns");
    CsvLayout layout;
    bool found = names->len ? csv_find_bare_layout(source, names, &layout)
                            : csv_find_header(source, is_header, data, &layout);
    if (!found && names->len && has_spaced_columns(source, names->len))
        return read_spaced(source, names);
    if (!found)
        return NULL;
    if (!names->len && !value_get(entry, "title") && source_head_is_all(source)) {
        g_autoptr(GPtrArray) titled = blocks_in_csv(source_head(source), &layout);
        if (titled->len)
            return blocks_to_cells(titled, source, "CSV", NULL, NULL);
    }
    bool has_comments = !value_get(entry, "title") && has_plain_rows(source, &layout);
    g_autoptr(Csv) csv = csv_open_layout(source, &layout, (const char *const[]){NULL});
    if (names->len)
        csv_name_columns(csv, names);
    Cells *cells = cells_new(source, "CSV");
    cells->decimal = csv_decimal_mark(csv);
    read_csv_table(csv, cells, has_comments);
    while (csv_next_table(csv)) {
        if (continues_table(csv, cells, is_header, data))
            read_csv_table(csv, cells, has_comments);
        else
            source_skip_row(source, csv_place(csv).line, "csv-other-table",
                            "the table that starts here lacks columns that the first one has");
    }
    return cells;
}

/* Under --anonymous, text taken from the path is replaced by the alias of the file or folder whose
 * name holds it. Numbers stay. */
static const char *alias_of_part(const char *path, const char *part) {
    if (alias_reveal(path) == path || text_is_digits(part))
        return part;
    for (int i = 0; path_part(path, i); i++)
        if (text_equal(alias_reveal(path_part(path, i)), part))
            return path_part(path, i);
    for (int i = 0; path_part(path, i); i++)
        if (strstr(alias_reveal(path_part(path, i)), part))
            return path_part(path, i);
    return path;
}

static void add_path_columns(Cells *cells, const Value *entry) {
    const char *expression = value_get_text(entry, "path");
    const char *problem, *path = cells->source->path;
    g_autoptr(Pattern) pattern = pattern_new(expression, &problem);
    pattern_start(pattern, alias_reveal(path));
    bool matches = pattern_next(pattern);
    if (!matches && !value_get(entry, "title"))
        diag_warn(
            cells->source->diagnostics, "path-pattern", (Place){path, 0},
            "the path does not match 'path' of its entry in inputs.tables, so it gives no columns");
    const GPtrArray *names = pattern_names(pattern);
    for (unsigned i = 0; i < names->len; i++) {
        g_autofree char *text = matches ? pattern_group(pattern, names->pdata[i]) : NULL;
        CellColumn *column = cells_column(cells, names->pdata[i]);
        column->from_path = true;
        if (text)
            cells_fill(cells, column, alias_of_part(path, text));
    }
}

static Cells *read_workbook(Source *source, CsvHeaderTest *is_header, const void *data) {
    g_autoptr(GPtrArray) blocks = blocks_in_workbook(source);
    Cells *cells = blocks ? blocks_to_cells(blocks, source, WORKBOOK_FORM, is_header, data) : NULL;
    if (cells && !cells->decimal.mark)
        cells->decimal.mark = '.';
    return cells;
}

/* The tables among a text's other lines, else its labelled numbers. The head decides which. */
static Cells *read_text(Source *source, CsvHeaderTest *is_header, const void *data) {
    g_autoptr(GPtrArray) blocks = blocks_in_text(source_head(source));
    bool has_table = false;
    POINTERS_FOREACH (const TableBlock, block, blocks)
        has_table |= is_header(block->headers, data);
    if (!has_table && source_has_extension(source, "md|markdown"))
        return NULL;
    if (!source_head_is_all(source)) {
        const char *text = has_table ? source_read_all(source) : NULL;
        if (!text)
            return NULL;
        g_ptr_array_unref(blocks);
        blocks = blocks_in_text(text);
    }
    if (!has_table)
        return tabular_read_log(source);
    Cells *cells = blocks_to_cells(blocks, source, "table", is_header, data);
    if (cells)
        cells->is_gathered = true;
    return cells;
}

/* A log's lines may start with "[INFO]". */
static bool is_json(const Source *source, const Value *entry) {
    char first = source_first_char(source);
    const char *inside = first == '[' ? strchr(source_head(source), '[') + 1 : "";
    bool is_array = first == '[' && (strchr("{[]", inside[strspn(inside, " \t\n")]) ||
                                     source_has_extension(source, "json"));
    return first == '{' || is_array || value_get(entry, "rows");
}

/* A log's line with a comma in it may pass for a header, but it has labels, or no such row follows.
 */
static bool has_values_under(const Source *source, const CsvLayout *layout) {
    const char *line = source_head(source);
    for (long number = 0; number < layout->header_line && *line; number++) {
        size_t length = strcspn(line, "\n");
        if (number + 1 == layout->header_line && strcspn(line, "=:") < length)
            return false;
        line += length + (line[length] == '\n');
    }
    line += strspn(line, "\n");
    return !*line || *line == '#' || memchr(line, layout->delimiter, strcspn(line, "\n"));
}

static bool may_be_text(const Source *source, const Value *entry, CsvHeaderTest *is_header,
                        const void *data) {
    CsvLayout layout;
    if (value_get(entry, "title") || value_get(entry, "columns") ||
        source_has_extension(source, "csv|tsv"))
        return false;
    return source_has_extension(source, "md|markdown") ||
           !csv_find_header(source, is_header, data, &layout) || layout.width < 2 ||
           !has_values_under(source, &layout);
}

static Cells *read_rows(Source *source, const Value *entry, CsvHeaderTest *is_header,
                        const void *data) {
    if (value_get(entry, "pattern"))
        return tabular_read_matches(source, entry);
    if (is_workbook(source))
        return value_get(entry, "title") ? NULL : read_workbook(source, is_header, data);
    if (is_json(source, entry))
        return tabular_read_json(source, entry);
    if (!is_header)
        is_header = holds_no_number;
    bool is_markdown =
        source_first_char(source) == '|' || source_has_extension(source, "md|markdown");
    Cells *cells = is_markdown ? tabular_read_markdown(source) : NULL;
    if (!cells && may_be_text(source, entry, is_header, data))
        cells = read_text(source, is_header, data);
    if (cells || is_markdown || source->failed)
        return cells;
    return read_csv(source, entry, is_header, data);
}

Cells *tabular_read(Source *source, const Value *entry, CsvHeaderTest *is_header,
                    const void *data) {
    Cells *cells = read_rows(source, entry, is_header, data);
    if (!cells)
        return NULL;
    if (value_get_text(entry, "path"))
        add_path_columns(cells, entry);
    if (value_get(entry, "decimal_mark"))
        cells->decimal.mark =
            text_equal(value_get_text(entry, "decimal_mark"), "comma") ? ',' : '.';
    cells_find_thousands(cells);
    if (text_is_one_of(cells->form, "JSON|" WORKBOOK_FORM) && !value_get(entry, "decimal_mark") &&
        !value_get(entry, "title") && !setting_is(source->settings, "inputs.decimal_mark", "point"))
        cells_refuse_doubtful_texts(cells);
    tabular_find_failures(cells, entry);
    private_names_add_cells(cells);
    return cells;
}
