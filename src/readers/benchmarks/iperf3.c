/* iperf3's JSON, from the client or the server. A server's log has a document for each test. */
#include "readers/benchmarks/iperf3.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/attempts.h"
#include "input/json.h"
#include "readers/benchmarks/mask.h"
#include "readers/benchmarks/measures.h"
#include "readers/benchmarks/parameters.h"
#include "readers/benchmarks/run_settings.h"
#include "readers/reader.h"
#include "records/dimensions.h"

#include <limits.h>

typedef struct {
    Source *source;
    Dataset *records;
    const Value *document;
    Measurement named;
} Test;

/* How a direction's members end, and its metrics start. */
typedef struct {
    const char *suffix, *prefix;
} Direction;

static bool probe(Source *source) {
    return json_probe(source, "connected") && source_head_has(source, "\"iperf ");
}

static Measurement name_test(Place place, const char *harness, const Value *document) {
    static const char *const keys[] = {"blksize", "target_bitrate", "duration", "bytes",
                                       "blocks",  "omit",           "tos",      "fqrate"};
    const Value *start = value_get(document, "start"), *test = value_get(start, "test_start");
    const char *protocol = value_get_text(test, "protocol");
    Measurement named = measurement_new(place, harness, NULL, protocol ? protocol : harness);
    parameters_find(&named, false);
    parameters_append(&named, "streams", value_get_text(test, "num_streams"));
    parameters_append(&named, "reverse", value_get_text(test, "reverse"));
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        named.settings = dimensions_add(named.settings, keys[i], value_get_text(test, keys[i]));
    if (value_get(document, "end.sum_sent_bidir_reverse"))
        named.settings = dimensions_add(named.settings, "bidir", "1");
    named.settings = dimensions_add(named.settings, "title", value_get_text(document, "title"));
    named.settings = dimensions_add(named.settings, "congestion",
                                    value_get_text(document, "end.sender_tcp_congestion"));
    const char *peer = json_find_text(start, "connecting_to.host|accepted_connection.host");
    named.identity = dimensions_add(NULL, "peer", peer);
    named.failure = mask_command(value_get_text(document, "error"));
    return named;
}

static const Value *sum_of(const Test *test, const char *name, Direction direction) {
    g_autofree char *key = g_strconcat("end.", name, direction.suffix, NULL);
    return value_get(test->document, key);
}

static void add_number(const Test *test, Direction direction, const char *metric, double value,
                       const char *unit) {
    measure_add_number(test->source, test->records, &test->named,
                       intern_printf("%s%s", direction.prefix, metric), value, unit);
}

/* The rate counts as it was received. A server that sends is not told of that, and writes zeros. */
static void add_direction(Test test, Direction direction) {
    const Value *datagrams = sum_of(&test, "sum", direction);
    const Value *sent = sum_of(&test, "sum_sent", direction);
    const Value *received = sum_of(&test, "sum_received", direction);
    double rate = value_get_number(received ? received : datagrams, "bits_per_second");
    if (!(rate > 0) && value_get(test.document, "start.accepted_connection")) {
        rate = value_get_number(sent, "bits_per_second");
        datagrams = NULL;
    }
    Attempts attempts = {.failed = value_get_number(datagrams, "lost_packets"),
                         .attempted = value_get_number(datagrams, "packets")};
    if (!test.named.failure)
        test.named.failure = attempts_failure(test.source, (long)test.named.line, attempts);
    if (!test.named.failure && !(rate > 0))
        test.named.failure = "nothing was received";
    add_number(&test, direction, "throughput", rate / CHAR_BIT, "B/s");
    if (test.named.failure)
        return;
    add_number(&test, direction, "jitter", value_get_number(datagrams, "jitter_ms"), "ms");
    add_number(&test, direction, "lost", value_get_number(datagrams, "lost_percent"), "%");
    add_number(&test, direction, "retransmits", value_get_number(sent, "retransmits"), NULL);
}

/* A server that is stopped between tests closes its log with an error. */
static bool is_test(const Value *document) {
    return value_get(document, "start.test_start") ||
           (value_get(document, "start") && !text_equal(value_get_text(document, "error"),
                                                        "interrupt - the server has terminated"));
}

void iperf_add_test(Source *source, Place place, const char *harness, const Value *document,
                    Dataset *records) {
    const Direction forward = {"", ""}, reverse = {"_bidir_reverse", "reverse_"};
    Test test = {source, records, document, name_test(place, harness, document)};
    add_direction(test, forward);
    if (sum_of(&test, "sum_sent", reverse))
        add_direction(test, reverse);
}

static void read_tests(Source *source, Dataset *records) {
    source->keep_rows = true;
    g_autoptr(JsonItems) items = json_items_open(source, NULL);
    while (json_items_next_parsed(items)) {
        const Value *document = json_items_value(items);
        if (is_test(document))
            iperf_add_test(source, json_items_place(items), "iperf3", document, records);
    }
    measurements_tell_apart(records);
    measurements_expect_some(source, records);
}

const Reader iperf3_reader = {"iperf3", "iperf3's JSON", probe, read_tests,
                              .command = "iperf3 --client HOST --json > FILE"};
