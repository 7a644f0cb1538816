#include "compare/profile_pairs.h"

#include "base/aliases.h"
#include "base/intern.h"
#include "base/path.h"
#include "base/text.h"
#include "costs/costs.h"
#include "table/units.h"

#include <string.h>

/* Lower case, with letters and digits alone: "BM_Sort/64" and "bm-sort-64" are one name. */
static char *plain_name(const char *name) {
    GString *plain = g_string_new(NULL);
    for (; *name; name++)
        if (g_ascii_isalnum(*name) || (guchar)*name >= 0x80)
            g_string_append_c(plain, g_ascii_tolower(*name));
    return g_string_free(plain, false);
}

/* Whether the name stands between the file name's dots, as in "callgrind.parse.out". */
static bool bears_name(const char *file, const char *name) {
    g_autofree char *wanted = plain_name(name);
    g_auto(GStrv) pieces = g_strsplit(file, ".", -1);
    for (char **first = pieces; *wanted && *first; first++) {
        const char *rest = wanted;
        for (char **piece = first; *piece && *rest; piece++) {
            g_autofree char *plain = plain_name(*piece);
            if (!g_str_has_prefix(rest, plain))
                break;
            rest += strlen(plain);
        }
        if (!*rest)
            return true;
    }
    return false;
}

/* Go adds the number of processors to a benchmark's name. */
static const char *without_processors(const char *name) {
    const char *dash = strrchr(name, '-');
    bool has_them = g_str_has_prefix(name, "Benchmark") && dash && text_is_digits(dash + 1);
    return has_them ? intern_n(name, dash - name) : name;
}

/* Without the word by which a harness knows its benchmarks. */
static const char *without_prefix(const char *name) {
    static const char *const prefixes[] = {"Benchmark", "BM_", "bench_", "test_"};
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (g_str_has_prefix(name, prefixes[i]))
            return name + strlen(prefixes[i]);
    return name;
}

static bool is_named_after(const char *file, const char *name) {
    const char *plain = without_processors(name);
    const char *const forms[] = {name, plain, without_prefix(name), without_prefix(plain)};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        if ((i == 0 || forms[i] != name) && bears_name(file, forms[i]))
            return true;
    return false;
}

/* The glob of files that changes.profiles gives for the result; or NULL. */
static const char *chosen_profile(const Metric *result, const Settings *settings) {
    const Value *pairs = setting_value(settings, "changes.profiles");
    const char *longest = "", *file = NULL;
    if (!pairs)
        return NULL;
    json_object_object_foreach (pairs, glob, profile) {
        if (strlen(glob) > strlen(longest) &&
            (text_glob(glob, result->name) || text_glob(glob, result->series))) {
            longest = glob;
            file = value_text(profile);
        }
    }
    return file;
}

static int fit_of_units(const Metric *profile, const Metric *result) {
    Unit of_profile = unit_parse(profile->unit), of_result = unit_parse(result->unit);
    if (of_result.kind == UNIT_SIZE && of_profile.kind != UNIT_SIZE)
        return 0;
    if (of_result.kind == UNIT_SIZE)
        return strstr(profile->metric, "alloc") ? 2 : 1;
    if (of_result.kind != UNIT_TIME && of_result.kind != UNIT_RATE)
        return text_equal(profile->unit, result->unit);
    if (of_profile.kind == UNIT_TIME)
        return 3;
    if (text_is_one_of(profile->unit, "samples|cycles"))
        return 2;
    return text_equal(profile->unit, "instructions");
}

int profile_fit(const Metric *profile, const Metric *result, const Settings *settings) {
    enum { IN_SAME_FOLDER = 4 };
    if (!text_equal(profile->analysis, "profile") || !profile->source)
        return 0;
    const char *path = alias_reveal(profile->source), *file = path_part(path, 0);
    int fit = fit_of_units(profile, result);
    if (!fit || !file)
        return 0;
    const char *chosen = chosen_profile(result, settings);
    if (chosen ? !text_glob(chosen, path) && !text_glob(chosen, file)
               : !is_named_after(file, result->name))
        return 0;
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *beside = g_path_get_dirname(result->source ? result->source : "");
    return fit + (text_equal(folder, beside) ? IN_SAME_FOLDER : 0);
}

/* Memory in use does not grow with the length of a run, and exact counts are for fixed work. */
static bool grows_with_its_run(const Metric *profile) {
    return text_equal(profile->analysis, "profile") && profile->costs &&
           profile->costs->parts->samples > 0 && !strstr(profile->metric, "inuse");
}

void profiles_defer_to_benchmarks(Dataset *results, const Settings *settings) {
    g_autoptr(Rows) metrics = rows_in(results, &metrics_schema);
    ROWS_FOREACH (Metric, profile, metrics) {
        bool is_in_doubt = grows_with_its_run(profile);
        for (size_t i = 0; is_in_doubt && profile->better && i < rows_length(metrics); i++) {
            const Metric *result = rows_at(metrics, i);
            if (!result->costs && result->better && profile_fit(profile, result, settings))
                profile->better = NULL;
        }
    }
}
