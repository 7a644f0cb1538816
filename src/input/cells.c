#include "input/cells.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/csv_header.h"
#include "table/format.h"
#include "table/header.h"

#include <string.h>

static void column_free(gpointer data) {
    CellColumn *column = data;
    g_ptr_array_unref(column->texts);
    g_array_unref(column->codes);
    g_hash_table_unref(column->codes_by_text);
    g_clear_pointer(&column->numbers, g_array_unref);
    g_clear_pointer(&column->plain, g_array_unref);
    g_free(column);
}

Cells *cells_new(Source *source, const char *form) {
    Cells *cells = g_new0(Cells, 1);
    cells->source = source;
    cells->form = form;
    cells->columns = g_ptr_array_new_with_free_func(column_free);
    cells->columns_by_header = g_hash_table_new(g_str_hash, g_str_equal);
    cells->lines = array_new(unsigned);
    cells->storage = g_string_chunk_new(4096);
    cells->decimal = decimal_mark_new(source, 0, 0);
    return cells;
}

void cells_free(Cells *cells) {
    if (!cells)
        return;
    g_hash_table_unref(cells->columns_by_header);
    g_ptr_array_unref(cells->columns);
    g_array_unref(cells->lines);
    g_string_chunk_free(cells->storage);
    g_free(cells);
}

CellColumn *cells_column(Cells *cells, const char *header) {
    CellColumn *column = g_hash_table_lookup(cells->columns_by_header, header);
    if (column)
        return column;
    column = g_new0(CellColumn, 1);
    column->header = intern(header);
    column->texts = g_ptr_array_new();
    g_ptr_array_add(column->texts, "");
    column->codes = array_new(unsigned);
    column->codes_by_text = g_hash_table_new(g_str_hash, g_str_equal);
    g_ptr_array_add(cells->columns, column);
    g_hash_table_insert(cells->columns_by_header, (gpointer)column->header, column);
    return column;
}

CellColumn *cells_find(const Cells *cells, const char *pattern) {
    CellColumn *exact = g_hash_table_lookup(cells->columns_by_header, pattern);
    if (exact)
        return exact;
    g_autoptr(GPtrArray) headers = g_ptr_array_new();
    POINTERS_FOREACH (CellColumn, column, cells->columns)
        g_ptr_array_add(headers, (gpointer)column->header);
    int index = csv_match_column(headers, pattern);
    return index < 0 ? NULL : cells->columns->pdata[index];
}

/* A later header's spelling of a column, such as "Time" after "time", is the same column. */
static CellColumn *column_for(Cells *cells, const char *header) {
    CellColumn *known = cells_length(cells) && *header ? cells_find(cells, header) : NULL;
    return known ? known : cells_column(cells, header);
}

GPtrArray *cells_add_columns(Cells *cells, const GPtrArray *headers) {
    GPtrArray *columns = g_ptr_array_new();
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < headers->len; i++) {
        const char *header = headers->pdata[i];
        CellColumn *column = column_for(cells, header);
        if (!g_hash_table_add(taken, column))
            column = cells_column(cells, intern_printf("%s #%u", header, i + 1));
        g_ptr_array_add(columns, column);
    }
    return columns;
}

void cells_add_row(Cells *cells, long line) {
    array_push(cells->lines, &(unsigned){(unsigned)line});
}

static unsigned code_of(Cells *cells, CellColumn *column, const char *text) {
    unsigned code = count_of(column->codes_by_text, text);
    if (code || !*text)
        return code;
    char *kept = g_string_chunk_insert(cells->storage, text);
    code = column->texts->len;
    g_ptr_array_add(column->texts, kept);
    g_hash_table_insert(column->codes_by_text, kept, GUINT_TO_POINTER(code));
    return code;
}

/* Whether looking each cell up would only cost time and memory. Between commas, thousands of
 * numbers of which none needs a decimal comma have a decimal point. */
