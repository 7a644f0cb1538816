#include "input/csv.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/csv_layout.h"
#include "input/csv_split.h"
#include "input/csv_tail.h"

#include <string.h>

struct Csv {
    Source *source;
    CsvLayout layout;
    CsvSplitter *splitter;
    GPtrArray *headers;
    size_t named; /* headers before any trailing separators */
    GPtrArray *fields;
    long line;
    bool rejected;
    bool ends_in_quote;
    CsvTail *tail;
    long assumed_line; /* of the first number that was read with a point for lack of evidence */
    bool warned_of_comma;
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
    csv->tail = csv_tail_new();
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
    csv_tail_free(csv->tail);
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
        csv->ends_in_quote = source->line_is_open && g_str_has_suffix(line, "\"");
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

static bool is_cut_short(Csv *csv) {
    if (!csv->source->line_is_open) {
        csv_tail_observe(csv->tail, csv->fields, csv->layout.decimal_mark);
        return false;
    }
    TailVerdict verdict = csv->ends_in_quote
                              ? TAIL_WHOLE
                              : csv_tail_judge(csv->tail, csv->fields, csv->layout.decimal_mark);
    if (verdict == TAIL_UNSURE)
        diag_note(csv->source->diagnostics, "no-line-end", csv_place(csv),
                  "the last row has no line end; its last field is taken to be whole");
    return verdict == TAIL_CUT;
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

#define DECIMAL_HINT "set inputs.decimal_mark to point or comma"

static void adopt_decimal_mark(Csv *csv, char mark, const char *cell) {
    csv->layout.decimal_mark = mark;
    if (mark == ',' && csv->assumed_line && !csv->source->failed)
        source_error(csv->source, csv->line, "csv-ambiguous-number",
                     "'%s' has a decimal comma, but line %ld was read with a decimal point", cell,
                     csv->assumed_line)
            ->hint = DECIMAL_HINT;
}

/* Between commas or tabs, 1.234 has a decimal point. A quoted 1,234 between commas most often has
 * thousands, which is worth a warning. Elsewhere nothing favours either reading. */
static void settle_ambiguity(Csv *csv, int column, double as_point, double as_comma) {
    const char *cell = csv_cell(csv, column);
    bool has_comma = strchr(cell, ',') != NULL;
    bool refused = csv->layout.delimiter == ';' || (csv->layout.delimiter == '\t' && has_comma);
    csv->assumed_line = csv->assumed_line ? csv->assumed_line : csv->line;
    if (csv->source->failed || (!refused && (!has_comma || csv->warned_of_comma)))
        return;
    csv->warned_of_comma = true;
    csv->source->failed = refused;
    diag_add(csv->source->diagnostics, refused ? SEVERITY_ERROR : SEVERITY_WARNING,
             "csv-ambiguous-number", csv_place(csv), "'%s' in the column %s can mean %s or %s%s",
             cell, csv_header(csv, column), number_text(as_point), number_text(as_comma),
             refused ? "" : "; the first is taken")
        ->hint = DECIMAL_HINT;
}

static double parse_with_unknown_mark(Csv *csv, int column, const char *cell) {
    double as_point = number_parse_grouped(cell, '.'), as_comma = number_parse_grouped(cell, ',');
    if (present(as_point) != present(as_comma))
        adopt_decimal_mark(csv, present(as_point) ? '.' : ',', cell);
    else if (present(as_point) && as_point != as_comma)
        settle_ambiguity(csv, column, as_point, as_comma);
    return present(as_point) ? as_point : as_comma;
}

double csv_try_number(Csv *csv, int column) {
    const char *cell = csv_cell(csv, column);
    if (!*cell)
        return NAN;
    double plain = csv->layout.decimal_mark == '.' || !strchr(cell, '.') ? number_parse(cell) : NAN;
    if (present(plain))
        return plain;
    return csv->layout.decimal_mark ? number_parse_grouped(cell, csv->layout.decimal_mark)
                                    : parse_with_unknown_mark(csv, column, cell);
}

double csv_number(Csv *csv, int column) {
    double value = csv_try_number(csv, column);
    if (!present(value) && !csv_spells_missing(csv_cell(csv, column)))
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
