/* The `changes` section of the configuration. */
#pragma once

#include "base/settings.h"
#include "records/metrics.h"
#include "stats/steps.h"

extern const OptionSection change_options;

/* A glob in these settings matches a result's series id or its name. */
Threshold threshold_for(const Settings *settings, const Metric *metric);
bool is_gated(const Settings *settings, const Metric *metric);

/* Notes each glob and each rename that has no effect on any row of `changes`. */
void note_unused_settings(const Settings *settings, const Table *changes, Diagnostics *diagnostics);

/* Gives an earlier result its present series id and name, by changes.rename. */
void apply_renames(const Settings *settings, Metric *metric);
