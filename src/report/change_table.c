#include "report/change_table.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "records/metrics.h"
#include "report/change_groups.h"
#include "report/titles.h"
#include "table/format.h"

#include <string.h>

enum { LISTED_NAMES = 6 };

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

Rows *changes_that_fail(const Dataset *results) {
    static const Verdict verdicts[] = {VERDICT_FAILED, VERDICT_OVER_BUDGET, VERDICT_REGRESSED};
    Rows *all = rows_new(&changes_schema);
    for (size_t i = 0; i < G_N_ELEMENTS(verdicts); i++) {
        g_autoptr(Rows) some = changes_with_verdict(results, verdicts[i]);
        rows_extend(all, some);
    }
    return all;
}

Table *changes_still_open(const Dataset *results) {
    g_autoptr(Rows) open = rows_keep_number(rows_in(results, &open_regressions_schema), "gated", 1);
    g_autoptr(Rows) changes =
        rows_length(open) ? rows_in(results, &changes_schema) : rows_new(&changes_schema);
    g_autoptr(GHashTable) by_key = g_hash_table_new(NULL, NULL);
    ROWS_FOREACH (Change, change, changes)
        g_hash_table_insert(by_key, (gpointer)labelled_series_key(change->series, change->unit, change->labels),
                            change);
    Table *table = table_new(&changes_schema);
    rows_sort(open, "runs_ago");
    ROWS_FOREACH (const OpenRegressionRow, row, open) {
        const Change *current =
            g_hash_table_lookup(by_key, labelled_series_key(row->series, row->unit, row->labels));
        if (!current || change_verdict(current) == VERDICT_REGRESSED)
            continue;
        Change *change = table_append_copy(table, current);
        change_set_verdict(change, VERDICT_NONE);
        change->baseline = row->before;
        change->current = row->after;
        change->change_pct = row->change_pct;
        change->last_good = row->last_good;
        change->first_bad = row->first_bad;
        change->evidence = row->date ? intern_printf("since %s", day_of(row->date)) : NULL;
    }
    return table;
}

Table *changes_without_direction(const Dataset *results) {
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
    }
    return table;
}

typedef struct {
    const char *word;
    Tone tone;
} Badge;

static Badge badge_of(const Change *change) {
    switch (change_verdict(change)) {
    case VERDICT_FAILED:
        return (Badge){"Failed", TONE_BAD};
    case VERDICT_OVER_BUDGET:
        return (Badge){"Over budget", TONE_BAD};
    case VERDICT_REGRESSED:
        return (Badge){"Worse", TONE_BAD};
    case VERDICT_IMPROVED:
        return (Badge){"Better", TONE_GOOD};
    case VERDICT_NONE:
        return (Badge){change->better ? "Still worse" : "Changed", TONE_WARNING};
    default:
        return (Badge){"Inconclusive", TONE_MUTED};
    }
}

static const char *change_text(const Change *change) {
    if (!text_equal(change->unit, "%") || !has_value(change->current - change->baseline))
        return format_change(change->change_pct);
    double points = change->current - change->baseline; /* a percentage of a percentage misleads */
    return intern_printf("%s%s\u00a0pts", points > 0 ? "+" : "", format_fixed(points, 1));
}

static const char *group_change_text(const ChangeGroup *group) {
    const char *largest = change_text(group->largest);
    if (!group->has_several_names || !has_value(group->smallest_pct) ||
        text_equal(group->largest->unit, "%") ||
        text_equal(format_change(group->smallest_pct), largest))
        return largest;
    return intern_printf("%s to %s", format_change(group->smallest_pct), largest);
}

static const char *title_of(const ChangeGroup *group, bool with_labels) {
    g_autoptr(GPtrArray) metrics = g_ptr_array_new();
    for (unsigned i = 0; i < group->metrics->len; i++)
        g_ptr_array_add(metrics, (gpointer)metric_words(group->metrics->pdata[i]));
    GString *title = g_string_new(text_shorten(group->name, 120));
    g_string_append_printf(title, " · %s", text_shorten(text_list(metrics, 3), 80));
    if (group->has_several_names)
        g_string_append_printf(title, " (%zu results)", rows_length(group->members));
    if (with_labels && group->largest->labels)
        g_string_append_printf(title, " (%s)", text_shorten(group->largest->labels, 80));
    return intern_take_string(title);
}

/* The columns that a table has beyond its first five. */
typedef struct {
    size_t trend_runs;
    bool evidence, commits;
    bool labels; /* in the results' titles */
} Extras;

static bool labels_vary(const Dataset *results) {
    g_autoptr(Rows) all = rows_in(results, &changes_schema);
    return rows_vary(all, "labels");
}

