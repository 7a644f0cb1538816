#include "compare/causes.h"

#include "base/aliases.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "compare/change_index.h"
#include "compare/profile_pairs.h"
#include "costs/diff.h"
#include "records/changes.h"
#include "records/dimensions.h"
#include "stats/summary.h"

#include <string.h>

enum { GOOD_RUNS = 5, MOST_RUNS_SEARCHED = 20 };

struct CauseFinder {
    const Settings *settings;
    StoredCosts *stored; /* NULL without a history */
    GHashTable *renames;
};

/* How much a result needs explaining; the later, the more. */
typedef enum {
    URGENCY_NONE,
    URGENCY_BETTER,
    URGENCY_NOT_GATED,
    URGENCY_MAY_BE_WORSE,
    URGENCY_OPEN,
    URGENCY_FAILS,
} Urgency;

/* A result now, and what it is set against. */
typedef struct {
    Metric metric;          /* with its value and its costs now */
    const Track *track;     /* or NULL */
    const Metric *previous; /* in a baseline; else NULL, and `step` is used */
    Step step;              /* whose `before` is the value to explain the change from */
    Dataset *results;       /* where its causes go */
    Urgency urgency;
} Subject;

/* An op's name opens the name of its result, which may stand in a series id. */
static const char *part_in(const char *result) {
    if (!g_str_has_prefix(result, "ops/") && !g_str_has_prefix(result, "build-cost/"))
        return intern_n(result, strcspn(result, ","));
    const char *name = strchr(result, '/') + 1;
    return intern_n(name, strcspn(name, ",/"));
}

CauseFinder *cause_finder_new(const char *history, const Settings *settings) {
    CauseFinder *finder = g_new(CauseFinder, 1);
    *finder = (CauseFinder){settings, history ? stored_costs_new(history, settings) : NULL,
                            g_hash_table_new(NULL, NULL)};
    const Value *renames = setting_value(settings, "changes.rename");
    if (!renames)
        return finder;
    json_object_object_foreach (renames, earlier, present)
        g_hash_table_insert(finder->renames, (gpointer)part_in(earlier),
                            (gpointer)part_in(value_text(present)));
    return finder;
}

void cause_finder_free(CauseFinder *finder) {
    if (!finder)
        return;
    stored_costs_free(finder->stored);
    g_hash_table_unref(finder->renames);
    g_free(finder);
}

/* A series that had another id then is known by its value. */
static const Costs *stored_costs_of(const CauseFinder *finder, const Timeline *timeline,
                                    const Track *track, size_t run) {
    const Costs *found = NULL;
    TABLE_FOREACH (const Metric, total,
                   stored_costs_find(finder->stored, &timeline_run(timeline, run)->info))
        if (total->value == track_value(track, run) &&
            text_equal(total->unit, track->latest.unit) &&
            (!found || total->series == track->latest.series))
            found = total->costs;
    return found;
}

static bool is_part_of(const Subject *part, const Subject *total) {
    const Metric *small = &part->metric, *large = &total->metric;
    if (small->analysis != large->analysis || small->source != large->source ||
        part->results != total->results)
        return false;
    g_autoptr(GArray) dimensions = dimensions_split(large->dimensions);
    g_autoptr(GArray) own = dimensions_split(small->dimensions);
    ARRAY_FOREACH (const Dimension, dimension, dimensions) {
        const char *value = dimension_among(own, dimension->key);
        if (value && value != dimension->value)
            return false;
    }
    return true;
}

/* The one among `totals` whose tree explains the result; or NULL. */
static const Subject *tree_for(const CauseFinder *finder, const Subject *result,
                               const GArray *totals) {
    if (result->metric.costs)
        return result;
    const Subject *best = NULL;
    int best_fit = 0;
    ARRAY_FOREACH (const Subject, total, totals) {
        if (is_part_of(result, total))
            return total;
        int fit = profile_fit(&total->metric, &result->metric, finder->settings);
        if (fit > best_fit) {
            best = total;
            best_fit = fit;
        }
    }
    return best;
}

/* Whether the run had the result at its level before the step, and not in a spike. */
static bool is_good_run(const Subject *result, size_t run) {
    const Step *step = &result->step;
    return fabs(track_value(result->track, run) - step->before) <=
           fabs(step->after - step->before) / 3;
}

