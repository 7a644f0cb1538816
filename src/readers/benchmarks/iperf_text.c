/* What iperf3 and iperf 2 print, on the client or the server. Each test is turned into a document
 * of iperf3's JSON, so that both forms give the same results. */
#include "base/intern.h"
#include "base/number.h"
#include "base/pattern.h"
#include "base/text.h"
#include "input/captions.h"
#include "input/json_paths.h"
#include "readers/benchmarks/iperf3.h"
#include "readers/benchmarks/measurement.h"
#include "readers/benchmarks/run_settings.h"
#include "readers/reader.h"

#include <limits.h>
#include <string.h>

#define START                                                                                      \
    "^(?:(?<title>.*?):  )?.*?(?:Connecting to host|(?<accepted>Accepted) connection from) "       \
    "(?<peer>\\S+), port"
#define CONNECTION                                                                                 \
    "\\] local \\S+ port (?<local>\\d+) connected (?<word>to|with) (?<peer>\\S+) port"
#define ROW                                                                                        \
    "\\[ *(?<id>\\*?\\d+|SUM)[-\\d]*\\](?:\\[(?<role>[TR]X-[CS])\\])? +(?<from>[\\d.]+) ?- *"      \
    "(?<to>[\\d.]+) +sec +[\\d.]+ \\w?Bytes +(?<rate>[\\d.]+) (?<multiple>[KMGT]?)"                \
    "(?<unit>bits|Bytes)/sec(?: +(?<jitter>[\\d.]+) ms +(?<lost>\\d+)/ *(?<packets>\\d+) .*?|"     \
    " +(?<retransmits>\\d+) +(?=sender)|.*?) *(?<side>sender|receiver)? *$"
#define UNREACHED "iperf3: error - unable to connect to server"

typedef struct {
    Value *document; /* NULL between tests */
    long line;
    int streams;
    bool is_iperf2, is_udp, is_reverse, is_on_server, is_both_ways;
    bool has_rows, has_total;
    bool in_server_report; /* the next row is what iperf 2's server received of one stream */
} Test;

typedef struct {
    Source *source;
    Dataset *records;
    GRegex *start, *connection, *row;
    Test test;
    char *caption;         /* the last line of other text since the test before */
    bool in_server_output; /* iperf3's --get-server-output, which repeats the test */
    /* iperf 2 gives these once for several tests. */
    const char *port;
    bool is_udp;
    double first_is_inbound;
} Reading;

static bool probe(Source *source) {
    bool has_table = source_head_has(source, "] Interval  ") && source_head_has(source, "[ ID]") &&
                     source_head_has(source, " Transfer  ");
    return (has_table || g_str_has_prefix(source_head(source), UNREACHED)) &&
           may_hold_console_output(source);
}

static Value *settings_of(const Test *test) {
    return json_map_under(json_map_under(test->document, "start"), "test_start");
}

static void add_test(const Reading *reading, const Test *test) {
    if (test->streams || test->has_rows) {
        value_set_text(settings_of(test), "protocol", test->is_udp ? "UDP" : "TCP");
        value_set_number(settings_of(test), "reverse", test->is_reverse);
    }
    if (test->streams)
        value_set_number(settings_of(test), "num_streams",
                         test->is_both_ways ? test->streams / 2 : test->streams);
    if (!test->has_total && !value_get(test->document, "error"))
        value_set_text(test->document, "error", "it did not finish");
    iperf_add_test(reading->source, (Place){reading->source->path, test->line},
                   test->is_iperf2 ? "iperf 2" : "iperf3", test->document, reading->records);
}

static void end_test(Reading *reading) {
    const Test *test = &reading->test;
    if (test->is_iperf2 && test->is_both_ways)
        source_skip_row(reading->source, test->line, "bad-row",
                        "iperf 2's tests in both directions at once are not read");
    else if (test->is_iperf2 && test->streams > 1 && test->has_rows && !test->has_total)
        source_skip_row(reading->source, test->line, "bad-row", "these streams have no total");
    else if (test->document)
        add_test(reading, test);
    value_free(test->document);
    reading->test = (Test){0};
}

/* The text shows few of a test's options, so the line that a script printed above it counts. */
static Test *current_test(Reading *reading) {
    if (!reading->test.document) {
        reading->test = (Test){json_object_new_object(), reading->source->line};
        value_set_text(reading->test.document, "title", caption_of_line(reading->caption));
        g_clear_pointer(&reading->caption, g_free);
    }
    return &reading->test;
}

