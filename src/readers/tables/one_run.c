#include "readers/tables/one_run.h"

#include "base/intern.h"
#include "base/text.h"
#include "readers/benchmarks/measurement.h"
#include "readers/tables/apply.h"
#include "readers/tables/dated_rows.h"
#include "readers/tables/rows.h"

#include <string.h>

static bool has_several_runs(const TablePlan *plan) {
    if (plan->run)
        return column_count_values(plan->run) > 1;
    if (!plan->date || column_count_values(plan->date) < 2)
        return false;
    if (plan->is_named)
        return true;
    /* Dates with a time of day stamp each row, and a long experiment takes several days. */
    g_autoptr(RowGroups) results = plan_group_rows(plan);
    POINTERS_FOREACH (const TypedColumn, column, plan->counters)
        if (!text_glob("run*", column->about.id))
            row_groups_split(results, column);
    return !strchr(typed_first_text(plan->date), ':') && row_groups_vary(results, plan->date);
}

static void pass_over_runs(Source *source, const TablePlan *plan) {
    source->passed = SEVERAL_RUNS;
    if (!plan->run || !plan->date)
        diag_warn(source->diagnostics, "several-runs", (Place){source->path, 0}, "skipped: %s",
                  SEVERAL_RUNS)
            ->hint = intern_printf("if its rows are repeats within one run, set inputs.tables to "
                                   "[{%s: \"\"}]",
                                   plan->run ? "run" : "date");
}

void table_pass_over_misfit(Source *source, const Value *entry) {
    source->passed = value_get(entry, "pattern")
                         ? "the pattern that inputs.tables gives for it matches nothing"
                         : "it lacks the columns that inputs.tables gives for it";
    if (value_get(entry, "files"))
        diag_warn(source->diagnostics, "missing-columns", (Place){source->path, 0}, "skipped: %s",
                  source->passed);
}

bool table_add_run(Source *source, const Value *entry, TablePlan *plan, Dataset *records) {
    if (source->failed && (!source->keep_rows || !plan))
        return false;
    if (!plan || (!file_table_length(plan->file) && !plan->is_named && !source->partial)) {
        if (!value_get(entry, "title"))
            table_pass_over_misfit(source, entry);
        return false;
    }
    if (has_several_runs(plan) && (plan->run || !table_keep_latest_run(plan))) {
        pass_over_runs(source, plan);
        return false;
    }
    plan_apply(plan);
    table_add_measurements(plan, NULL, records);
    return true;
}

/* What was only guessed to be results must not fail a run. */
static void turn_errors_into_warnings(Source *source, Dataset *records) {
    ARRAY_FOREACH (Diagnostic, item, source->diagnostics->items)
        if (item->severity == SEVERITY_ERROR)
            item->severity = SEVERITY_WARNING;
    if (source->failed || !dataset_row_count(records)) {
        g_ptr_array_set_size(records->tables, 0);
        if (!source->passed)
            source->passed = "it looks like a table of results, but could not be read";
    }
    source->failed = false;
}

bool table_add_guessed(Source *source, TablePlan *plan, Dataset *records) {
    bool is_unasked = plan && !plan->entry && !source->failed;
    if (!plan && !source->failed)
        source->passed = "no reader recognises its content";
    else if (is_unasked && plan_shows_monitor(plan))
        source->passed = "a monitor's log; a figure can show it";
    bool has_results =
        !source->passed && table_add_run(source, plan ? plan->entry : NULL, plan, records);
    turn_errors_into_warnings(source, records);
    return has_results;
}