static bool has_many_numbers(Cells *cells, const CellColumn *column) {
    unsigned numbers = 0;
    for (unsigned code = 1; code < column->texts->len; code++)
        numbers += has_value(number_parse(column->texts->pdata[code]));
    if (10 * numbers < 9 * column->texts->len)
        return false;
    if (!cells->decimal.mark && cells->decimal.delimiter == ',') {
        cells_settle_decimal_mark(cells);
        if (!cells->decimal.mark)
            cells->decimal.mark = '.';
    }
    return cells->decimal.mark == '.';
}

/* The length to which a column grows for this row. Growing for each one would take a tenth of the
 * time of reading. */
static unsigned length_for(size_t row) {
    enum { MOST_SPARE_ROWS = 4096 };
    return (unsigned)(row + 1 + MIN(row / 8, MOST_SPARE_ROWS));
}

static void set_plain(GArray *plain, size_t row, double number) {
    if (row >= plain->len) {
        unsigned known = plain->len;
        g_array_set_size(plain, length_for(row));
        for (unsigned i = known; i < plain->len; i++)
            doubles(plain)[i] = NAN;
    }
    doubles(plain)[row] = number;
}

/* Cells are short, so this is quicker than a call of strcmp. */
static inline bool is_same_text(const char *a, const char *b) {
    for (; *a && *a == *b; a++)
        b++;
    return *a == *b;
}

void cells_set(Cells *cells, CellColumn *column, const char *text) {
    enum { MANY_TEXTS = 4096 };
    if (!*text)
        return;
    size_t row = cells->lines->len - 1;
    double number = column->plain ? number_parse(text) : NAN;
    if (column->plain && has_value(number)) {
        set_plain(column->plain, row, number);
        return;
    }
    unsigned known = column->texts->len;
    if (!is_same_text(text, column->texts->pdata[column->last_code]))
        column->last_code = code_of(cells, column, text);
    if (row >= column->codes->len)
        g_array_set_size(column->codes, length_for(row));
    g_array_index(column->codes, unsigned, row) = column->last_code;
    if (known == MANY_TEXTS && column->texts->len > known && has_many_numbers(cells, column))
        column->plain = g_array_new(FALSE, FALSE, sizeof(double));
}

void cells_add_fields(Cells *cells, const GPtrArray *columns, const GPtrArray *fields, long line) {
    if (fields->len != columns->len) {
        source_skip_row(cells->source, line, "csv-field-count",
                        "this row has %u cells where the header has %u", fields->len, columns->len);
        return;
    }
    cells_add_row(cells, line);
    for (unsigned i = 0; i < columns->len; i++)
        cells_set(cells, columns->pdata[i], fields->pdata[i]);
}

void cells_put(Cells *cells, CellColumn *column, size_t row, const char *text) {
    if (row >= column->codes->len)
        g_array_set_size(column->codes, row + 1);
    g_array_index(column->codes, unsigned, row) = code_of(cells, column, text);
    g_clear_pointer(&column->numbers, g_array_unref);
}

void cells_fill(Cells *cells, CellColumn *column, const char *text) {
    unsigned code = code_of(cells, column, text);
    g_array_set_size(column->codes, cells->lines->len);
    ARRAY_FOREACH (unsigned, cell, column->codes)
        *cell = code;
}

/* ---- Numbers ---- */

enum { LONGEST_NUMBER = 80 };

/* The column and line that a number comes from. Without `decimal`, nothing is reported, and a
 * number that cannot be read with `first_mark`, or for 0 with a point, is read with the other. */
typedef struct {
    DecimalMark *decimal;
    const char *header;
    long line;
    char first_mark;
} Notation;

static double parse_digits(const Notation *notation, const char *digits) {
    if (notation->decimal)
        return decimal_mark_parse(notation->decimal, digits, notation->header, notation->line);
    bool has_comma = notation->first_mark == ',';
    double value = number_parse_grouped(digits, has_comma ? ',' : '.');
    return has_value(value) ? value : number_parse_grouped(digits, has_comma ? '.' : ',');
}