static void set_peer(Test *test, const char *peer) {
    Value *start = json_map_under(test->document, "start");
    value_set_text(
        json_map_under(start, test->is_on_server ? "accepted_connection" : "connecting_to"), "host",
        peer);
}

static void read_start(Reading *reading, const GMatchInfo *match) {
    end_test(reading);
    Test *test = current_test(reading);
    test->is_on_server = *match_group(match, "accepted");
    set_peer(test, match_group(match, "peer"));
    if (*match_group(match, "title"))
        value_set_text(test->document, "title", match_group(match, "title"));
}

/* Under iperf 2's -r and -d, the server connects back, against the file's first connection. */
static void read_connection(Reading *reading, const GMatchInfo *match, const char *line) {
    if (reading->test.has_rows)
        end_test(reading);
    Test *test = current_test(reading);
    test->streams++;
    test->is_iperf2 = text_equal(match_group(match, "word"), "with");
    if (!test->is_iperf2)
        return;
    bool is_inbound = text_equal(match_group(match, "local"), reading->port);
    if (!has_value(reading->first_is_inbound))
        reading->first_is_inbound = is_inbound;
    bool is_reverse = is_inbound != reading->first_is_inbound || strstr(line, "(reverse)");
    test->is_both_ways |=
        (test->streams > 1 && is_reverse != test->is_reverse) || strstr(line, "(full-duplex)");
    test->is_reverse = is_reverse;
    test->is_udp = reading->is_udp;
    set_peer(test, match_group(match, "peer"));
}

static double number_in(const GMatchInfo *match, const char *group) {
    return number_parse(match_group(match, group));
}

/* Bits come in thousands, and bytes in multiples of 1,024. */
static double bits_per_second(const GMatchInfo *match) {
    const char *multiple = match_group(match, "multiple");
    double power = *multiple ? (double)strcspn(" KMGT", multiple) : 0;
    if (text_equal(match_group(match, "unit"), "bits"))
        return number_in(match, "rate") * pow(1000, power);
    return number_in(match, "rate") * pow(1024, power) * CHAR_BIT;
}

static void set_sum(Value *sum, const GMatchInfo *match, bool adds_up) {
    static const char *const counts[][2] = {
        {"lost_packets", "lost"}, {"packets", "packets"}, {"retransmits", "retransmits"}};
    double earlier = adds_up ? value_get_number(sum, "bits_per_second") : NAN;
    value_set_number(sum, "bits_per_second", add_present(earlier, bits_per_second(match)));
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        earlier = adds_up ? value_get_number(sum, counts[i][0]) : NAN;
        value_set_number(sum, counts[i][0], add_present(earlier, number_in(match, counts[i][1])));
    }
    value_set_number(sum, "jitter_ms", number_in(match, "jitter"));
    value_set_number(
        sum, "lost_percent",
        100 * ratio(value_get_number(sum, "lost_packets"), value_get_number(sum, "packets")));
}

/* A later total replaces an earlier one, as the sum does that of the last stream. */
static void take_total(Test *test, const GMatchInfo *match) {
    const char *side = match_group(match, "side"), *role = match_group(match, "role");
    const char *suffix = text_is_one_of(role, "RX-C|TX-S") ? "_bidir_reverse" : "";
    Value *end = json_map_under(test->document, "end");
    bool is_sent = text_equal(side, "sender");
    if (*side)
        set_sum(
            json_map_under(end, intern_printf("sum_%s%s", is_sent ? "sent" : "received", suffix)),
            match, false);
    if (!is_sent)
        set_sum(json_map_under(end, intern_printf("sum%s", suffix)), match,
                test->in_server_report && value_get(end, "sum.packets"));
    test->is_both_ways |= *role;
    test->is_reverse |= test->is_on_server && !*role && is_sent && bits_per_second(match) > 0 &&
                        (*match_group(match, "retransmits") || test->is_udp);
    double seconds = number_in(match, "to");
    if (!test->has_total && fabs(remainder(seconds, 1)) < 0.06)
        value_set_number(settings_of(test), "duration", round(seconds));
    test->has_total = true;
}

