/* BenchmarkDotNet's JSON and CSV. A name is "Method/Parameter=value", with the job if there are
 * several: its id, unless that is made up anew on each run, and the settings that tell it apart. */
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/cells.h"
#include "input/csv.h"
#include "input/json.h"
#include "readers/benchmarks/environment.h"
#include "readers/benchmarks/measurement.h"
#include "readers/benchmarks/parameters.h"
#include "readers/benchmarks/run_settings.h"
#include "readers/benchmarks/units.h"
#include "readers/reader.h"
#include "records/dimensions.h"
#include "table/format.h"
#include "table/rows.h"

#include <string.h>

#define HARNESS "BenchmarkDotNet"

static const char *const csv_columns[] = {"Method", "Job", "WarmupCount", "Mean", NULL};

static bool is_json(const Source *source) {
    return json_probe(source, "BenchmarkDotNetVersion");
}

static bool probe(Source *source) {
    return is_json(source) ||
           (source_head_has(source, "WarmupCount") && csv_probe(source, csv_columns));
}

/* A description in place of the method's name is in single quotes. Until name_jobs, `spelled` holds
 * the job's id. No benchmark is listed twice, so each has an identity of its own. */
static Measurement measurement_of(Place place, const char *suite, const char *method,
                                  const char *job, const Dataset *records) {
    size_t length = method ? strlen(method) : 0;
    if (length > 2 && *method == '\'' && method[length - 1] == '\'')
        method = intern_n(method + 1, length - 2);
    Measurement named = measurement_new(place, HARNESS, suite, method);
    named.family = named.name;
    named.spelled = job;
    named.identity = dimensions_add_number(NULL, "row", (double)dataset_row_count(records));
    return named;
}

static void add_results(Source *source, Dataset *records, const Measurement *named,
                        Measurement *time, double bytes) {
    if (!has_value(time->mean))
        time->failure = "it has no statistics";
    measurement_convert(time, "ns");
    measurement_add(source, records, time);
    Measurement memory = *named;
    memory.mean = bytes;
    measurement_convert_as(&memory, "B/op", "B/op");
    if (has_value(bytes) && !time->failure)
        measurement_add(source, records, &memory);
}

/* The job and what follows it in "Class.Method: ShortRun(IterationCount=3) [N=10]"; or NULL. */
static const char *find_job(const char *display, const char *title) {
    if (!display)
        return NULL;
    const char *after_title = title ? strstr(display, intern_printf(".%s: ", title)) : NULL;
    if (after_title)
        return after_title + strlen(title) + strlen(".: ");
    const char *parameters = strstr(display, " [");
    const char *colon = g_strrstr_len(display, parameters ? parameters - display : -1, ": ");
    return colon ? colon + strlen(": ") : NULL;
}

static const char *job_id(const char *job) {
    return job ? intern_take(g_strchomp(g_strndup(job, strcspn(job, "([")))) : NULL;
}

static const char *job_settings(const char *job) {
    const char *open = job ? job + strcspn(job, "([") : "";
    const char *close = strstr(open, ") [") ? strstr(open, ") [") : strrchr(open, ')');
    if (*open != '(' || !close)
        return NULL;
    g_autofree char *list = g_strndup(open + 1, close - open - 1);
    g_auto(GStrv) pairs = g_regex_split_simple(", (?=\\w+=)", list, 0, 0);
    const char *settings = NULL;
    for (char **pair = pairs; *pair; pair++) {
        const char *equals = strchr(*pair, '=');
        if (equals)
            settings = dimensions_add(settings, intern_n(*pair, equals - *pair), equals + 1);
    }
    return settings;
}

static void add_json_benchmark(Source *source, Place place, const Value *benchmark,
                               Dataset *records) {
    const char *title = value_get_text(benchmark, "MethodTitle");
    if (!title)
        title = value_get_text(benchmark, "Method");
    const char *job = find_job(value_get_text(benchmark, "DisplayInfo"), title);
    Measurement named =
        measurement_of(place, value_get_text(benchmark, "Type"), title, job_id(job), records);
    named.settings =
        dimensions_add(job_settings(job), "Namespace", value_get_text(benchmark, "Namespace"));
    const char *parameters = value_get_text(benchmark, "Parameters");
    g_auto(GStrv) pairs = g_strsplit(parameters ? parameters : "", "&", -1);
    for (char **pair = pairs; *pair && named.name; pair++) {
        const char *equals = strchr(*pair, '=');
        if (equals)
            parameters_append(&named, intern_n(*pair, equals - *pair), equals + 1);
    }
    const Value *statistics = value_get(benchmark, "Statistics");
    Measurement time = named;
    time.median = value_get_number(statistics, "Median");
    time.mean = value_get_number(statistics, "Mean");
    time.sd = value_get_number(statistics, "StandardDeviation");
    time.count = value_get_number(statistics, "N");
    time.low = value_get_number(statistics, "Q1");
    time.high = value_get_number(statistics, "Q3");
    time.samples = samples_of_list(source, &time, value_get(statistics, "OriginalValues"));
    add_results(source, records, &named, &time,
                value_get_number(benchmark, "Memory.BytesAllocatedPerOperation"));
}

