#include "readers/benchmarks/environment.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "records/run_info.h"
#include "table/format.h"

#include <string.h>

/* A build that has just ended leaves a load of about 1 on an idle machine. */
static bool is_loaded(const Environment *environment) {
    return environment->load >= 2 && environment->load > 0.75 * environment->cores;
}

static const char *clean_name(const char *name) {
    enum { LONGEST_NAME = 120 };
    g_autofree char *copy = g_strdup(name);
    return copy ? run_text(text_shorten(g_strstrip(copy), LONGEST_NAME)) : NULL;
}

void environment_record(Source *source, Dataset *records, Environment environment) {
    if (dataset_find(records, &environment_schema))
        return;
    environment.cpu = clean_name(environment.cpu);
    environment.gpu = clean_name(environment.gpu);
    environment.compiler = clean_name(environment.compiler);
    if (!environment_is_known(&environment))
        return;
    environment.source = source->path;
    environment.build = run_text(environment.build);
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

/* The number after `label` in `text`, or NaN. */
static double number_after(const char *text, const char *label) {
    const char *at = strstr(text, label);
    if (!at)
        return NAN;
    at += strlen(label);
    g_autofree char *digits = g_strndup(at, strspn(at, "0123456789."));
    return number_parse(digits);
}

/* "Run on (8 X 2400 MHz CPU s)", and the lines after it. */
Environment google_console_environment(const Source *source) {
    const char *preamble = strstr(source_head(source), "Run on (");
    if (!preamble)
        return NO_ENVIRONMENT;
    g_autofree char *line = g_strndup(preamble, strcspn(preamble, "\n"));
    bool is_debug = strstr(preamble, "Library was built as DEBUG") != NULL;
    return (Environment){.clock_mhz = if_above(round(number_after(line, " X ")), 1),
                         .cores = if_above(number_after(line, "("), 0),
                         .build = is_debug ? "debug" : "release",
                         .load = number_after(preamble, "Load Average: ")};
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

/* "# VM version: JDK 17.0.1, OpenJDK 64-Bit Server VM, 17.0.1+12". */
Environment jmh_console_environment(const Source *source) {
    static const char label[] = "# VM version: JDK ";
    Environment environment = NO_ENVIRONMENT;
    const char *at = strstr(source_head(source), label);
    if (!at)
        return environment;
    g_autofree char *line = g_strndup(at, strcspn(at, "\n"));
    g_auto(GStrv) parts = g_strsplit(line + strlen(label), ", ", 3);
    if (g_strv_length(parts) >= 2)
        environment.compiler = name_and_version(parts[1], parts[0]);
    return environment;
}

Environment dotnet_environment(const Value *host) {
    const char *configuration = value_get_text(host, "Configuration");
    Environment environment = NO_ENVIRONMENT;
    environment.cpu = value_get_text(host, "ProcessorName");
    environment.cores = if_above(value_get_number(host, "LogicalCoreCount"), 0);
    environment.compiler = value_get_text(host, "RuntimeVersion");
    if (text_is_one_of_any_case(configuration, "debug|release"))
        environment.build = intern_take(g_ascii_strdown(configuration, -1));
    return environment;
}

Environment asv_environment(const Value *params) {
    const char *python = value_get_text(params, "python");
    Environment environment = NO_ENVIRONMENT;
    environment.cpu = value_get_text(params, "cpu");
    environment.cores = if_above(value_get_number(params, "num_cpu"), 0);
    if (python && !strpbrk(python, "/\\")) /* it may be the interpreter's path */
        environment.compiler = name_and_version("Python", python);
    return environment;
}

/* pyperf writes a key once for the file if all benchmarks agree, and likewise for their runs. */
static const Value *pyperf_metadata(const Value *file, const char *key) {
    const Value *benchmark = value_at(value_get(file, "benchmarks"), 0);
    const Value *const levels[] = {file, benchmark, value_at(value_get(benchmark, "runs"), 0)};
    for (size_t i = 0; i < G_N_ELEMENTS(levels); i++)
        if (value_get(value_get(levels[i], "metadata"), key))
            return value_get(value_get(levels[i], "metadata"), key);
    return NULL;
}

/* From the flags that the interpreter was compiled with, which may be NULL. */
static const char *python_build(const char *flags) {
    if (!flags)
        return NULL;
    if (strstr(flags, "-DNDEBUG"))
        return "release";
    return strstr(flags, "-Og") || strstr(flags, "-O0") ? "debug" : NULL;
}

Environment pyperf_environment(const Value *file) {
    return (Environment){
        .cpu = value_text(pyperf_metadata(file, "cpu_model_name")),
        .clock_mhz = NAN,
        .cores = if_above(value_number(pyperf_metadata(file, "cpu_count")), 0),
        .compiler = name_and_version(value_text(pyperf_metadata(file, "python_implementation")),
                                     value_text(pyperf_metadata(file, "python_version"))),
        .build = python_build(value_text(pyperf_metadata(file, "python_cflags"))),
        .load = value_number(pyperf_metadata(file, "load_avg_1min"))};
}

Environment nvbench_environment(const Value *devices) {
    Environment environment = NO_ENVIRONMENT;
    for (size_t i = 0; i < value_length(devices); i++) {
        Environment device =
            environment_of_processors(NULL, value_get_text(value_at(devices, i), "name"));
        environment_combine(&environment, &device);
    }
    return environment;
}

Environment environment_of_processors(const char *cpu, const char *gpu) {
    Environment environment = NO_ENVIRONMENT;
    environment.cpu = cpu;
    environment.gpu = gpu;
    return environment;
}
