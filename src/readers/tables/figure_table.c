/* A file that a figure, a number or a dataset names. It is read as the benchmarks analysis reads
 * it, but need not have a header that is a measure. */
#include "readers/tables/figure_table.h"

#include "base/number.h"
#include "base/text.h"
#include "input/csv_header.h"
#include "input/tabular.h"
#include "input/workbook.h"
#include "readers/tables/apply.h"
#include "readers/tables/tables.h"

/* A title has one field, and a comment starts with #. */
static bool has_several_names(const GPtrArray *fields, const void *unused) {
    unsigned names = 0;
    for (unsigned i = 0; i < fields->len; i++) {
        CellNumber number;
        if (cell_is_number(fields->pdata[i], &number) && !number.unit)
            return false;
        names += *(const char *)fields->pdata[i] != '\0';
    }
    return names >= 2 && *(const char *)fields->pdata[0] != '#';
}

static FileTable *read_table(Source *source, const Value *entry) {
    CsvLayout layout;
    if (is_workbook(source)) /* a figure may draw on any sheet */
        return file_table_read(source, entry, NULL, NULL);
    if (table_entry_fits(source, entry))
        return file_table_read(source, entry, table_is_header_for, entry);
    bool has_header = csv_find_header(source, has_several_names, NULL, &layout);
    return file_table_read(source, entry, has_header ? has_several_names : NULL, NULL);
}

/* A run that failed has no values. */
static void blank_failed_rows(const TablePlan *plan) {
    for (size_t row = 0; row < file_table_length(plan->file); row++) {
        if ((!plan->failure.column && !plan->failure.text) || !plan_row_failure(plan, row))
            continue;
        TYPED_FOREACH (column, plan->file->table) {
            if (column->about.role != ROLE_MEASURE ||
                (typed_code(column, row) && csv_spells_failure(typed_written(column, row))))
                continue;
            typed_set_number(column, row, NAN);
            typed_set_samples(column, row, NULL);
            typed_set_text(column, row, "failed");
        }
    }
}

/* Among numbers, "N/A" and the like are gaps. "13b" and "10k" are names, unless they are measured.
 */
static void settle_words(TypedColumn *column) {
    if (!typed_holds_numbers(column))
        return;
    g_autoptr(GPtrArray) units = typed_units(column);
    for (unsigned i = 0; i < units->len && column->row_units; i++)
        if (column->about.role != ROLE_MEASURE &&
            unit_parse(units->pdata[i]).kind == UNIT_UNKNOWN &&
            !text_equal(units->pdata[i], NO_UNIT))
            column->about.type = COLUMN_TEXT;
    for (size_t row = 0; column->codes && row < column->length; row++)
        if (column->codes[row] && !has_value(typed_number(column, row)) &&
            csv_spells_missing(typed_written(column, row)))
            column->codes[row] = 0;
}

static void read_figure_table(Source *source, Dataset *unused) {
    const Value *entry = table_find_entry(source);
    if (!entry)
        entry = tabular_entry_for(source->settings, source->path);
    g_autoptr(FileTable) file = read_table(source, entry);
    if (!file) {
        if (!source->failed)
            source_error(source, 0, "not-a-table",
                         "a figure or number needs it, but it is not a table")
                ->hint = "for a harness's own file, name a result table such as benchmarks";
        return;
    }
    g_autoptr(GPtrArray) own_columns = g_ptr_array_copy(file->table->columns, NULL, NULL);
    g_ptr_array_set_free_func(own_columns, NULL);
    g_autoptr(TablePlan) plan = table_plan_new(file, entry, PLAN_FOR_FIGURES);
    if (plan) {
        plan_apply(plan);
        blank_failed_rows(plan);
    } else {
        g_autofree bool *is_left_out = table_apply_filters(file, value_get(entry, "where"));
        file_table_drop(file, is_left_out);
    }
    if (!file_table_length(file)) {
        source_error(source, 0, "no-rows", "a figure or number needs it, but it has no rows");
        return;
    }
    source->table = typed_table_new(source->path, file_table_length(file));
    for (unsigned i = 0; i < own_columns->len; i++)
        settle_words(typed_table_put(source->table, typed_column_ref(own_columns->pdata[i])));
}

const Reader figure_table_reader = {
    .name = "figure_data", .description = "A table that a figure names", .read = read_figure_table};
