#include "report/change_figure.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "doc/change_words.h"
#include "records/causes.h"
#include "report/change_groups.h"
#include "report/change_table.h"
#include "report/titles.h"
#include "report/verdict_summary.h"
#include "table/format.h"

enum {
    MOST_FAILING = SUMMARY_FAILING_ROWS + LISTED_GROUPS,
    MOST_OF_ANOTHER_KIND = SUMMARY_OTHER_ROWS + LISTED_GROUPS
};

/* Missing for a result that failed, or is not positive in both runs. */
static double ratio_of(const Change *change) {
    bool has_ratio = change->baseline > 0 && change->current > 0;
    return has_ratio ? 1 + change->change_pct / 100 : NAN;
}

/* Adds the first groups of `kind` that the section has to `shown`, and the others to `rest`. */
static void choose(const Rows *kind, GHashTable *own, size_t most, Rows *shown, Rows *rest) {
    g_autoptr(Rows) drawable = rows_new(&changes_schema);
    ROWS_FOREACH (const Change, change, kind)
        if (g_hash_table_contains(own, change) && has_value(ratio_of(change)))
            rows_add(drawable, change);
    change_groups_split(drawable, most, shown, rest);
}

static void span_repeats(Datum *datum, const Metric *metric) {
    if (!metric || !metric->samples || !(metric->value > 0))
        return;
    Summary repeats = stats_summarise(metric->samples->values, metric->samples->count);
    datum->low = datum->x * repeats.min / metric->value;
    datum->high = datum->x * repeats.max / metric->value;
}

static void span_members(Datum *datum, const ChangeGroup *group) {
    ROWS_FOREACH (const Change, member, group->members) {
        if (group->kind == GROUP_SWEEP && member->metric != group->shown->metric)
            continue;
        datum->low = fmin(datum->low, ratio_of(member));
        datum->high = fmax(datum->high, ratio_of(member));
    }
}

/* Each verdict is a series, which the legend names. */
static Series *series_of(Chart *chart, const Change *change) {
    enum { BLUE = 0, ORANGE = 4 };
    static const int styles[] = {[TONE_MUTED] = BLUE,
                                 [TONE_GOOD] = STYLE_GOOD,
                                 [TONE_BAD] = STYLE_BAD,
                                 [TONE_WARNING] = ORANGE};
    Badge badge = change_badge(change);
    const char *name = intern_take(g_ascii_strdown(badge.word, -1));
    for (unsigned i = 0; i < chart->series->len; i++)
        if (text_equal(chart_series_at(chart, i)->name, name))
            return chart_series_at(chart, i);
    return chart_series(chart, name, MARK_POINT, change->better ? styles[badge.tone] : STYLE_INK);
}

/* "time: 836 µs → 1.92 ms"; a sweep has no one value. */
static const char *detail_of(const ChangeGroup *group) {
    const Change *change = group->shown;
    const char *measure = metric_words(change->metric);
    if (group->kind == GROUP_WHOLE_RUN)
        return format_count((double)rows_length(group->members), "result", "results");
    if (group->kind == GROUP_SWEEP)
        return measure;
    const char *unit = unit_beside(change->metric, change->unit);
    return intern_printf("%s: %s → %s", measure, format_quantity(change->baseline, unit),
                         format_quantity(change->current, unit));
}

/* Returns whether the group has a bar. */
static bool draw_group(Node *figure, Series *baselines, const ChangeGroup *group,
                       const Metric *metric) {
    const Change *change = group->shown;
    double y = chart_category(figure->chart, group->name, detail_of(group));
    Datum *before = series_add(baselines, 1, y);
    Series *series = series_of(figure->chart, change);
    Datum *now = series_add(series, ratio_of(change), y);
    now->label = change_group_text(group);
    now->tip =
        intern_printf("%s, %s (%s, %s)", group->name, detail_of(group), now->label, series->name);
    before->tip = intern_printf("Baseline of %s: %s", series_name(change->series, change->name),
                                format_quantity(change->baseline, change->unit));
    if (group->kind != GROUP_ONE_RESULT) {
        span_members(now, group);
        g_ptr_array_add(figure->charted, (gpointer)change_group_key(group));
        return now->low < now->high;
    }
    span_repeats(now, metric);
    span_repeats(before, metric ? metric->in_baseline : NULL);
    ROWS_FOREACH (const Change, member, group->members)
        g_ptr_array_add(figure->charted,
                        (gpointer)result_key_new(member->series, member->unit, member->labels));
    return now->low < now->high;
}

