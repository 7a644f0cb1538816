#include "readers/figure_data.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/csv_header.h"
#include "input/tabular.h"
#include "records/figure_data.h"
#include "table/format.h"
#include "table/header.h"

#include <string.h>

enum { MOST_KEY_VALUES = 1000 };

#define COUNTER_WORDS "rep|repeat|repetition|trial|iter|iteration|sample|seed|run|round|i|id|index"

/* One column of the table to be: a cell for each code of the file's column. */
typedef struct {
    const CellColumn *source;
    GArray *numbers;  /* double; NULL for text */
    GPtrArray *texts; /* interned; NULL for numbers */
} Decoding;

static void decoding_clear(gpointer data) {
    Decoding *decoding = data;
    g_clear_pointer(&decoding->numbers, g_array_unref);
    g_clear_pointer(&decoding->texts, g_ptr_array_unref);
}

static const char *cell_unit(const CellNumber *number) {
    return text_equal(number->unit, CLOCK_UNIT) ? "s" : unit_parse(number->unit).symbol;
}

/* In the column's unit, which is that of the first cell unless the header gave one. A cell whose
 * unit does not convert is no number. */
static GArray *decode_numbers(Cells *cells, CellColumn *source, Column *column) {
    const CellNumber *parsed = cells_numbers(cells, source);
    GArray *numbers = array_new(double);
    for (unsigned code = 0; code < source->texts->len; code++) {
        double value = parsed[code].value;
        const char *unit = has_value(value) && parsed[code].unit ? cell_unit(&parsed[code]) : NULL;
        if (!column->unit)
            column->unit = unit;
        if (unit && !text_equal(unit, column->unit))
            value *= unit_ratio(unit, column->unit);
        array_push(numbers, &value);
    }
    return numbers;
}

/* Whether most of the column's distinct texts are numbers, or any is and the header is a measure's.
 */
static bool holds_numbers(const CellColumn *source, const Header *header) {
    enum { SAMPLE = 200 };
    unsigned numbers = 0, words = 0;
    for (unsigned code = 1; code < MIN(source->texts->len, SAMPLE); code++) {
        const char *text = source->texts->pdata[code];
        CellNumber number;
        if (cell_is_number(text, &number) &&
            (!number.unit || header->is_measure || text_equal(number.unit, CLOCK_UNIT) ||
             unit_parse(number.unit).kind != UNIT_UNKNOWN))
            numbers++;
        else
            words += !csv_spells_missing(text) && !csv_spells_failure(text);
    }
    return header->is_measure ? numbers > 0 || words == 0 : numbers > words;
}

/* "007", or "3.10" beside "3.9": as a name, the number would not do. */
static bool has_meaningful_zeros(const CellColumn *source) {
    bool ends_in_zero = false, decimals_vary = false;
    size_t first_decimals = 0;
    for (unsigned code = 1; code < source->texts->len; code++) {
        const char *text = source->texts->pdata[code], *point = strchr(text, '.');
        size_t decimals = point ? strlen(point + 1) : 0;
        if (text[0] == '0' && g_ascii_isdigit(text[1]))
            return true;
        if (code == 1)
            first_decimals = decimals;
        decimals_vary |= decimals != first_decimals;
        ends_in_zero |= decimals > 1 && g_str_has_suffix(text, "0");
    }
    return ends_in_zero && decimals_vary;
}

/* NULL when the numbers say it all. Of many texts, only those that are no number are kept. */
static GPtrArray *decode_texts(const CellColumn *source, const GArray *numbers) {
    bool keeps_all = !numbers || source->texts->len <= MOST_KEY_VALUES;
    bool is_needed = !numbers || (keeps_all && has_meaningful_zeros(source));
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    for (unsigned code = 0; code < source->texts->len; code++) {
        const char *text = source->texts->pdata[code];
        bool is_number = numbers && has_value(doubles(numbers)[code]);
        bool is_empty = numbers ? !is_number && csv_spells_missing(text) : !*text;
        is_needed |= !is_number && !is_empty;
        g_ptr_array_add(texts,
                        is_empty || (is_number && !keeps_all) ? NULL : (gpointer)intern(text));
    }
    return is_needed ? g_steal_pointer(&texts) : NULL;
}

/* Whether the column looks like something that was varied on purpose: a few values, each repeated.
 */
static bool is_dimension(const Cells *cells, const CellColumn *source, const Header *header) {
    if (header->is_measure || header->statistic != HEADER_PLAIN ||
        header_has_word(header->words, COUNTER_WORDS) || source->texts->len > MOST_KEY_VALUES)
        return false;
    g_autofree unsigned *counts = g_new0(unsigned, source->texts->len);
    for (size_t row = 0; row < cells_length(cells); row++)
        counts[cells_code(source, row)]++;
    for (unsigned code = 1; code < source->texts->len; code++)
        if (counts[code] == 1)
            return false;
    return true;
}

static void add_column(Cells *cells, CellColumn *source, GArray *columns, GArray *decodings) {
    Header header = header_parse(source->header);
    Column column = {.id = source->header,
                     .type = COLUMN_NUMBER,
                     .role = is_dimension(cells, source, &header) ? ROLE_KEY : ROLE_MEASURE,
                     .title = header.label,
                     .unit = header.unit.symbol,
                     .better = header.better};
    GArray *numbers =
        holds_numbers(source, &header) ? decode_numbers(cells, source, &column) : NULL;
    GPtrArray *texts = decode_texts(source, numbers);
    if (column.better == BETTER_NEITHER)
        column.better = unit_parse(column.unit).better;
    if (numbers) {
        array_push(columns, &column);
        array_push(decodings, &(Decoding){source, .numbers = numbers});
        column.id = written_column_id(column.id);
        column.role = ROLE_NOTE;
    }
    if (texts) {
        column.type = COLUMN_TEXT;
        column.unit = NULL;
        array_push(columns, &column);
        array_push(decodings, &(Decoding){source, .texts = texts});
    }
}

static void read_figure_data(Source *source, Dataset *records) {
    g_autoptr(Cells) cells =
        tabular_read(source, tabular_entry_for(source->settings, source->path), NULL, NULL);
    if (!cells) {
        if (!source->failed)
            source_error(source, 0, "not-a-table",
                         "a figure or number needs it, but it is not a table")
                ->hint = "for a harness's own file, name a result table such as benchmarks";
        return;
    }
    if (!cells_length(cells)) {
        source_error(source, 0, "no-rows", "a figure or number needs it, but it has no rows");
        return;
    }
    g_autoptr(GArray) columns = array_new(Column);
    g_autoptr(GArray) decodings = array_new(Decoding);
    g_array_set_clear_func(decodings, decoding_clear);
    for (unsigned i = 0; i < cells->columns->len; i++)
        add_column(cells, cells->columns->pdata[i], columns, decodings);
    const Schema *schema =
        file_schema_new(source->path, (const Column *)(void *)columns->data, columns->len);
    Table *table = dataset_table(records, schema);
    for (size_t index = 0; index < cells_length(cells); index++) {
        void *row = table_append(table);
        for (unsigned i = 0; i < decodings->len; i++) {
            const Decoding *decoding = &g_array_index(decodings, Decoding, i);
            unsigned code = cells_code(decoding->source, index);
            if (decoding->numbers)
                cell_set_number(row, &schema->columns[i], doubles(decoding->numbers)[code]);
            else
                cell_set_text(row, &schema->columns[i], decoding->texts->pdata[code]);
        }
    }
}

const Reader figure_data_reader = {
    .name = "figure_data", .description = "A table that a figure names", .read = read_figure_data};
