#include "input/csv.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/csv_layout.h"
#include "input/csv_split.h"

#include <stdint.h>
#include <string.h>

/* What the last cells of the rows so far have in common, to tell a row that was cut short. */
typedef struct {
    size_t rows;
    bool all_numbers;
    size_t fewest_decimals;
} LastCells;

struct Csv {
    Source *source;
    CsvLayout layout;
    CsvSplitter *splitter;
    GPtrArray *headers;
    size_t named; /* headers before any trailing separators */
    GPtrArray *fields;
    long line;
    bool rejected;
    LastCells last_cells;
};

bool csv_probe(Source *source, const char *const *required) {
    CsvLayout layout;
    return csv_find_layout(source, required, &layout);
}

Csv *csv_open(Source *source, const char *const *required) {
    Csv *csv = g_new0(Csv, 1);
    csv->source = source;
    if (!csv_find_layout(source, required, &csv->layout))
        g_error("csv_open without csv_probe on %s", source->path);
    if (!setting_is(source->settings, "inputs.decimal_mark", "auto"))
        csv->layout.decimal_mark =
            setting_is(source->settings, "inputs.decimal_mark", "comma") ? ',' : '.';
    csv->splitter = csv_splitter_new(csv->layout.delimiter);
    csv->headers = g_ptr_array_new();
    csv->last_cells = (LastCells){0, true, SIZE_MAX};
    char *line;
    while ((line = source_next_line(source)) && source->line < csv->layout.header_line)
        continue;
    GPtrArray *fields = line ? csv_split_line(csv->splitter, line) : NULL;
    for (unsigned i = 0; fields && i < fields->len; i++)
        g_ptr_array_add(csv->headers, (gpointer)intern(fields->pdata[i]));
    csv->named = csv_filled_width(csv->headers);
    return csv;
}

void csv_close(Csv *csv) {
    if (!csv)
        return;
    csv_splitter_free(csv->splitter);
    g_ptr_array_unref(csv->headers);
    g_free(csv);
}

int csv_column(const Csv *csv, const char *pattern) {
    return csv_match_column(csv->headers, pattern);
}

int csv_column_count(const Csv *csv) {
    return (int)csv->named;
}

const char *csv_header(const Csv *csv, int column) {
    return column >= 0 && (size_t)column < csv->named ? csv->headers->pdata[column] : "";
}

static void report_open_quote(Csv *csv) {
    source_error(csv->source, csv->line, "csv-open-quote",
                 "a quote opens in this row and is not closed")
        ->hint = "close the quote, or double it (\"\") if it belongs to the text";
}

static bool read_row(Csv *csv) {
    Source *source = csv->source;
    csv->line = source->line + 1;
    csv->rejected = false;
    for (char *line; !source->failed && (line = source_next_line(source));) {
        csv->fields = csv_split_line(csv->splitter, line);
        if (csv->fields)
            return true;
        if (csv_splitter_pending(csv->splitter) > source->line_limit)
            break;
    }
    if (csv_splitter_pending(csv->splitter) && !source->failed)
        report_open_quote(csv);
    return false;
}

static bool repeats_header(const Csv *csv) {
    for (int i = 0; (size_t)i < csv->named; i++)
        if (strcmp(csv_cell(csv, i), csv_header(csv, i)) != 0)
            return false;
    return true;
}

static bool spells_missing(const char *cell) {
    return !*cell || text_is_one_of(cell, "-|–|—|N/A|n/a|NA|None|none|null|NULL|NaN|nan|-nan|#N/A");
}

static size_t decimals_of(const char *cell, char mark) {
    const char *point = strrchr(cell, mark ? mark : '.');
    return point ? strspn(point + 1, "0123456789") : 0;
}

static bool is_cut_short(Csv *csv) {
    LastCells *above = &csv->last_cells;
    const char *cell = csv->fields->pdata[csv->fields->len - 1];
    size_t decimals = decimals_of(cell, csv->layout.decimal_mark);
    bool is_number = g_ascii_isdigit(cell[*cell == '-']) &&
                     g_ascii_isdigit(cell[strlen(cell) - 1]) &&
                     !cell[strspn(cell, "0123456789.,+-eE")];
    if (csv->source->line_is_open && above->rows && above->all_numbers)
        return is_number ? decimals < above->fewest_decimals && !strpbrk(cell, "eE")
                         : !*cell || !spells_missing(cell);
    above->rows++;
    above->all_numbers &= is_number;
    above->fewest_decimals = MIN(above->fewest_decimals, decimals);
    return false;
}

