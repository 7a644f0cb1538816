/* The files of the scripts that benchfolio replaces, in their layouts. Each export function adds
 * its files by plain name. */
#pragma once

#include "analyses/analysis.h"

void build_cost_export(const Dataset *results, const Settings *settings, Bundle *files);
void ops_export(const Dataset *results, const Settings *settings, Bundle *files);
void roofline_export(const Dataset *results, const Settings *settings, Bundle *files);

/* Adds nccl_comparison.csv for each comparison, those of a sweep first. */
void collectives_export(const Dataset *results, const Settings *settings, Bundle *files);

/* The first of those files, which is a bare header when nothing was compared. */
void collectives_classic_csv(const Dataset *results, GString *out);

/* The same comparison as the script's printed table, with its notes. */
void collectives_classic_section(const Dataset *results, Section *section);
