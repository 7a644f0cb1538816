/* Metrics, dimensions and their values, for sentences and charts. Results are interned. */
#pragma once

#include "experiment/experiment.h"

/* "Time" for time, "CPU time" for cpu_time. */
const char *metric_title(const char *metric);

/* For use within a sentence: "peak RSS" for peak_rss. */
const char *metric_in_words(const char *metric);

/* The same as a noun that its unit completes, as in "encode time"; and that with a capital. */
const char *metric_noun(const ExperimentMetric *metric);
const char *metric_as_subject(const ExperimentMetric *metric);

/* Whether "as fast as" fits it: a time or a rate of the whole work, and no tail or part of one. */
bool metric_is_speed(const char *metric, const char *unit);

/* The first such metric that is better when higher; or NULL. */
const ExperimentMetric *experiment_rate(const Experiment *experiment);

/* Whether its name leaves nothing to say: "total time", but not "prefill time". */
bool metric_is_of_whole(const char *metric);

/* Sets its noun and unit, once it has its role. */
void factor_find_words(Factor *factor);

/* For an axis. */
const char *factor_title(const Factor *factor);

/* A row's value alone: "Ours", "10,000", "4 KiB", "16 March 2026". NULL if it has none. */
const char *factor_value(const Factor *factor, size_t row);

/* The same with its key where it needs one: "Ours", "16 threads", "n = 1,000". */
const char *factor_setting(const Factor *factor, size_t row);

/* The settings of a row under these factors, joined by commas; NULL if there are none. */
const char *factors_label(const GPtrArray *factors, size_t row);

/* Those of the factors in which these rows differ, less any that the earlier ones imply. */
GPtrArray *factors_that_differ(const GPtrArray *factors, const unsigned *rows, size_t count);

/* What tells a row from the others of its experiment; NULL if nothing does. */
const char *observation_label(const Experiment *experiment, size_t row);
