#include "compare/cases.h"

#include "base/intern.h"
#include "base/text.h"
#include "compare/absent.h"
#include "compare/gained_rows.h"
#include "compare/match.h"
#include "compare/match_terms.h"
#include "compare/settle.h"
#include "compare/unread.h"
#include "store/aliased.h"
#include "table/format.h"
#include "table/units.h"

#include <string.h>

static Rows *metrics_of(const MeasuredRun *run) {
    return run ? rows_of(run->metrics) : rows_new(&metrics_schema);
}

/* Sets `in_baseline` in the job's own row, from which the sections draw both runs. */
static void link_originals(const RunComparison *pair, size_t index, const Metric *in_baseline) {
    size_t other = (size_t)(in_baseline - (const Metric *)table_row(pair->baseline->metrics, 0));
    ((Metric *)pair->current->originals->pdata[index])->in_baseline =
        pair->baseline->originals->pdata[other];
}

/* A lasting copy of an earlier result, in the current one's unit. */
static const Metric *earlier_result(const Metric *earlier, const char *unit) {
    Metric *copy = intern_alloc(sizeof *copy);
    *copy = *earlier;
    if (text_equal(earlier->unit, unit))
        return copy;
    UnitFactor factor = unit_factor(earlier->unit, unit);
    copy->unit = unit;
    copy->value = unit_apply(factor, earlier->value);
    copy->low = unit_apply(factor, earlier->low);
    copy->high = unit_apply(factor, earlier->high);
    if (earlier->samples) {
        size_t count = earlier->samples->count;
        g_autofree double *values = g_new(double, count);
        for (size_t i = 0; i < count; i++)
            values[i] = unit_apply(factor, earlier->samples->values[i]);
        copy->samples = samples_new(values, count);
    }
    return copy;
}

/* Appends the current run to its timeline. A case without a baseline is set against its track. */
static void continue_timeline(const RunComparison *pair, const Rows *current, GArray *cases) {
    const Comparison *comparison = pair->comparison;
    g_autoptr(GPtrArray) tracks =
        timeline_match(pair->timeline, current, pair->baseline ? NULL : pair->diagnostics);
    for (unsigned i = 0; i < tracks->len; i++) {
        Case *subject = &g_array_index(cases, Case, i);
        const Track *track = tracks->pdata[i];
        if (track && text_equal(track->latest.unit, subject->current->unit)) {
            Metric *metric = table_row(pair->current->metrics, i);
            subject->gained = gained_rows_take(metric, &track->latest);
            ((Metric *)pair->current->originals->pdata[i])->value = metric->value;
        }
        if (track && !subject->previous) {
            subject->previous = earlier_result(&track->latest, subject->current->unit);
            subject->previous_kind = comparison->is_pull_request ? PREVIOUS_BASE : PREVIOUS_RUN;
        }
    }
    timeline_append(pair->timeline, &pair->current->run, current, tracks);
    timeline_settle(pair->timeline, pair->rules, comparison->is_pull_request, comparison->threads);
    for (unsigned i = 0; i < tracks->len; i++) {
        Case *subject = &g_array_index(cases, Case, i);
        subject->track = tracks->pdata[i];
        if (!subject->previous && subject->track->predecessor) {
            subject->previous = subject->track->predecessor;
            subject->previous_kind = comparison->is_pull_request ? PREVIOUS_BASE : PREVIOUS_RUN;
        }
    }
}

/* `matched` holds those of the baseline's results that the current run has too. */
static void report_unread_files(const RunComparison *pair, const Rows *in_baseline,
                                GHashTable *matched) {
    g_autoptr(GPtrArray) lost = g_ptr_array_new();
    ROWS_FOREACH (Metric, metric, in_baseline)
        if (!g_hash_table_contains(matched, metric))
            g_ptr_array_add(lost, metric);
    const Timeline *timeline = pair->baseline ? NULL : pair->timeline;
    for (unsigned i = 0; timeline && i < timeline->tracks->len; i++) {
        Track *track = timeline->tracks->pdata[i];
        size_t absent_runs = timeline->runs->len - 1 - track->last_run;
        if (absent_runs > 0 && absent_runs <= MISSING_NIGHTS)
            g_ptr_array_add(lost, &track->latest);
    }
    unread_files_report(pair->current, lost, pair->rules, pair->diagnostics);
}

