/* The plan of joined tables, for one of them. */
#include "base/array.h"
#include "base/number.h"
#include "readers/tables/plan.h"

typedef struct {
    FileTable *file;
    size_t first_row;
} TablePart;

/* A column that the file lacks, such as that of guessed failures, is copied from the whole. */
static TypedColumn *own_column(TablePart part, const TypedColumn *joined) {
    TypedTable *table = part.file->table;
    TypedColumn *own = joined ? typed_table_find(table, joined->about.id) : NULL;
    if (own || !joined)
        return own;
    own = typed_table_put(table, typed_column_new(joined->about, table->length));
    for (size_t row = 0; row < table->length; row++)
        typed_copy_cell(own, row, joined, part.first_row + row);
    return own;
}

static RowText own_field(TablePart part, RowText joined) {
    return (RowText){own_column(part, joined.column), joined.text};
}

static void add_own_columns(TablePart part, const GPtrArray *joined, GPtrArray *own) {
    for (unsigned i = 0; i < joined->len; i++)
        g_ptr_array_add(own, own_column(part, joined->pdata[i]));
}

static int compare_places(gconstpointer a, gconstpointer b, gpointer indexes_by_id) {
    return number_compare(count_of(indexes_by_id, (*(const TypedColumn *const *)a)->about.id),
                          count_of(indexes_by_id, (*(const TypedColumn *const *)b)->about.id));
}

TablePlan *table_plan_for_part(const TablePlan *whole, FileTable *file, size_t first_row) {
    TablePart part = {file, first_row};
    TablePlan *plan = table_plan_empty(file, whole->entry, whole->purpose);
    ARRAY_FOREACH (const Measure, joined, whole->measures) {
        Measure *measure = array_push(plan->measures, joined);
        for (MeasurePart each = 0; each < PARTS; each++)
            measure->columns[each] = own_column(part, joined->columns[each]);
        measure->metric = own_field(part, joined->metric);
        measure->unit = own_field(part, joined->unit);
        measure->better = own_field(part, joined->better);
    }
    plan->name = own_field(part, whole->name);
    plan->suite = own_field(part, whole->suite);
    plan->failure = own_field(part, whole->failure);
    plan->x_names = own_column(part, whole->x_names);
    plan->run = own_column(part, whole->run);
    plan->date = own_column(part, whole->date);
    plan->commit = own_column(part, whole->commit);
    add_own_columns(part, whole->dimensions, plan->dimensions);
    /* A name must not depend on the order of another file's columns. */
    if (!value_get(whole->entry, "dimensions") && !value_get(whole->entry, "name"))
        g_ptr_array_sort_with_data(plan->dimensions, compare_places, file->table->indexes_by_id);
    add_own_columns(part, whole->other_dimensions, plan->other_dimensions);
    add_own_columns(part, whole->derived, plan->derived);
    add_own_columns(part, whole->settings, plan->settings);
    add_own_columns(part, whole->identity, plan->identity);
    add_own_columns(part, whole->counters, plan->counters);
    add_own_columns(part, whole->unexplained, plan->unexplained);
    return plan;
}
