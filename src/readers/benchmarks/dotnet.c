/* BenchmarkDotNet's JSON and CSV. A name is "Method/Parameter=value", with the job if there are
 * several. */
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/cells.h"
#include "input/csv.h"
#include "input/json.h"
#include "readers/benchmarks/environment.h"
#include "readers/benchmarks/measurement.h"
#include "readers/benchmarks/parameters.h"
#include "readers/benchmarks/units.h"
#include "readers/reader.h"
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
 * the job. */
static Measurement measurement_of(Place place, const char *suite, const char *method,
                                  const char *job) {
    size_t length = method ? strlen(method) : 0;
    if (length > 2 && *method == '\'' && method[length - 1] == '\'')
        method = intern_n(method + 1, length - 2);
    Measurement named = measurement_new(place, HARNESS, suite, method);
    named.family = named.name;
    named.spelled = job;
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

/* From "Class.Method: ShortRun(IterationCount=3) [N=10]". */
static const char *job_of(const char *display) {
    if (!display)
        return NULL;
    const char *parameters = strstr(display, " [");
    const char *job = g_strrstr_len(display, parameters ? parameters - display : -1, ": ");
    return job ? intern_take(g_strchomp(g_strndup(job + 2, strcspn(job + 2, "([")))) : NULL;
}

static void add_json_benchmark(Source *source, Place place, const Value *benchmark,
                               Dataset *records) {
    const char *title = value_get_text(benchmark, "MethodTitle");
    Measurement named = measurement_of(place, value_get_text(benchmark, "Type"),
                                       title ? title : value_get_text(benchmark, "Method"),
                                       job_of(value_get_text(benchmark, "DisplayInfo")));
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

/* A cell such as "2,150.74 μs" in nanoseconds, or such as "1.5 KB" in bytes. Sizes are binary. */
static double quantity_in(const Csv *csv, const char *header) {
    static const char *const sizes[] = {"B", "KB", "MB", "GB"};
    CellNumber number;
    if (!cell_is_number(csv_cell(csv, csv_column(csv, header)), &number))
        return NAN;
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
        if (text_equal(number.unit, sizes[i]))
            return number.value * pow(1024, (double)i);
    return number.value * 1e9 * (text_equal(number.unit, "m") ? 60 : unit_seconds(number.unit));
}

/* The parameters stand between the last of the job's columns and the mean. */
static void add_csv_row(Source *source, const Csv *csv, Dataset *records) {
    Measurement named =
        measurement_of(csv_place(csv), NULL, csv_text(csv, csv_column(csv, "Method")),
                       csv_text(csv, csv_column(csv, "Job")));
    named.form = FORM_CSV;
    for (int i = csv_column(csv, "WarmupCount") + 1; i < csv_column(csv, "Mean") && named.name; i++)
        if (!text_equal(csv_cell(csv, i), "?") && !text_equal(csv_header(csv, i), "Categories"))
            parameters_append(&named, csv_header(csv, i), csv_cell(csv, i));
    Measurement time = named;
    time.median = quantity_in(csv, "Median");
    time.mean = quantity_in(csv, "Mean");
    time.sd = quantity_in(csv, "StdDev");
    add_results(source, records, &named, &time, quantity_in(csv, "Allocated"));
}

static void name_jobs(Dataset *records) {
    g_autoptr(Rows) measurements = rows_in(records, &measurements_schema);
    bool has_several = rows_vary(measurements, "spelled");
    ROWS_FOREACH (Measurement, measurement, measurements) {
        if (has_several)
            parameters_append(measurement, "job", measurement->spelled);
        measurement->spelled = NULL;
    }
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
        g_autoptr(Csv) csv = csv_open(source, csv_columns);
        while (csv_next(csv))
            add_csv_row(source, csv, records);
    }
    name_jobs(records);
}

const Reader dotnet_reader = {"benchmarkdotnet", "BenchmarkDotNet's JSON or CSV", probe, read_file,
                              .command = "dotnet run -c Release -- --exporters json"};