/* Adds the tree's costs in the last good runs, and returns its usual value in them. */
static double add_stored_costs(const CauseFinder *finder, const Timeline *timeline,
                               const Subject *result, const Subject *tree, GPtrArray *earlier) {
    size_t end = result->step.first_run, first = end - MIN(end, MOST_RUNS_SEARCHED);
    g_autoptr(GArray) values = array_new(double);
    for (size_t run = end; run-- > first && earlier->len < GOOD_RUNS;) {
        const Costs *costs =
            is_good_run(result, run) ? stored_costs_of(finder, timeline, tree->track, run) : NULL;
        if (costs) {
            g_ptr_array_add(earlier, (gpointer)costs);
            array_push(values, &(double){track_value(tree->track, run)});
        }
    }
    return stats_median(doubles(values), values->len);
}

static Rows *frames_of(const Subject *total) {
    g_autoptr(Rows) all = rows_in(total->results, &cost_frames_schema);
    g_autoptr(GPtrArray) trees = rows_group(all, "series");
    for (unsigned i = 0; i < trees->len; i++) {
        const CostFrame *root = rows_at(trees->pdata[i], 0);
        /* The table has a job's own ids, with their aliases. */
        const char *series = alias_reveal(root->series), *wanted = total->metric.series;
        if (series == wanted ||
            (series && g_str_has_prefix(wanted, series) && wanted[strlen(series)] == '@' &&
             root->total == total->metric.costs->frames->total))
            return rows_copy(trees->pdata[i]);
    }
    return NULL;
}

/* A profile is scaled to a benchmark of which less is better. Any other result is explained by the
 * change in its tree's own total. Each total is explained once, and joins `done`. */
static void explain(const CauseFinder *finder, const Timeline *timeline, const char *labels,
                    const Subject *result, const Subject *tree, GHashTable *done) {
    bool is_scaled = tree->metric.analysis != result->metric.analysis &&
                     text_equal(result->metric.better, "lower");
    const Subject *total = is_scaled ? result : tree;
    const Metric *metric = &total->metric;
    if (g_hash_table_contains(done, series_key(metric)))
        return;
    g_autoptr(GPtrArray) earlier = g_ptr_array_new();
    double before = NAN;
    if (result->previous && tree->previous && tree->previous->costs) {
        g_ptr_array_add(earlier, (gpointer)tree->previous->costs);
        before = tree->previous->value;
    } else if (!result->previous && finder->stored && result->track && tree->track) {
        before = add_stored_costs(finder, timeline, result, tree, earlier);
    }
    if (!earlier->len)
        return;
    g_hash_table_add(done, (gpointer)series_key(metric));
    bool is_own = total == result, is_part = !is_own && is_part_of(result, total);
    bool uses_good_runs = !result->previous;
    /* A tree's frames are set against the most urgent of the results that it explains. */
    bool is_first = g_hash_table_add(done, (gpointer)tree->metric.costs);
    g_autoptr(Rows) frames = is_first ? frames_of(tree) : NULL;
    g_autoptr(GArray) dimensions = dimensions_split(result->metric.dimensions);
    CauseTotal row = {.series = metric->series,
                      .analysis = metric->analysis,
                      .name = metric->name,
                      .metric = metric->metric,
                      .labels = labels,
                      .source = metric->source,
                      .unit = metric->unit,
                      .baseline = is_own ? result->step.before : before,
                      .current = is_own ? result->step.after : metric->value,
                      .runs = uses_good_runs ? earlier->len : NAN,
                      .tree = tree->metric.series,
                      .explains = result->urgency ? result->metric.series : NULL,
                      .part = is_part ? dimension_among(dimensions, "op") : NULL};
    costs_compare(&(CostComparison){row, earlier, tree->metric.costs, finder->renames, frames},
                  total->results);
}

static Urgency urgency_of(const Change *change, const Account *account) {
    Verdict verdict = change_verdict(change);
    if (verdict == VERDICT_REGRESSED || verdict == VERDICT_OVER_BUDGET)
        return change->gated == 1 ? URGENCY_FAILS : URGENCY_NOT_GATED;
    if (account && account->open.first)
        return URGENCY_OPEN;
    if (change_may_be_worse(change))
        return URGENCY_MAY_BE_WORSE;
    return verdict == VERDICT_IMPROVED ? URGENCY_BETTER : URGENCY_NONE;
}

