#include "report/changes.h"

#include "analyses/analysis.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "report/titles.h"
#include "table/format.h"

#include <string.h>

enum { FIRST_SCREEN_ROWS = 8, SECTION_ROWS = 40, LISTED_NAMES = 6 };

static const char *title_of(const Change *change, bool with_labels) {
    return result_title(change->series, change->name, change->metric,
                        with_labels ? change->labels : NULL);
}

static int compare_sizes(gconstpointer a, gconstpointer b) {
    const Change *first = *(const Change *const *)a, *second = *(const Change *const *)b;
    double x = has_value(first->change_pct) ? fabs(first->change_pct) : INFINITY;
    double y = has_value(second->change_pct) ? fabs(second->change_pct) : INFINITY;
    return number_compare_falling(x, y);
}

/* The gated changes with this verdict, the largest first. */
static Rows *with_verdict(const Dataset *results, Verdict verdict) {
    Rows *rows = rows_keep_number(
        rows_keep_text(rows_in(results, &changes_schema), "verdict", verdict_name(verdict)),
        "gated", 1);
    g_ptr_array_sort(rows->items, compare_sizes);
    return rows;
}

static double count_verdict(const Dataset *results, Verdict verdict) {
    g_autoptr(Rows) rows = with_verdict(results, verdict);
    return (double)rows_length(rows);
}

static Rows *with_verdicts(const Dataset *results, const Verdict *verdicts) {
    Rows *all = rows_new(&changes_schema);
    for (; *verdicts; verdicts++) {
        g_autoptr(Rows) some = with_verdict(results, *verdicts);
        rows_extend(all, some);
    }
    return all;
}

/* The section of the change's analysis; in a merged report, that of its own job or none. */
static const char *link_to(const Document *document, const Change *change) {
    for (unsigned i = 0; change->analysis && i < document->sections->len; i++) {
        const Section *section = document->sections->pdata[i];
        const char *own = change->labels
                              ? text_slug(intern_printf("%s %s", change->analysis, change->labels))
                              : NULL;
        if (text_equal(section->anchor, change->analysis) || text_equal(section->anchor, own))
            return intern_printf("#%s", section->anchor);
    }
    return NULL;
}

static const char *change_text(const Change *change) {
    if (!text_equal(change->unit, "%") || !has_value(change->current - change->baseline))
        return format_change(change->change_pct);
    double points = change->current - change->baseline; /* a percentage of a percentage misleads */
    return intern_printf("%s%s\u00a0pts", points > 0 ? "+" : "", format_fixed(points, 1));
}

static void add_change_row(Grid *grid, const Change *change, const Document *document,
                           bool with_labels, bool with_trend) {
    bool bad = (change_verdict(change) == VERDICT_REGRESSED ||
                change_verdict(change) == VERDICT_FAILED),
         good = change_verdict(change) == VERDICT_IMPROVED;
    Tone tone = bad ? TONE_BAD : good ? TONE_GOOD : TONE_PLAIN;
    const char *word = change_verdict(change) == VERDICT_FAILED ? "Failed"
                       : bad                                    ? "Worse"
                       : good                                   ? "Better"
                                                                : "Unclear";
    grid_text(grid, word)->tone = tone ? tone : TONE_MUTED;
    grid_text(grid, text_shorten(title_of(change, with_labels), 140))->link =
        link_to(document, change);
    const char *unit = text_equal(change->unit, metric_words(change->metric))
                           ? ""
                           : change->unit; /* said already */
    grid_text(grid, format_quantity(change->baseline, unit));
    grid_text(grid, format_quantity(change->current, unit));
    grid_text(grid, change_text(change))->tone = tone;
    if (with_trend) {
        Cell *cell = grid_text(grid, "");
        cell->trend = change->trend;
        cell->tone = tone;
    }
    grid_text(grid, change->evidence ? change->evidence : "")->tone = TONE_MUTED;
}

