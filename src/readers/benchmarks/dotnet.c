/* BenchmarkDotNet's JSON, CSV and Markdown. A name is "Method/Parameter=value", with the job if
 * there are several: its id, unless that is made up anew on each run, and the settings that tell it
 * apart. */
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/cells.h"
#include "input/csv.h"
#include "input/csv_header.h"
#include "input/json.h"
#include "input/markdown_row.h"
#include "readers/benchmarks/environment.h"
#include "readers/benchmarks/measures.h"
#include "readers/benchmarks/parameters.h"
#include "readers/benchmarks/run_settings.h"
#include "readers/reader.h"
#include "records/dimensions.h"
#include "table/format.h"
#include "table/rows.h"

#include <string.h>

#define HARNESS "BenchmarkDotNet"

#define JOB_SETTINGS                                                                               \
    "Runtime|Toolchain|Jit|Platform|Affinity|EnvironmentVariables|PowerPlanMode|Server|"           \
    "Concurrent|"                                                                                  \
    "Force|BuildConfiguration|Arguments|NuGetReferences|IsMutator|InvocationCount|IterationCount|" \
    "TargetCount|IterationTime|LaunchCount|MaxIterationCount|MinIterationCount|"                   \
    "MaxWarmupIterationCount|"                                                                     \
    "MinWarmupIterationCount|RunStrategy|UnrollFactor|WarmupCount|OutlierMode|MaxRelativeError"

static const char *const csv_columns[] = {"Method", "Job", "WarmupCount", "Mean", NULL};

static const MeasurePaths statistics = {"time",
                                        "ns",
                                        .samples = "OriginalValues",
                                        .median = "Median",
                                        .mean = "Mean",
                                        .sd = "StandardDeviation",
                                        .count = "N",
                                        .low = "Q1",
                                        .high = "Q3"};

static const EnvironmentPaths host_paths = {.cpu = "ProcessorName",
                                            .cores = "LogicalCoreCount",
                                            .build = "Configuration",
                                            .runtime = "RuntimeVersion"};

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
    const char *title = json_find_text(benchmark, "MethodTitle|Method");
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
    Measurement time =
        measure_read(source, &named, value_get(benchmark, "Statistics"), &statistics);
    add_results(source, records, &named, &time,
                value_get_number(benchmark, "Memory.BytesAllocatedPerOperation"));
}

/* A row of the CSV or of the Markdown. */
typedef struct {
    Place place;
    const GPtrArray *headers, *cells;
    int form;
} Row;

static const char *cell_under(const Row *row, const char *header) {
    int column = csv_match_column(row->headers, header);
    return column >= 0 ? row->cells->pdata[column] : "";
}

/* A time always has a decimal place or more, so "1,250 μs" has a decimal comma. */
static char decimal_mark_of_time(const char *cell) {
    char mark = 0;
    for (const char *at = cell; (at = strpbrk(at, ".,")); at++)
        mark = *at;
    return mark;
}

/* A cell such as "2,150.74 μs" in nanoseconds, or such as "1.5 KB" in bytes. Sizes are binary. */
static double quantity_in(const Row *row, const char *header, DecimalMark *decimal) {
    static const char *const sizes[] = {"B", "KB", "MB", "GB"};
    const char *cell = cell_under(row, header);
    CellNumber number;
    if (!cell_is_number(cell, &number) || !number.unit || !g_str_has_suffix(cell, number.unit))
        return NAN;
    g_autofree char *digits = g_strchomp(g_strndup(cell, strlen(cell) - strlen(number.unit)));
    double value = decimal_mark_parse(decimal, digits, header, row->place.line);
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
        if (text_equal(number.unit, sizes[i]))
            return value * pow(1024, (double)i);
    return value * 1e9 * (text_equal(number.unit, "m") ? 60 : unit_seconds(number.unit));
}

/* The CSV has all of a job's settings, which end with WarmupCount. The Markdown has those that
 * vary. */
static bool is_job_setting(const Row *row, int column) {
    if (row->form == FORM_CSV)
        return column > csv_match_column(row->headers, "Job") &&
               column <= csv_match_column(row->headers, "WarmupCount");
    return text_is_one_of(row->headers->pdata[column], JOB_SETTINGS);
}

static const char *text_or_null(const char *cell) {
    return *cell ? intern(cell) : NULL;
}

/* The class stands before the method, and the parameters between the job and the mean. */
static Measurement row_measurement(const Row *row, const Dataset *records) {
    int method = csv_match_column(row->headers, "Method"),
        job = csv_match_column(row->headers, "Job");
    int type = csv_match_column(row->headers, "Type"),
        space = csv_match_column(row->headers, "Namespace");
    int first = MAX(method, job) + 1;
    Measurement named = measurement_of(
        row->place, type < first ? text_or_null(cell_under(row, "Type")) : NULL,
        text_or_null(cell_under(row, "Method")), text_or_null(cell_under(row, "Job")), records);
    named.form = row->form;
    for (int i = first; i < csv_match_column(row->headers, "Mean") && named.name; i++) {
        const char *header = intern(row->headers->pdata[i]), *cell = row->cells->pdata[i];
        if (is_job_setting(row, i))
            named.settings = dimensions_add(named.settings, header, cell);
        else if (!text_equal(cell, "?") && !text_equal(header, "Categories"))
            parameters_append(&named, header, cell);
    }
    if (space < first)
        named.settings = dimensions_add(named.settings, "Namespace", cell_under(row, "Namespace"));
    return named;
}

