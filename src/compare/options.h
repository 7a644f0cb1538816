/* The `changes` section of the configuration. */
#pragma once

#include "base/settings.h"
#include "records/metrics.h"

extern const OptionSection change_options;

/* A value of changes.threshold or changes.absolute; NaN if it is not a number. */
double change_amount(const Value *value);

/* A value of changes.budget. */
typedef struct {
    double amount;    /* NaN if it is not one */
    const char *unit; /* NULL for the result's own */
} Budget;

Budget budget_parse(const Value *value);

/* Gives an earlier result its present series id and name, by changes.rename. */
void apply_renames(const Settings *settings, Metric *metric);
