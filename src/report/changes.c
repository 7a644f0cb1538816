#include "report/changes.h"

#include "analyses/analysis.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "report/causes.h"
#include "report/change_groups.h"
#include "report/change_table.h"
#include "report/outcome.h"
#include "report/titles.h"
#include "report/verdict_summary.h"
#include "table/format.h"

enum { MOST_ROWS = 40, MOST_INCONCLUSIVE_ROWS = 10, MOST_NOISY_ROWS = 5 };

/* A result is listed as noisy if one night would not show a regression of this size. */
#define NOISY_PCT 20.0

/* An inconclusive change with a larger p, before correction, is common in pure noise. */
#define WEAK_P 0.05

typedef struct {
    Section *section;
    const Document *document;
    const Dataset *results;
    const Outcome *outcome;
} ChangesView;

static void add_table(const ChangesView *view, const char *name, const Schema *data, Rich *caption,
                      const Rows *changes, size_t most) {
    most = section_limit(view->section, most);
    caption_say_if_cut(caption, rows_length(changes), most, NULL);
    g_autoptr(Rows) shown = rows_keep_first(rows_copy(changes), most);
    change_table_fill(section_table(view->section, name, data, caption)->grid, shown,
                      &(ChangeTable){.document = view->document, .results = view->results});
}

/* Whether the first screen may have folded some of these changes, or left some out. */
static bool needs_own_table(const Rows *changes, size_t most_rows) {
    g_autoptr(GArray) groups = change_groups_of(changes, true);
    return groups->len < rows_length(changes) || groups->len > most_rows;
}

static void add_failing_and_improved(const ChangesView *view) {
    const Outcome *outcome = view->outcome;
    if (!needs_own_table(outcome->failing, SUMMARY_FAILING_ROWS) &&
        !needs_own_table(outcome->improved, SUMMARY_OTHER_ROWS))
        return;
    g_autoptr(Rows) changes = rows_copy(outcome->failing);
    rows_extend(changes, outcome->improved);
    add_table(view, "verdicts", &changes_schema,
              rich_printf("Each result that failed, got worse or got better."), changes, MOST_ROWS);
}

static void add_other_kinds(const ChangesView *view) {
    const Outcome *outcome = view->outcome;
    if (needs_own_table(outcome->still_open, SUMMARY_OTHER_ROWS))
        add_table(view, "open", &open_regressions_schema,
                  rich_printf("Open regressions: neither fixed nor accepted, the latest first."),
                  outcome->still_open, MOST_ROWS);
    if (needs_own_table(outcome->undirected, SUMMARY_OTHER_ROWS))
        add_table(view, "without direction", &undirected_changes_schema,
                  rich_printf("Results that changed, but for which neither lower nor higher is "
                              "known to be better."),
                  outcome->undirected, MOST_ROWS);
    g_autoptr(GArray) missing = change_groups_of(outcome->missing, true);
    if (missing->len > LISTED_GROUPS)
        add_table(view, "missing", &changes_schema,
                  rich_printf("Results that are missing from this run."), outcome->missing,
                  MOST_ROWS);
}

static void add_noisy(const ChangesView *view) {
    g_autoptr(Rows) all = changes_by_noise(view->results);
    bool with_labels = rows_vary(all, "labels");
    g_autoptr(Rows) noisy = rows_new(&changes_schema);
    ROWS_FOREACH (const Change, change, all)
        if (change->detectable_pct > NOISY_PCT)
            rows_add(noisy, change);
    Rich *caption = rich_printf("The noisiest results, with the smallest regression that a single "
                                "run would show in each.");
    caption_say_if_cut(caption, rows_length(noisy), MOST_NOISY_ROWS, NULL);
    Grid *grid = section_table(view->section, "noisy", &changes_schema, caption)->grid;
    grid_column(grid, "Result", GRID_TEXT);
    grid_number_columns(grid, "Now|Detectable change");
    rows_keep_first(noisy, MOST_NOISY_ROWS);
    ROWS_FOREACH (const Change, change, noisy) {
        const char *labels = with_labels ? change->labels : NULL;
        grid_text(grid, result_title(change->series, change->name, change->metric, labels))
            ->result = result_key_new(change->series, change->unit, change->labels);
        grid_text(grid, format_quantity(change->current, change->unit));
        grid_text(grid, intern_printf("%s%%", format_fixed(change->detectable_pct, 0)));
    }
}

static void add_inconclusive(const ChangesView *view) {
    g_autoptr(Rows) all = rows_sort(rows_copy(view->outcome->inconclusive), "p");
    g_autoptr(Rows) likely = rows_new(&changes_schema);
    ROWS_FOREACH (const Change, change, all)
        if (!(change->p > WEAK_P))
            rows_add(likely, change);
    add_table(view, "inconclusive", &changes_schema,
              rich_printf("Inconclusive changes: they reach the threshold but lack evidence. The "
                          "most likely come first."),
              likely, MOST_INCONCLUSIVE_ROWS);
    double weak = (double)(rows_length(all) - rows_length(likely));
    if (weak > 0)
        section_paragraph(
            view->section,
            rich_printf("%s within the usual noise (p above 0.05), and not listed.",
                        format_count(weak, "inconclusive change is", "inconclusive changes are")));
}