static void explain_bars(Rich *caption, bool has_repeats, bool has_members) {
    if (has_repeats && has_members)
        rich_add(caption, " A bar spans the repeats, or the results that moved together.");
    else if (has_repeats || has_members)
        rich_add(caption, " A bar spans the %s.",
                 has_repeats ? "repeats" : "results that moved together");
}

static void move_before_exhibits(Section *section) {
    unsigned target = 0;
    for (; target + 1 < section->nodes->len; target++) {
        const Node *node = section->nodes->pdata[target];
        if (node->chart || node->grid || node->kind == NODE_HEADING)
            break;
    }
    array_move(section->nodes, section->nodes->len - 1, target);
}

/* Whether all of the changes are of one profile, whose section draws them by their causes. */
static bool are_drawn_by_cause(const Section *section, const Rows *changes, GHashTable *metrics) {
    const Metric *first = g_hash_table_lookup(metrics, rows_at(changes, 0));
    ROWS_FOREACH (const Change, change, changes) {
        const Metric *metric = g_hash_table_lookup(metrics, change);
        if (!metric || !first || metric->source != first->source)
            return false;
    }
    for (unsigned i = 0; i < section->nodes->len; i++) {
        const Node *node = section->nodes->pdata[i];
        if (node->chart && (node->tree || node->data == &causes_schema))
            return true;
    }
    return false;
}

void change_figure_add(const Presentation *presentation, const Outcome *outcome) {
    Section *section = presentation->section;
    g_autoptr(GHashTable) metrics = g_hash_table_new(NULL, NULL); /* by their changes */
    ARRAY_FOREACH (const JudgedResult, result, presentation->judged)
        g_hash_table_insert(metrics, (gpointer)result->change, (gpointer)result->metric);
    g_autoptr(Rows) shown = rows_new(&changes_schema);
    g_autoptr(Rows) rest = rows_new(&changes_schema);
    const Rows *others[] = {outcome->still_open, outcome->undecided, outcome->undirected,
                            outcome->improved};
    choose(outcome->failing, metrics, section_limit(section, MOST_FAILING), shown, rest);
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        choose(others[i], metrics, section_limit(section, MOST_OF_ANOTHER_KIND), shown, rest);
    if (!rows_length(shown))
        return;
    Rich *caption = rich_printf("The results that changed, each against its own baseline.");
    Node *figure = section_figure(section, "what changed", &changes_schema, caption);
    figure->wide = true;
    if (are_drawn_by_cause(section, shown, metrics))
        figure->outputs = IN_PAPER_FILES;
    figure->charted = g_ptr_array_new();
    Chart *chart = figure->chart;
    chart_axis(&chart->x, "Now over baseline", "x", SCALE_LOG);
    Series *baselines = chart_series(chart, "baseline", MARK_POINT, STYLE_REFERENCE);
    chart->naming = NAMES_IN_LEGEND;
    g_autoptr(GArray) groups = change_groups_of(shown, true);
    bool has_repeats = false, has_members = false;
    ARRAY_FOREACH (const ChangeGroup, group, groups) {
        bool has_bar =
            draw_group(figure, baselines, group, g_hash_table_lookup(metrics, group->shown));
        has_repeats |= has_bar && group->kind == GROUP_ONE_RESULT;
        has_members |= has_bar && group->kind != GROUP_ONE_RESULT;
    }
    explain_bars(caption, has_repeats, has_members);
    if (rows_length(rest))
        rich_add(caption, " %s not drawn.",
                 format_count((double)rows_length(rest), "more result is", "more results are"));
    move_before_exhibits(section);
}
