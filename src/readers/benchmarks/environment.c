#include "readers/benchmarks/environment.h"

#include "base/intern.h"
#include "base/text.h"
#include "input/json_paths.h"
#include "records/run_info.h"
#include "table/format.h"

/* A build that has just ended leaves a load of about 1 on an idle machine. */
static bool is_loaded(const Environment *environment) {
    return environment->load >= 2 && environment->load > 0.75 * environment->cores;
}

static const char *clean_name(const char *name) {
    enum { LONGEST_NAME = 120 };
    g_autofree char *copy = g_strdup(name);
    return copy ? run_text(text_shorten(g_strstrip(copy), LONGEST_NAME)) : NULL;
}

Environment environment_read(const Value *tree, const EnvironmentPaths *paths) {
    const char *runtime = json_find_text(tree, paths->runtime);
    const char *version = json_find_text(tree, paths->version);
    Environment environment = {.cpu = json_find_text(tree, paths->cpu),
                               .gpu = json_find_text(tree, paths->gpu),
                               .clock_mhz = json_find_number(tree, paths->clock_mhz),
                               .cores = json_find_number(tree, paths->cores),
                               .compiler = runtime ? runtime : version,
                               .build = json_find_text(tree, paths->build),
                               .load = json_find_number(tree, paths->load)};
    if (runtime && version)
        environment.compiler = intern_printf("%s %s", runtime, version);
    return environment;
}

static const char *known_build(const char *build) {
    bool is_known = text_is_one_of_any_case(build, "debug|release");
    return is_known ? intern_take(g_ascii_strdown(build, -1)) : NULL;
}

void environment_record(Source *source, Dataset *records, Environment environment) {
    if (dataset_find(records, &environment_schema))
        return;
    environment.cpu = clean_name(environment.cpu);
    environment.gpu = clean_name(environment.gpu);
    environment.compiler = clean_name(environment.compiler);
    environment.build = known_build(environment.build);
    /* Harnesses write 0 or 1 for what they could not find out. */
    environment.clock_mhz = environment.clock_mhz > 1 ? environment.clock_mhz : NAN;
    environment.cores = environment.cores > 0 ? environment.cores : NAN;
    if (!environment_is_known(&environment))
        return;
    environment.source = source->path;
    dataset_append_copy(records, &environment_schema, &environment);
    Place place = {source->path, 0};
    if (text_equal(environment.build, "debug"))
        diag_warn(source->diagnostics, "debug-build", place,
                  "the harness reports a debug build, which can slow the results")
            ->hint = "build the benchmarks and the harness in release mode";
    if (is_loaded(&environment))
        diag_warn(source->diagnostics, "loaded-machine", place,
                  "the machine was busy when these results were measured: its load was %s on %s",
                  format_fixed(environment.load, 1),
                  format_count(environment.cores, "core", "cores"))
            ->hint = "let other work end before the benchmarks start";
}
