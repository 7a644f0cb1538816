#include "compare/rules.h"

#include "base/glob_map.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "compare/options.h"
#include "records/changes.h"
#include "table/units.h"

#include <string.h>

#define DEFAULT_PERCENT 5.0

/* A result that is itself a percentage, such as an overhead, may lie near zero, so it must
 * also move by this many points. */
#define LEAST_POINTS 0.5

#define NAMES_HINT "data/metrics.csv has each one's series id, name and unit"

struct Rules {
    const Settings *settings;
    double percent;                                     /* where no glob gives one */
    GlobMap *thresholds, *absolutes, *budgets, *owners; /* to a Value */
    GlobMap *ignored;
    GlobMap *accepted; /* to an Acceptance */
};

static GlobMap *globs_of_map(const Value *setting) {
    GlobMap *map = glob_map_new();
    if (!value_is_map(setting))
        return map;
    json_object_object_foreach (setting, glob, value)
        glob_map_add(map, glob, value);
    return map;
}

static void add_acceptance(GlobMap *map, const Value *entry) {
    const Value *results = value_get(entry, "results");
    g_autoptr(GPtrArray) globs = g_ptr_array_new();
    if (value_text(results))
        g_ptr_array_add(globs, (gpointer)value_text(results));
    for (size_t i = 0; i < value_length(results); i++)
        if (value_text(value_at(results, i)))
            g_ptr_array_add(globs, (gpointer)value_text(value_at(results, i)));
    Acceptance *acceptance = intern_alloc(sizeof *acceptance);
    *acceptance = (Acceptance){.results = text_list(globs, globs->len),
                               .commit = run_text(value_get_text(entry, "commit")),
                               .reason = run_text(value_get_text(entry, "reason"))};
    for (unsigned i = 0; i < globs->len; i++)
        glob_map_add(map, globs->pdata[i], acceptance);
}

Rules *rules_new(const Settings *settings) {
    const Value *threshold = setting_value(settings, "changes.threshold");
    Rules *rules = g_new(Rules, 1);
    *rules = (Rules){.settings = settings,
                     .percent = value_is_map(threshold) ? NAN : change_amount(threshold),
                     .thresholds = globs_of_map(threshold),
                     .absolutes = globs_of_map(setting_value(settings, "changes.absolute")),
                     .budgets = globs_of_map(setting_value(settings, "changes.budget")),
                     .owners = globs_of_map(setting_value(settings, "changes.owners")),
                     .ignored = glob_map_new(),
                     .accepted = glob_map_new()};
    if (!has_value(rules->percent))
        rules->percent = DEFAULT_PERCENT;
    for (const char *const *glob = setting_list(settings, "changes.ignore"); *glob; glob++)
        glob_map_add(rules->ignored, *glob, NULL);
    const Value *accepted = setting_value(settings, "changes.accept");
    for (size_t i = 0; i < value_length(accepted); i++)
        add_acceptance(rules->accepted, value_at(accepted, i));
    return rules;
}

void rules_free(Rules *rules) {
    glob_map_free(rules->thresholds);
    glob_map_free(rules->absolutes);
    glob_map_free(rules->budgets);
    glob_map_free(rules->owners);
    glob_map_free(rules->ignored);
    glob_map_free(rules->accepted);
    g_free(rules);
}

/* The longest glob first, and of equally long ones the last. */
static int compare_precedence(gconstpointer a, gconstpointer b) {
    const GlobEntry *first = *(const GlobEntry *const *)a, *second = *(const GlobEntry *const *)b;
    int order = (int)strlen(second->glob) - (int)strlen(first->glob);
    return order ? order : (int)second->order - (int)first->order;
}

static GPtrArray *entries_for(const GlobMap *map, const Metric *metric) {
    GPtrArray *found = g_ptr_array_new();
    glob_map_find(map, metric->series, found);
    glob_map_find(map, metric->name, found);
    g_ptr_array_sort(found, compare_precedence);
    return found;
}

static double amount_for(const GlobMap *map, const Metric *metric) {
    g_autoptr(GPtrArray) found = entries_for(map, metric);
    return found->len ? change_amount(((const GlobEntry *)found->pdata[0])->value) : NAN;
}

Threshold rules_threshold(const Rules *rules, const Metric *metric) {
    double absolute = amount_for(rules->absolutes, metric);
    if (has_value(absolute))
        return (Threshold){.absolute = absolute};
    double percent = amount_for(rules->thresholds, metric);
    return (Threshold){.percent = has_value(percent) ? percent : rules->percent,
                       .absolute = text_equal(metric->unit, "%") ? LEAST_POINTS : 0};
}

bool rules_is_ignored(const Rules *rules, const Metric *metric) {
    g_autoptr(GPtrArray) found = entries_for(rules->ignored, metric);
    return found->len > 0;
}

bool rules_is_gated(const Rules *rules, const Metric *metric) {
    const char *const *globs = setting_list(rules->settings, "changes.metrics");
    bool is_listed = !*globs;
    for (; *globs; globs++)
        is_listed |= text_glob(*globs, metric->metric);
    return is_listed && !rules_is_ignored(rules, metric);
}

const char *rules_owner(const Rules *rules, const Metric *metric) {
    if (setting_flag(rules->settings, "report.anonymous"))
        return NULL;
    g_autoptr(GPtrArray) found = entries_for(rules->owners, metric);
    return found->len ? run_text(value_text(((const GlobEntry *)found->pdata[0])->value)) : NULL;
}

/* NaN when the units measure different things, or the result has no direction. */
static double limit_of(const GlobEntry *entry, const Metric *metric) {
    Budget budget = budget_parse(entry->value);
    if (!metric->better)
        return NAN;
    if (!budget.unit || text_equal(budget.unit, metric->unit))
        return budget.amount;
    return metric->unit ? unit_convert(budget.amount, budget.unit, metric->unit) : NAN;
}

