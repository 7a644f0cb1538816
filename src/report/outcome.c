#include "report/outcome.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "compare/change_index.h"
#include "records/metrics.h"
#include "report/change_groups.h"
#include "table/format.h"

#define LARGE_RATIO 1.4

static bool is_untested(const Change *change) {
    return text_equal(change->basis, "threshold");
}

static int compare_importance(gconstpointer a, gconstpointer b) {
    const Change *first = *(const Change *const *)a, *second = *(const Change *const *)b;
    if (is_untested(first) != is_untested(second))
        return is_untested(first) ? 1 : -1;
    return number_compare_falling(change_size(first), change_size(second));
}

Rows *changes_with_verdict(const Dataset *results, Verdict verdict) {
    Rows *rows = rows_keep_number(rows_in(results, &changes_schema), "gated", 1);
    rows_keep_text(rows, "verdict", verdict_name(verdict));
    g_ptr_array_sort(rows->items, compare_importance);
    return rows;
}

Rows *changes_by_noise(const Dataset *results) {
    g_autoptr(Rows) gated = rows_keep_number(rows_in(results, &changes_schema), "gated", 1);
    Rows *steady = rows_new(&changes_schema);
    ROWS_FOREACH (const Change, change, gated) {
        Verdict verdict = change_verdict(change);
        if (isfinite(change->detectable_pct) && !text_equal(change->unit, "%") &&
            (verdict == VERDICT_UNCHANGED || verdict == VERDICT_INCONCLUSIVE))
            rows_add(steady, change);
    }
    return rows_sort(steady, "-detectable_pct");
}

static Rows *failing_changes(const Dataset *results) {
    static const Verdict verdicts[] = {VERDICT_FAILED, VERDICT_OVER_BUDGET, VERDICT_REGRESSED};
    Rows *all = rows_new(&changes_schema);
    for (size_t i = 0; i < G_N_ELEMENTS(verdicts); i++) {
        g_autoptr(Rows) some = changes_with_verdict(results, verdicts[i]);
        rows_extend(all, some);
    }
    return all;
}

/* Takes the results that it returns out of the other lists. */
static Table *open_changes(const Dataset *results, Outcome *outcome) {
    g_autoptr(Rows) open = rows_keep_number(rows_in(results, &open_regressions_schema), "gated", 1);
    g_autoptr(GHashTable) by_key = rows_length(open) ? change_index_new(results) : NULL;
    Table *table = table_new(&changes_schema);
    rows_sort(open, "runs_ago");
    ROWS_FOREACH (const OpenRegressionRow, row, open) {
        const char *key = labelled_series_key(row->series, row->unit, row->labels);
        const Change *current = g_hash_table_lookup(by_key, key);
        g_hash_table_remove(by_key, key);
        if (!current || current->gated != 1 || change_fails(current))
            continue;
        outcome->unchanged -= change_verdict(current) == VERDICT_UNCHANGED;
        g_ptr_array_remove(outcome->inconclusive->items, (gpointer)current);
        bool is_better = g_ptr_array_remove(outcome->improved->items, (gpointer)current);
        Change *change = table_append_copy(table, current);
        change_set_verdict(change, VERDICT_NONE);
        change_set_open(change, row);
        if (is_better)
            change->evidence = intern_printf("%s; partly mended, from %s", change->evidence,
                                             format_quantity(current->baseline, current->unit));
    }
    return table;
}

static Table *undirected_changes(const Dataset *results) {
    g_autoptr(Rows) rows = rows_in(results, &undirected_changes_schema);
    Table *table = table_new(&changes_schema);
    ROWS_FOREACH (const UndirectedChange, row, rows) {
        Change *change = table_append(table);
        change->series = row->series;
        change->analysis = row->analysis;
        change->name = row->name;
        change->metric = row->metric;
        change->unit = row->unit;
        change->labels = row->labels;
        change->baseline = row->baseline;
        change->current = row->current;
        change->change_pct = row->change_pct;
        change->evidence = "the better direction is unknown";
    }
    return table;
}

static size_t count_with_verdict(const Dataset *results, Verdict verdict) {
    g_autoptr(Rows) rows = rows_keep_number(rows_in(results, &changes_schema), "gated", 1);
    return rows_length(rows_keep_text(rows, "verdict", verdict_name(verdict)));
}

/* Inconclusive changes for the worse that a reader would not take for noise: the whole run moved,
 * nothing is known of the noise, the change is more likely real than not, or it is large. */
static Rows *undecided_changes(const Rows *inconclusive) {
    Rows *undecided = rows_new(&changes_schema);
    ROWS_FOREACH (const Change, change, inconclusive)
        if (change_may_be_worse(change) && (change->whole_run == 1 || !(change->p_adjusted > 0.5) ||
                                            change_size(change) >= log(LARGE_RATIO)))
            rows_add(undecided, change);
    return undecided;
}

bool has_verdicts(const Dataset *results) {
    return dataset_find(results, &changes_schema) ||
           dataset_find(results, &undirected_changes_schema);
}

Outcome *outcome_new(const Dataset *results) {
    Outcome *outcome = g_new(Outcome, 1);
    *outcome = (Outcome){.failing = failing_changes(results),
                         .improved = changes_with_verdict(results, VERDICT_IMPROVED),
                         .missing = changes_with_verdict(results, VERDICT_MISSING),
                         .unchanged = count_with_verdict(results, VERDICT_UNCHANGED),
                         .inconclusive = changes_with_verdict(results, VERDICT_INCONCLUSIVE),
                         .undirected_table = undirected_changes(results)};
    outcome->open_table = open_changes(results, outcome);
    outcome->undecided = undecided_changes(outcome->inconclusive);
    outcome->still_open = rows_of(outcome->open_table);
    outcome->undirected = rows_of(outcome->undirected_table);
    return outcome;
}

Rows *outcome_all_changes(const Outcome *outcome, const Dataset *results) {
    g_autoptr(Rows) by_size = rows_in(results, &changes_schema);
    g_ptr_array_sort(by_size->items, compare_importance);
    g_autoptr(Rows) moved = rows_new(&changes_schema);
    ROWS_FOREACH (const Change, change, by_size)
        if (change_verdict(change) != VERDICT_UNCHANGED)
            rows_add(moved, change);
    const Rows *kinds[] = {outcome->failing,
                           outcome->still_open,
                           outcome->undecided,
                           outcome->improved,
                           outcome->missing,
                           outcome->inconclusive,
                           moved,
                           by_size};
    Rows *all = rows_new(&changes_schema);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        ROWS_FOREACH (const Change, change, kinds[i])
            if (g_hash_table_add(seen, (gpointer)labelled_series_key(change->series, change->unit,
                                                                     change->labels)))
                rows_add(all, change);
    return all;
}

void outcome_free(Outcome *outcome) {
    rows_free(outcome->failing);
    rows_free(outcome->improved);
    rows_free(outcome->missing);
    rows_free(outcome->inconclusive);
    rows_free(outcome->undecided);
    rows_free(outcome->still_open);
    rows_free(outcome->undirected);
    table_free(outcome->open_table);
    table_free(outcome->undirected_table);
    g_free(outcome);
}
