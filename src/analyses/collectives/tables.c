#include "analyses/collectives/tables.h"

#define SERIES_NUMBER KEY_INTEGER(Row, series, "Number", .help = "Its number in collective_series")
#define SETUP                                                                                      \
    KEY_TEXT(Row, setup, "Measured", .help = "The collective, ranks, type, reduction and mode")
#define LINK_COLUMNS                                                                               \
    COUNT(Row, lanes, "Lanes", .help = "Of the sweep's best row"),                                 \
        MEASURE(Row, link_cap_gb_s, "Link capacity", "GB/s"),                                      \
        MEASURE(Row, lane_cap_gb_s, "Lane capacity", "GB/s"),                                      \
        MEASURE(Row, link_util_pct, "Link use", "%")

#define Row CollectiveSeries
static const Column series_columns[] = {
    KEY_INTEGER(Row, series, "Number", .help = "By which the other tables refer to it"),
    NOTE_TEXT(Row, label, "Series", .identifies = "series",
              .help = "The shortest part of its path that tells it apart"),
    KEY_TEXT(Row, source, "File", .identifies = "file"),
    KEY_INTEGER(Row, run, "Run", .help = "The file's nth table"),
    SETUP,
    KEY_TEXT(Row, collective, "Collective"),
    KEY_INTEGER(Row, ranks, "Ranks"),
    KEY_TEXT(Row, dtype, "Type", .help = "In the spelling of nccl-tests: float for fp32"),
    KEY_TEXT(Row, redop, "Reduction", .help = "Empty for sum, and where there is none"),
    KEY_TEXT(Row, mode, "Mode"),
    NOTE_TEXT(Row, device, "Device"),
    NOTE_TEXT(Row, kind, "Kind", .help = "nccl, sweep, osu or imb"),
    COUNT(Row, sizes, "Sizes"),
    NOTE_FLAG(Row, failed, "Failed", .help = "Its run is in collective_failures"),
    MEASURE(Row, peak_busbw_gb_s, "Peak", "GB/s", BETTER_HIGHER, "The highest bus bandwidth"),
    COUNT(Row, peak_size_bytes, "Peak at", "B"),
    COUNT(Row, half_peak_size_bytes, "Half of peak at", "B", BETTER_LOWER,
          "The first size with half of the peak; empty if the smallest already has it"),
    MEASURE(Row, latency_us, "Latency", "us", BETTER_LOWER,
            "The time at the smallest size, if that is at most 64 KiB"),
    COUNT(Row, latency_size_bytes, "Latency at", "B"),
    MEASURE(Row, fit_latency_us, "Fitted latency", "us", BETTER_LOWER,
            "In time = latency + size / bandwidth; empty unless the data supports it"),
    MEASURE(Row, fit_latency_se_us, "Latency error", "us", .help = "The latency's standard error"),
    MEASURE(Row, fit_algbw_gb_s, "Fitted bandwidth", "GB/s", BETTER_HIGHER,
            "In the same fit; empty unless the data supports it"),
    MEASURE(Row, fit_algbw_se_gb_s, "Bandwidth error", "GB/s",
            .help = "The bandwidth's standard error"),
    MEASURE(Row, fit_busbw_gb_s, "Fitted bus bandwidth", "GB/s", BETTER_HIGHER),
    MEASURE(Row, fit_error_pct, "Fit error", "%", .help = "Root mean square of relative residuals"),
    MEASURE(Row, link_gb_s, "Link speed", "GB/s", .help = "As configured, else the sweep's own"),
    MEASURE(Row, link_share_pct, "Share of link", "%", BETTER_HIGHER,
            "The peak over the link's speed"),
    NOTE_TEXT(Row, variant, "Variant", .help = "An OSU test's API and buffers; an IMB group"),
    COUNT(Row, launches, "Launches", .help = "More than 1 when each size was a run of its own"),
    COUNT(Row, drop_size_bytes, "Drops at", "B",
          .help = "The size with the deepest fall in bandwidth, if it is to less than half"),
    COUNT(Row, drop_from_bytes, "Drops from", "B", .help = "The smaller size that was fastest"),
    MEASURE(Row, drop_to_pct, "Drops to", "%", BETTER_HIGHER, "Of the bandwidth at that size"),
    {0},
};
const Schema collective_series_schema = {
    "collective_series",
    "Collective series",
    "a run of one collective, type and mode over its sizes",
    sizeof(Row),
    series_columns,
    "label setup peak_busbw_gb_s peak_size_bytes latency_us fit_latency_us fit_error_pct"};
#undef Row