/* iperf3 marks its totals, except for UDP before 3.2. Any other is a last row that starts at 0. */
static void read_row(Reading *reading, const GMatchInfo *match) {
    Test *test = current_test(reading);
    bool is_sum = text_equal(match_group(match, "id"), "SUM");
    bool is_marked = *match_group(match, "side");
    test->has_rows = true;
    test->is_udp |= *match_group(match, "jitter");
    if (test->streams > 1 && !is_sum && !is_marked && !test->in_server_report)
        return;
    if (number_in(match, "from") > 0 && !is_marked) {
        json_object_object_del(test->document, "end");
        json_object_object_del(settings_of(test), "duration");
        test->has_total = false;
    } else if (is_marked || test->is_iperf2 || *match_group(match, "jitter")) {
        take_total(test, match);
    }
    test->in_server_report = false;
}

/* Standard error is not buffered, so a message may stand before its test. One that was interrupted
 * then shows as a test in which nothing was received. */
static void read_message(Reading *reading, const char *message) {
    bool is_error = g_str_has_prefix(message, "error - ");
    if (reading->test.has_total && is_error)
        end_test(reading);
    if (is_error || (reading->test.document && !reading->test.has_total))
        value_set_text(current_test(reading)->document, "error",
                       message + (is_error ? strlen("error - ") : 0));
    if (is_error)
        end_test(reading);
}

static void read_line(Reading *reading, const char *line) {
    g_autoptr(GMatchInfo) row = NULL, connection = NULL, start = NULL;
    const char *port = strstr(line, "P port "), *message = strstr(line, "iperf3: ");
    if (g_str_has_suffix(line, "iperf Done.")) {
        end_test(reading);
        reading->in_server_output = false;
    } else if (g_str_has_suffix(line, "Server output:") || reading->in_server_output) {
        reading->in_server_output = !strstr(line, "X-C]");
        if (g_regex_match(reading->row, line, 0, &row) && !reading->in_server_output)
            read_row(reading, row);
    } else if (g_regex_match(reading->row, line, 0, &row)) {
        read_row(reading, row);
    } else if (g_regex_match(reading->connection, line, 0, &connection)) {
        read_connection(reading, connection, line);
    } else if (strstr(line, ", port ") && g_regex_match(reading->start, line, 0, &start)) {
        read_start(reading, start);
    } else if (strstr(line, "Reverse mode, remote host")) {
        current_test(reading)->is_reverse = true;
    } else if (g_str_has_suffix(line, "] Server Report:")) {
        reading->test.in_server_report = true;
    } else if (strstr(line, "[ ID]") && reading->test.has_total && !reading->test.streams) {
        end_test(reading); /* only the totals of several tests were kept */
    } else if (message && (strstr(message, "error - ") || strstr(message, "terminated"))) {
        read_message(reading, message + strlen("iperf3: "));
    } else if (port && (strstr(line, "Client connecting") || strstr(line, "Server listening"))) {
        reading->is_udp = strstr(line, "UDP port");
        port += strlen("P port ");
        reading->port = intern_n(port, strspn(port, G_CSET_DIGITS));
    } else if (!strchr(line, '[') && line[strspn(line, "#-=*` ")] &&
               !g_regex_match_simple("^Server listening|^(TCP|UDP) \\w+ size|datagrams|WARNING|"
                                     "^Write buffer|^Read buffer|^TOS |^TCP congestion|- - -",
                                     line, 0, 0)) {
        g_free(reading->caption);
        reading->caption = g_strdup(line);
    }
}

static void read_file(Source *source, Dataset *records) {
    source->keep_rows = true;
    g_autoptr(GRegex) start = g_regex_new(START, 0, 0, NULL);
    g_autoptr(GRegex) connection = g_regex_new(CONNECTION, 0, 0, NULL);
    g_autoptr(GRegex) row = g_regex_new(ROW, 0, 0, NULL);
    Reading reading = {source, records, start, connection, row, .first_is_inbound = NAN};
    for (char *line; (line = source_next_line(source));)
        read_line(&reading, g_strstrip(line));
    end_test(&reading);
    g_free(reading.caption);
    measurements_tell_apart(records);
    measurements_expect_some(source, records);
}

const Reader iperf_text_reader = {"iperf-text",
                                  "What iperf3 and iperf 2 print",
                                  probe,
                                  read_file,
                                  .anywhere = true,
                                  .command = "iperf3 --client HOST > FILE 2>&1"};
