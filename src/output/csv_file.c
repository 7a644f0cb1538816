#include "output/csv_file.h"

#include "base/number.h"
#include "table/csv_text.h"

static void append_cell(GString *out, const void *row, const Column *column) {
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
    case COLUMN_SAMPLES: /* in brackets, so that a first negative one cannot start a formula */
        for (size_t i = 0; i < cell_samples(row, column)->count; i++)
            g_string_append(g_string_append_c(out, i ? ' ' : '['),
                            number_write(cell_samples(row, column)->values[i], number));
        g_string_append_c(out, ']');
        break;
    }
}

void csv_file_write(const Table *table, TextOutput *output) {
    GString *out = output->text;
    for (const Column *column = table->schema->columns; column->id; column++)
        g_string_append(g_string_append(out, column->id), column[1].id ? "," : "");
    g_string_append(out, table->jobs ? "," JOB_COLUMN "\n" : "\n");
    for (size_t i = 0; i < table_length(table); i++) {
        for (const Column *column = table->schema->columns; column->id; column++) {
            if (!cell_is_missing(table_row(table, i), column))
                append_cell(out, table_row(table, i), column);
            if (column[1].id || table->jobs)
                g_string_append_c(out, ',');
        }
        csv_append_text(out, table_job(table, i));
        g_string_append_c(out, '\n');
        text_output_drain(output);
    }
}
