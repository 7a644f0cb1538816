#include "input/csv.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/csv_header.h"
#include "input/csv_split.h"

#include <string.h>

typedef enum {
    IN_TABLE,
    IN_FOREIGN_TABLE, /* under a header that lacks a required column */
    AT_NEW_TABLE,     /* the current row is a header with the required columns, and other ones */
} CsvState;

struct Csv {
    Source *source;
    GStrv required;
    CsvLayout layout;
    CsvSplitter *splitter;
    CsvState state;
    GPtrArray *headers;
    bool headers_hold_number;
    size_t named;        /* headers before any trailing separators */
    size_t header_width; /* fields of the latest header, counting those */
    GArray *order;       /* for each of `headers`, its field under the latest header; or NULL */
    GPtrArray *fields;
    long line;
    long filled_line;        /* where the last row that was not empty ended */
    bool follows_empty_line; /* an empty line came before that row */
    bool rejected;
    bool ends_in_quote;
    /* Of the first rows' last fields: how many were seen, and the fewest digits that one has before
     * a decimal point; 0 if one has no point. */
    unsigned last_fields;
    size_t fewest_digits;
    bool among_other_text;
    int unnamed_field; /* see csv_allow_unnamed_field */
    int early_end;     /* see csv_allow_early_end */
    DecimalMark decimal;
};

bool csv_probe(Source *source, const char *const *required) {
    CsvLayout layout;
    return csv_find_layout(source, required, &layout);
}

static void take_headers(Csv *csv, const GPtrArray *fields) {
    g_ptr_array_set_size(csv->headers, 0);
    for (unsigned i = 0; fields && i < fields->len; i++)
        g_ptr_array_add(csv->headers, (gpointer)intern(fields->pdata[i]));
    csv->named = csv_filled_width(csv->headers);
    csv->headers_hold_number = csv_holds_number(csv->headers);
    csv->header_width = csv->headers->len;
    csv->filled_line = csv->source->line;
    csv->state = IN_TABLE;
}

Csv *csv_open_layout(Source *source, const CsvLayout *layout, const char *const *required) {
    Csv *csv = g_new0(Csv, 1);
    csv->source = source;
    csv->unnamed_field = csv->early_end = -1;
    csv->layout = *layout;
    csv->decimal = decimal_mark_new(source, layout->delimiter, layout->decimal_mark);
    csv->splitter = csv_splitter_new(layout->delimiter);
    csv->headers = g_ptr_array_new();
    csv->required = g_strdupv((char **)required);
    char *line = NULL;
    while (source->line < layout->header_line && (line = source_next_line(source)))
        continue;
    take_headers(csv, line ? csv_split_line(csv->splitter, line) : NULL);
    return csv;
}

Csv *csv_open(Source *source, const char *const *required) {
    CsvLayout layout;
    if (!csv_find_layout(source, required, &layout))
        g_error("csv_open without csv_probe on %s", source->path);
    return csv_open_layout(source, &layout, required);
}

void csv_name_columns(Csv *csv, const GPtrArray *names) {
    take_headers(csv, names);
}

void csv_allow_other_text(Csv *csv) {
    csv->among_other_text = true;
}

void csv_allow_unnamed_field(Csv *csv, int column) {
    csv->unnamed_field = column;
}

void csv_allow_early_end(Csv *csv, int column) {
    csv->early_end = column;
}

