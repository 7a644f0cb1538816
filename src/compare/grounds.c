#include "compare/grounds.h"

#include "base/date.h"
#include "base/intern.h"
#include "base/path.h"
#include "compare/settle.h"
#include "records/changes.h"

static void describe_run(BaselineRow *row, const RunInfo *run) {
    row->run = run->run_id;
    row->date = date_iso_text(run->date);
    row->commit = run->commit;
    row->baseline_labels = labels_text(run);
}

void add_baseline_row(const RunComparison *pair, Dataset *results) {
    const Comparison *comparison = pair->comparison;
    size_t earlier_runs = pair->timeline ? pair->timeline->runs->len - 1 : 0;
    if (!pair->baseline && !earlier_runs)
        return;
    BaselineRow *row = dataset_append(results, &baselines_schema);
    row->labels = labels_text(&pair->current->run.info);
    bool base_decides = comparison->is_pull_request && pair->baseline &&
                        timeline_find_run(pair->timeline, &pair->baseline->run.info) == SIZE_MAX;
    row->runs = base_decides ? 0 : (double)earlier_runs;
    if (comparison->is_pull_request)
        row->kind = intern("base");
    else
        row->kind = intern(pair->baseline ? "baseline" : "history");
    if (!pair->baseline) {
        describe_run(row, &timeline_run(pair->timeline, earlier_runs - 1)->info);
        row->environment_change = runs_environment_change(pair->timeline->runs, earlier_runs);
        return;
    }
    if (comparison->baseline_path) {
        g_autofree char *absolute = g_canonicalize_filename(comparison->baseline_path, NULL);
        row->source = path_part(absolute, 0);
    }
    if (pair->baseline->run.info.date) /* artifacts have no date, nor any other description */
        describe_run(row, &pair->baseline->run.info);
    row->environment_change =
        environment_difference(&pair->baseline->run.environment, &pair->current->run.environment);
}

void add_accepted_changes(const RunComparison *pair, Dataset *results) {
    g_autoptr(GHashTable) row_numbers = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) alone = array_new(StoredRun);
    array_push(alone, &pair->current->run);
    const GArray *runs = pair->timeline ? pair->timeline->runs : alone;
    TABLE_FOREACH (const Metric, metric, pair->current->metrics) {
        g_autoptr(GArray) steps = accepted_runs(pair->rules, runs, metric);
        ARRAY_FOREACH (const AcceptedRun, step, steps) {
            Table *table = dataset_table(results, &accepted_changes_schema);
            if (!count_of(row_numbers, step->acceptance)) {
                const RunInfo *run = &g_array_index(runs, StoredRun, step->run).info;
                table_append_copy(table, &(AcceptedChange){.results = step->acceptance->results,
                                                           .commit = step->acceptance->commit,
                                                           .labels = labels_text(run),
                                                           .date = date_iso_text(run->date),
                                                           .reason = step->acceptance->reason});
                g_hash_table_insert(row_numbers, (gpointer)step->acceptance,
                                    GSIZE_TO_POINTER(table_length(table)));
            }
            AcceptedChange *row = table_row(table, count_of(row_numbers, step->acceptance) - 1);
            row->series++;
        }
    }
}

void warn_of_unknown_commits(const Rules *rules, const GPtrArray *metrics, const Dataset *results,
                             Diagnostics *diagnostics) {
    g_autoptr(Rows) applied = rows_in(results, &accepted_changes_schema);
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    ROWS_FOREACH (const AcceptedChange, change, applied)
        g_hash_table_add(known, (gpointer)change->commit);
    for (unsigned m = 0; m < metrics->len; m++) {
        g_autoptr(GPtrArray) acceptances = rules_acceptances(rules, metrics->pdata[m]);
        for (unsigned i = 0; i < acceptances->len; i++) {
            const Acceptance *acceptance = acceptances->pdata[i];
            if (g_hash_table_add(known, (gpointer)acceptance->commit))
                diag_warn(diagnostics, "unknown-commit", NOWHERE,
                          "changes.accept: no run measured the commit '%s', so nothing is accepted",
                          acceptance->commit)
                    ->hint = "name the first bad commit as the report gives it, in quotes";
        }
    }
}
