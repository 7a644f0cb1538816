#include "report/verdict_summary.h"

#include "base/date.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "report/change_groups.h"
#include "report/change_table.h"
#include "table/format.h"

enum { MOST_BASELINES = 4 };

/* A sentence that counts results: "2 results got worse and 1 is missing". */
typedef struct {
    GArray *clauses; /* Span */
    bool has_noun;   /* an earlier clause has said what is counted */
} Counts;

static void add_count(Counts *counts, double count, const char *one, const char *many, Tone tone) {
    if (count == 0)
        return;
    const char *counted =
        counts->has_noun ? format_integer(count) : format_count(count, "result", "results");
    array_push(counts->clauses,
               &(Span){intern_printf("%s %s", counted, count == 1 ? one : many), tone});
    counts->has_noun = true;
}

/* Appends the clauses after `before`, and starts a new list. */
static void flush_counts(Rich *text, const char *before, Counts *counts) {
    for (unsigned i = 0; i < counts->clauses->len; i++) {
        const Span *clause = &g_array_index(counts->clauses, Span, i);
        if (i == 0)
            rich_add(text, "%s", before);
        else
            rich_add(text, i + 1 < counts->clauses->len ? ", " : " and ");
        rich_add_span(text, clause->text, clause->tone, NULL);
    }
    g_array_set_size(counts->clauses, 0);
}

static double count_of_verdict(const Dataset *results, Verdict verdict) {
    g_autoptr(Rows) rows = rows_keep_number(rows_in(results, &changes_schema), "gated", 1);
    return (double)rows_length(rows_keep_text(rows, "verdict", verdict_name(verdict)));
}

static bool missing_results_fail(const Dataset *results) {
    g_autoptr(Rows) missing = changes_with_verdict(results, VERDICT_MISSING);
    return rows_sum(missing, "fails") > 0;
}

static void add_failure_counts(Counts *counts, const Dataset *results) {
    add_count(counts, count_of_verdict(results, VERDICT_FAILED), "failed", "failed", TONE_BAD);
    add_count(counts, count_of_verdict(results, VERDICT_OVER_BUDGET), "is over budget",
              "are over budget", TONE_BAD);
    add_count(counts, count_of_verdict(results, VERDICT_REGRESSED), "got worse", "got worse",
              TONE_BAD);
    if (missing_results_fail(results))
        add_count(counts, count_of_verdict(results, VERDICT_MISSING), "is missing", "are missing",
                  TONE_BAD);
}

static void add_warning_counts(Counts *counts, const Dataset *results, const Table *open,
                               const Table *undirected) {
    add_count(counts, (double)table_length(open), "is still worse", "are still worse",
              TONE_WARNING);
    if (!missing_results_fail(results))
        add_count(counts, count_of_verdict(results, VERDICT_MISSING), "is missing", "are missing",
                  TONE_WARNING);
    add_count(counts, (double)table_length(undirected), "without a direction changed",
              "without a direction changed", TONE_WARNING);
}

/* How the sentence opens when nothing fails the gate. */
static Span passing_words(const Dataset *results, bool has_warnings) {
    g_autoptr(Rows) gated = rows_keep_number(rows_in(results, &changes_schema), "gated", 1);
    if (!rows_length(gated) && dataset_find(results, &changes_schema))
        return (Span){"Every result is kept out of the gate", TONE_WARNING};
    if (!dataset_find(results, &change_summary_schema) && rows_largest(gated, "budget"))
        return (Span){"Every budget is met", TONE_STRONG};
    if (!rows_length(gated))
        return (Span){"No result has a direction", TONE_WARNING};
    if (!dataset_find(results, &change_summary_schema))
        return (Span){"Nothing could be compared with an earlier run", TONE_WARNING};
    if (has_warnings)
        return (Span){"No new regression", TONE_STRONG};
    if (count_of_verdict(results, VERDICT_INCONCLUSIVE) > 0)
        return (Span){"Nothing clearly got worse", TONE_STRONG};
    return (Span){"Nothing got worse", TONE_STRONG};
}

static Rich *lead_text(const Dataset *results, const Table *open, const Table *undirected) {
    g_autoptr(GArray) clauses = array_new(Span);
    Counts counts = {.clauses = clauses};
    Rich *text = rich_new();
    add_failure_counts(&counts, results);
    double improved = count_of_verdict(results, VERDICT_IMPROVED);
    if (clauses->len) {
        add_count(&counts, improved, "got better", "got better", TONE_GOOD);
        flush_counts(text, "", &counts);
        add_warning_counts(&counts, results, open, undirected);
        flush_counts(text, "; ", &counts);
    } else {
        add_warning_counts(&counts, results, open, undirected);
        Span opening = passing_words(results, clauses->len > 0);
        rich_add_span(text, opening.text, opening.tone, NULL);
        flush_counts(text, opening.tone == TONE_STRONG ? ", but " : "; ", &counts);
        add_count(&counts, improved, "got better", "got better", TONE_GOOD);
    }
    add_count(&counts, count_of_verdict(results, VERDICT_UNCHANGED), "is unchanged",
              "are unchanged", TONE_PLAIN);
    add_count(&counts, count_of_verdict(results, VERDICT_INCONCLUSIVE), "is inconclusive",
              "are inconclusive", TONE_PLAIN);
    add_count(&counts, count_of_verdict(results, VERDICT_NEW), "is new", "are new", TONE_PLAIN);
    flush_counts(text, "; ", &counts);
    return rich_add(text, ".");
}

/* A run that was given no id is named after its commit or its day, which are shown anyway. */
static bool run_id_is_default(const char *id, const char *commit, gint64 date) {
    const char *start = commit ? commit_short(commit) : date_day_text(date);
    return g_str_has_prefix(id, start) || (commit && g_str_has_prefix(commit, id));
}

