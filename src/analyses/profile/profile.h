/* The analysis of call stacks. */
#pragma once

#include "analyses/analysis.h"
#include "records/profiles.h"

typedef struct {
    const char *source, *name, *event, *unit;
    double total, samples, functions;
    double unknown_pct;
    double tracked, apportioned;
    const char *tool;
} ProfileTotal;
extern const Schema profile_totals_schema;

typedef struct {
    const char *source, *event, *function;
    double self, total;
    const char *unit;
    double self_pct, total_pct, calls;
    const char *line;
    double line_pct;
} ProfileFunction;
extern const Schema profile_functions_schema;

/* A line is named if it has this much of its function's own cost. */
#define NOTABLE_LINE_PCT 25

extern const Analysis profile_analysis;

/* From each source of these ProfileRecords to a name that is the same in the next run. */
GHashTable *profile_names(const Rows *records);

void profile_compute(const Computation *computation);
void profile_present(const Presentation *presentation);
