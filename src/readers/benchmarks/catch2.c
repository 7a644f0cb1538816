/* The XML reporter of Catch2, versions 2 and 3. */
#include "base/intern.h"
#include "base/text.h"
#include "input/xml.h"
#include "readers/benchmarks/failures.h"
#include "readers/benchmarks/mask.h"
#include "readers/benchmarks/measurement.h"
#include "readers/benchmarks/namesakes.h"
#include "readers/benchmarks/units.h"
#include "readers/reader.h"

#include <string.h>

typedef struct {
    Source *source;
    Dataset *records;
    Namesakes *namesakes;
    GPtrArray *scopes; /* the test case, then each section with all that encloses it */
    Measurement benchmark;
    bool in_benchmark, is_skipped;
    bool has_benchmarks; /* or a test case that is tagged as one */

    Table *in_case;           /* Measurement: the benchmarks of the current test case */
    GPtrArray *failed_scopes; /* where it failed */
    Dataset *failed_cases;    /* those that failed with no benchmark to show it */
} Reading;

static bool probe(Source *source) {
    return xml_probe(source, "Catch2TestRun") || xml_probe(source, "Catch");
}

static const char *scope_of(const Reading *reading) {
    return reading->scopes->len ? reading->scopes->pdata[reading->scopes->len - 1] : NULL;
}

static void open_scope(Reading *reading, const XmlElement *element) {
    const char *outer = scope_of(reading), *name = xml_text(element, "name");
    const char *scope = name ? name : outer;
    if (outer && name)
        scope = intern_printf("%s / %s", outer, name);
    const char *tags = xml_text(element, "tags");
    reading->has_benchmarks |= tags && strstr(tags, "benchmark]");
    g_ptr_array_add(reading->scopes, (gpointer)scope);
}

/* Times are in nanoseconds. */
static void open_in_benchmark(Measurement *benchmark, const XmlElement *element) {
    if (text_equal(xml_name(element), "mean")) {
        benchmark->mean = xml_number(element, "value");
        benchmark->low = xml_number(element, "lowerBound");
        benchmark->high = xml_number(element, "upperBound");
        /* With --benchmark-no-analysis the bounds repeat the mean, and the confidence is 0. */
        if (xml_number(element, "ci") == 0.95) {
            benchmark->ci_low = benchmark->low;
            benchmark->ci_high = benchmark->high;
        }
    } else if (text_equal(xml_name(element), "standardDeviation")) {
        benchmark->sd = xml_number(element, "ci") == 0 ? NAN : xml_number(element, "value");
    } else if (text_equal(xml_name(element), "failed")) {
        const char *message = mask_command(xml_text(element, "message"));
        benchmark->failure = message && *message ? message : "it threw an exception";
    } else if (text_equal(xml_name(element), "FatalErrorCondition")) {
        benchmark->failure = "it crashed";
    } else if (text_equal(xml_name(element), "OverallResult") && !benchmark->failure) {
        benchmark->failure = "it ended its test case";
    }
}

static bool scope_is_within(const char *inner, const char *outer) {
    return text_equal(inner, outer) || (inner && outer && g_str_has_prefix(inner, outer) &&
                                        g_str_has_prefix(inner + strlen(outer), " / "));
}

/* Sibling sections run apart, so a failure in one says nothing of another. */
static bool ran_with_failure(const Reading *reading, const Measurement *benchmark) {
    for (unsigned i = 0; i < reading->failed_scopes->len; i++) {
        const char *failed = reading->failed_scopes->pdata[i];
        if (scope_is_within(benchmark->suite, failed) || scope_is_within(failed, benchmark->suite))
            return true;
    }
    return !reading->failed_scopes->len;
}

/* A benchmark that threw is what failed its test case. Any other failure is that of the benchmarks
 * that ran with it, which may have timed wrong code. */
static void fail_test_case(Reading *reading, long line) {
    bool is_shown = false;
    TABLE_FOREACH (const Measurement, benchmark, reading->in_case)
        if (benchmark->failure)
            return;
    TABLE_FOREACH (Measurement, benchmark, reading->in_case) {
        if (ran_with_failure(reading, benchmark)) {
            benchmark->failure = "its test case failed";
            is_shown = true;
        }
    }
    if (!is_shown)
        run_failure_add(reading->source, reading->failed_cases, line, "Catch2", scope_of(reading),
                        "a test case failed, so any further benchmarks in it did not run");
}