static void add_accepted(Node *list, const Dataset *results, const RunInfo *run) {
    enum { MOST_LISTED = 10 };
    g_autoptr(Rows) all = rows_sort(rows_in(results, &accepted_changes_schema), "-date");
    g_autoptr(GPtrArray) entries = rows_group(all, "results commit reason");
    for (unsigned i = 0; i < MIN(entries->len, MOST_LISTED); i++) {
        const AcceptedChange *entry = rows_at(entries->pdata[i], 0);
        Rich *text =
            rich_printf("*Accepted:* %s", text_shorten(entry->results ? entry->results : "", 120));
        if (entry->commit)
            rich_add_span(rich_add(text, " at commit "), commit_short(entry->commit), TONE_PLAIN,
                          run_commit_link(run, entry->commit));
        rich_add(text, " (%s): %s", day_of(entry->date),
                 text_shorten(entry->reason ? entry->reason : "", 400));
        list_add(list, text);
    }
}

static void add_lists(const ChangesView *view) {
    g_autoptr(Rows) added = changes_with_verdict(view->results, VERDICT_NEW);
    g_autoptr(Rows) ungated = rows_keep_number(rows_in(view->results, &changes_schema), "gated", 0);
    g_autoptr(Rows) ignored = rows_new(&changes_schema);
    g_autoptr(Rows) gone = rows_new(&changes_schema);
    ROWS_FOREACH (const Change, change, ungated)
        rows_add(change_verdict(change) == VERDICT_MISSING ? gone : ignored, change);
    Node *list = section_list(view->section, false);
    list->outputs |= IN_SUMMARY;
    change_list_add(list, "New in this run", added, view->results);
    change_list_add(list, "Kept out of the gate", ignored, view->results);
    change_list_add(list, "No longer measured", gone, view->results);
    add_accepted(list, view->results, &view->document->run);
}

static void add_ignored(const ChangesView *view) {
    g_autoptr(Rows) ignored = rows_keep_number(rows_in(view->results, &changes_schema), "gated", 0);
    rows_keep_text(ignored, "verdict", verdict_name(VERDICT_REGRESSED));
    add_table(view, "ignored", &changes_schema,
              rich_printf("Results that got worse, but are kept out of the gate."), ignored,
              MOST_ROWS);
}

static void add_summary_table(Section *section, const Dataset *results) {
    g_autoptr(Rows) summaries = rows_in(results, &change_summary_schema);
    Grid *grid = section_table(
                     section, "by analysis", &change_summary_schema,
                     rich_printf("Verdicts by analysis. The mean gain is a geometric mean over the "
                                 "compared results; positive is better."))
                     ->grid;
    grid_columns_of(grid, &change_summary_schema, "analysis compared regressed");
    grid_mark_main_column(grid);
    grid_columns_of(grid, &change_summary_schema, "improved inconclusive");
    grid_column(grid, "Mean gain", GRID_NUMBER);
    ROWS_FOREACH (const ChangeSummary, summary, summaries) {
        const Analysis *analysis = analysis_find(summary->analysis);
        const char *title = analysis ? analysis->title : summary->analysis;
        const char *job = table_job_of(dataset_find(results, &change_summary_schema), summary);
        grid_text(grid, job && title ? intern_printf("%s · %s", title, job) : title);
        grid_cells_of(grid, &change_summary_schema, summary,
                      "compared regressed improved inconclusive");
        grid_text(grid, format_change(summary->gain_pct));
    }
}

static Rich *bases_text(const Dataset *results) {
    static const struct {
        const char *basis, *words;
    } bases[] = {
        {"history", "against the noise of earlier runs"},
        {"paired", "by the ratios of paired rounds"},
        {"test", "by a test on the samples"},
        {"threshold", "by the size of the change, as there are too few values for a test"}};
    g_autoptr(GPtrArray) clauses = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(bases); i++) {
        g_autoptr(Rows) rows =
            rows_keep_text(rows_in(results, &changes_schema), "basis", bases[i].basis);
        double count = (double)rows_length(rows);
        const char *counted = clauses->len
                                  ? format_integer(count)
                                  : format_count(count, "result was judged", "results were judged");
        if (count > 0)
            g_ptr_array_add(clauses, (gpointer)intern_printf("%s %s", counted, bases[i].words));
    }
    if (!clauses->len)
        return rich_printf("No result of this run has an earlier value.");
    return rich_printf("%s.", text_list(clauses, clauses->len));
}

void changes_add_section(Document *document, const Dataset *results) {
    if (!has_verdicts(results))
        return;
    g_autoptr(Outcome) outcome = outcome_new(results);
    ChangesView view = {.section = document_add_section(document, "changes", "Changes"),
                        .document = document,
                        .results = results,
                        .outcome = outcome};
    if (dataset_find(results, &changes_schema))
        section_paragraph(view.section, bases_text(results));
    add_lists(&view);
    add_failing_and_improved(&view);
    causes_add_tables(view.section, outcome, results);
    add_other_kinds(&view);
    add_inconclusive(&view);
    add_ignored(&view);
    add_noisy(&view);
    add_summary_table(view.section, results);
}
