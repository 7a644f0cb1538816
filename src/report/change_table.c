#include "report/change_table.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "doc/change_words.h"
#include "records/metrics.h"
#include "report/titles.h"
#include "table/format.h"

#include <string.h>

enum { LONGEST_UNWRAPPED = 24 };

static const char *whole_percent(double percent) {
    return intern_printf("%s%s%%", percent > 0 ? "+" : "", format_fixed(percent, 0));
}

const char *change_group_text(const ChangeGroup *group) {
    const Change *shown = group->shown;
    if (group->kind != GROUP_SWEEP || !has_value(group->smallest_pct + shown->change_pct) ||
        text_equal(shown->unit, "%") || round(group->smallest_pct) == round(shown->change_pct))
        return change_text(shown);
    return intern_printf("%s to %s", whole_percent(group->smallest_pct),
                         whole_percent(shown->change_pct));
}

const ResultKey *change_group_key(const ChangeGroup *group) {
    const Change *shown = group->shown;
    ResultKey *key = result_key_new(shown->series, shown->unit, shown->labels);
    key->is_group = group->kind != GROUP_ONE_RESULT;
    return key;
}

/* NULL for none. */
static const char *owners_of(const ChangeGroup *group) {
    g_autoptr(GPtrArray) owners = g_ptr_array_new();
    ROWS_FOREACH (const Change, member, group->members)
        if (member->owner && !text_is_among(member->owner, owners))
            g_ptr_array_add(owners, (gpointer)member->owner);
    return owners->len ? text_shorten(text_list(owners, 5), 200) : NULL;
}

/* By their place in their table, in which a result's main metric is first. */
static int compare_places(gconstpointer a, gconstpointer b) {
    const Change *first = *(const Change *const *)a, *second = *(const Change *const *)b;
    return (first > second) - (first < second);
}

/* "(4 results)"; or "(3 of 4 results)" for a part of a whole run that has more in `all`. */
static const char *count_words(const ChangeGroup *group, const Rows *all) {
    size_t count = rows_length(group->members), total = 0;
    for (size_t i = 0; all && group->kind == GROUP_WHOLE_RUN && i < rows_length(all); i++) {
        const Change *change = rows_at(all, i);
        total += change->whole_run == 1 && change->labels == group->shown->labels &&
                 text_equal(change->verdict, group->shown->verdict);
    }
    if (total <= count)
        return intern_printf("(%s results)", format_integer((double)count));
    return intern_printf("(%s of %s results)", format_integer((double)count),
                         format_integer((double)total));
}

/* `all` holds the changes from which the group's were picked; it is NULL if none were left out. */
static const char *title_of(const ChangeGroup *group, bool with_labels, const Rows *all) {
    g_autoptr(GPtrArray) metrics = g_ptr_array_new();
    g_autoptr(Rows) members = rows_copy(group->members);
    g_ptr_array_sort(members->items, compare_places);
    for (size_t i = 0; group->metrics->len && i < rows_length(members); i++) {
        const char *words = metric_words(((const Change *)rows_at(members, i))->metric);
        if (!text_is_among(words, metrics))
            g_ptr_array_add(metrics, (gpointer)words);
    }
    GString *title = g_string_new(text_shorten(group->name, 120));
    if (metrics->len)
        g_string_append_printf(title, " · %s", text_shorten(text_list(metrics, 3), 80));
    if (group->kind != GROUP_ONE_RESULT)
        g_string_append_printf(title, " %s", count_words(group, all));
    if (with_labels && group->shown->labels)
        g_string_append_printf(title, " (%s)", text_shorten(group->shown->labels, 80));
    if (owners_of(group))
        g_string_append_printf(title, " — %s", owners_of(group));
    return intern_take_string(title);
}

/* The columns that a table has beyond its first five. */
typedef struct {
    size_t trend_runs;
    size_t evidence; /* the length of the longest */
    bool commits;
    bool labels; /* in the results' titles */
} Extras;

static bool labels_vary(const Dataset *results) {
    g_autoptr(Rows) all = rows_in(results, &changes_schema);
    return rows_vary(all, "labels");
}

/* Only a wide table mixes the results that are kept out of the gate with the others. */
static const char *evidence_of(const Change *change, const ChangeTable *table) {
    if (!table->is_wide || change->gated != 0)
        return change->evidence ? change->evidence : "";
    return change->evidence ? intern_printf("%s; kept out of the gate", change->evidence)
                            : "kept out of the gate";
}