double rules_budget(const Rules *rules, const Metric *metric) {
    g_autoptr(GPtrArray) found = entries_for(rules->budgets, metric);
    for (unsigned i = 0; i < found->len; i++)
        if (has_value(limit_of(found->pdata[i], metric)))
            return limit_of(found->pdata[i], metric);
    return NAN;
}

GPtrArray *rules_acceptances(const Rules *rules, const Metric *metric) {
    g_autoptr(GPtrArray) found = entries_for(rules->accepted, metric);
    GPtrArray *acceptances = g_ptr_array_new();
    for (unsigned i = 0; i < found->len; i++) {
        gpointer acceptance = (gpointer)((const GlobEntry *)found->pdata[i])->value;
        if (!g_ptr_array_find(acceptances, acceptance, NULL))
            g_ptr_array_add(acceptances, acceptance);
    }
    return acceptances;
}

/* The GlobEntries that apply to none of the results. */
static GPtrArray *unused_entries(const Rules *rules, const GlobMap *map, const GPtrArray *metrics) {
    const GPtrArray *entries = glob_map_entries(map);
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    for (unsigned m = 0; m < metrics->len && g_hash_table_size(used) < entries->len; m++) {
        g_autoptr(GPtrArray) found = entries_for(map, metrics->pdata[m]);
        for (unsigned i = 0; i < found->len; i++)
            if (map != rules->budgets || has_value(limit_of(found->pdata[i], metrics->pdata[m])))
                g_hash_table_add(used, found->pdata[i]);
    }
    GPtrArray *unused = g_ptr_array_new();
    for (unsigned i = 0; i < entries->len; i++)
        if (!g_hash_table_contains(used, entries->pdata[i]))
            g_ptr_array_add(unused, entries->pdata[i]);
    return unused;
}

static void note_unused_globs(const Rules *rules, const char *key, const GlobMap *map,
                              const GPtrArray *metrics, Diagnostics *diagnostics) {
    g_autoptr(GPtrArray) unused = unused_entries(rules, map, metrics);
    for (unsigned i = 0; i < unused->len; i++)
        diag_note(diagnostics, "unused-glob", NOWHERE, "%s: '%s' matches no result of this run",
                  key, ((const GlobEntry *)unused->pdata[i])->glob)
            ->hint = NAMES_HINT;
}

static void warn_of_unused_budgets(const Rules *rules, const GPtrArray *metrics,
                                   Diagnostics *diagnostics) {
    g_autoptr(GPtrArray) unused = unused_entries(rules, rules->budgets, metrics);
    for (unsigned i = 0; i < unused->len; i++) {
        const GlobEntry *entry = unused->pdata[i];
        diag_warn(diagnostics, "unused-budget", setting_place(rules->settings, "changes.budget"),
                  "changes.budget: '%s' matches no result that has a direction and can be "
                  "compared with %s",
                  entry->glob, value_text(entry->value))
            ->hint = NAMES_HINT;
    }
}

/* A slip here takes results out of the gate. */
static void warn_of_unused_metrics(const Rules *rules, const GPtrArray *metrics,
                                   Diagnostics *diagnostics) {
    for (const char *const *glob = setting_list(rules->settings, "changes.metrics"); *glob;
         glob++) {
        bool is_used = false;
        for (unsigned i = 0; i < metrics->len && !is_used; i++)
            is_used = text_glob(*glob, ((const Metric *)metrics->pdata[i])->metric);
        if (!is_used)
            diag_warn(diagnostics, "unused-glob", setting_place(rules->settings, "changes.metrics"),
                      "changes.metrics: '%s' matches no metric of this run", *glob)
                ->hint = "data/metrics.csv has each result's metric";
    }
}

/* A rename is unused if no result of its new name has a past, although other results have one. */
static void note_unused_renames(const Value *renames, const Table *changes,
                                Diagnostics *diagnostics) {
    g_autoptr(GHashTable) with_past = g_hash_table_new(NULL, NULL);
    bool has_past = false;
    TABLE_FOREACH (const Change, change, changes) {
        has_past |= change_verdict(change) != VERDICT_NEW;
        if (change_verdict(change) != VERDICT_NEW && change_verdict(change) != VERDICT_MISSING) {
            g_hash_table_add(with_past, (gpointer)change->series);
            g_hash_table_add(with_past, (gpointer)change->name);
        }
    }
    json_object_object_foreach (renames, old, value) {
        const char *name = value_text(value);
        if (has_past && !json_object_object_get(renames, name) &&
            !g_hash_table_contains(with_past, name))
            diag_note(diagnostics, "unused-rename", NOWHERE,
                      "changes.rename: no earlier '%s' is joined to a '%s' of this run", old, name)
                ->hint = "data/changes.csv has the names and series ids of new and missing results";
    }
}

void rules_report_unused(const Rules *rules, const GPtrArray *metrics, const Table *changes,
                         Diagnostics *diagnostics) {
    note_unused_globs(rules, "changes.threshold", rules->thresholds, metrics, diagnostics);
    note_unused_globs(rules, "changes.absolute", rules->absolutes, metrics, diagnostics);
    note_unused_globs(rules, "changes.ignore", rules->ignored, metrics, diagnostics);
    note_unused_globs(rules, "changes.accept", rules->accepted, metrics, diagnostics);
    note_unused_globs(rules, "changes.owners", rules->owners, metrics, diagnostics);
    warn_of_unused_metrics(rules, metrics, diagnostics);
    warn_of_unused_budgets(rules, metrics, diagnostics);
    const Value *renames = setting_value(rules->settings, "changes.rename");
    if (renames)
        note_unused_renames(renames, changes, diagnostics);
}
