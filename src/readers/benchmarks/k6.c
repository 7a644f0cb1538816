/* k6's summary: the data of handleSummary, or --summary-export, which has no types. */
#include "readers/benchmarks/k6.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/attempts.h"
#include "input/json.h"
#include "readers/benchmarks/mask.h"
#include "readers/benchmarks/measurement.h"
#include "readers/benchmarks/units.h"
#include "readers/reader.h"
#include "records/dimensions.h"
#include "table/format.h"

#include <string.h>

/* The first of these that a run has comes first, and so leads its findings. */
static const char *const leaders[] = {"http_req_duration", "grpc_req_duration",
                                      "iteration_duration"};

typedef struct {
    Source *source;
    Dataset *records;
    Place place;
    double form;
    double users;        /* the number of virtual users that was set; or missing */
    const char *failure; /* of the whole run */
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

static void add(const LoadTest *summary, const Measurement *measurement) {
    Measurement added = *measurement;
    added.form = summary->form;
    added.family = added.name; /* its tags are no settings */
    added.dimensions = dimensions_add_number(NULL, "vus", summary->users);
    if (summary->failure)
        added.failure = summary->failure;
    measurement_add(summary->source, summary->records, &added);
}

static void add_number(const LoadTest *summary, const char *name, const char *metric, double value,
                       const char *unit, Better better) {
    Measurement measurement = measurement_new(summary->place, "k6", NULL, name);
    measurement.sample = value;
    measurement_convert_as(&measurement, metric, unit);
    measurement.better = better_name(better);
    if (has_value(value))
        add(summary, &measurement);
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
static void add_percentiles(const LoadTest *summary, const char *name, const Value *values) {
    bool has_higher = value_get(values, "p(95)") || value_get(values, "p(99)");
    json_object_object_foreach ((Value *)values, key, member) {
        if (!g_str_has_prefix(key, "p(") || (has_higher && text_equal(key, "p(90)")))
            continue;
        const char *metric = intern_printf("p%.*s", (int)strcspn(key + 2, ")"), key + 2);
        add_number(summary, name, metric, value_number(member), "ms", BETTER_LOWER);
    }
}

static Measurement trend_of(const LoadTest *summary, const char *name, const Value *values,
                            const char *unit) {
    Measurement trend = measurement_new(summary->place, "k6", NULL, name);
    trend.median = value_get_number(values, "med");
    trend.mean = value_get_number(values, "avg");
    trend.low = value_get_number(values, "min");
    trend.high = value_get_number(values, "max");
    measurement_convert(&trend, unit);
    return trend;
}

/* A script's own trend may hold anything, so it is only shown. */
static void add_plain_trend(const LoadTest *summary, const char *name, const Value *values) {
    Measurement trend = trend_of(summary, name, values, NULL);
    if (has_value(trend.median) || has_value(trend.mean))
        add(summary, &trend);
}

/* Under a coarse clock the median is 0, and only the mean tells runs apart. */
static void add_time(const LoadTest *summary, const char *name, const Value *values) {
    Measurement time = trend_of(summary, name, values, "ms");
    if (is_measured(values)) {
        if (has_value(time.median) || has_value(time.mean))
            add(summary, &time);
        add_percentiles(summary, name, values);
        if (text_equal(name, summary->leader))
            add_number(summary, name, "mean_time", value_get_number(values, "avg"), "ms",
                       BETTER_LOWER);
    } else if (text_is_one_of(name, "http_req_duration|iteration_duration")) {
        time.failure = "it completed nothing";
        add(summary, &time);
    }
}

/* In the export, true means that a threshold was crossed. */
static void add_thresholds(const LoadTest *summary, const char *name, Value *thresholds) {
    double crossed = 0;
    json_object_object_foreach (thresholds, rule, outcome) {
        if (value_flag(outcome) != 1 && value_flag(value_get(outcome, "ok")) != 0)
            continue;
        crossed++;
        diag_warn(summary->source->diagnostics, "threshold-crossed", summary->place,
                  "%s crossed its threshold %s", text_shorten(mask_paths(name), 80),
                  text_shorten(intern(rule), 40));
    }
    add_number(summary, name, "crossed_thresholds", crossed, NULL, BETTER_LOWER);
}

static void add_metric(const LoadTest *summary, const char *name, const Value *metric) {
    const Value *values = values_of(metric);
    double rate = value_get_number(values, "rate");
    double share = has_value(rate) ? rate : value_get_number(values, "value");
    bool has_samples = value_get_number(values, "passes") + value_get_number(values, "fails") != 0;
    if (is_time(name, metric) && !is_short_phase(name))
        add_time(summary, name, values);
    else if (text_is_one_of(name, "http_reqs|iterations"))
        add_number(summary, name, "throughput", rate, "op/s", BETTER_HIGHER);
    else if (text_equal(name, "http_req_failed") && has_samples)
        add_number(summary, name, "share", share, NULL, BETTER_LOWER);
    else if (text_equal(name, "checks") && has_samples)
        add_number(summary, name, "share", share, NULL, BETTER_HIGHER);
    else if (!is_short_phase(name))
        add_plain_trend(summary, name, values);
    if (value_is_map(value_get(metric, "thresholds")))
        add_thresholds(summary, name, value_get(metric, "thresholds"));
}

/* A script may expect errors, and their share is gated. The times of a run that is mostly errors
 * mean nothing, though. `bad` is the member that counts them. */
static void judge_errors(LoadTest *summary, const Value *metric, const char *bad,
                         const char *what) {
    const Value *values = values_of(metric);
    Attempts attempts = {.failed = value_get_number(values, bad),
                         .attempted = value_get_number(values, "passes") +
                                      value_get_number(values, "fails")};
    if (summary->failure || !(attempts.failed > 0))
        return;
    if (2 * attempts.failed > attempts.attempted)
        summary->failure = attempts_failure(summary->source, summary->place.line, attempts);
    else
        diag_warn(summary->source->diagnostics, "some-errors", summary->place,
                  "%s of %s %s failed; the run still counts", format_integer(attempts.failed),
                  format_integer(attempts.attempted), what);
}

/* Where k6 added users to keep up a rate, their number was not set. */
static double users_of(const Value *metrics) {
    const Value *values = values_of(value_get(metrics, "vus_max"));
    double most = value_get_number(values, "max");
    return most > 0 && most == value_get_number(values, "min") ? most : NAN;
}

void k6_add_summary(Source *source, Place place, Value *metrics, double form, Dataset *records) {
    LoadTest summary = {source, records, place, form, users_of(metrics)};
    judge_errors(&summary, value_get(metrics, "http_req_failed"), "passes", "requests");
    judge_errors(&summary, value_get(metrics, "checks"), "fails", "checks");
    for (size_t i = 0; i < G_N_ELEMENTS(leaders) && !summary.leader; i++)
        summary.leader = value_get(metrics, leaders[i]) ? intern(leaders[i]) : NULL;
    if (summary.leader)
        add_metric(&summary, summary.leader, value_get(metrics, summary.leader));
    json_object_object_foreach (metrics, name, metric)
        if (!text_equal(name, summary.leader))
            add_metric(&summary, intern(name), metric);
}

static void read_summaries(Source *source, Dataset *records) {
    source->keep_rows = true;
    g_autoptr(JsonItems) items = json_items_open(source, NULL);
    while (json_items_next_parsed(items)) {
        Value *metrics = value_get(json_items_value(items), "metrics");
        if (value_is_map(metrics))
            k6_add_summary(source, json_items_place(items), metrics, NAN, records);
    }
    measurements_expect_some(source, records);
}

const Reader k6_reader = {"k6", "k6's summary", probe, read_summaries,
                          .command =
                              "k6 run --summary-export FILE, or the data of handleSummary as JSON"};
