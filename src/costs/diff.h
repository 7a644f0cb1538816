/* The difference between two runs' costs. docs/causes.md describes the method. */
#pragma once

#include "costs/comparison.h"

/* Appends to cause_totals, causes and cause_groups. */
void costs_compare(const CostComparison *comparison, Dataset *results);