static bool has_right_width(const Csv *csv) {
    size_t width = csv->fields->len;
    return (width == csv->layout.width || width == csv->headers->len) &&
           csv_filled_width(csv->fields) <= MAX(csv->named, csv->headers->len);
}

static bool is_comment(const Csv *csv) {
    return *csv_cell(csv, 0) == '#' && !has_right_width(csv);
}

bool csv_next(Csv *csv) {
    while (read_row(csv)) {
        if (csv_filled_width(csv->fields) == 0 || repeats_header(csv) || is_comment(csv))
            continue;
        if (!has_right_width(csv) && csv->source->line > csv->line) {
            report_open_quote(csv); /* it swallowed rows up to some later quote */
        } else if (!has_right_width(csv)) {
            source_skip_row(csv->source, csv->line, "csv-field-count",
                            "this row has %u field%s where the header has %u", csv->fields->len,
                            csv->fields->len == 1 ? "" : "s", csv->headers->len);
        } else if (is_cut_short(csv)) {
            source_skip_row(
                csv->source, csv->line, "cut-short",
                "the last row has no line end and looks cut short (if it is whole, end the line)");
        } else {
            return true;
        }
    }
    return false;
}

Place csv_place(const Csv *csv) {
    return (Place){csv->source->path, csv->line};
}

const char *csv_cell(const Csv *csv, int column) {
    return column >= 0 && (unsigned)column < csv->fields->len ? csv->fields->pdata[column] : "";
}

const char *csv_text(const Csv *csv, int column) {
    const char *cell = csv_cell(csv, column);
    return *cell ? intern(cell) : NULL;
}

/* With commas between fields a point is a decimal point; with semicolons or tabs nothing says so.
 */
static double parse_with_unknown_mark(Csv *csv, int column, const char *cell) {
    csv->layout.decimal_mark = csv_decimal_evidence(cell);
    if (csv->layout.decimal_mark)
        return number_parse_grouped(cell, csv->layout.decimal_mark);
    double as_point = number_parse_grouped(cell, '.'), as_comma = number_parse_grouped(cell, ',');
    bool usual =
        csv->layout.delimiter == ',' || (csv->layout.delimiter == '\t' && !strchr(cell, ','));
    if (present(as_point) && as_point != as_comma && !usual && !csv->source->failed)
        source_error(csv->source, csv->line, "csv-ambiguous-number",
                     "'%s' in the column %s can mean %s or %s", cell, csv_header(csv, column),
                     number_text(as_point), number_text(as_comma))
            ->hint = "set inputs.decimal_mark to point or comma";
    return as_point;
}

double csv_try_number(Csv *csv, int column) {
    const char *cell = csv_cell(csv, column);
    if (!*cell)
        return NAN;
    bool point_is_decimal = csv->layout.decimal_mark == '.' ||
                            (!csv->layout.decimal_mark && csv->layout.delimiter == ',');
    double plain = point_is_decimal || !strchr(cell, '.') ? number_parse(cell) : NAN;
    if (present(plain))
        return plain;
    return csv->layout.decimal_mark ? number_parse_grouped(cell, csv->layout.decimal_mark)
                                    : parse_with_unknown_mark(csv, column, cell);
}

double csv_number(Csv *csv, int column) {
    double value = csv_try_number(csv, column);
    if (!present(value) && !spells_missing(csv_cell(csv, column)))
        csv_reject(csv, "'%s' in the column %s is not a usable number",
                   text_shorten(csv_cell(csv, column), 40), csv_header(csv, column));
    return value;
}

double csv_amount(Csv *csv, int column) {
    double value = csv_number(csv, column);
    if (value < 0)
        csv_reject(csv, "%s is negative (%s)", csv_header(csv, column), csv_cell(csv, column));
    return value < 0 ? NAN : value;
}

void csv_reject(Csv *csv, const char *format, ...) {
    if (csv->rejected)
        return;
    csv->rejected = true;
    va_list args;
    va_start(args, format);
    g_autofree char *reason = g_strdup_vprintf(format, args);
    va_end(args);
    source_skip_row(csv->source, csv->line, "bad-row", "%s", reason);
}

bool csv_row_ok(const Csv *csv) {
    return !csv->rejected && !csv->source->failed;
}