static void add_row(Grid *grid, const ChangeGroup *group, const Document *document, Extras extras) {
    const Change *change = group->largest;
    Badge badge = badge_of(change);
    Tone tone = badge.tone;
    if (tone == TONE_MUTED || change_verdict(change) == VERDICT_OVER_BUDGET)
        tone = TONE_PLAIN; /* the change itself is not what is wrong */
    grid_text(grid, badge.word)->tone = badge.tone;
    grid_text(grid, title_of(group, extras.labels))->result =
        result_key_new(change->series, change->unit, change->labels);
    bool title_has_unit = text_equal(change->unit, metric_words(change->metric));
    const char *unit = title_has_unit ? "" : change->unit;
    grid_text(grid, group->has_several_names ? "" : format_quantity(change->baseline, unit));
    grid_text(grid, group->has_several_names ? "" : format_quantity(change->current, unit));
    grid_text(grid, group_change_text(group))->tone = tone;
    if (extras.trend_runs) {
        Cell *cell = grid_text(grid, "");
        cell->trend = change->trend;
        cell->tone = tone;
    }
    if (extras.evidence)
        grid_text(grid, change->evidence ? change->evidence : "")->tone = TONE_MUTED;
    if (extras.commits) {
        const char *range = commit_range_text(change->last_good, change->first_bad);
        grid_text(grid, range ? text_shorten(range, 40) : "")->link =
            run_range_link(&document->run, change->last_good, change->first_bad);
    }
}

static bool has_baseline(const Dataset *results) {
    g_autoptr(Rows) baselines =
        rows_keep_text(rows_in(results, &baselines_schema), "kind", "baseline");
    return rows_length(baselines) || !dataset_find(results, &history_schema);
}

void change_table_fill(Grid *grid, const Rows *changes, const ChangeTable *table) {
    g_autoptr(GArray) groups = change_groups_of(changes, table->fold);
    Extras extras = {.labels = labels_vary(table->results)};
    ARRAY_FOREACH (const ChangeGroup, group, groups) {
        const Change *change = group->largest;
        if (change->trend)
            extras.trend_runs = MAX(extras.trend_runs, change->trend->count);
        extras.evidence |= change->evidence != NULL;
        extras.commits |= !table->fold && change->first_bad;
    }
    if (extras.commits) /* a page has no room for both */
        extras.trend_runs = 0;
    grid_column(grid, "Verdict", GRID_BADGE);
    grid_column(grid, "Result", GRID_PROSE);
    grid_column(grid, has_baseline(table->results) ? "Baseline" : "Usual", GRID_NUMBER);
    grid_number_columns(grid, "Now|Change");
    grid_mark_main_column(grid);
    if (extras.trend_runs)
        grid_column(grid, intern_printf("Last %zu runs", extras.trend_runs), GRID_TREND);
    if (extras.evidence)
        grid_column(grid, "Evidence", extras.commits ? GRID_TEXT : GRID_PROSE);
    if (extras.commits)
        grid_column(grid, "Commits", GRID_TEXT);
    ARRAY_FOREACH (const ChangeGroup, group, groups)
        add_row(grid, group, table->document, extras);
}

/* Ends `text` with the results' titles, and adds it to the list. */
static void add_titles(Node *list, Rich *text, const Rows *changes, const Dataset *results) {
    g_autoptr(GArray) groups = change_groups_of(changes, true);
    bool with_labels = labels_vary(results);
    for (unsigned i = 0; i < MIN(groups->len, LISTED_NAMES); i++)
        rich_add(text, "%s%s", i ? "; " : "",
                 title_of(&g_array_index(groups, ChangeGroup, i), with_labels));
    list_add(list, rich_add(text, groups->len > LISTED_NAMES ? "; and others." : "."));
}

void change_list_add(Node *list, const char *lead, const Rows *changes, const Dataset *results) {
    if (rows_length(changes))
        add_titles(list,
                   rich_printf("*%s (%s):* ", lead, format_integer((double)rows_length(changes))),
                   changes, results);
}

void change_list_add_commits(Node *list, const Rows *changes, const Dataset *results,
                             const RunInfo *run) {
    g_autoptr(Rows) known = rows_keep_present(rows_copy(changes), "first_bad");
    g_autoptr(GPtrArray) ranges = rows_group(known, "last_good first_bad");
    for (unsigned i = 0; i < ranges->len; i++) {
        const Change *first = rows_at(ranges->pdata[i], 0);
        Rich *text = rich_printf("*Introduced in* ");
        rich_add_span(text, text_shorten(commit_range_text(first->last_good, first->first_bad), 60),
                      TONE_PLAIN, run_range_link(run, first->last_good, first->first_bad));
        add_titles(list, rich_add(text, ": "), ranges->pdata[i], results);
    }
}
