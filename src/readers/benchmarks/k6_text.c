/* The summary that k6 prints, before and since 1.0. It is turned into the JSON of --summary-export,
 * so that both forms give the same results. */
#include "base/intern.h"
#include "base/number.h"
#include "base/pattern.h"
#include "base/text.h"
#include "input/json_paths.h"
#include "readers/benchmarks/k6.h"
#include "readers/benchmarks/measurement.h"
#include "readers/reader.h"

#include <string.h>

/* Before 1.0, a mark says whether the metric kept all its thresholds. */
#define METRIC_LINE                                                                                \
    "^\\s*(?:(?<mark>✓|✗) )?(?:(?<name>\\w+)|\\{ (?<tags>.*) \\})\\.{2,}: +(?<values>\\S.*?)\\s*$"
#define THRESHOLD_LINE "^\\s*(?<mark>✓|✗) '(?<rule>.*)' \\S+=\\S+\\s*$"
#define SHARE                                                                                      \
    "^(?<percent>[\\d.]+)% +(?:✓ (?<passes>\\d+) +✗ (?<fails>\\d+)|(?<part>\\d+) out of "      \
    "(?<all>\\d+))"

typedef struct {
    Source *source;
    Dataset *records;
    GRegex *metric_line, *threshold_line, *share;
    Value *summary, *metrics; /* the second is a member of the first */
    Place place;
    const char *parent;  /* the last metric without tags */
    const char *subject; /* of the thresholds that follow */
    const char *check;   /* the last that is marked as having failed */
    bool in_thresholds;  /* under that heading */
    bool in_part;        /* under the heading of a scenario or a group */
    bool has_values;
} Reading;

static bool probe(Source *source) {
    const char *head = source_head(source);
    return (strstr(head, "iteration_duration..") || strstr(head, "_req_duration..")) &&
           may_hold_console_output(source) &&
           g_regex_match_simple("_duration\\.+: +[\\w().]+=\\d", head, G_REGEX_RAW, 0);
}

/* Such as "1m2s" or "250µs", whatever a console has made of the µ. A plain number stays as it is.
 */
static double milliseconds_of(const char *text) {
    double total = 0;
    while (*text) {
        size_t digits = strspn(text, G_CSET_DIGITS "."),
               letters = strcspn(text + digits, G_CSET_DIGITS);
        const char *unit = intern_n(text + digits, letters);
        double factor = NAN;
        if (text_is_one_of(unit, "|ms"))
            factor = 1;
        else if (text_is_one_of(unit, "h|m|s"))
            factor = 1000 * pow(60, (double)strcspn("smh", unit));
        else if (text_equal(unit, "ns"))
            factor = 1e-6;
        else if (g_str_has_suffix(unit, "s"))
            factor = 1e-3;
        total += number_parse(intern_n(text, digits)) * factor;
        text += digits + letters;
    }
    return total;
}

static void start_summary(Reading *reading) {
    value_free(reading->summary);
    reading->summary = json_object_new_object();
    reading->metrics = value_add_map(reading->summary, "metrics");
    reading->has_values = reading->in_part = reading->in_thresholds = false;
}

static void end_summary(Reading *reading) {
    if (reading->has_values)
        k6_add_summary(reading->source, reading->place, reading->summary, FORM_CONSOLE,
                       reading->records);
    start_summary(reading);
}

static void take_share(Value *metric, const GMatchInfo *match) {
    double passes = number_parse(match_group(match, "passes"));
    double fails = number_parse(match_group(match, "fails"));
    if (!has_value(passes)) {
        passes = number_parse(match_group(match, "part"));
        fails = number_parse(match_group(match, "all")) - passes;
    }
    value_set_number(metric, "passes", passes);
    value_set_number(metric, "fails", fails);
    value_set_number(metric, "value", ratio(passes, passes + fails));
}

/* Such as "avg=2ms med=1ms", "480 15.3/s" or "10 min=10 max=10". */
static void take_values(const Reading *reading, Value *metric, const char *values) {
    g_autoptr(GMatchInfo) share = NULL;
    if (g_regex_match(reading->share, values, 0, &share)) {
        take_share(metric, share);
        return;
    }
    g_autofree char *copy = g_strdup(values);
    g_autoptr(GPtrArray) words = text_split_words(copy);
    for (unsigned i = 0; i < words->len; i++) {
        const char *word = words->pdata[i], *equals = strchr(word, '=');
        if (equals && g_str_has_suffix(word, "s"))
            value_set_text(metric, "contains", "time");
        if (equals && equals[1])
            value_set_number(metric, intern_n(word, equals - word), milliseconds_of(equals + 1));
        else if (g_str_has_suffix(word, "/s"))
            value_set_number(metric, "rate",
                             number_parse(intern_n(word, strlen(word) - strlen("/s"))));
        else if (i == 0)
            value_set_number(metric, "count", number_parse(word));
    }
}

