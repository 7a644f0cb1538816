#include "report/change_table.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "records/metrics.h"
#include "report/change_groups.h"
#include "report/titles.h"
#include "table/format.h"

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
    case VERDICT_MISSING:
        return (Badge){"Missing", change->fails == 1 ? TONE_BAD : TONE_WARNING};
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

static const char *whole_percent(double percent) {
    return intern_printf("%s%s%%", percent > 0 ? "+" : "", format_fixed(percent, 0));
}

/* A sweep has a range of changes. */
static const char *group_change_text(const ChangeGroup *group) {
    const Change *shown = group->shown;
    if (group->kind != GROUP_SWEEP || !has_value(group->smallest_pct + shown->change_pct) ||
        text_equal(shown->unit, "%") || round(group->smallest_pct) == round(shown->change_pct))
        return change_text(shown);
    return intern_printf("%s to %s", whole_percent(group->smallest_pct),
                         whole_percent(shown->change_pct));
}

/* NULL for none. */
static const char *owners_of(const ChangeGroup *group) {
    g_autoptr(GPtrArray) owners = g_ptr_array_new();
    ROWS_FOREACH (const Change, member, group->members)
        if (member->owner && !text_is_among(member->owner, owners))
            g_ptr_array_add(owners, (gpointer)member->owner);
    return owners->len ? text_shorten(text_list(owners, 5), 200) : NULL;
}

static const char *title_of(const ChangeGroup *group, bool with_labels) {
    g_autoptr(GPtrArray) metrics = g_ptr_array_new();
    for (unsigned i = 0; i < group->metrics->len; i++)
        g_ptr_array_add(metrics, (gpointer)metric_words(group->metrics->pdata[i]));
    GString *title = g_string_new(text_shorten(group->name, 120));
    if (metrics->len)
        g_string_append_printf(title, " · %s", text_shorten(text_list(metrics, 3), 80));
    if (group->kind != GROUP_ONE_RESULT)
        g_string_append_printf(title, " (%s results)",
                               format_integer((double)rows_length(group->members)));
    if (with_labels && group->shown->labels)
        g_string_append_printf(title, " (%s)", text_shorten(group->shown->labels, 80));
    if (owners_of(group))
        g_string_append_printf(title, " — %s", owners_of(group));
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
    const Change *change = group->shown;
    Badge badge = badge_of(change);
    Tone tone = badge.tone;
    if (tone == TONE_MUTED || change_verdict(change) == VERDICT_OVER_BUDGET)
        tone = TONE_PLAIN; /* the change itself is not what is wrong */
    grid_text(grid, badge.word)->tone = badge.tone;
    Cell *title = grid_text(grid, title_of(group, extras.labels));
    title->mention = owners_of(group);
    if (group->kind != GROUP_WHOLE_RUN)
        title->result = result_key_new(change->series, change->unit, change->labels);
    bool title_has_unit = text_equal(change->unit, metric_words(change->metric));
    const char *unit = title_has_unit ? "" : change->unit;
    bool has_one_value = group->kind == GROUP_ONE_RESULT;
    grid_text(grid, has_one_value ? format_quantity(change->baseline, unit) : "");
    grid_text(grid, has_one_value ? format_quantity(change->current, unit) : "");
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

void change_table_fill(Grid *grid, const Rows *changes, const ChangeTable *table) {
    g_autoptr(GArray) groups = change_groups_of(changes, table->fold);
    Extras extras = {.labels = labels_vary(table->results)};
    ARRAY_FOREACH (const ChangeGroup, group, groups) {
        const Change *change = group->shown;
        if (change->trend)
            extras.trend_runs = MAX(extras.trend_runs, change->trend->count);
        extras.evidence |= change->evidence != NULL;
        extras.commits |= !table->fold && change->first_bad;
    }
    if (extras.commits) /* a page has no room for both */
        extras.trend_runs = 0;
    grid_column(grid, "Verdict", GRID_BADGE);
    grid_column(grid, "Result", GRID_PROSE);
    grid_number_columns(grid, "Baseline|Now|Change");
    grid_mark_main_column(grid);
    if (extras.trend_runs)
        grid_column(grid, intern_printf("Last %zu runs", extras.trend_runs), GRID_TREND);
    if (extras.evidence)
        grid_column(grid, "Evidence", GRID_PROSE);
    if (extras.commits)
        grid_column(grid, "Commits", GRID_TEXT);
    ARRAY_FOREACH (const ChangeGroup, group, groups)
        add_row(grid, group, table->document, extras);
}

const char *change_titles(const Rows *changes, const Dataset *results) {
    g_autoptr(GArray) groups = change_groups_of(changes, true);
    bool with_labels = labels_vary(results);
    GString *text = g_string_new(NULL);
    size_t unnamed = rows_length(changes);
    for (unsigned i = 0; i < MIN(groups->len, LISTED_GROUPS); i++) {
        const ChangeGroup *group = &g_array_index(groups, ChangeGroup, i);
        g_string_append_printf(text, "%s%s", i ? "; " : "", title_of(group, with_labels));
        unnamed -= rows_length(group->members);
    }
    if (unnamed)
        g_string_append_printf(text, "; and %s more", format_integer((double)unnamed));
    return intern_take_string(text);
}

void change_list_add(Node *list, const char *lead, const Rows *changes, const Dataset *results) {
    if (rows_length(changes))
        list_add(list,
                 rich_printf("*%s (%s):* %s.", lead, format_integer((double)rows_length(changes)),
                             change_titles(changes, results)));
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
        list_add(list, rich_add(text, ": %s.", change_titles(ranges->pdata[i], results)));
    }
}