GArray *cases_of(const RunComparison *pair) {
    g_autoptr(Rows) current = metrics_of(pair->current);
    g_autoptr(Rows) earlier = metrics_of(pair->baseline);
    if (pair->baseline && pair->comparison->baseline)
        aliased_results_drop(earlier, &pair->baseline->run.info,
                             pair->comparison->baseline->len > 1 ||
                                 pair->comparison->current->len > 1,
                             pair->diagnostics);
    g_autoptr(GPtrArray) in_baseline = match_results(&(MatchRequest){
        .current = current->items, .earlier = earlier->items, .diagnostics = pair->diagnostics});
    match_by_terms(current->items, earlier->items, in_baseline, pair->diagnostics);
    g_autoptr(GHashTable) matched = g_hash_table_new(NULL, NULL);
    GArray *cases = array_new(Case);
    for (size_t i = 0; pair->current && i < rows_length(current); i++) {
        Case *subject = array_push(cases, &(Case){.current = rows_at(current, i)});
        const Metric *previous = in_baseline->pdata[i];
        if (!previous)
            continue;
        subject->previous = earlier_result(previous, subject->current->unit);
        subject->previous_kind =
            pair->comparison->is_pull_request ? PREVIOUS_BASE : PREVIOUS_BASELINE;
        g_hash_table_add(matched, (gpointer)previous);
        if (text_equal(previous->unit, subject->current->unit))
            link_originals(pair, i, previous);
    }
    if (pair->current && pair->timeline)
        continue_timeline(pair, current, cases);
    if (pair->current)
        report_unread_files(pair, earlier, matched);
    if (g_array_index(pair->comparison->current, MeasuredRun, 0).run.is_partial)
        return cases;
    ROWS_FOREACH (const Metric, metric, earlier)
        if (!g_hash_table_contains(matched, metric) && metric->failed != 1)
            array_push(cases, &(Case){.previous = metric,
                                      .previous_kind = PREVIOUS_BASELINE,
                                      .absent_nights = pair->absent_nights});
    if (!pair->baseline && pair->timeline)
        absent_results_add(pair->timeline, pair->rules, cases);
    return cases;
}

/* The number of bytes with which both start, and with which both end. */
static size_t shared_ends(const char *a, const char *b) {
    size_t a_length = strlen(a), b_length = strlen(b), most = MIN(a_length, b_length);
    size_t start = 0, end = 0;
    while (start < most && a[start] == b[start])
        start++;
    while (start + end < most && a[a_length - 1 - end] == b[b_length - 1 - end])
        end++;
    return start + end;
}

void suggest_rename(const GArray *cases, Diagnostics *diagnostics) {
    g_autoptr(GPtrArray) added = g_ptr_array_new();
    g_autoptr(GPtrArray) vanished = g_ptr_array_new();
    ARRAY_FOREACH (const Case, subject, cases) {
        if (!subject->previous && subject->current->better && subject->current->failed != 1)
            g_ptr_array_add(added, (gpointer)subject->current);
        if (!subject->current && subject->previous->better && subject->absent_nights <= 1)
            g_ptr_array_add(vanished, (gpointer)subject->previous);
    }
    if (!added->len || added->len != vanished->len)
        return;
    const Metric *before = vanished->pdata[0], *now = NULL;
    size_t longest = 0;
    for (unsigned i = 0; i < added->len; i++) {
        const Metric *other = added->pdata[i];
        size_t likeness = shared_ends(before->series, other->series);
        if (text_equal(other->unit, before->unit) && (!now || likeness > longest)) {
            now = other;
            longest = likeness;
        }
    }
    if (!now)
        return;
    bool by_name = before->metric == now->metric && before->name != now->name;
    diag_warn(diagnostics, "renamed-results", NOWHERE,
              "%s new and as many are missing; if they were renamed, a regression goes unseen",
              format_count(added->len, "result is", "results are"))
        ->hint =
        intern_printf("join each pair, as in changes.rename: {\"%s\": \"%s\"}",
                      by_name ? before->name : before->series, by_name ? now->name : now->series);
}