/* A time always has a decimal place or more, so "1,250 μs" has a decimal comma. */
static char decimal_mark_of_time(const char *cell) {
    char mark = 0;
    for (const char *at = cell; (at = strpbrk(at, ".,")); at++)
        mark = *at;
    return mark;
}

/* A cell such as "2,150.74 μs" in nanoseconds, or such as "1.5 KB" in bytes. Sizes are binary. */
static double quantity_in(const Csv *csv, const char *header, DecimalMark *decimal) {
    static const char *const sizes[] = {"B", "KB", "MB", "GB"};
    const char *cell = csv_cell(csv, csv_column(csv, header));
    CellNumber number;
    if (!cell_is_number(cell, &number) || !number.unit || !g_str_has_suffix(cell, number.unit))
        return NAN;
    g_autofree char *digits = g_strchomp(g_strndup(cell, strlen(cell) - strlen(number.unit)));
    double value = decimal_mark_parse(decimal, digits, header, csv_place(csv).line);
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
        if (text_equal(number.unit, sizes[i]))
            return value * pow(1024, (double)i);
    return value * 1e9 * (text_equal(number.unit, "m") ? 60 : unit_seconds(number.unit));
}

/* The job's settings end with WarmupCount, and the parameters stand between that and the mean. */
static Measurement csv_measurement(const Csv *csv, const Dataset *records) {
    int job = csv_column(csv, "Job"), last_setting = csv_column(csv, "WarmupCount");
    int type = csv_column(csv, "Type"), space = csv_column(csv, "Namespace");
    Measurement named =
        measurement_of(csv_place(csv), type < job ? csv_text(csv, type) : NULL,
                       csv_text(csv, csv_column(csv, "Method")), csv_text(csv, job), records);
    named.form = FORM_CSV;
    for (int i = job + 1; i <= last_setting; i++)
        named.settings = dimensions_add(named.settings, csv_header(csv, i), csv_cell(csv, i));
    if (space < job)
        named.settings = dimensions_add(named.settings, "Namespace", csv_cell(csv, space));
    for (int i = last_setting + 1; i < csv_column(csv, "Mean") && named.name; i++)
        if (!text_equal(csv_cell(csv, i), "?") && !text_equal(csv_header(csv, i), "Categories"))
            parameters_append(&named, csv_header(csv, i), csv_cell(csv, i));
    return named;
}

static void add_csv_row(Source *source, Csv *csv, DecimalMark *decimal, Dataset *records) {
    const char *mean = csv_cell(csv, csv_column(csv, "Mean"));
    if (!decimal->mark)
        decimal->mark = decimal_mark_of_time(mean);
    Measurement named = csv_measurement(csv, records), time = named;
    time.median = quantity_in(csv, "Median", decimal);
    time.mean = quantity_in(csv, "Mean", decimal);
    time.sd = quantity_in(csv, "StdDev", decimal);
    if (!has_value(time.mean) && strpbrk(mean, G_CSET_DIGITS)) /* a failure is "NA" */
        csv_reject(csv, "'%s' is not a time with this file's decimal mark", text_shorten(mean, 40));
    else
        add_results(source, records, &named, &time, quantity_in(csv, "Allocated", decimal));
}

static void read_csv(Source *source, Dataset *records) {
    g_autoptr(Csv) csv = csv_open(source, csv_columns);
    DecimalMark decimal = decimal_mark_new(source, 0, 0);
    do {
        while (csv_next(csv))
            add_csv_row(source, csv, &decimal, records);
    } while (csv_next_table(csv));
}

/* A job without an id gets one such as "Job-QWERTY", from a hash that differs between runs. */
static bool is_made_up(const char *id) {
    return id && text_glob("Job-[A-Z][A-Z][A-Z][A-Z][A-Z][A-Z]", id);
}

static void name_jobs(Dataset *records) {
    g_autoptr(Rows) measurements = rows_in(records, &measurements_schema);
    bool has_several = rows_vary(measurements, "spelled");
    ROWS_FOREACH (Measurement, measurement, measurements) {
        if (has_several && !is_made_up(measurement->spelled))
            parameters_append(measurement, "job", measurement->spelled);
        measurement->spelled = NULL;
    }
    measurements_tell_apart(records);
}

static void read_file(Source *source, Dataset *records) {
    source->keep_rows = true;
    if (is_json(source)) {
        g_autoptr(JsonItems) items = json_items_open(source, "Benchmarks");
        while (json_items_next_parsed(items))
            add_json_benchmark(source, json_items_place(items), json_items_value(items), records);
        const Value *host = value_get(json_items_members(items), "HostEnvironmentInfo");
        environment_record(source, records, dotnet_environment(host));
    } else {
        read_csv(source, records);
    }
    name_jobs(records);
}

const Reader dotnet_reader = {"benchmarkdotnet", "BenchmarkDotNet's JSON or CSV", probe, read_file,
                              .command = "dotnet run -c Release -- --exporters json"};
