/* Columns of measures whose headers name variants, as naive_ms and simd_ms do. */
#pragma once

#include "readers/tables/plan.h"

/* Headers that differ in one of these words are different measures, not variants of one. */
#define ASPECT_WORDS                                                                               \
    "time|latency|duration|elapsed|runtime|throughput|bandwidth|memory|rss|heap|peak|best|worst|"  \
    "user|sys|system|real|wall|total|compute|network|disk|io|idle|wait|comm|communication|setup|"  \
    "init|build|compile|link|run|exec|load|read|write|send|recv|encode|decode|compress|"           \
    "decompress|forward|backward|prefill|insert|lookup|delete|parse|copy|transfer|other|"          \
    "overhead|jitter|ttft|tpot|itl|input|output|train|eval|startup|kernel|h2d|d2h|min|max|"        \
    "algbw|busbw|e2e|e2el"

/* A column that may be a measure, or a statistic of one. */
typedef struct {
    TypedColumn *column;
    Header header;
    bool is_taken;
} MeasureColumn;

static inline bool is_centre(const MeasureColumn *candidate) {
    HeaderStatistic statistic = candidate->header.statistic;
    return statistic == HEADER_PLAIN || statistic == HEADER_MEAN || statistic == HEADER_MEDIAN;
}

/* The metric's id for a header's words, or for its unit if there are none. */
const char *metric_of_header(const char *words, Unit unit);

/* The place of the one word in which two lists differ, or -1. */
int words_differ_at(GStrv a, GStrv b);

/* `centres` has the MeasureColumn of each of the plan's measures. */
void plan_guess_variants(TablePlan *plan, const GPtrArray *centres);
