#include "output/csv_file.h"

#include "base/number.h"
#include "table/csv_text.h"
#include "table/samples.h"

#include <string.h>

/* In characters: what a spreadsheet keeps of a cell. */
enum { LONGEST_CELL = 32767 };

/* What a spreadsheet keeps of a file, below its header. */
enum { MOST_SHEET_ROWS = 1048575 };

static bool fits_in_cell(const Samples *samples) {
    if (samples->count * NUMBER_TEXT_SIZE < LONGEST_CELL)
        return true;
    if (2 * samples->count > LONGEST_CELL) /* a digit and a space each */
        return false;
    char number[NUMBER_TEXT_SIZE];
    size_t length = 1;
    for (size_t i = 0; i < samples->count && length <= LONGEST_CELL; i++)
        length += 1 + strlen(number_write(samples->values[i], number));
    return length <= LONGEST_CELL;
}

/* The number of the list in LONG_SAMPLES_FILE, from 1; or 0. */
static unsigned number_of_list(const GPtrArray *long_samples, const Samples *samples) {
    unsigned index;
    if (g_ptr_array_find_with_equal_func((GPtrArray *)long_samples, samples, samples_equal, &index))
        return index + 1;
    return 0;
}

static void add_long_samples(GPtrArray *long_samples, const Table *table, const Column *column) {
    for (size_t i = 0; i < table_length(table); i++) {
        const Samples *samples = cell_samples(table_row(table, i), column);
        if (samples && !fits_in_cell(samples) && !number_of_list(long_samples, samples))
            g_ptr_array_add(long_samples, (gpointer)samples);
    }
}

GPtrArray *csv_long_samples_find(const Dataset *results) {
    GPtrArray *long_samples = g_ptr_array_new();
    for (unsigned i = 0; i < results->tables->len; i++) {
        const Table *table = results->tables->pdata[i];
        for (const Column *column = table->schema->columns; column->id; column++)
            if (column->type == COLUMN_SAMPLES)
                add_long_samples(long_samples, table, column);
    }
    return long_samples;
}

bool csv_long_samples_fit(const GPtrArray *long_samples) {
    size_t rows = 0;
    for (unsigned i = 0; i < long_samples->len; i++)
        rows += ((const Samples *)long_samples->pdata[i])->count;
    return rows <= MOST_SHEET_ROWS;
}

void csv_long_samples_write(const GPtrArray *long_samples, TextOutput *output) {
    g_string_append(output->text, "list,value");
    for (unsigned i = 0; i < long_samples->len; i++) {
        g_autofree char *row_start = g_strdup_printf("\n%u,", i + 1);
        g_string_append(output->text, row_start);
        samples_write(long_samples->pdata[i], row_start, 1, output);
    }
    g_string_append_c(output->text, '\n');
}

/* In brackets, so that a first negative one cannot start a formula. */
static void append_samples(TextOutput *output, const Samples *samples,
                           const LongSamples *long_samples) {
    unsigned list = long_samples ? number_of_list(long_samples->lists, samples) : 0;
    if (list && long_samples->are_only_in_json) {
        g_string_append_printf(output->text, "%zu samples in results.json", samples->count);
    } else if (list) {
        g_string_append_printf(output->text, "list %u in " LONG_SAMPLES_FILE, list);
    } else {
        g_string_append_c(output->text, '[');
        samples_write(samples, " ", 1, output);
        g_string_append_c(output->text, ']');
    }
}

static void append_cell(TextOutput *output, const void *row, const Column *column,
                        const LongSamples *long_samples) {
    GString *out = output->text;
    char number[NUMBER_TEXT_SIZE];
    switch (column->type) {
    case COLUMN_TEXT:
        csv_append_text(out, cell_text(row, column));
        break;
    case COLUMN_NUMBER:
    case COLUMN_INTEGER:
        g_string_append(out, number_write(cell_number(row, column), number));
        break;
    case COLUMN_FLAG:
        g_string_append(out, cell_number(row, column) != 0 ? "true" : "false");
        break;
    case COLUMN_SAMPLES:
        append_samples(output, cell_samples(row, column), long_samples);
        break;
    }
}

void csv_file_write(const Table *table, const LongSamples *long_samples, TextOutput *output) {
    GString *out = output->text;
    for (const Column *column = table->schema->columns; column->id; column++) {
        csv_append_text(out, column->id);
        g_string_append(out, column[1].id ? "," : "");
    }
    g_string_append(out, table->jobs ? "," JOB_COLUMN "\n" : "\n");
    for (size_t i = 0; i < table_length(table); i++) {
        for (const Column *column = table->schema->columns; column->id; column++) {
            if (!cell_is_missing(table_row(table, i), column))
                append_cell(output, table_row(table, i), column, long_samples);
            if (column[1].id || table->jobs)
                g_string_append_c(out, ',');
        }
        csv_append_text(out, table_job(table, i));
        g_string_append_c(out, '\n');
        text_output_drain(output);
    }
}