/* " (3 May 2026, commit 4f1c9ab, run 17, machine=arm)", with whatever of that is known. */
static void describe_run(Rich *text, const BaselineRow *baseline, const RunInfo *current) {
    gint64 date;
    if (!baseline->date || !date_parse(baseline->date, &date))
        return;
    rich_add(text, " (%s", date_long_text(date));
    if (baseline->commit)
        rich_add_span(rich_add(text, ", commit "), text_shorten(commit_short(baseline->commit), 40),
                      TONE_PLAIN, run_commit_link(current, baseline->commit));
    if (baseline->run && !run_id_is_default(baseline->run, baseline->commit, date))
        rich_add(text, ", run %s", text_shorten(baseline->run, 40));
    if (baseline->baseline_labels)
        rich_add(text, ", %s", text_shorten(baseline->baseline_labels, 120));
    rich_add(text, ")");
}

static void describe_baseline(Rich *text, const BaselineRow *baseline, const RunInfo *current) {
    const char *runs = format_count(baseline->runs, "earlier run", "earlier runs");
    if (text_equal(baseline->kind, "history"))
        rich_add(text,
                 baseline->runs == 1 ? "Compared with %s" : "Compared with %s, up to the latest",
                 runs);
    else if (text_equal(baseline->kind, "base") && baseline->runs > 1)
        rich_add(text, "Compared with %s and with the pull request's base", runs);
    else if (text_equal(baseline->kind, "base"))
        rich_add(text, "Compared with the pull request's base");
    else
        rich_add(text, "Compared with the baseline");
    if (baseline->source)
        rich_add(text, " %s", text_shorten(baseline->source, 80));
    describe_run(text, baseline, current);
    rich_add(text, ".");
}

static void add_baselines(Section *summary, const Dataset *results, const RunInfo *current) {
    g_autoptr(Rows) baselines = rows_in(results, &baselines_schema);
    if (!rows_length(baselines))
        return;
    Rich *text = rich_new();
    for (size_t i = 0; i < MIN(rows_length(baselines), MOST_BASELINES); i++)
        describe_baseline(rich_add(text, "%s", i ? " " : ""), rows_at(baselines, i), current);
    if (rows_length(baselines) > MOST_BASELINES)
        rich_add(text, " The table baselines has the others.");
    section_add(summary, NODE_PARAGRAPH, text)->outputs |= IN_SUMMARY;
    bool with_labels = rows_length(baselines) > 1;
    rows_keep_first(rows_keep_present(baselines, "environment_change"), MOST_BASELINES);
    ROWS_FOREACH (const BaselineRow, baseline, baselines) {
        Rich *warning = rich_add_span(rich_new(), "The environment changed", TONE_WARNING, NULL);
        if (with_labels && baseline->labels)
            rich_add(warning, " on %s", text_shorten(baseline->labels, 120));
        rich_add(warning, ": %s. Results may have moved for that reason.",
                 baseline->environment_change);
        section_callout(summary, TONE_WARNING, warning)->outputs |= IN_SUMMARY;
    }
}

/* Returns how many of `changes` found no room. */
static size_t add_rows(Rows *shown, const Rows *changes, size_t most_rows) {
    g_autoptr(Rows) first = change_groups_first(changes, most_rows);
    rows_extend(shown, first);
    return rows_length(changes) - rows_length(first);
}

/* Each kind has rows of its own, so that many of one kind cannot push another out. */
static void add_table_and_list(Section *summary, const Dataset *results, const Document *document,
                               const Table *open, const Table *undirected) {
    g_autoptr(Rows) failing = changes_that_fail(results);
    g_autoptr(Rows) still_open = rows_of(open);
    g_autoptr(Rows) changed = rows_of(undirected);
    g_autoptr(Rows) improved = changes_with_verdict(results, VERDICT_IMPROVED);
    g_autoptr(Rows) shown = rows_new(&changes_schema);
    size_t hidden = add_rows(shown, failing, SUMMARY_FAILING_ROWS);
    hidden += add_rows(shown, still_open, SUMMARY_OTHER_ROWS);
    hidden += add_rows(shown, changed, SUMMARY_OTHER_ROWS);
    hidden += add_rows(shown, improved, SUMMARY_OTHER_ROWS);
    Node *node = section_table(summary, "changes", &changes_schema, NULL);
    node->outputs |= IN_SUMMARY;
    change_table_fill(node->grid, shown,
                      &(ChangeTable){.document = document, .results = results, .fold = true});
    if (hidden) {
        Rich *more = rich_printf("%s more under ", format_integer((double)hidden));
        rich_add(rich_add_span(more, "Changes", TONE_PLAIN, "#changes"), ".");
        section_add(summary, NODE_PARAGRAPH, more)->outputs |= IN_SUMMARY;
    }
    g_autoptr(Rows) missing = changes_with_verdict(results, VERDICT_MISSING);
    Node *list = section_list(summary, false);
    list->outputs |= IN_SUMMARY;
    change_list_add(list, "Missing from this run", missing, results);
    change_list_add_commits(list, shown, results, &document->run);
}

bool verdict_summary_add(Section *summary, const Dataset *results, const Document *document) {
    if (!dataset_find(results, &changes_schema) &&
        !dataset_find(results, &undirected_changes_schema))
        return false;
    g_autoptr(Table) open = changes_still_open(results);
    g_autoptr(Table) undirected = changes_without_direction(results);
    section_add(summary, NODE_LEAD, lead_text(results, open, undirected))->outputs |= IN_SUMMARY;
    add_baselines(summary, results, &document->run);
    add_table_and_list(summary, results, document, open, undirected);
    return true;
}
