#include "readers/benchmarks/environment.h"

#include "base/intern.h"
#include "base/text.h"
#include "records/run_info.h"
#include "table/format.h"

/* A build that has just ended leaves a load of about 1 on an idle machine. */
static bool is_loaded(const Environment *environment) {
    return environment->load >= 2 && environment->load > 0.75 * environment->cores;
}

void environment_record(Source *source, Dataset *records, Environment environment) {
    if (!environment_is_known(&environment) || dataset_find(records, &environment_schema))
        return;
    environment.source = source->path;
    environment.cpu = run_text(environment.cpu);
    environment.compiler = run_text(environment.compiler);
    dataset_append_copy(records, &environment_schema, &environment);
    Place place = {source->path, 0};
    if (text_equal(environment.build, "debug"))
        diag_warn(source->diagnostics, "debug-build", place,
                  "the benchmark library is a debug build, which can slow the results")
            ->hint = "build it and the benchmarks with optimisation and NDEBUG";
    if (is_loaded(&environment))
        diag_warn(source->diagnostics, "loaded-machine", place,
                  "the machine was busy when these results were measured: its load was %s on %s",
                  format_fixed(environment.load, 1),
                  format_count(environment.cores, "core", "cores"))
            ->hint = "let other work end before the benchmarks start";
}

/* Harnesses write 0 or 1 for what they could not find out. */
static double if_above(double number, double least) {
    return number > least ? number : NAN;
}

static const char *name_and_version(const char *name, const char *version) {
    if (name && version)
        return intern_printf("%s %s", name, version);
    return name ? name : version;
}

Environment google_environment(const Value *context) {
    const char *build = value_get_text(context, "library_build_type");
    return (Environment){.clock_mhz = if_above(value_get_number(context, "mhz_per_cpu"), 1),
                         .cores = if_above(value_get_number(context, "num_cpus"), 0),
                         .build = text_is_one_of(build, "debug|release") ? build : NULL,
                         .load = value_number(value_at(value_get(context, "load_avg"), 0))};
}

Environment pytest_environment(const Value *machine) {
    const char *cpu = value_get_text(machine, "cpu.brand_raw");
    double hertz = value_number(value_at(value_get(machine, "cpu.hz_advertised"), 0));
    return (Environment){.cpu = cpu ? cpu : value_get_text(machine, "cpu.brand"),
                         .clock_mhz = if_above(round(hertz / 1e6), 1),
                         .cores = if_above(value_get_number(machine, "cpu.count"), 0),
                         .compiler =
                             name_and_version(value_get_text(machine, "python_implementation"),
                                              value_get_text(machine, "python_version")),
                         .load = NAN};
}

Environment jmh_environment(const Value *result) {
    Environment environment = NO_ENVIRONMENT;
    environment.compiler =
        name_and_version(value_get_text(result, "vmName"), value_get_text(result, "jdkVersion"));
    return environment;
}

Environment environment_of_cpu(const char *cpu) {
    Environment environment = NO_ENVIRONMENT;
    environment.cpu = cpu ? intern_take(g_strstrip(g_strdup(cpu))) : NULL;
    return environment;
}
