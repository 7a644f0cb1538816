#include "records/collectives.h"

#include "base/number.h"
#include "base/text.h"

#define Row CollectivePoint
static const Column point_columns[] = {
    KEY_TEXT(Row, source, "File", .identifies = "file"),
    KEY_INTEGER(Row, run, "Run", .help = "The file's nth table"),
    KEY_TEXT(Row, collective, "Collective"),
    KEY_INTEGER(Row, ranks, "Ranks"),
    KEY_TEXT(Row, dtype, "Type"),
    KEY_INTEGER(Row, size_bytes, "Size", "B"),
    KEY_TEXT(Row, placement, "Placement", .help = "out-of-place or in-place"),
    MEASURE(Row, time_us, "Time", "us", BETTER_LOWER),
    MEASURE(Row, algbw_gb_s, "Algorithm bandwidth", "GB/s", BETTER_HIGHER, "Size over time"),
    MEASURE(Row, busbw_gb_s, "Bus bandwidth", "GB/s", BETTER_HIGHER),
    COUNT(Row, wrong, "Wrong", .help = "Elements with a wrong value; empty when not counted"),
    MEASURE(Row, max_error, "Largest error", .help = "What logs before 2022 give in its place"),
    KEY_TEXT(Row, redop, "Reduction"),
    KEY_INTEGER(Row, root, "Root"),
    KEY_TEXT(Row, mode, "Mode", .help = "How the time was taken, such as a sweep's timing_mode"),
    MEASURE(Row, cpu_time_us, "CPU time", "us", .help = "The time to enqueue, printed with -C 1"),
    MEASURE(Row, min_time_us, "Minimum time", "us", .help = "Over iterations; MPI: over ranks"),
    MEASURE(Row, max_time_us, "Maximum time", "us", .help = "Over iterations; MPI: over ranks"),
    MEASURE(Row, p99_time_us, "99th percentile", "us", .help = "Of the iterations' times"),
    MEASURE(Row, time_cv_pct, "Variation", "%", .help = "The iterations' sd over their mean"),
    NOTE_TEXT(Row, algorithm, "Algorithm"),
    NOTE_TEXT(Row, protocol, "Protocol"),
    NOTE_INTEGER(Row, channels, "Channels"),
    KEY_INTEGER(Row, lanes, "Lanes"),
    MEASURE(Row, link_cap_gb_s, "Link capacity", "GB/s"),
    MEASURE(Row, lane_cap_gb_s, "Lane capacity", "GB/s"),
    MEASURE(Row, link_util_pct, "Link use", "%"),
    MEASURE(Row, busbw_sd_gb_s, "Standard deviation", "GB/s", .help = "Of a sweep's repeats"),
    SAMPLES(Row, busbw_samples, "Samples", "GB/s", .help = "A sweep's repeats"),
    NOTE_TEXT(Row, device, "Device", .help = "The GPU model, if all ranks have the same"),
    NOTE_TEXT(Row, kind, "Kind", .help = "nccl (nccl-tests and rccl-tests), sweep, osu or imb"),
    NOTE_INTEGER(Row, line, "Line"),
    NOTE_TEXT(Row, variant, "Variant", .help = "The API, buffers and window of an OSU test"),
    {0},
};
const Schema collective_points_schema = {"collective_points", "Collective measurements",
                                         "a size and placement, as printed", sizeof(Row),
                                         point_columns};
#undef Row

static const Column failure_columns[] = {
    KEY_TEXT(CollectiveFailure, source, "File", .identifies = "file"),
    KEY_INTEGER(CollectiveFailure, run, "Run"),
    NOTE_INTEGER(CollectiveFailure, line, "Line"),
    KEY_TEXT(CollectiveFailure, collective, "Collective"),
    KEY_INTEGER(CollectiveFailure, ranks, "Ranks"),
    KEY_TEXT(CollectiveFailure, cause, "Cause", .help = "wrong-values, below-threshold or aborted"),
    NOTE_TEXT(CollectiveFailure, detail, "What happened"),
    {0},
};
const Schema collective_failures_schema = {"collective_failures", "Failed collective runs",
                                           "a run that did not end well", sizeof(CollectiveFailure),
                                           failure_columns};

#define Row CollectiveLink
static const Column link_columns[] = {
    KEY_TEXT(Row, source, "File", .identifies = "file"),
    KEY_INTEGER(Row, matrix, "Matrix", .help = "The file's nth matrix"),
    KEY_TEXT(Row, test, "Test"),
    KEY_TEXT(Row, row, "Row", .help = "Empty for a copy within one GPU"),
    KEY_TEXT(Row, column, "Column"),
    NOTE_TEXT(Row, link, "Link", .help = "The row and the column, with nvbandwidth's arrow"),
    MEASURE(Row, bandwidth_gb_s, "Bandwidth", "GB/s", BETTER_HIGHER),
    MEASURE(Row, latency_ns, "Latency", "ns", BETTER_LOWER),
    MEASURE(Row, of_median_pct, "Speed against median", "%", BETTER_HIGHER,
            "Of its matrix, if that has three links or more"),
    NOTE_FLAG(Row, slow, "Slow", .help = "Below the median by slow_pct and by three robust sd"),
    {0},
};
const Schema collective_links_schema = {"collective_links", "Links between processors",
                                        "a cell of one of nvbandwidth's matrices", sizeof(Row),
                                        link_columns};
#undef Row

double collective_bus_factor(const char *collective, double ranks) {
    if (text_equal(collective, "all_reduce"))
        return 2 * ratio(ranks - 1, ranks);
    if (text_is_one_of(collective, "all_gather|reduce_scatter|alltoall|gather|scatter"))
        return ratio(ranks - 1, ranks);
    return text_is_one_of(collective, "broadcast|reduce|sendrecv") ? 1 : NAN;
}

const char *collective_dtype(const char *word) {
    static const struct {
        const char *name, *spellings;
    } types[] = {
        {"float", "float|float32|fp32|f32"},
        {"half", "half|float16|fp16|f16"},
        {"bfloat16", "bfloat16|bf16"},
        {"double", "double|float64|fp64|f64"},
        {"int8", "int8|char"},
        {"uint8", "uint8"},
        {"int32", "int32|int"},
        {"uint32", "uint32"},
        {"int64", "int64"},
        {"uint64", "uint64"},
        {"f8e4m3", "f8e4m3|fp8_e4m3|fp8e4m3"},
        {"f8e5m2", "f8e5m2|fp8_e5m2|fp8e5m2"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
        if (text_is_one_of(word, types[i].spellings))
            return types[i].name;
    return NULL;
}