#define Row CollectiveCurve
static const Column curve_columns[] = {
    SERIES_NUMBER,
    NOTE_TEXT(Row, label, "Series", .identifies = "series"),
    KEY_INTEGER(Row, size_bytes, "Size", "B"),
    MEASURE(Row, time_us, "Time", "us", BETTER_LOWER),
    MEASURE(Row, busbw_gb_s, "Bus bandwidth", "GB/s", BETTER_HIGHER),
    MEASURE(Row, busbw_low_gb_s, "Low", "GB/s", .help = "The lowest repeat, else mean − sd"),
    MEASURE(Row, busbw_high_gb_s, "High", "GB/s", .help = "The highest repeat, else mean + sd"),
    COUNT(Row, wrong, "Wrong", .help = "Wrong elements, over all rows of this size"),
    LINK_COLUMNS,
    {0},
};
const Schema collective_curves_schema = {"collective_curves", "Collective series by size",
                                         "a series at one size, from its best row", sizeof(Row),
                                         curve_columns};
#undef Row

#define Row CollectiveComparison
static const Column comparison_columns[] = {
    KEY_TEXT(Row, reference, "Reference", .identifies = "series"),
    KEY_TEXT(Row, candidate, "Candidate", .identifies = "series"),
    KEY_INTEGER(Row, size_bytes, "Size", "B"),
    MEASURE(Row, reference_time_us, "Reference", "us", .help = "The reference's time"),
    MEASURE(Row, candidate_time_us, "Candidate", "us", .help = "The candidate's time"),
    MEASURE(Row, latency_ratio, "Latency ratio", "x", BETTER_HIGHER, "Reference over candidate"),
    MEASURE(Row, latency_improvement_pct, "Latency gain", "%", BETTER_HIGHER, "(ratio − 1) × 100"),
    MEASURE(Row, reference_busbw_gb_s, "Reference", "GB/s", .help = "Its bus bandwidth"),
    MEASURE(Row, candidate_busbw_gb_s, "Candidate", "GB/s", .help = "Its bus bandwidth"),
    MEASURE(Row, bandwidth_ratio, "Bandwidth ratio", "x", BETTER_HIGHER,
            "Candidate over reference"),
    MEASURE(Row, bandwidth_improvement_pct, "Bandwidth gain", "%", BETTER_HIGHER,
            "(ratio − 1) × 100"),
    LINK_COLUMNS,
    MEASURE(Row, speedup, "Speed-up", "x", BETTER_HIGHER, "latency_ratio, else bandwidth_ratio"),
    SETUP,
    KEY_INTEGER(Row, comparison, "Comparison", .help = "Its number in collective_speedups"),
    NOTE_FLAG(Row, tied, "Tied", .help = "Neither side is faster by more than collectives.tie_pct"),
    MEASURE(Row, bandwidth_ratio_low, "Ratio from", "x",
            .help = "The bandwidth ratio's error bar, from the spread of both sides' repeats"),
    MEASURE(Row, bandwidth_ratio_high, "Ratio to", "x"),
    {0},
};
const Schema collective_comparison_schema = {
    "collective_comparison",
    "Collective comparison by size",
    "a size that both sides have",
    sizeof(Row),
    comparison_columns,
    "candidate size_bytes reference_time_us candidate_time_us reference_busbw_gb_s "
    "candidate_busbw_gb_s speedup"};
#undef Row

#define Row CollectiveSpeedup
static const Column speedup_columns[] = {
    KEY_INTEGER(Row, comparison, "Comparison"),
    SETUP,
    NOTE_TEXT(Row, reference, "Reference", .identifies = "series", .help = "Its label"),
    NOTE_TEXT(Row, candidate, "Candidate", .identifies = "series", .help = "Its label"),
    KEY_INTEGER(Row, reference_series, "Reference's number"),
    KEY_INTEGER(Row, candidate_series, "Candidate's number"),
    COUNT(Row, sizes, "Sizes", .help = "Those with a speed-up"),
    COUNT(Row, faster, "Faster", .help = "Sizes at which the candidate is faster by over tie_pct"),
    COUNT(Row, slower, "Slower", .help = "The same for the reference"),
    MEASURE(Row, mean_speedup, "Mean", "x", BETTER_HIGHER, "The geometric mean of the speed-ups"),
    MEASURE(Row, best_speedup, "Best", "x", BETTER_HIGHER),
    COUNT(Row, best_size_bytes, "Best at", "B"),
    MEASURE(Row, worst_speedup, "Worst", "x", BETTER_HIGHER),
    COUNT(Row, worst_size_bytes, "Worst at", "B"),
    SAMPLES(Row, lead_changes_bytes, "Crossover at", "B",
            .help = "Each size at which the other side becomes the faster"),
    COUNT(Row, lanes, "Lanes", .help = "The lane count that is best at the most sizes"),
    MEASURE(Row, link_util_pct, "Link use", "%", BETTER_HIGHER, "The candidate's highest"),
    {0},
};
const Schema collective_speedups_schema = {"collective_speedups", "Collective comparisons",
                                           "a candidate against its reference", sizeof(Row),
                                           speedup_columns};
