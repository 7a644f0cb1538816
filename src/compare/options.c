#include "compare/options.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "records/run_info.h"

#include <string.h>

double change_amount(const Value *value) {
    g_autofree char *text = g_strdup(value_text(value));
    if (text && g_str_has_suffix(text, "%"))
        text[strlen(text) - 1] = '\0';
    return text ? number_parse(g_strstrip(text)) : NAN;
}

static const char *check_amounts(const Value *value) {
    if (change_amount(value) >= 0)
        return NULL;
    if (!value_is_map(value))
        return "must be a percentage, or a map from globs to percentages";
    json_object_object_foreach (value, glob, amount)
        if (!(change_amount(amount) >= 0))
            return intern_printf("'%s' needs a number of at least 0", glob);
    return NULL;
}

static const char *check_names(const Value *value) {
    json_object_object_foreach (value, old, name)
        if (!value_text(name) || !*value_text(name))
            return intern_printf("'%s' needs its new name", old);
    return NULL;
}

static const char *check_owners(const Value *value) {
    json_object_object_foreach (value, glob, owner)
        if (!run_text(value_text(owner)))
            return intern_printf("'%s' needs a text, such as \"@team\" with its quotes", glob);
    return NULL;
}

static const char *check_profiles(const Value *value) {
    json_object_object_foreach (value, glob, file)
        if (!run_text(value_text(file)))
            return intern_printf("'%s' needs the name of a profile's file", glob);
    return NULL;
}

Budget budget_parse(const Value *value) {
    const char *text = value_text(value);
    if (!text)
        return (Budget){.amount = NAN};
    char *unit;
    double amount = g_ascii_strtod(text, &unit);
    if (unit == text || !isfinite(amount) || *unit == ',')
        return (Budget){.amount = NAN};
    unit += strspn(unit, " ");
    return (Budget){.amount = amount, .unit = *unit ? intern(unit) : NULL};
}

static const char *check_budgets(const Value *value) {
    json_object_object_foreach (value, glob, limit)
        if (!has_value(budget_parse(limit).amount))
            return intern_printf("'%s' needs a number, with or without a unit", glob);
    return NULL;
}

static const char *check_accepted(const Value *value) {
    if (!value_is_list(value))
        return "must be a list of entries with results, commit and reason";
    for (size_t i = 0; i < value_length(value); i++) {
        const Value *entry = value_at(value, i);
        if (!value_is_map(entry))
            return intern_printf("entry %zu must have results, commit and reason", i + 1);
        const char *fault = option_check_keys(entry, "results|commit|reason");
        if (fault)
            return fault;
        const Value *results = value_get(entry, "results");
        if (!value_text(results) && !value_text(value_at(results, 0)))
            return intern_printf("entry %zu needs results: a glob, or a list of globs", i + 1);
        if (!run_text(value_get_text(entry, "commit")))
            return intern_printf("entry %zu needs the first commit that shows the change", i + 1);
        if (!run_text(value_get_text(entry, "reason")))
            return intern_printf("entry %zu needs a reason", i + 1);
    }
    return NULL;
}

static const Option options[] = {
    {"threshold", OPTION_TREE,
     "The smallest change that counts, in percent; or a map from globs to percentages, in which "
     "the longest match wins",
     "5", .example = "{\"*\": 5, \"build-cost/*\": 15}", .check = check_amounts},
    {"absolute", OPTION_MAP,
     "The smallest change that counts, in a result's own unit, by glob; it replaces the percentage",
     .example = "{\"overhead/*\": 1}", .check = check_amounts},
    {"alpha", OPTION_NUMBER, "The false discovery rate over all series", "0.05", .least = 1e-9,
     .most = 0.5},
    {"confirm", OPTION_CHOICE,
     "Which changes must last two nights: those that may be spikes, all, or none", "spiked",
     "spiked|all|none"},
    {"rename", OPTION_MAP, "Earlier names or series ids, with what each is called now",
     .example = "{parse_json: parse}", .check = check_names},
    {"ignore", OPTION_LIST, "Globs of results that are shown but never fail the gate",
     .example = "[\"*flaky*\"]"},
    {"metrics", OPTION_LIST,
     "Globs of the metrics that may fail the gate; the others are only shown. Unset, all may",
     .example = "[cpu_time, \"*memory\"]"},
    {"owners", OPTION_MAP, "A text that follows a result wherever it is reported, by glob",
     .example = "{\"parse*\": \"@front-end\"}", .check = check_owners},
    {"profiles", OPTION_MAP,
     "The profile that explains a result, as globs of results and of files; unset, the one that "
     "bears its name",
     .example = "{\"parse/*\": parser.pprof}", .check = check_profiles},
    {"budget", OPTION_MAP,
     "The worst value that a result may have, by glob; past it, the gate fails",
     .example = "{parse: 5 ms, serve: 900 req/s}", .check = check_budgets},
    {"accept", OPTION_TREE,
     "Intended changes: the results, the first commit that shows the change, and the reason",
     .example = "[{results: parse, commit: 4f1c9ab, reason: validates its input}]",
     .check = check_accepted},
    {"keep_failing", OPTION_FLAG,
     "A regression fails the gate until it is fixed or accepted, not only for three nights",
     "false"},
    {"missing", OPTION_CHOICE, "Whether a result that is missing from this run fails the gate",
     "warn", "warn|fail"},
    {"pinned", OPTION_TEXT,
     "The id or commit of the run from which drift is measured; unset, a series' first five runs",
     .example = "v2.0"},
    {0},
};

const OptionSection change_options = {"changes", options};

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