static void fill_changes(Node *table, const Rows *rows, size_t most, const Document *document,
                         const Dataset *results) {
    g_autoptr(Rows) all = rows_in(results, &changes_schema);
    g_autoptr(Rows) shown = rows_keep_first(rows_copy(rows), most);
    size_t longest = 0;
    ROWS_FOREACH (const Change, change, shown)
        longest = MAX(longest, change->trend ? change->trend->count : 0);
    Grid *grid = table->grid;
    grid_column(grid, "Verdict", GRID_BADGE);
    grid_column(grid, "Result", GRID_PROSE);
    grid_column(grid, dataset_find(results, &history_schema) ? "Usual" : "Before", GRID_NUMBER);
    grid_number_columns(grid, "Now|Change");
    if (longest)
        grid_column(grid, intern_printf("Last %zu runs", longest), GRID_TREND);
    grid_column(grid, "Evidence", GRID_TEXT);
    bool with_labels = rows_vary(all, "labels");
    ROWS_FOREACH (const Change, change, shown)
        add_change_row(grid, change, document, with_labels, longest > 0);
}

static void add_main_clause(Rich *text, const Dataset *results) {
    double failed = count_verdict(results, VERDICT_FAILED),
           worse = count_verdict(results, VERDICT_REGRESSED);
    double better = count_verdict(results, VERDICT_IMPROVED);
    if (failed > 0)
        rich_add_span(text, format_count(failed, "result failed", "results failed"), TONE_BAD,
                      NULL);
    if (failed > 0 && worse > 0)
        rich_add_span(rich_add(text, better > 0 ? ", " : " and "),
                      intern_printf("%s got worse", format_integer(worse)), TONE_BAD, NULL);
    else if (worse > 0)
        rich_add_span(text, format_count(worse, "result got worse", "results got worse"), TONE_BAD,
                      NULL);
    else if (failed == 0)
        rich_add(text, count_verdict(results, VERDICT_INCONCLUSIVE) > 0
                           ? "*Nothing clearly got worse*"
                           : "*Nothing got worse*");
    if (better > 0)
        rich_add_span(
            rich_add(text, " and "),
            intern_printf(worse > 0 ? "%s better" : "%s got better", format_integer(better)),
            TONE_GOOD, NULL);
}

static Rich *verdict_text(const Dataset *results) {
    static const Verdict others[] = {VERDICT_UNCHANGED, VERDICT_INCONCLUSIVE, VERDICT_NEW,
                                     VERDICT_MISSING};
    g_autoptr(Rows) gated = rows_keep_number(rows_in(results, &changes_schema), "gated", 1);
    Rich *text = rich_new();
    if (dataset_find(results, &change_summary_schema) || count_verdict(results, VERDICT_FAILED) > 0)
        add_main_clause(text, results);
    else if (!rows_length(gated))
        rich_add_span(text, "Every result is kept out of the gate", TONE_WARNING, NULL);
    else
        rich_add_span(text, "Nothing could be compared with an earlier run", TONE_WARNING, NULL);
    g_autoptr(GPtrArray) clauses = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        double count = count_verdict(results, others[i]);
        bool has_noun = clauses->len || strstr(rich_plain(text), "result");
        if (count > 0)
            g_ptr_array_add(clauses, (gpointer)intern_printf(
                                         "%s %s",
                                         has_noun ? format_count(count, "is", "are")
                                                  : format_count(count, "result is", "results are"),
                                         verdict_name(others[i])));
    }
    return rich_add(text, "%s%s.", clauses->len ? "; " : "", text_list(clauses, clauses->len));
}

static const Verdict decided[] = {VERDICT_FAILED, VERDICT_REGRESSED, VERDICT_IMPROVED,
                                  VERDICT_NONE};

bool changes_add_verdict(Section *summary, const Dataset *results, const Document *document) {
    if (!dataset_find(results, &changes_schema))
        return false;
    section_add(summary, NODE_LEAD, verdict_text(results))->outputs |= IN_SUMMARY;
    g_autoptr(Rows) rows = with_verdicts(results, decided);
    Node *table = section_table(summary, "changes", &changes_schema, NULL);
    table->outputs |= IN_SUMMARY;
    fill_changes(table, rows, FIRST_SCREEN_ROWS, document, results);
    if (rows_length(rows) > FIRST_SCREEN_ROWS) {
        Rich *more = rich_printf("%s more under ",
                                 format_integer((double)(rows_length(rows) - FIRST_SCREEN_ROWS)));
        section_add(summary, NODE_PARAGRAPH,
                    rich_add(rich_add_span(more, "Changes", TONE_PLAIN, "#changes"), "."))
            ->outputs |= IN_SUMMARY;
    }
    return true;
}