#undef Row

#define Row CollectiveMember
static const Column member_columns[] = {
    SETUP,
    SERIES_NUMBER,
    NOTE_TEXT(Row, label, "Series", .identifies = "series"),
    NOTE_FLAG(Row, is_reference, "Reference"),
    MEASURE(Row, of_median_pct, "Speed against median", "%", BETTER_HIGHER,
            "The geometric mean over the largest quarter of its sizes; only among like runs. If "
            "most are slow, the median is that of the others"),
    MEASURE(Row, worst_of_median_pct, "Worst against median", "%", BETTER_HIGHER,
            "Its lowest speed against the median, at any size"),
    COUNT(Row, worst_size_bytes, "Worst at", "B"),
    NOTE_FLAG(Row, slow, "Slow",
              .help = "Below the median, or the fast ones, by slow_pct and by three robust sd"),
    NOTE_FLAG(Row, in_band, "In a band"),
    {0},
};
const Schema collective_groups_schema = {"collective_groups", "Groups of collective series",
                                         "a series among those that measure the same", sizeof(Row),
                                         member_columns};
#undef Row

#define Row CollectiveBand
static const Column band_columns[] = {
    SETUP,
    KEY_INTEGER(Row, size_bytes, "Size", "B"),
    COUNT(Row, count, "Series", .help = "How many have this size"),
    MEASURE(Row, busbw_gb_s, "Median bus bandwidth", "GB/s", BETTER_HIGHER),
    MEASURE(Row, busbw_low_gb_s, "10th percentile", "GB/s"),
    MEASURE(Row, busbw_high_gb_s, "90th percentile", "GB/s"),
    MEASURE(Row, time_us, "Median time", "us", BETTER_LOWER),
    MEASURE(Row, time_low_us, "10th percentile", "us"),
    MEASURE(Row, time_high_us, "90th percentile", "us"),
    {0},
};
const Schema collective_bands_schema = {"collective_bands", "Spread of many collective series",
                                        "a size in a group of more than eight series", sizeof(Row),
                                        band_columns};
#undef Row

#define Row CollectiveScaling
static const Column scaling_columns[] = {
    KEY_TEXT(Row, collective, "Collective"),
    KEY_TEXT(Row, dtype, "Type"),
    KEY_TEXT(Row, family, "Family", .help = "The files' label, with * where they differ"),
    KEY_INTEGER(Row, ranks, "Ranks"),
    COUNT(Row, count, "Series", .help = "Over which the medians are taken"),
    MEASURE(Row, peak_busbw_gb_s, "Peak", "GB/s", BETTER_HIGHER,
            "Up to the largest size that the family reaches; none for a run that stops far short"),
    MEASURE(Row, latency_us, "Latency", "us", BETTER_LOWER),
    MEASURE(Row, of_fewest_pct, "Against fewest ranks", "%", BETTER_HIGHER,
            "The peak over that at the family's least rank count"),
    COUNT(Row, limit_bytes, "Sizes up to", "B", .help = "Where the peaks leave out larger sizes"),
    {0},
};
const Schema collective_scaling_schema = {"collective_scaling", "Collective scaling",
                                          "a rank count in a family of similar series", sizeof(Row),
                                          scaling_columns};
#undef Row

#define Row CollectiveMatrix
static const Column matrix_columns[] = {
    KEY_TEXT(Row, source, "File", .identifies = "file"),
    NOTE_TEXT(Row, label, "File", .identifies = "series",
              .help = "The shortest part of its path that tells it apart"),
    KEY_INTEGER(Row, matrix, "Matrix", .help = "The file's nth matrix"),
    KEY_TEXT(Row, test, "Test"),
    COUNT(Row, links, "Links"),
    COUNT(Row, slow_links, "Slow", .help = "How many of them are slow; see collective_links"),
    MEASURE(Row, median_gb_s, "Median", "GB/s", BETTER_HIGHER),
    MEASURE(Row, median_ns, "Median", "ns", BETTER_LOWER),
    NOTE_TEXT(Row, slowest, "Slowest link"),
    MEASURE(Row, slowest_gb_s, "Slowest", "GB/s", BETTER_HIGHER),
    MEASURE(Row, slowest_ns, "Slowest", "ns", BETTER_LOWER),
    MEASURE(Row, slowest_of_median_pct, "Against median", "%", BETTER_HIGHER,
            "The slowest link's speed over the median's"),
    {0},
};
const Schema collective_matrices_schema = {"collective_matrices", "Tests of links",
                                           "one of nvbandwidth's matrices", sizeof(Row),
                                           matrix_columns};
#undef Row
