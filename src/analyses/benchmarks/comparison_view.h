/* Shows the comparisons of variants. */
#pragma once

#include "analyses/benchmarks/view.h"

/* One metric of one comparison. */
typedef struct {
    Section *section;
    const char *name;     /* for ids */
    const Rows *values;   /* VariantValue */
    const Rows *speedups; /* CaseSpeedup */
    const Rows *means;    /* MeanSpeedup, the best first */
    const GPtrArray *variants; /* the reference first */
    size_t most_rows;
} ComparisonView;

/* Adds a sentence for each comparison to the section's finding; of the first few. */
void comparisons_add_findings(Section *section, const Dataset *results, Rich *finding);

/* Adds the comparisons of jobs, or all the others. */
void comparisons_add(Section *section, const Dataset *results, size_t most_rows, bool of_jobs);

/* Whether one of the comparisons that comparisons_add shows has values of this file. */
bool comparisons_show(const Dataset *results, const char *source);

void comparison_add_figure(const ComparisonView *view);
void comparison_add_table(const ComparisonView *view);

/* "Speed-up" for times and rates, else "Improvement". */
const char *speedup_title(const VariantValue *value);