/* "1:02:03", "2:03.5" or the shell's "2m3.5s", in seconds; else NaN. */
static double parse_clock(const char *text) {
    bool is_shell = g_str_has_suffix(text, "s");
    g_autofree char *digits = g_strndup(text, strlen(text) - is_shell);
    g_auto(GStrv) parts = g_strsplit_set(digits, is_shell ? "hm" : ":", -1);
    unsigned count = g_strv_length(parts);
    if (count < 2 || count > 3 || (is_shell && !strchr(text, 'm')))
        return NAN;
    double seconds = 0;
    for (char **part = parts; *part; part++)
        seconds = 60 * seconds + (g_ascii_isdigit(**part) ? number_parse(*part) : NAN);
    return seconds;
}

/* A number and then perhaps a unit, which starts with a letter or is a per cent sign. */
static CellNumber parse_with_unit(const Notation *notation, char *text) {
    CellNumber number = {.value = NAN, .error = NAN};
    char *unit = g_strstrip(text);
    for (; *unit && *unit != '%' && *unit != '/'; unit = g_utf8_next_char(unit)) {
        bool is_exponent = strchr("eE", *unit) && g_ascii_isdigit(unit[1 + strspn(unit + 1, "+-")]);
        if (g_unichar_isalpha(g_utf8_get_char(unit)) && !is_exponent)
            break;
    }
    g_autofree char *digits = g_strndup(text, unit - text);
    bool is_word = *unit && strpbrk(unit, "0123456789") == NULL;
    if (is_word || !*unit)
        number.value = parse_digits(notation, g_strchomp(digits));
    number.unit = is_word && has_value(number.value) ? intern(unit) : NULL;
    return number;
}

static double error_in_unit(CellNumber number, CellNumber error) {
    if (!error.unit || error.unit == number.unit)
        return error.value;
    if (g_str_equal(error.unit, "%"))
        return fabs(number.value) * error.value / 100;
    return unit_convert(error.value, error.unit, number.unit);
}

static CellNumber parse_cell(const Notation *notation, const char *text) {
    CellNumber number = {.value = parse_digits(notation, text), .error = NAN};
    if (has_value(number.value) || strlen(text) > LONGEST_NUMBER || !strpbrk(text, "0123456789") ||
        !g_utf8_validate(text, -1, NULL))
        return number;
    double seconds = parse_clock(text);
    if (has_value(seconds))
        return (CellNumber){
            .value = seconds, .error = NAN, .unit = intern(strchr(text, ':') ? CLOCK_UNIT : "s")};
    g_auto(GStrv) parts = decimal_split_error(text);
    if (parts[1] && !*parts[0]) /* in a column of errors */
        return parse_with_unit(notation, parts[1]);
    number = parse_with_unit(notation, parts[0]);
    if (!parts[1])
        return number;
    CellNumber error = parse_with_unit(notation, parts[1]);
    if (!number.unit && g_strcmp0(error.unit, "%") != 0)
        number.unit = error.unit;
    number.error = error_in_unit(number, error);
    return number;
}

void cells_settle_decimal_mark(Cells *cells) {
    bool needs_point = false, needs_comma = false;
    for (unsigned i = 0; i < cells->columns->len && !cells->decimal.mark; i++) {
        const GPtrArray *texts = ((const CellColumn *)cells->columns->pdata[i])->texts;
        for (unsigned code = 1; code < texts->len; code++) {
            char mark = decimal_mark_required(texts->pdata[code]);
            needs_point |= mark == '.';
            needs_comma |= mark == ',';
        }
    }
    if (needs_point != needs_comma)
        cells->decimal.mark = needs_point ? '.' : ',';
}

/* Whether a column's cells such as 1,234 can only have thousands: they are bytes, or one has a
 * decimal point too, or they are settings such as 1,000 and 4,096, or a number without a comma lies
 * nearer to that reading, as 987 does. */