static void close_test_case(Reading *reading) {
    TABLE_FOREACH (const Measurement, benchmark, reading->in_case)
        measurement_add(reading->source, reading->records, benchmark);
    g_array_set_size(reading->in_case->rows, 0);
    g_ptr_array_set_size(reading->failed_scopes, 0);
}

static bool is_failure(const XmlElement *element) {
    return text_is_one_of(xml_name(element), "Exception|Failure|FatalErrorCondition") ||
           (text_equal(xml_name(element), "Expression") &&
            text_equal(xml_text(element, "success"), "false"));
}

static void on_open(const XmlElement *element, void *data) {
    Reading *reading = data;
    const char *name = xml_name(element);
    /* Version 2 leaves an element open after a REQUIRE fails within a benchmark. */
    if (text_equal(name, "TestCase")) {
        close_test_case(reading);
        g_ptr_array_set_size(reading->scopes, 0);
    }
    const char *scope = is_failure(element) ? mask_paths(scope_of(reading)) : NULL;
    if (scope && !text_is_among(scope, reading->failed_scopes))
        g_ptr_array_add(reading->failed_scopes, (gpointer)scope);
    if (text_is_one_of(name, "TestCase|Section")) {
        open_scope(reading, element);
    } else if (text_equal(name, "BenchmarkResults")) {
        reading->benchmark = measurement_new(xml_place(element), "Catch2", scope_of(reading),
                                             xml_text(element, "name"));
        reading->benchmark.count = xml_number(element, "samples");
        reading->in_benchmark = reading->has_benchmarks = true;
        reading->is_skipped = false;
    } else if (reading->in_benchmark) {
        reading->is_skipped |= text_equal(name, "Skip");
        open_in_benchmark(&reading->benchmark, element);
    } else if (text_equal(name, "OverallResult") &&
               text_equal(xml_text(element, "success"), "false")) {
        fail_test_case(reading, xml_place(element).line);
    }
}

static void close_benchmark(Reading *reading) {
    Measurement *benchmark = &reading->benchmark;
    measurement_convert(benchmark, "ns");
    namesakes_rename(reading->namesakes, benchmark, NULL);
    if (reading->is_skipped)
        note_skipped(reading->source, (long)benchmark->line, benchmark->name);
    else
        table_append_copy(reading->in_case, benchmark);
    reading->in_benchmark = false;
}

static void on_close(const char *name, void *data) {
    Reading *reading = data;
    if (text_is_one_of(name, "TestCase|Section") && reading->scopes->len)
        g_ptr_array_remove_index(reading->scopes, reading->scopes->len - 1);
    else if (text_equal(name, "BenchmarkResults") && reading->in_benchmark)
        close_benchmark(reading);
}

static void read_run(Source *source, Dataset *records) {
    g_autoptr(Namesakes) namesakes = namesakes_new();
    g_autoptr(GPtrArray) scopes = g_ptr_array_new();
    g_autoptr(Table) in_case = table_new(&measurements_schema);
    g_autoptr(GPtrArray) failed_scopes = g_ptr_array_new();
    g_autoptr(Dataset) failed_cases = dataset_new();
    Reading reading = {source,
                       records,
                       namesakes,
                       scopes,
                       .in_case = in_case,
                       .failed_scopes = failed_scopes,
                       .failed_cases = failed_cases};
    source->keep_rows = true;
    xml_read(source, &(XmlHandler){on_open, on_close}, &reading);
    close_test_case(&reading);
    if (reading.has_benchmarks)
        dataset_absorb(records, failed_cases);
    if (!dataset_row_count(records) && !source->failed && !source->partial)
        source->passed = "a Catch2 run without benchmarks";
}

const Reader catch2_reader = {"catch2", "Catch2's XML, for its benchmarks", probe, read_run,
                              .command = "./tests --reporter xml > FILE"};
