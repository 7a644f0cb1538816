/* k6's summary: the data of handleSummary, or --summary-export, which has no types. */
#include "readers/benchmarks/k6.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/attempts.h"
#include "input/json.h"
#include "readers/benchmarks/mask.h"
#include "readers/benchmarks/measures.h"
#include "readers/reader.h"
#include "records/dimensions.h"

#include <string.h>

#define CHECK_OF_TIME                                                                              \
    "duration|latenc|\\btim(?:e|ing)s?\\b|fast|slow|\\d ?(?:ms|s|secs?|seconds?)\\b"

/* The first of these that a run has comes first, and so leads its findings. */
static const char *const leaders[] = {"http_req_duration", "grpc_req_duration",
                                      "iteration_duration"};

static const MeasurePaths time_trend = {"time",        "ms",         .median = "med",
                                        .mean = "avg", .low = "min", .high = "max"};

/* A script's own trend may hold anything, so it is only shown. */
static const MeasurePaths plain_trend = {"value", .median = "med", .mean = "avg", .low = "min",
                                         .high = "max"};

typedef struct {
    Source *source;
    Dataset *records;
    Measurement run; /* what all its results share */
    const char *leader;
} LoadTest;

static bool probe(Source *source) {
    return json_probe(source, "metrics") &&
           (json_probe(source, "iteration_duration") || json_probe(source, "http_req_duration")) &&
           (json_probe(source, "med") || json_probe(source, "avg") || json_probe(source, "max") ||
            source_head_has(source, "\"p("));
}

static const Value *values_of(const Value *metric) {
    return value_get(metric, "values") ? value_get(metric, "values") : metric;
}

static void add_measure(const LoadTest *test, const char *name, const Value *values,
                        MeasurePaths measure) {
    Measurement named = test->run;
    named.name = named.family = mask_paths(name); /* its tags are no settings */
    measures_add(test->source, test->records, &named, values, (MeasurePaths[]){measure, {0}});
}

/* These are too short to gate. */
static bool is_short_phase(const char *name) {
    return g_regex_match_simple("^http_req_(blocked|connecting|tls_handshaking|sending|receiving)",
                                name, 0, 0);
}

/* In the export, only a name can show a time. */
static bool is_time(const char *name, const Value *metric) {
    if (value_get(metric, "contains"))
        return text_equal(value_get_text(metric, "contains"), "time");
    return g_regex_match_simple("^\\w+_(duration|waiting)\\b", name, 0, 0);
}

/* k6 writes zeros for a trend without samples, and for requests that were never sent. */
static bool is_measured(const Value *values) {
    if (!value_is_map(values))
        return false;
    json_object_iter member;
    json_object_object_foreachC (values, member)
        if (value_number(member.val) > 0 && !text_equal(member.key, "count"))
            return true;
    return false;
}

/* The 90th percentile is read only for lack of a higher one. */
static void add_percentiles(const LoadTest *test, const char *name, const Value *values) {
    bool has_higher = json_find(values, "p(95)|p(99)");
    json_object_object_foreach ((Value *)values, key, member) {
        if (!member || !g_str_has_prefix(key, "p(") || (has_higher && text_equal(key, "p(90)")))
            continue;
        const char *metric = intern_printf("p%.*s", (int)strcspn(key + 2, ")"), key + 2);
        add_measure(test, name, values, (MeasurePaths){metric, "ms", key});
    }
}

/* Under a coarse clock the median is 0, and only the mean tells runs apart. */
static void add_time(const LoadTest *test, const char *name, const Value *values) {
    if (is_measured(values)) {
        add_measure(test, name, values, time_trend);
        add_percentiles(test, name, values);
        if (text_equal(name, test->leader))
            add_measure(test, name, values, (MeasurePaths){"mean_time", "ms", "avg"});
    } else if (text_is_one_of(name, "http_req_duration|iteration_duration")) {
        Measurement time = test->run;
        time.name = time.family = name;
        time.failure = time.failure ? time.failure : "it completed nothing";
        measure_add(test->source, test->records, &time, values, &time_trend);
    }
}

/* In the export, true means that a threshold was crossed. */
static void add_thresholds(const LoadTest *test, const char *name, Value *thresholds) {
    double crossed = 0;
    json_object_object_foreach (thresholds, rule, outcome) {
        if (value_flag(outcome) != 1 && value_flag(value_get(outcome, "ok")) != 0)
            continue;
        crossed++;
        diag_warn(test->source->diagnostics, "threshold-crossed",
                  (Place){test->run.source, (long)test->run.line}, "%s crossed its threshold %s",
                  text_shorten(mask_paths(name), 80), text_shorten(intern(rule), 40));
    }
    g_autoptr(Value) count = json_object_new_object();
    value_set_number(count, "crossed", crossed);
    add_measure(test, name, count,
                (MeasurePaths){"crossed_thresholds", NULL, "crossed", .better = LOWER});
}

static void add_metric(const LoadTest *test, const char *name, const Value *metric) {
    const Value *values = values_of(metric);
    bool has_samples = value_get_number(values, "passes") + value_get_number(values, "fails") != 0;
    if (is_time(name, metric) && !is_short_phase(name))
        add_time(test, name, values);
    else if (text_is_one_of(name, "http_reqs|iterations"))
        add_measure(test, name, values, (MeasurePaths){"throughput", "op/s", "rate"});
    else if (text_is_one_of(name, "http_req_failed|checks") && has_samples)
        add_measure(test, name, values,
                    (MeasurePaths){"share", NULL, "rate|value",
                                   .better = text_equal(name, "checks") ? HIGHER : LOWER});
    else if (!is_short_phase(name))
        add_measure(test, name, values, plain_trend);
    if (value_is_map(value_get(metric, "thresholds")))
        add_thresholds(test, name, value_get(metric, "thresholds"));
}

