#include "report/verdict_summary.h"

#include "base/date.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "report/causes.h"
#include "report/change_groups.h"
#include "report/change_table.h"
#include "report/verdict_sentence.h"
#include "stats/summary.h"
#include "table/format.h"

enum { MOST_BASELINES = 4, MOST_ENVIRONMENT_CHANGES = 2 };

/* A whole run that is slower or faster by less than this is not mentioned. */
#define NOTABLE_MACHINE_PCT 5.0

/* A run that was given no id is named after its commit or its day, which are shown anyway. */
static bool run_id_is_default(const char *id, const char *commit, gint64 date) {
    const char *start = commit ? commit_short(commit) : date_day_text(date);
    return g_str_has_prefix(id, start) || (commit && g_str_has_prefix(commit, id));
}

/* " (3 May 2026, commit 4f1c9ab, run 17, machine=arm)", with whatever of that is known. */
static void describe_run(Rich *text, const BaselineRow *baseline, const RunInfo *current) {
    if (!baseline->date)
        return;
    gint64 date = run_date_parse(baseline->date);
    rich_add(text, " (%s", date ? date_long_text(date) : "no date");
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
    if (text_equal(baseline->kind, "history") && baseline->runs > 1)
        rich_add(text, "Compared with %s, up to the latest", runs);
    else if (text_equal(baseline->kind, "history"))
        rich_add(text, "Compared with %s", runs);
    else if (text_equal(baseline->kind, "base") && baseline->runs > 1)
        rich_add(text, "Compared with %s and with the pull request's base", runs);
    else if (text_equal(baseline->kind, "base"))
        rich_add(text, "Compared with the pull request's base");
    else
        rich_add(text, "Compared with the baseline");
    if (baseline->source)
        rich_add(text, " “%s”", text_shorten(baseline->source, 80));
    describe_run(text, baseline, current);
    rich_add(text, ".");
}

static void describe_machine_speed(Rich *text, const Dataset *results, const char *labels) {
    g_autoptr(Rows) changes = rows_keep_text(rows_in(results, &changes_schema), "labels", labels);
    double percent = rows_median(changes, "machine_pct");
    if (fabs(percent) >= NOTABLE_MACHINE_PCT)
        rich_add(text, " The whole run was %s%% %s than usual.", format_fixed(fabs(percent), 0),
                 percent > 0 ? "slower" : "faster");
}

/* What a passing gate is worth. */
static void describe_sensitivity(Rich *text, const Dataset *results) {
    g_autoptr(Rows) changes = changes_by_noise(results);
    if (!rows_length(changes))
        return;
    const Change *noisiest = rows_at(changes, 0);
    const char *typical = format_fixed(rows_median(changes, "detectable_pct"), 0);
    const char *largest = format_fixed(noisiest->detectable_pct, 0);
    if (text_equal(typical, largest))
        rich_add(text, " A single run would show a regression of %s%%.", typical);
    else
        rich_add(
            text,
            " A single run would show a regression of %s%% in a typical result, and of %s%% in "
            "the noisiest.",
            typical, largest);
}

static void add_baselines(Section *summary, const Dataset *results, const RunInfo *current,
                          bool passes) {
    g_autoptr(Rows) baselines = rows_in(results, &baselines_schema);
    if (!rows_length(baselines))
        return;
    Rich *text = rich_new();
    for (size_t i = 0; i < MIN(rows_length(baselines), MOST_BASELINES); i++) {
        const BaselineRow *baseline = rows_at(baselines, i);
        describe_baseline(rich_add(text, "%s", i ? " " : ""), baseline, current);
        describe_machine_speed(text, results, baseline->labels);
    }
    if (rows_length(baselines) > MOST_BASELINES)
        rich_add(text, " The others are in data/baselines.csv.");
    if (passes)
        describe_sensitivity(text, results);
    section_add(summary, NODE_PARAGRAPH, text)->outputs |= IN_SUMMARY;
}

static Rich *add_environment_callout(Section *summary) {
    Rich *text = rich_add_span(rich_new(), "The environment changed", TONE_WARNING, NULL);
    section_callout(summary, TONE_WARNING, text)->outputs |= IN_SUMMARY;
    return text;
}