static void add_table(Section *section, const char *name, Rich *caption, const Rows *rows,
                      const Document *document, const Dataset *results) {
    caption_say_if_cut(caption, rows_length(rows), SECTION_ROWS, NULL);
    fill_changes(section_table(section, name, &changes_schema, caption), rows, SECTION_ROWS,
                 document, results);
}

static void add_names(Node *list, const char *lead, const Rows *rows, bool with_labels) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ROWS_FOREACH (const Change, change, rows)
        g_ptr_array_add(names, names->len < LISTED_NAMES
                                   ? (gpointer)text_shorten(title_of(change, with_labels), 70)
                                   : NULL);
    Rich *text = names->len ? rich_printf("*%s (%s):* ", lead, format_integer(names->len)) : NULL;
    for (unsigned i = 0; i < MIN(names->len, LISTED_NAMES); i++)
        rich_add(text, "%s%s", i ? "; " : "", (const char *)names->pdata[i]);
    if (text)
        list_add(list, rich_add(text, names->len > LISTED_NAMES ? "; and others." : "."));
}

static void add_unmatched(Section *section, const Dataset *results) {
    g_autoptr(Rows) ignored = rows_in(results, &changes_schema);
    bool with_labels = rows_vary(ignored, "labels");
    g_autoptr(Rows) missing = with_verdict(results, VERDICT_MISSING);
    g_autoptr(Rows) added = with_verdict(results, VERDICT_NEW);
    Node *list = section_list(section, false);
    list->outputs |= IN_SUMMARY;
    add_names(list, "Missing from this run", missing, with_labels);
    add_names(list, "New in this run", added, with_labels);
    add_names(list, "Kept out of the gate", rows_keep_number(ignored, "gated", 0), with_labels);
}

static void add_summary_table(Section *section, const Dataset *results) {
    g_autoptr(Rows) summaries = rows_in(results, &change_summary_schema);
    Grid *grid =
        section_table(section, "by analysis", &change_summary_schema,
                      rich_printf("Verdicts by analysis. The gain is the geometric mean over the "
                                  "results that both sides have; positive is better."))
            ->grid;
    grid_columns_of(grid, &change_summary_schema,
                    "analysis compared regressed improved inconclusive");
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
    static const char *const bases[][2] = {{"history", "against the noise of earlier runs"},
                                           {"test", "by a test on the samples"},
                                           {"threshold", "by size alone, untested"}};
    g_autoptr(GPtrArray) clauses = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(bases); i++) {
        g_autoptr(Rows) rows =
            rows_keep_text(rows_in(results, &changes_schema), "basis", bases[i][0]);
        if (rows_length(rows))
            g_ptr_array_add(clauses, (gpointer)intern_printf(
                                         "%s %s",
                                         clauses->len ? format_integer((double)rows_length(rows))
                                                      : format_count((double)rows_length(rows),
                                                                     "result was judged",
                                                                     "results were judged"),
                                         bases[i][1]));
    }
    return clauses->len ? rich_printf("%s.", text_list(clauses, clauses->len))
                        : rich_printf("No result of this run has an earlier value.");
}

void changes_add_section(Document *document, const Dataset *results) {
    if (!dataset_find(results, &changes_schema))
        return;
    Section *section = document_add_section(document, "changes", "Changes");
    section_paragraph(section, bases_text(results));
    add_unmatched(section, results);
    g_autoptr(Rows) rows = with_verdicts(results, decided);
    if (rows_length(rows) > FIRST_SCREEN_ROWS)
        add_table(section, "verdicts", rich_printf("Results that failed, got worse or got better."),
                  rows, document, results);
    g_autoptr(Rows) unclear = with_verdict(results, VERDICT_INCONCLUSIVE);
    add_table(section, "inconclusive",
              rich_printf("Changes that are large enough, but lack evidence."), unclear, document,
              results);
    g_autoptr(Rows) ignored =
        rows_keep_number(rows_keep_text(rows_in(results, &changes_schema), "verdict",
                                        verdict_name(VERDICT_REGRESSED)),
                         "gated", 0);
    add_table(section, "ignored",
              rich_printf("Results that got worse, but are kept out of the gate."), ignored,
              document, results);
    add_summary_table(section, results);
}