static bool shows_thousands(const CellColumn *column) {
    Header header = header_parse(column->header);
    double least_grouped = NAN, most_grouped = NAN, most_bare = NAN;
    unsigned bare_count = 0;
    bool are_settings = !header.is_measure && column->texts->len > 2, are_bytes = true;
    for (unsigned code = 1; code < column->texts->len; code++) {
        const char *text = column->texts->pdata[code];
        if (decimal_mark_required(text) == '.')
            return true;
        CellNumber number = parse_cell(&(Notation){0}, text);
        if (!strchr(text, ',')) {
            most_bare = fmax(most_bare, number.value);
            bare_count += has_value(number.value);
        } else if (has_value(number.value)) {
            least_grouped = fmin(least_grouped, number.value);
            most_grouped = fmax(most_grouped, number.value);
            are_settings &= fmod(number.value, 1000) == 0 || is_power_of_two(number.value);
            are_bytes &= unit_bytes(number.unit ? number.unit : header.unit.symbol) == 1;
        }
    }
    /* Among decimals, a few whole numbers may be chance or a time limit. */
    bool may_be_among_decimals =
        bare_count < 3 && (fmod(most_bare, 60) == 0 || fmod(most_bare, 100) == 0 ||
                           most_bare / (most_grouped / 1000) < least_grouped / most_bare ||
                           most_bare < most_grouped / 1000);
    return are_settings || are_bytes ||
           (most_bare < 1000 && least_grouped < sqrt(1000) * most_bare && !may_be_among_decimals);
}

/* The first cell such as 1,234 of a column that has no decimal comma; or NULL. */
static const char *find_doubtful_comma(const CellColumn *column) {
    const char *doubtful = NULL;
    POINTERS_FOREACH (const char, text, column->texts) {
        CellNumber number;
        if (!strchr(text, ','))
            continue;
        if (decimal_mark_required(text) == ',')
            return NULL;
        if (!doubtful && cell_is_number(text, &number))
            doubtful = text;
    }
    return doubtful;
}

void cells_find_thousands(Cells *cells) {
    if (cells->decimal.delimiter == ';')
        return; /* semicolons go with decimal commas */
    POINTERS_FOREACH (const CellColumn, column, cells->columns)
        if (!cells->decimal.mark && find_doubtful_comma(column) && shows_thousands(column))
            cells->decimal.mark = '.';
}

void cells_refuse_doubtful_texts(const Cells *cells) {
    POINTERS_FOREACH (const CellColumn, column, cells->columns) {
        const char *text = cells->decimal.mark == '.' ? find_doubtful_comma(column) : NULL;
        if (!text || cells->source->failed || shows_thousands(column))
            continue;
        Header header = header_parse(column->header);
        if (header.is_measure || text_equal(header.words, "value"))
            source_error(cells->source, 0, "csv-ambiguous-number",
                         "the text '%s' under %s can have thousands or a decimal comma", text,
                         text_shorten(column->header, 60))
                ->hint =
                "write it as a number, or give the file's entry in inputs.tables a decimal_mark";
    }
}

bool cell_is_number(const char *text, CellNumber *number) {
    *number = parse_cell(&(Notation){0}, text);
    return has_value(number->value);
}

const CellNumber *cells_numbers(Cells *cells, CellColumn *column) {
    if (!column->numbers) {
        column->numbers = array_new(CellNumber);
        array_push(column->numbers, &(CellNumber){.value = NAN, .error = NAN});
        size_t row = 0;
        for (unsigned code = 1; code < column->texts->len; code++) {
            while (row + 1 < cells_length(cells) && cells_code(column, row) < code)
                row++;
            Notation notation = {.decimal = &cells->decimal,
                                 .header = column->header,
                                 .line = cells_line(cells, row)};
            CellNumber number = parse_cell(&notation, column->texts->pdata[code]);
            array_push(column->numbers, &number);
        }
    }
    return (const CellNumber *)(void *)column->numbers->data;
}

const CellNumber *cells_numbers_unchecked(const Cells *cells, CellColumn *column) {
    if (!column->numbers) {
        column->numbers = array_new(CellNumber);
        for (unsigned code = 0; code < column->texts->len; code++) {
            CellNumber number = parse_cell(&(Notation){.first_mark = cells->decimal.mark},
                                           column->texts->pdata[code]);
            array_push(column->numbers, &number);
        }
    }
    return (const CellNumber *)(void *)column->numbers->data;
}

void cells_release(CellColumn *column) {
    g_free(g_array_steal(column->codes, NULL));
}
