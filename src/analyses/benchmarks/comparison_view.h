/* Shows the comparisons of variants. */
#pragma once

#include "analyses/benchmarks/view.h"

/* One metric of one comparison. */
typedef struct {
    Section *section;
    const char *name;          /* for ids */
    const Rows *values;        /* VariantValue */
    const Rows *speedups;      /* CaseSpeedup */
    const Rows *means;         /* MeanSpeedup, the best first */
    const GPtrArray *variants; /* the reference first */
    size_t most_rows;
} ComparisonView;

/* Offers the best speed-up of the first comparison as a headline number. */
void comparisons_add_tile(Section *section, const Dataset *results);

/* Add the comparisons within a job, and those of merged jobs. */
void comparisons_present(const Presentation *presentation);
void comparisons_present_jobs(const Presentation *presentation);

/* Whether one of the comparisons that comparisons_present shows has values of this file. */
bool comparisons_show(const Dataset *results, const char *source);

void comparison_add_figure(const ComparisonView *view);
void comparison_add_table(const ComparisonView *view);

/* "Speed-up" for times and rates, else "Improvement". */
const char *speedup_title(const VariantValue *value);
