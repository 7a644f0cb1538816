/* CUTLASS's profiler: its CSV, or its console. A name is the kind of operation, the kernel and the
 * problem's shape, as in "gemm/kernel=NAME/m=512/n=512/k=64". */
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/csv.h"
#include "readers/benchmarks/failures.h"
#include "readers/benchmarks/measures.h"
#include "readers/benchmarks/parameters.h"
#include "readers/benchmarks/run_settings.h"
#include "readers/reader.h"
#include "records/dimensions.h"

#include <string.h>

#define HARNESS "CUTLASS"

/* The CSV's columns that are neither arguments nor tags. */
#define OTHER_COLUMNS                                                                              \
    "Problem|Provider|OperationKind|Operation|Disposition|Status|Bytes|Flops|Flops/"               \
    "Byte|Runtime|GB/s|GFLOPs"

#define BLOCK_START "Problem ID: "

/* The arguments that are in every name, unless they have their `usual` value. */
static const struct {
    const char *key, *usual;
} named_arguments[] = {
    {"conv_kind", ""},
    {"m", ""},
    {"n", ""},
    {"d", ""},
    {"h", ""},
    {"w", ""},
    {"c", ""},
    {"k", ""},
    {"t", ""},
    {"r", ""},
    {"s", ""},
    {"stride_h", ""},
    {"beta", "0"},
    {"batch_count", "1"},
    {"split_k_slices", "1"},
};

static const char *const csv_columns[] = {"Provider", "OperationKind", "Operation", "Disposition",
                                          "Status",   "Bytes",         "Runtime",   NULL};

/* One kernel on one problem. */
typedef struct {
    Place place;
    const char *provider, *kind, *kernel, *disposition, *status;
    const char *arguments; /* as dimensions, with the user's tags */
    double milliseconds, gib_per_second, gflop_per_second;
} ProfiledKernel;

static bool is_console(const Source *source) {
    return source_head_has(source, BLOCK_START) && source_head_has(source, "OperationKind: ") &&
           source_head_has(source, "Disposition: ");
}

static bool probe(Source *source) {
    if (is_console(source))
        return may_hold_console_output(source);
    return !source->head_moved && !is_prose_or_code(source) && csv_probe(source, csv_columns);
}

/* The console's "Not verified" is the CSV's "not_verified". */
static const char *in_plain_words(const char *text) {
    return text ? intern_take(g_strdelimit(g_ascii_strdown(text, -1), "_", ' ')) : "";
}

static const char *failure_of(const ProfiledKernel *profile) {
    const char *disposition = in_plain_words(profile->disposition);
    const char *status = in_plain_words(profile->status);
    if (text_equal(disposition, "incorrect"))
        return "its result was incorrect";
    if (*status && !text_equal(status, "success"))
        return intern_printf("its status is %s", text_shorten(status, 60));
    if (text_is_one_of(disposition, "failed|invalid|invalid problem"))
        return intern_printf("its disposition is %s", disposition);
    return profile->milliseconds > 0 ? NULL : "it has no runtime";
}

static void add_profile(Source *source, const ProfiledKernel *profile, int form, Dataset *records) {
    if (!(profile->milliseconds > 0) &&
        text_is_one_of(in_plain_words(profile->disposition), "not run|not supported")) {
        note_skipped(source, profile->place.line, profile->kernel);
        return;
    }
    Measurement named = measurement_new(profile->place, HARNESS, NULL, profile->kind);
    named.family = named.name;
    named.form = form;
    if (!text_is_one_of_any_case(profile->provider, HARNESS))
        parameters_append(&named, "provider", profile->provider);
    parameters_append(&named, "kernel", profile->kernel);
    g_autoptr(GArray) arguments = dimensions_split(profile->arguments);
    for (size_t i = 0; i < G_N_ELEMENTS(named_arguments); i++) {
        const char *value = dimension_among(arguments, named_arguments[i].key);
        if (!text_equal(value, named_arguments[i].usual))
            parameters_append(&named, intern(named_arguments[i].key), value);
    }
    named.settings = profile->arguments;
    named.failure = failure_of(profile);
    measure_add_number(source, records, &named, "time", profile->milliseconds, "ms");
    if (!named.failure && profile->gflop_per_second > 0)
        measure_add_number(source, records, &named, "throughput", profile->gflop_per_second,
                           "GFLOP/s");
    if (!named.failure && profile->gib_per_second > 0)
        measure_add_number(source, records, &named, "bandwidth", profile->gib_per_second, "GiB/s");
}

