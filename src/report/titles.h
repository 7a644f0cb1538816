/* Tracked results in words. */
#pragma once

#include <stddef.h>

/* "parse · time (machine=a)"; `labels` may be NULL. The name is that of series_name. */
const char *result_title(const char *series, const char *name, const char *metric,
                         const char *labels);

/* The first hexadecimal digits of the text's hash. */
const char *short_hash(const char *text, size_t digits);

/* A result's lasting place in a site, without an extension: "results/parse-time-1a2b3c4d5e". */
const char *result_address(const char *series, const char *unit);

/* A metric's id in words: "bus bandwidth" for busbw. */
const char *metric_words(const char *metric);

/* The unit to show beside a title: "" if the metric's words say it already. */
const char *unit_beside(const char *metric, const char *unit);

/* "2026-01-31" for "2026-01-31T02:00:00Z"; "" for NULL. */
const char *day_of(const char *iso_date);
