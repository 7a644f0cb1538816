/* Ratios over several cases. */
#pragma once

#include "experiment/experiment.h"
#include "records/findings.h"

/* How many times better `value` is than `base`; missing unless both are positive. */
double times_better(double value, double base, Better better);

/* A finding that sets the factor's value in one row against that in another. */
Finding finding_between(const char *kind, const Factor *factor, unsigned best, unsigned against);

/* Sets the finding's ratio, low, high and cases from a GArray of double. */
void finding_set_ratios(Finding *finding, const GArray *ratios);

/* " (1.00× to 1.85× in 18 cases)"; "" for one case. With `inverted`, of the inverse ratios. */
const char *finding_range(const Finding *finding, bool inverted);

/* "1.29×" */
const char *ratio_text(double ratio);

/* Ratios within this factor of 1 are not called a difference. */
#define NEGLIGIBLE_RATIO 1.02