/* `bad` is the member, "passes" or "fails", that counts those that failed. */
static Attempts attempts_in(const Value *metric, const char *bad) {
    const Value *counts = values_of(metric);
    return (Attempts){value_get_number(counts, bad),
                      value_get_number(counts, "passes") + value_get_number(counts, "fails")};
}

/* Adds the checks within a group that failed at times. They stand in maps or in lists. */
static void find_failing_checks(Value *tree, GPtrArray *checks) {
    if (value_get_number(tree, "fails") > 0)
        g_ptr_array_add(checks, tree);
    for (size_t i = 0; i < value_length(tree); i++)
        find_failing_checks(value_at(tree, i), checks);
    json_object_iter member;
    if (value_is_map(tree)) {
        json_object_object_foreachC (tree, member)
            find_failing_checks(member.val, checks);
    }
}

/* Those of the check that failed most often. An answer that is slow is not wrong, so a check of the
 * time does not count. Where the checks are not listed, `all` stands for them. */
static Attempts worst_check(const Value *summary, Attempts all) {
    g_autoptr(GPtrArray) checks = g_ptr_array_new();
    find_failing_checks(value_get(summary, "root_group"), checks);
    if (!checks->len)
        return all;
    Attempts worst = {0, 1};
    for (unsigned i = 0; i < checks->len; i++) {
        const char *name = value_get_text(checks->pdata[i], "name");
        Attempts own = attempts_in(checks->pdata[i], "fails");
        if (!(name && g_regex_match_simple(CHECK_OF_TIME, name, G_REGEX_CASELESS, 0)) &&
            own.failed / own.attempted > worst.failed / worst.attempted)
            worst = own;
    }
    return worst;
}

/* A script may expect errors, and their share is gated. So a run with more than are tolerated keeps
 * its values, though they cannot stand beside those of another; unless it is mostly errors.
 * `attempts` may be a part of `all`, as one check is of all the checks. */
static void judge_errors(Source *source, Measurement *run, Attempts attempts, Attempts all,
                         const char *cause) {
    if (run->failure || !(attempts.failed > 0))
        return;
    const char *excess = attempts_failure(source, (long)run->line, attempts);
    if (excess && 2 * attempts.failed > attempts.attempted && 2 * all.failed > all.attempted)
        run->failure = intern_printf("%s%s", excess, cause);
    else if (excess && !run->errors)
        run->errors = intern_printf("%s%s", excess, cause);
}

static void judge_run(Source *source, Measurement *run, const Value *summary) {
    Attempts iterations = {value_get_number(summary, K6_EXCEPTIONS),
                           value_get_number(summary, "metrics.iterations.count")};
    const char *thrown =
        iterations.failed > 0 ? attempts_failure(source, (long)run->line, iterations) : NULL;
    if (value_get(summary, K6_ABORTED))
        run->failure = "the test was aborted";
    else if (thrown)
        run->failure = intern_printf("%s with an exception", thrown);
    Attempts requests = attempts_in(value_get(summary, "metrics.http_req_failed"), "passes");
    Attempts checks = attempts_in(value_get(summary, "metrics.checks"), "fails");
    judge_errors(source, run, requests, requests, "");
    judge_errors(source, run, worst_check(summary, checks), checks, " a check");
}

/* Where k6 added users to keep up a rate, their number was not set. */
static double users_of(const Value *metrics) {
    const Value *values = values_of(value_get(metrics, "vus_max"));
    double most = value_get_number(values, "max");
    return most > 0 && most == value_get_number(values, "min") ? most : NAN;
}

void k6_add_summary(Source *source, Place place, const Value *summary, double form,
                    Dataset *records) {
    Value *metrics = value_get(summary, "metrics");
    LoadTest test = {source, records, measurement_new(place, "k6", NULL, NULL)};
    test.run.form = form;
    test.run.dimensions = dimensions_add_number(NULL, "vus", users_of(metrics));
    judge_run(source, &test.run, summary);
    for (size_t i = 0; i < G_N_ELEMENTS(leaders) && !test.leader; i++)
        test.leader = value_get(metrics, leaders[i]) ? intern(leaders[i]) : NULL;
    if (test.leader)
        add_metric(&test, test.leader, value_get(metrics, test.leader));
    json_object_object_foreach (metrics, name, metric)
        if (!text_equal(name, test.leader))
            add_metric(&test, intern(name), metric);
}

static void read_summaries(Source *source, Dataset *records) {
    source->keep_rows = true;
    g_autoptr(JsonItems) items = json_items_open(source, NULL);
    while (json_items_next_parsed(items))
        if (value_is_map(value_get(json_items_value(items), "metrics")))
            k6_add_summary(source, json_items_place(items), json_items_value(items), NAN, records);
    measurements_expect_some(source, records);
}

const Reader k6_reader = {"k6", "k6's summary", probe, read_summaries,
                          .command =
                              "k6 run --summary-export FILE, or the data of handleSummary as JSON"};
