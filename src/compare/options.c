#include "compare/options.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "records/changes.h"

#include <string.h>

#define USUAL_PERCENT 5.0

/* A result that is itself a percentage, such as an overhead, may lie near zero. */
#define LEAST_POINTS 0.5

static double amount_of(const Value *value) {
    g_autofree char *text = g_strdup(value_text(value));
    if (text && g_str_has_suffix(text, "%"))
        text[strlen(text) - 1] = '\0';
    return text ? number_parse(g_strstrip(text)) : NAN;
}

static const char *check_amounts(const Value *value) {
    if (!value_is_map(value))
        return amount_of(value) >= 0 ? NULL
                                     : "must be a percentage, or a map from globs to percentages";
    json_object_object_foreach (value, glob, amount)
        if (!(amount_of(amount) >= 0))
            return intern_printf("'%s' needs a number of at least 0", glob);
    return NULL;
}

static const char *check_names(const Value *value) {
    json_object_object_foreach (value, old, name)
        if (!value_text(name) || !*value_text(name))
            return intern_printf("'%s' needs its new name", old);
    return NULL;
}

static const Option options[] = {
    {"threshold", OPTION_TREE,
     "The least change that counts, in percent; or a map from globs to percentages, in which the "
     "longest match wins",
     "5", .example = "{\"*\": 5, \"build-cost/*\": 15}", .check = check_amounts},
    {"absolute", OPTION_MAP,
     "The least change in a result's own unit, by glob; it replaces the percentage",
     .example = "{\"overhead/*\": 1}", .check = check_amounts},
    {"alpha", OPTION_NUMBER, "The false discovery rate over all series", "0.05", .least = 1e-9,
     .most = 0.5},
    {"confirm", OPTION_CHOICE,
     "Which series need a change twice in a row: those that have spiked before, all, or none",
     "spiked", "spiked|all|none"},
    {"rename", OPTION_MAP, "Earlier names or series ids, with what each is called now",
     .example = "{parse_json: parse}", .check = check_names},
    {"ignore", OPTION_LIST, "Globs of results that are shown but never fail the gate",
     .example = "[\"*flaky*\"]"},
    {"pinned", OPTION_TEXT,
     "The id or commit of the run from which drift is measured; unset, each series' first run",
     .example = "v2.0"},
    {0},
};

const OptionSection change_options = {"changes", options};

static bool matches(const char *glob, const Metric *metric) {
    return text_glob(glob, metric->series) || text_glob(glob, metric->name);
}

static double amount_for(const Value *setting, const Metric *metric) {
    if (!value_is_map(setting))
        return amount_of(setting);
    double amount = NAN;
    size_t longest = 0;
    json_object_object_foreach (setting, glob, value) {
        if (strlen(glob) >= longest && matches(glob, metric)) {
            longest = strlen(glob);
            amount = amount_of(value);
        }
    }
    return amount;
}

Threshold threshold_for(const Settings *settings, const Metric *metric) {
    double absolute = amount_for(setting_value(settings, "changes.absolute"), metric);
    double percent = amount_for(setting_value(settings, "changes.threshold"), metric);
    if (has_value(absolute))
        return (Threshold){0, absolute};
    return (Threshold){has_value(percent) ? percent : USUAL_PERCENT,
                       text_equal(metric->unit, "%") ? LEAST_POINTS : 0};
}

bool is_gated(const Settings *settings, const Metric *metric) {
    const char *const *glob = setting_list(settings, "changes.ignore");
    while (*glob && !matches(*glob, metric))
        glob++;
    return !*glob;
}

static void note_if_unused(const char *key, const char *glob, const Table *changes,
                           Diagnostics *diagnostics) {
    TABLE_FOREACH (const Change, change, changes)
        if (matches(glob, &(Metric){.series = change->series, .name = change->name}))
            return;
    diag_note(diagnostics, "unused-glob", NOWHERE, "%s: '%s' matches no result of this run", key,
              glob)
        ->hint = "data/metrics.csv has each one's series id and name";
}

/* A rename is idle when no result of its new name has a past, although other results have one. */
static void note_if_idle(const char *old, const char *name, const Table *changes,
                         Diagnostics *diagnostics) {
    bool has_past = false;
    TABLE_FOREACH (const Change, change, changes) {
        if (change_verdict(change) == VERDICT_NEW)
            continue;
        if (change_verdict(change) != VERDICT_MISSING &&
            (text_equal(change->series, name) || text_equal(change->name, name)))
            return;
        has_past = true;
    }
    if (has_past)
        diag_note(diagnostics, "unused-rename", NOWHERE,
                  "changes.rename: no earlier '%s' is joined to a '%s' of this run", old, name)
            ->hint = "data/changes.csv has the names and series ids of new and missing results";
}

static void note_idle_renames(const Value *renames, const Table *changes,
                              Diagnostics *diagnostics) {
    json_object_object_foreach (renames, old, name)
        if (!json_object_object_get(renames, value_text(name)))
            note_if_idle(old, value_text(name), changes, diagnostics);
}

void note_unused_settings(const Settings *settings, const Table *changes,
                          Diagnostics *diagnostics) {
    const char *const maps[] = {"changes.threshold", "changes.absolute"};
    for (size_t i = 0; i < G_N_ELEMENTS(maps); i++) {
        const Value *map = setting_value(settings, maps[i]);
        if (!value_is_map(map))
            continue;
        json_object_object_foreach (map, glob, amount)
            if (amount)
                note_if_unused(maps[i], glob, changes, diagnostics);
    }
    for (const char *const *glob = setting_list(settings, "changes.ignore"); *glob; glob++)
        note_if_unused("changes.ignore", *glob, changes, diagnostics);
    const Value *renames = setting_value(settings, "changes.rename");
    if (renames)
        note_idle_renames(renames, changes, diagnostics);
}

static bool rename_once(const Value *renames, Metric *metric) {
    const char *series = value_text(json_object_object_get(renames, metric->series));
    const char *name = value_text(json_object_object_get(renames, metric->name));
    const char *start = intern_printf("%s/%s/", metric->analysis, metric->name);
    if (series) {
        metric->series = series;
    } else if (name && g_str_has_prefix(metric->series, start)) {
        metric->series =
            intern_printf("%s/%s/%s", metric->analysis, name, metric->series + strlen(start));
        metric->name = name;
    }
    return series || name;
}

void apply_renames(const Settings *settings, Metric *metric) {
    enum { LONGEST_CHAIN = 8 };
    const Value *renames = setting_value(settings, "changes.rename");
    for (int i = 0; renames && i < LONGEST_CHAIN && rename_once(renames, metric); i++)
        continue;
}