static void read_metric(Reading *reading, const GMatchInfo *match) {
    const char *name = match_group(match, "name"), *mark = match_group(match, "mark");
    if (*name)
        reading->parent = name = text_equal(name, "checks_succeeded") ? "checks" : name;
    else
        name = intern_printf("%s{%s}", reading->parent, match_group(match, "tags"));
    /* Before 1.0, only a metric's return shows that another run's summary has begun. */
    if (value_get(json_object_object_get(reading->metrics, name), "is_printed"))
        end_summary(reading);
    if (!reading->has_values)
        reading->place = source_place(reading->source);
    reading->has_values = true;
    Value *metric = json_map_under(reading->metrics, name);
    value_set_flag(metric, "is_printed", true);
    take_values(reading, metric, match_group(match, "values"));
    if (*mark)
        value_set_flag(json_map_under(metric, "thresholds"), "in the script",
                       text_equal(mark, "✗"));
}

static void read_heading(Reading *reading, const char *heading) {
    if (text_is_one_of(heading, "THRESHOLDS|TOTAL RESULTS") && reading->has_values)
        end_summary(reading);
    reading->in_thresholds = text_equal(heading, "THRESHOLDS");
    reading->in_part =
        g_str_has_prefix(heading, "SCENARIO: ") || g_str_has_prefix(heading, "GROUP: ");
}

/* A check that failed is followed by "↳ 95% — ✓ 95 / ✗ 5". The rest is on standard error. */
static void read_fault(Reading *reading, const char *line) {
    bool is_error = strstr(line, "level=error") || g_str_has_prefix(line, "ERRO");
    if (g_str_has_prefix(line, "✗ ")) {
        reading->check = intern(line + strlen("✗ "));
    } else if (g_str_has_prefix(line, "↳ ") && reading->check) {
        Value *check =
            json_map_under(json_map_under(reading->summary, "root_group"), reading->check);
        value_set_text(check, "name", reading->check);
        value_set_number(check, "passes", number_after(line, "✓ "));
        value_set_number(check, "fails", number_after(line, "✗ "));
    } else if (strstr(line, "source=stacktrace") || strstr(line, "hint=\"script exception\"")) {
        value_set_number(reading->summary, K6_EXCEPTIONS,
                         add_present(value_get_number(reading->summary, K6_EXCEPTIONS), 1));
    } else if (is_error && (strstr(line, "test aborted") || strstr(line, "run was aborted") ||
                            strstr(line, "stopping test prematurely"))) {
        value_set_flag(reading->summary, K6_ABORTED, true);
    }
}

static void read_line(Reading *reading, char *line) {
    g_autoptr(GMatchInfo) metric = NULL, threshold = NULL;
    line = g_strstrip(line);
    if (g_str_has_prefix(line, "█ ")) {
        read_heading(reading, line + strlen("█ "));
    } else if (g_str_has_prefix(line, "execution: ")) {
        end_summary(reading);
    } else if (strstr(line, "..: ") && g_regex_match(reading->metric_line, line, 0, &metric)) {
        if (reading->source->line_is_open && !g_str_has_prefix(line, "vus") &&
            !g_str_has_suffix(line, "/s"))
            source_skip_row(reading->source, reading->source->line, "cut-short",
                            "the file ends within this row");
        else if (!reading->in_part && (*match_group(metric, "name") || reading->parent))
            read_metric(reading, metric);
    } else if (reading->in_thresholds && *line) {
        if (!g_regex_match(reading->threshold_line, line, 0, &threshold))
            reading->subject = intern(line);
        else if (reading->subject)
            value_set_flag(
                json_map_under(json_map_under(reading->metrics, reading->subject), "thresholds"),
                match_group(threshold, "rule"), g_str_has_prefix(line, "✗"));
    } else {
        read_fault(reading, line);
    }
}

static void read_file(Source *source, Dataset *records) {
    source->keep_rows = true;
    g_autoptr(GRegex) metric_line = g_regex_new(METRIC_LINE, 0, 0, NULL);
    g_autoptr(GRegex) threshold_line = g_regex_new(THRESHOLD_LINE, 0, 0, NULL);
    g_autoptr(GRegex) share = g_regex_new(SHARE, 0, 0, NULL);
    Reading reading = {source, records, metric_line, threshold_line, share};
    start_summary(&reading);
    for (char *line; (line = source_next_line(source));)
        read_line(&reading, line);
    end_summary(&reading);
    value_free(reading.summary);
    measurements_expect_some(source, records);
}

const Reader k6_text_reader = {
    "k6-text",        "The summary that k6 prints",          probe, read_file,
    .anywhere = true, .command = "k6 run SCRIPT > FILE 2>&1"};