void csv_close(Csv *csv) {
    if (!csv)
        return;
    if (csv->state == AT_NEW_TABLE)
        source_skip_row(csv->source, csv->line, "csv-other-table",
                        "the rest of the file, from this header on, has other columns");
    csv_splitter_free(csv->splitter);
    g_strfreev(csv->required);
    g_clear_pointer(&csv->order, g_array_unref);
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

/* The current row is a header. Its rows may have as many trailing separators as those above had. */
static void enter_header(Csv *csv) {
    csv->layout.width = csv->layout.width + csv->fields->len - csv->header_width;
    csv->header_width = csv->fields->len;
    g_clear_pointer(&csv->order, g_array_unref);
    csv->order = csv_match_order(csv->headers, csv->fields);
    if (csv->order) {
        csv->state = IN_TABLE;
    } else if (csv_has_columns(csv->fields, (const char *const *)csv->required)) {
        csv->state = AT_NEW_TABLE;
    } else {
        csv->state = IN_FOREIGN_TABLE;
        if (!csv->among_other_text)
            source_skip_row(csv->source, csv->line, "csv-other-table",
                            "the table that starts here lacks columns that the first one has");
    }
}

/* Whether an empty line precedes the current row and not the one before. Some files have one after
 * every row. */
static bool track_gaps(Csv *csv) {
    bool previous_did = csv->follows_empty_line;
    csv->follows_empty_line = csv->line > csv->filled_line + 1;
    bool is_first_row = csv->filled_line == csv->layout.header_line;
    csv->filled_line = csv->source->line;
    return csv->follows_empty_line && !previous_did && !is_first_row;
}

static bool has_right_width(const Csv *csv) {
    size_t width = csv->fields->len;
    return (width == csv->layout.width || width == csv->header_width) &&
           csv_filled_width(csv->fields) <= csv->header_width;
}

static bool is_comment(const Csv *csv) {
    return *(const char *)csv->fields->pdata[0] == '#' && !has_right_width(csv);
}

static bool is_message(const Csv *csv) {
    return csv->among_other_text && csv->fields->len == 1 &&
           !g_ascii_isdigit(*(const char *)csv->fields->pdata[0]);
}

static const char *last_field(const Csv *csv) {
    return csv->fields->pdata[csv->fields->len - 1];
}

static void note_last_field(Csv *csv) {
    enum { SAMPLE_ROWS = 200 };
    if (csv->last_fields == SAMPLE_ROWS)
        return;
    size_t digits = strspn(last_field(csv), G_CSET_DIGITS);
    if (last_field(csv)[digits] != '.')
        digits = 0;
    csv->fewest_digits = csv->last_fields++ ? MIN(csv->fewest_digits, digits) : digits;
}

/* As "4" is under 123.4 and 456.7. A file that was typed may well end in a whole number, but hardly
 * in one that is also shorter than all above. */
static bool last_field_is_cut(const Csv *csv) {
    return csv->last_fields > 0 && text_is_digits(last_field(csv)) &&
           strlen(last_field(csv)) < csv->fewest_digits;
}

/* Reports the current row unless it has all its fields. */
static bool check_fields(Csv *csv) {
    Source *source = csv->source;
    if (!has_right_width(csv) && source->line > csv->line) {
        report_open_quote(csv); /* the field ran on to a quote in a later row */
    } else if (!has_right_width(csv)) {
        source_skip_row(source, csv->line, "csv-field-count",
                        "this row has %u field%s where the header has %zu", csv->fields->len,
                        csv->fields->len == 1 ? "" : "s", csv->header_width);
    } else if (source->line_is_open && csv->fields->len < csv->layout.width) {
        source_skip_row(source, csv->line, "cut-short",
                        "the last row has no line end, and fewer fields than the rows above");
    } else if (source->line_is_open && !csv->ends_in_quote && last_field_is_cut(csv)) {
        source_skip_row(source, csv->line, "cut-short",
                        "the last row has no line end, and its last number is shorter than those "
                        "above; if it is whole, end the line");
    } else {
        note_last_field(csv);
        if (source->line_is_open && !csv->ends_in_quote)
            diag_note(source->diagnostics, "no-line-end", csv_place(csv),
                      "the last row has no line end; its last field is taken to be whole");
        return true;
    }
    return false;
}

static void drop_unnamed_field(Csv *csv) {
    if (csv->unnamed_field < 0 || csv_filled_width(csv->fields) != csv->named + 1)
        return;
    g_ptr_array_remove_index(csv->fields, (unsigned)csv->unnamed_field);
    if (csv->fields->len < csv->header_width) /* a spreadsheet has padded the header */
        g_ptr_array_add(csv->fields, "");
}

static void pad_early_end(Csv *csv) {
    if ((int)csv->fields->len != csv->early_end + 1 || csv->source->line_is_open)
        return;
    while (csv->fields->len < csv->header_width)
        g_ptr_array_add(csv->fields, "");
}

bool csv_next(Csv *csv) {
    while (csv->state != AT_NEW_TABLE && read_row(csv)) {
        if (csv_filled_width(csv->fields) == 0 || is_comment(csv) || is_message(csv))
            continue;
        drop_unnamed_field(csv);
        pad_early_end(csv);
        bool follows_gap = track_gaps(csv) && has_right_width(csv);
        bool is_clearly_data = !csv->headers_hold_number && csv_holds_number(csv->fields);
        if (!is_clearly_data &&
            csv_is_header(csv->fields, csv->headers, follows_gap || csv->among_other_text))
            enter_header(csv);
        else if (csv->state == IN_TABLE && check_fields(csv))
            return true;
    }
    return false;
}

bool csv_next_table(Csv *csv) {
    while (csv_next(csv))
        continue;
    if (csv->state != AT_NEW_TABLE)
        return false;
    take_headers(csv, csv->fields);
    return true;
}

Place csv_place(const Csv *csv) {
    return (Place){csv->source->path, csv->line};
}

const char *csv_cell(const Csv *csv, int column) {
    if (csv->order && column >= 0 && (unsigned)column < csv->order->len)
        column = g_array_index(csv->order, int, column);
    return column >= 0 && (unsigned)column < csv->fields->len ? csv->fields->pdata[column] : "";
}

const char *csv_text(const Csv *csv, int column) {
    const char *cell = csv_cell(csv, column);
    return *cell ? intern(cell) : NULL;
}

double csv_try_number(Csv *csv, int column) {
    return decimal_mark_parse(&csv->decimal, csv_cell(csv, column), csv_header(csv, column),
                              csv->line);
}

DecimalMark csv_decimal_mark(const Csv *csv) {
    return csv->decimal;
}

double csv_number(Csv *csv, int column) {
    double value = csv_try_number(csv, column);
    if (!has_value(value) && !csv_spells_missing(csv_cell(csv, column)))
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
