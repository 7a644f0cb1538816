/* The XML reporter of Catch2, versions 2 and 3. */
#include "base/intern.h"
#include "base/text.h"
#include "input/xml.h"
#include "readers/benchmarks/mask.h"
#include "readers/benchmarks/measurement.h"
#include "readers/benchmarks/namesakes.h"
#include "readers/benchmarks/units.h"
#include "readers/reader.h"

typedef struct {
    Source *source;
    Dataset *records;
    Namesakes *namesakes;
    GPtrArray *scopes; /* the test case, then each section with all that encloses it */
    Measurement benchmark;
    bool in_benchmark;
    unsigned count, count_in_case;
} Reading;

static bool probe(Source *source) {
    return xml_probe(source, "Catch2TestRun") || xml_probe(source, "Catch");
}

static const char *scope_of(const Reading *reading) {
    return reading->scopes->len ? reading->scopes->pdata[reading->scopes->len - 1] : NULL;
}

static void open_scope(Reading *reading, const XmlElement *element) {
    const char *outer = scope_of(reading), *name = xml_text(element, "name");
    const char *scope = outer && name ? intern_printf("%s / %s", outer, name) : name ? name : outer;
    if (!reading->scopes->len)
        reading->count_in_case = 0;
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
    }
}

static void check_test_case(const Reading *reading, const XmlElement *result) {
    if (reading->count_in_case && text_equal(xml_text(result, "success"), "false"))
        diag_warn(reading->source->diagnostics, "test-failed", xml_place(result),
                  "the test case %s failed, so its benchmarks may time wrong code",
                  scope_of(reading) ? text_shorten(mask_paths(scope_of(reading)), 80) : "here");
}

static void on_open(const XmlElement *element, void *data) {
    Reading *reading = data;
    const char *name = xml_name(element);
    if (text_is_one_of(name, "TestCase|Section")) {
        open_scope(reading, element);
    } else if (text_equal(name, "BenchmarkResults")) {
        reading->benchmark = measurement_new(xml_place(element), "Catch2", scope_of(reading),
                                             xml_text(element, "name"));
        reading->benchmark.count = xml_number(element, "samples");
        reading->in_benchmark = true;
    } else if (reading->in_benchmark) {
        open_in_benchmark(&reading->benchmark, element);
    } else if (text_equal(name, "OverallResult")) {
        check_test_case(reading, element);
    }
}

static void on_close(const char *name, void *data) {
    Reading *reading = data;
    if (text_is_one_of(name, "TestCase|Section")) {
        g_ptr_array_remove_index(reading->scopes, reading->scopes->len - 1);
    } else if (text_equal(name, "BenchmarkResults") && reading->in_benchmark) {
        measurement_convert(&reading->benchmark, "ns");
        namesakes_rename(reading->namesakes, &reading->benchmark, NULL);
        measurement_add(reading->source, reading->records, &reading->benchmark);
        reading->in_benchmark = false;
        reading->count++;
        reading->count_in_case += !reading->benchmark.failure;
    }
}

static void read_run(Source *source, Dataset *records) {
    g_autoptr(Namesakes) namesakes = namesakes_new();
    g_autoptr(GPtrArray) scopes = g_ptr_array_new();
    Reading reading = {source, records, namesakes, scopes};
    source->keep_rows = true;
    xml_read(source, &(XmlHandler){on_open, on_close}, &reading);
    if (!reading.count && !source->failed)
        source->passed = "a Catch2 run without benchmarks";
}

const Reader catch2_reader = {"catch2", "Catch2's XML, for its benchmarks", probe, read_run,
                              .command = "./tests --reporter xml > FILE"};