/* Names a change since the last run, and one in the run in which any of `regressions` began. */
static void add_environment_changes(Section *summary, const Dataset *results,
                                    const Rows *regressions) {
    g_autoptr(Rows) baselines = rows_in(results, &baselines_schema);
    bool with_labels = rows_length(baselines) > 1;
    rows_keep_first(rows_keep_present(baselines, "environment_change"), MOST_BASELINES);
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    ROWS_FOREACH (const BaselineRow, baseline, baselines) {
        Rich *text = add_environment_callout(summary);
        if (with_labels && baseline->labels)
            rich_add(text, " on %s", text_shorten(baseline->labels, 120));
        rich_add(text, ": %s. Results may have moved for that reason.",
                 baseline->environment_change);
        g_ptr_array_add(named, (gpointer)baseline->environment_change);
    }
    g_autoptr(Rows) affected = rows_new(&changes_schema);
    ROWS_FOREACH (const Change, change, regressions)
        if (change->environment_change && !text_is_among(change->environment_change, named))
            rows_add(affected, change);
    g_autoptr(GPtrArray) groups = rows_group(affected, "environment_change");
    for (unsigned i = 0; i < MIN(groups->len, MOST_ENVIRONMENT_CHANGES); i++)
        rich_add(add_environment_callout(summary),
                 " in an earlier run: %s. These got worse in that run: %s.",
                 ((const Change *)rows_at(groups->pdata[i], 0))->environment_change,
                 change_titles(groups->pdata[i], regressions, results));
}

/* Each kind has rows of its own, so that many of one kind cannot push another out. What finds no
 * row is named in the list. */
static void add_table_and_list(Section *summary, const Dataset *results, const Document *document,
                               const Outcome *outcome) {
    bool are_all_worse = true;
    ROWS_FOREACH (const Change, change, outcome->failing)
        are_all_worse &= change_verdict(change) == VERDICT_REGRESSED;
    const struct {
        const Rows *changes;
        size_t rows;
        const char *lead;
    } kinds[] = {
        {outcome->failing, SUMMARY_FAILING_ROWS, are_all_worse ? "Also worse" : "Also failing"},
        {outcome->still_open, SUMMARY_OTHER_ROWS, "Also still worse"},
        {outcome->undecided, SUMMARY_OTHER_ROWS, "Also undecided"},
        {outcome->undirected, SUMMARY_OTHER_ROWS, "Also changed"},
        {outcome->improved, SUMMARY_OTHER_ROWS, "Also better"}};
    Node *table = section_table(summary, "changes", &changes_schema, NULL);
    Node *list = section_list(summary, false);
    table->outputs |= IN_SUMMARY;
    list->outputs |= IN_SUMMARY;
    g_autoptr(Rows) shown = rows_new(&changes_schema);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_autoptr(Rows) rest = rows_new(&changes_schema);
        change_groups_split(kinds[i].changes, kinds[i].rows, shown, rest);
        change_list_add(list, kinds[i].lead, rest, results);
    }
    change_table_fill(table->grid, shown,
                      &(ChangeTable){.document = document, .results = results, .fold = true});
    change_list_add(list, "Missing from this run", outcome->missing, results);
    change_list_add_commits(list, shown, results, &document->run);
}

bool verdict_summary_add(Section *summary, const Dataset *results, const Document *document) {
    if (!has_verdicts(results))
        return false;
    g_autoptr(Outcome) outcome = outcome_new(results);
    section_add(summary, NODE_LEAD, verdict_sentence(outcome, results))->outputs |= IN_SUMMARY;
    add_baselines(summary, results, &document->run, rows_length(outcome->failing) == 0);
    g_autoptr(Rows) regressions = rows_copy(outcome->failing);
    rows_extend(regressions, outcome->still_open);
    add_environment_changes(summary, results, regressions);
    add_table_and_list(summary, results, document, outcome);
    causes_add_to_summary(summary, document, outcome, results);
    return true;
}