/* The column "GB/s" holds GiB/s. */
static void add_csv_row(Source *source, Csv *csv, Dataset *records) {
    ProfiledKernel profile = {.place = csv_place(csv),
                              .provider = csv_text(csv, csv_column(csv, "Provider")),
                              .kind = csv_text(csv, csv_column(csv, "OperationKind")),
                              .kernel = csv_text(csv, csv_column(csv, "Operation")),
                              .disposition = csv_text(csv, csv_column(csv, "Disposition")),
                              .status = csv_text(csv, csv_column(csv, "Status")),
                              .milliseconds = csv_amount(csv, csv_column(csv, "Runtime")),
                              .gib_per_second = csv_amount(csv, csv_column(csv, "GB/s")),
                              .gflop_per_second = csv_amount(csv, csv_column(csv, "GFLOPs"))};
    for (int i = 0; i < csv_column_count(csv); i++) {
        /* With several devices, each has a runtime of its own. */
        if (text_is_one_of_any_case(csv_header(csv, i), OTHER_COLUMNS) ||
            text_glob("Runtime_*", csv_header(csv, i)))
            continue;
        double number = csv_try_number(csv, i);
        profile.arguments =
            dimensions_add(profile.arguments, intern_take(g_ascii_strdown(csv_header(csv, i), -1)),
                           has_value(number) ? number_text(number) : csv_cell(csv, i));
    }
    if (csv_row_ok(csv))
        add_profile(source, &profile, FORM_CSV, records);
}

/* Adds the words "--key=value", or with `mark` ':' the tags "key:value". */
static void take_arguments(ProfiledKernel *profile, char *text, char mark) {
    g_autoptr(GPtrArray) words = text_split_words(text);
    for (unsigned i = 0; i < words->len; i++) {
        const char *key = words->pdata[i], *value = strchr(key, mark);
        key += strspn(key, "-");
        if (value)
            profile->arguments = dimensions_add(
                profile->arguments, intern_take(g_ascii_strdown(key, value - key)), value + 1);
    }
}

/* The number in "1.25  ms"; missing without that unit, as in a line that was cut. */
static double number_before(char *text, const char *unit) {
    g_autoptr(GPtrArray) words = text_split_words(text);
    return words->len == 2 && text_equal(words->pdata[1], unit) ? number_parse(words->pdata[0])
                                                                : NAN;
}

static void take_line(ProfiledKernel *profile, char *line) {
    char *text = strstr(line, ": ");
    if (g_str_has_prefix(line, "--"))
        take_arguments(profile, line, '=');
    if (!text || *line == '-')
        return;
    *text = '\0';
    text = g_strchug(text + 1);
    if (text_equal(line, "Provider"))
        profile->provider = intern(text);
    else if (text_equal(line, "OperationKind"))
        profile->kind = intern(text);
    else if (text_equal(line, "Operation"))
        profile->kernel = intern(text);
    else if (text_equal(line, "Status"))
        profile->status = intern(text);
    else if (text_equal(line, "Disposition"))
        profile->disposition = intern(text);
    else if (text_equal(line, "Tags"))
        take_arguments(profile, g_strdelimit(text, ",", ' '), ':');
    else if (text_equal(line, "Arguments"))
        take_arguments(profile, text, '=');
    else if (text_equal(line, "Runtime"))
        profile->milliseconds = number_before(text, "ms");
    else if (text_equal(line, "Memory"))
        profile->gib_per_second = number_before(text, "GiB/s");
    else if (text_equal(line, "Math"))
        profile->gflop_per_second = number_before(text, "GFLOP/s");
}

/* The CSV that may end the output repeats the blocks. */
static void read_console(Source *source, Dataset *records) {
    ProfiledKernel profile = {0};
    for (char *line; (line = source_next_line(source));) {
        const char *crash = profile.place.line ? crash_reported_in(line) : NULL;
        if (crash) {
            run_failure_add(source, records, source->line, HARNESS, NULL, crash);
        } else if (g_str_has_prefix(g_strstrip(line), BLOCK_START)) {
            if (profile.place.line)
                add_profile(source, &profile, FORM_CONSOLE, records);
            profile = (ProfiledKernel){.place = source_place(source)};
        } else {
            take_line(&profile, line);
        }
    }
    if (profile.place.line)
        add_profile(source, &profile, FORM_CONSOLE, records);
}

static void read_file(Source *source, Dataset *records) {
    source->keep_rows = true;
    if (is_console(source) || !csv_probe(source, csv_columns)) {
        read_console(source, records);
    } else {
        g_autoptr(Csv) csv = csv_open(source, csv_columns);
        do {
            while (csv_next(csv))
                add_csv_row(source, csv, records);
        } while (csv_next_table(csv));
    }
    measurements_tell_apart(records);
    measurements_expect_some(source, records);
}

const Reader cutlass_reader = {
    "cutlass",        "CUTLASS's profiler: its CSV or its console", probe, read_file,
    .anywhere = true, .command = "cutlass_profiler --output=FILE"};
