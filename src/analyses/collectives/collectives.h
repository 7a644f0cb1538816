/* The steps of the collectives analysis. */
#pragma once

#include "analyses/analysis.h"
#include "analyses/collectives/tables.h"

extern const Analysis collectives_analysis;

void collectives_compute(const Computation *computation);
void collectives_present(const Presentation *presentation);

/* Adds nccl_comparison.csv for each comparison, those of a sweep first. */
void collectives_export(const Dataset *results, const Settings *settings, Bundle *files);

/* The first of those files, which is a bare header when nothing was compared. */
void collectives_classic_csv(const Dataset *results, GString *out);

/* The same comparison as the script's printed table, with its notes. */
void collectives_classic_section(const Dataset *results, Section *section);