static void add_row(Source *source, const Row *row, DecimalMark *decimal, Dataset *records) {
    const char *mean = cell_under(row, "Mean");
    if (!decimal->mark)
        decimal->mark = decimal_mark_of_time(mean);
    Measurement named = row_measurement(row, records), time = named;
    time.median = quantity_in(row, "Median", decimal);
    time.mean = quantity_in(row, "Mean", decimal);
    time.sd = quantity_in(row, "StdDev", decimal);
    measurement_convert(&time, "ns");
    /* The Markdown has a dash for no bytes. */
    double bytes = row->form != FORM_CSV && text_equal(cell_under(row, "Allocated"), "-")
                       ? 0
                       : quantity_in(row, "Allocated", decimal);
    if (!has_value(time.mean) && strpbrk(mean, G_CSET_DIGITS)) /* a failure is "NA" */
        source_skip_row(source, row->place.line, "bad-row",
                        "'%s' is not a time with this file's decimal mark",
                        text_shorten(intern(mean), 40));
    else
        add_results(source, records, &named, &time, bytes);
}

static void read_csv(Source *source, Dataset *records) {
    g_autoptr(Csv) csv = csv_open(source, csv_columns);
    DecimalMark decimal = decimal_mark_new(source, 0, 0);
    do {
        while (csv_next(csv)) {
            g_autoptr(GPtrArray) headers = g_ptr_array_new(), cells = g_ptr_array_new();
            for (int i = 0; i < csv_column_count(csv); i++) {
                g_ptr_array_add(headers, (gpointer)csv_header(csv, i));
                g_ptr_array_add(cells, (gpointer)csv_cell(csv, i));
            }
            add_row(source, &(Row){csv_place(csv), headers, cells, FORM_CSV}, &decimal, records);
        }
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
        environment_record(source, records, environment_read(host, &host_paths));
    } else {
        read_csv(source, records);
    }
    name_jobs(records);
}

const Reader dotnet_reader = {"benchmarkdotnet", "BenchmarkDotNet's JSON or CSV", probe, read_file,
                              .command = "dotnet run -c Release -- --exporters json"};

/* ---- The Markdown report, which also ends the console's output ---- */

/* A log prints the report's table, and the report counts if both are there. */
enum { FORM_LOG = FORM_CONSOLE + 1 };

static bool is_log(const Source *source) {
    return source_head_has(source, "// ***** BenchmarkRunner: Start") ||
           g_str_has_prefix(source_head(source), "// Validating benchmarks:");
}

static bool probe_markdown(Source *source) {
    if (is_log(source))
        return may_hold_console_output(source);
    return (source_head_has(source, "BenchmarkDotNet v") ||
            source_head_has(source, "BenchmarkDotNet=v")) &&
           may_hold_console_output(source) &&
           g_regex_match_simple("\\bMethod +\\|(.*\\|)? +Mean +\\|", source_head(source),
                                G_REGEX_RAW, 0);
}

/* The report for GitHub escapes its cells as HTML. */
static GPtrArray *markdown_cells(const char *line) {
    static const char *const entities[][2] = {
        {"&#39;", "'"}, {"&quot;", "\""}, {"&lt;", "<"}, {"&gt;", ">"}, {"&amp;", "&"}};
    g_autoptr(GString) text = g_string_new(line);
    for (size_t i = 0; i < G_N_ELEMENTS(entities); i++)
        g_string_replace(text, entities[i][0], entities[i][1], 0);
    return markdown_split_row(text->str);
}

static void read_markdown(Source *source, Dataset *records) {
    source->keep_rows = true;
    DecimalMark decimal = decimal_mark_new(source, 0, 0);
    g_autoptr(GPtrArray) headers = NULL;
    int form = is_log(source) ? FORM_LOG : FORM_CONSOLE;
    long unfinished = 0; /* the line at which a benchmark began that no table has followed */
    for (char *line; (line = source_next_line(source));) {
        if (!unfinished && g_str_has_prefix(line, "// Benchmark: "))
            unfinished = source->line;
        if (!strchr(g_strstrip(line), '|'))
            g_clear_pointer(&headers, g_ptr_array_unref);
        if (!strchr(line, '|') || !line[strspn(line, "|-: ")])
            continue;
        g_autoptr(GPtrArray) cells = markdown_cells(line);
        if (text_is_among("Method", cells) && text_is_among("Mean", cells)) {
            g_clear_pointer(&headers, g_ptr_array_unref);
            headers = g_steal_pointer(&cells);
            unfinished = 0;
        } else if (headers && (cells->len != headers->len || !g_str_has_suffix(line, "|"))) {
            source_skip_row(source, source->line, "bad-row",
                            "this row does not have the cells of its header");
        } else if (headers) {
            add_row(source, &(Row){source_place(source), headers, cells, form}, &decimal, records);
        }
    }
    name_jobs(records);
    if (form == FORM_LOG && !dataset_row_count(records) && !source->partial)
        source_skip_file(source,
                         "BenchmarkDotNet's log ends before its summary, so it has no results",
                         CUT_SHORT_HINT);
    else if (unfinished && dataset_row_count(records))
        source_skip_row(source, unfinished, "cut-short",
                        "the log ends before the summary of the benchmarks that start here");
    else
        measurements_expect_some(source, records);
}

const Reader dotnet_markdown_reader = {
    "benchmarkdotnet-markdown",
    "BenchmarkDotNet's Markdown report, or its console",
    probe_markdown,
    read_markdown,
    .anywhere = true,
    .command = "dotnet run -c Release, which fills BenchmarkDotNet.Artifacts"};
