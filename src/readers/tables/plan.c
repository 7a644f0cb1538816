#include "readers/tables/plan.h"

#include "base/array.h"
#include "input/tabular.h"

#include <string.h>

const char *const part_keys[PARTS] = {"value", "median", "mean", "sd",
                                      "error", "min",    "max",  "count"};

TypedColumn *plan_use_by(TablePlan *plan, TypedColumn *column, const char *rule) {
    if (column && !g_hash_table_lookup(plan->used, column))
        g_hash_table_insert(plan->used, column, (gpointer)rule);
    return column;
}

TypedColumn *plan_use(TablePlan *plan, TypedColumn *column) {
    return plan_use_by(plan, column, NULL);
}

const TypedColumn *measure_column(const Measure *measure) {
    for (MeasurePart part = 0; part < PARTS; part++)
        if (measure->columns[part])
            return measure->columns[part];
    return NULL;
}

static void use_filters(TablePlan *plan) {
    Value *where = value_get(plan->entry, "where");
    if (!where)
        return;
    json_object_iter filter;
    json_object_object_foreachC (where, filter)
        plan_use(plan, file_table_find(plan->file, filter.key));
}

TablePlan *table_plan_empty(FileTable *file, const Value *entry, PlanPurpose purpose) {
    TablePlan *plan = g_new0(TablePlan, 1);
    *plan = (TablePlan){.file = file,
                        .purpose = purpose,
                        .statuses = g_ptr_array_new(),
                        .entry = entry,
                        .measures = array_new(Measure),
                        .dimensions = g_ptr_array_new(),
                        .other_dimensions = g_ptr_array_new(),
                        .derived = g_ptr_array_new(),
                        .settings = g_ptr_array_new(),
                        .identity = g_ptr_array_new(),
                        .counters = g_ptr_array_new(),
                        .unexplained = g_ptr_array_new(),
                        .set_by = g_hash_table_new(NULL, NULL),
                        .used = g_hash_table_new(NULL, NULL)};
    return plan;
}

TablePlan *table_plan_new(FileTable *file, const Value *entry, PlanPurpose purpose) {
    g_autoptr(TablePlan) plan = table_plan_empty(file, entry, purpose);
    plan->is_named = table_has_own_names(file, entry);
    plan->failure = field_of_text(plan, tabular_failure_field(entry));
    if (plan->failure.text && !strchr(plan->failure.text, '{'))
        plan->failure.text = NULL; /* the column is absent while nothing fails */
    if (!plan_find_keys(plan))
        return NULL;
    if (!tabular_failure_field(entry) && !value_get(entry, "title"))
        plan_guess_failures(plan);
    if (!plan_find_measures(plan))
        return NULL;
    plan_find_usual_name(plan);
    use_filters(plan);
    plan_find_x_names(plan);
    plan_guess_dimensions(plan);
    plan_number_namesakes(plan);
    return g_steal_pointer(&plan);
}

void table_plan_free(TablePlan *plan) {
    if (!plan)
        return;
    ARRAY_FOREACH (Measure, measure, plan->measures)
        g_free(measure->is_left_out);
    g_array_unref(plan->measures);
    g_ptr_array_unref(plan->statuses);
    g_ptr_array_unref(plan->dimensions);
    g_ptr_array_unref(plan->other_dimensions);
    g_ptr_array_unref(plan->derived);
    g_ptr_array_unref(plan->settings);
    g_ptr_array_unref(plan->identity);
    g_ptr_array_unref(plan->counters);
    g_ptr_array_unref(plan->unexplained);
    g_hash_table_unref(plan->set_by);
    g_hash_table_unref(plan->used);
    g_free(plan);
}