/* `change` is NULL for a result without a direction. */
static Subject subject_of(const RunToJudge *run, const MeasuredRun *current, size_t index,
                          const Change *change) {
    const Case *judged = &g_array_index(run->cases, Case, index);
    bool has_baseline = run->baseline && judged->previous && judged->previous_kind != PREVIOUS_RUN;
    const Account *account = judged->track && !has_baseline ? judged->track->account : NULL;
    Subject subject = {.metric = *judged->current,
                       .track = judged->track,
                       .previous = has_baseline ? judged->previous : NULL,
                       .step = {.before = has_baseline ? judged->previous->value : NAN,
                                .after = judged->current->value},
                       .results = current->owners->pdata[index]};
    subject.metric.source = ((const Metric *)current->originals->pdata[index])->source;
    if (!change || !(has_baseline || (account && account->has_cause)))
        return subject;
    subject.urgency = urgency_of(change, account);
    if (account)
        subject.step = account->cause;
    /* The numbers of the verdict, unless that is about tonight and the step is an older one. */
    if (change_verdict(change) == VERDICT_REGRESSED && has_value(change->baseline))
        subject.step.before = change->baseline;
    subject.step.after = change->current;
    return subject;
}

static int most_urgent_first(gconstpointer first, gconstpointer second) {
    const Subject *a = first, *b = second;
    if (a->urgency != b->urgency)
        return a->urgency > b->urgency ? -1 : 1;
    if (!a->metric.costs != !b->metric.costs)
        return a->metric.costs ? -1 : 1;
    return number_compare_falling(fabs(a->step.after - a->step.before),
                                  fabs(b->step.after - b->step.before));
}

static bool has_costs(const MeasuredRun *run) {
    TABLE_FOREACH (const Metric, metric, run->metrics)
        if (metric->costs)
            return true;
    return false;
}

void causes_add(CauseFinder *finder, const RunToJudge *run, const MeasuredRun *current,
                const Dataset *verdicts) {
    if (!has_costs(current))
        return;
    const char *labels = labels_text(run->info);
    g_autoptr(GHashTable) changes = change_index_new(verdicts);
    g_autoptr(GArray) totals = array_new(Subject);
    g_autoptr(GArray) wanted = array_new(Subject);
    for (size_t i = 0; i < table_length(current->metrics); i++) {
        const Metric *metric = table_row(current->metrics, i);
        Subject subject = subject_of(
            run, current, i, change_index_find(changes, metric->series, metric->unit, labels));
        if (metric->costs)
            array_push(totals, &subject);
        if (subject.urgency || (metric->costs && subject.previous))
            array_push(wanted, &subject);
    }
    g_array_sort(wanted, most_urgent_first);
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH (const Subject, result, wanted) {
        const Subject *tree = tree_for(finder, result, totals);
        if (tree)
            explain(finder, run->timeline, labels, result, tree, done);
    }
}

static Subject stored_subject(const CauseFinder *finder, const Timeline *timeline,
                              const Track *track, size_t run, Dataset *results) {
    Subject subject = {
        .metric = track->latest, .track = track, .results = results, .urgency = URGENCY_OPEN};
    subject.metric.value = track_value(track, run);
    subject.metric.costs = stored_costs_of(finder, timeline, track, run);
    return subject;
}

Dataset *causes_of_step(CauseFinder *finder, const Timeline *timeline, const Track *track,
                        const Step *step, size_t later) {
    const Table *stored = stored_costs_find(finder->stored, &timeline_run(timeline, later)->info);
    g_autoptr(Dataset) results = dataset_new();
    g_autoptr(GArray) totals = array_new(Subject);
    TABLE_FOREACH (const Metric, metric, stored) {
        const Track *of_total = g_hash_table_lookup(timeline->by_any_key, series_key(metric));
        Subject total =
            of_total ? stored_subject(finder, timeline, of_total, later, results) : (Subject){0};
        if (total.metric.costs)
            array_push(totals, &total);
    }
    Subject result = stored_subject(finder, timeline, track, later, results);
    result.step = *step;
    result.step.after = result.metric.value;
    const Subject *tree = tree_for(finder, &result, totals);
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    if (tree)
        explain(finder, timeline, timeline->labels, &result, tree, done);
    return dataset_find(results, &cause_totals_schema) ? g_steal_pointer(&results) : NULL;
}