static void add_row(Grid *grid, const ChangeGroup *group, const ChangeTable *table, Extras extras) {
    const Change *change = group->shown;
    Badge badge = change_badge(change);
    Tone tone = change_tone(change);
    grid_text(grid, badge.word)->tone = badge.tone;
    Cell *title = grid_text(grid, title_of(group, extras.labels, NULL));
    title->mention = owners_of(group);
    if (group->kind != GROUP_WHOLE_RUN)
        title->result = change_group_key(group);
    if (!table->fold)
        title->gives = title->result;
    const char *unit = unit_beside(change->metric, change->unit);
    bool has_one_value = group->kind == GROUP_ONE_RESULT;
    grid_text(grid, has_one_value ? format_quantity(change->baseline, unit) : "");
    grid_text(grid, has_one_value ? format_quantity(change->current, unit) : "");
    grid_text(grid, change_group_text(group))->tone = tone;
    if (extras.trend_runs) {
        Cell *cell = grid_text(grid, "");
        cell->trend = change->trend;
        cell->tone = tone;
    }
    if (extras.evidence)
        grid_text(grid, evidence_of(change, table))->tone = TONE_MUTED;
    if (extras.commits) {
        const char *range = commit_range_text(change->last_good, change->first_bad);
        grid_text(grid, range ? text_shorten(range, 40) : "")->link =
            run_range_link(&table->document->run, change->last_good, change->first_bad);
    }
}

void change_table_fill(Grid *grid, const Rows *changes, const ChangeTable *table) {
    g_autoptr(GArray) groups = change_groups_of(changes, table->fold);
    Extras extras = {.labels = labels_vary(table->results)};
    ARRAY_FOREACH (const ChangeGroup, group, groups) {
        const Change *change = group->shown;
        if (change->trend)
            extras.trend_runs = MAX(extras.trend_runs, change->trend->count);
        extras.evidence = MAX(extras.evidence, strlen(evidence_of(change, table)));
        extras.commits |= !table->fold && change->first_bad;
    }
    if (extras.commits && !table->is_wide) /* a page has no room for both */
        extras.trend_runs = 0;
    grid_column(grid, "Verdict", GRID_BADGE);
    grid_column(grid, "Result", GRID_PROSE);
    grid_number_columns(grid, "Baseline|Now|Change");
    grid_mark_main_column(grid);
    if (extras.trend_runs)
        grid_column(grid, intern_printf("Last %zu runs", extras.trend_runs), GRID_TREND);
    if (extras.evidence)
        grid_column(grid, "Evidence", extras.evidence > LONGEST_UNWRAPPED ? GRID_PROSE : GRID_TEXT);
    if (extras.commits)
        grid_column(grid, "Commits", GRID_TEXT);
    ARRAY_FOREACH (const ChangeGroup, group, groups)
        add_row(grid, group, table, extras);
}

static Rich *add_titles(Rich *text, const Rows *changes, const Rows *all, const Dataset *results) {
    g_autoptr(GArray) groups = change_groups_of(changes, true);
    bool with_labels = labels_vary(results);
    size_t unnamed = rows_length(changes);
    for (unsigned i = 0; i < MIN(groups->len, LISTED_GROUPS); i++) {
        const ChangeGroup *group = &g_array_index(groups, ChangeGroup, i);
        rich_add_result(rich_add(text, "%s", i ? "; " : ""), title_of(group, with_labels, all),
                        group->kind == GROUP_WHOLE_RUN ? NULL : change_group_key(group));
        unnamed -= rows_length(group->members);
    }
    if (unnamed)
        rich_add_span(rich_add(text, "; and "),
                      intern_printf("%s more", format_integer((double)unnamed)), TONE_PLAIN,
                      ALL_CHANGES_LINK);
    return text;
}

const char *change_titles(const Rows *changes, const Rows *all, const Dataset *results) {
    g_autoptr(Rich) text = add_titles(rich_new(), changes, all, results);
    return rich_plain(text);
}

void change_list_add(Node *list, const char *lead, const Rows *changes, const Dataset *results) {
    if (!rows_length(changes))
        return;
    Rich *text = rich_printf("*%s (%s):* ", lead, format_integer((double)rows_length(changes)));
    list_add(list, rich_add(add_titles(text, changes, NULL, results), "."));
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
        list_add(
            list,
            rich_add(add_titles(rich_add(text, ": "), ranges->pdata[i], changes, results), "."));
    }
}
