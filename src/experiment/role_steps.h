/* The steps that give roles, in their order. Each takes only factors that are still open. */
#pragma once

#include "base/text.h"
#include "experiment/experiment.h"

static inline void decide(Factor *factor, FactorRole role, const char *rule, const char *reason) {
    factor->role = role;
    factor->rule = rule;
    factor->reason = reason;
}

static inline bool is_open(const Factor *factor) {
    return !factor->rule;
}

static inline bool is_of_path(const Factor *factor, PathPartKind kind) {
    return factor->part && factor->part->kind == kind;
}

static inline bool is_asked_for(const Experiment *experiment, const Factor *factor) {
    const ExperimentHints *hints = &experiment->hints;
    return text_equal(factor_key(factor), hints->compare) ||
           text_equal(factor_key(factor), hints->sweep);
}

/* roles_unused.c */
void roles_find_unused(const Experiment *experiment);

/* Whether it has numbers, and a person may have chosen each. */
bool factor_is_round(const Factor *factor);

/* Whether it has odd fractions, and many of them or long ones, whatever its key says. */
bool factor_holds_readings(const Factor *factor);

/* roles_repeats.c */
void roles_find_repeats_and_dates(const Experiment *experiment);

/* Whether it has `fewest` values or more, such as 1, 2, 3 or 0, 1, 2, with few left out. */
bool factor_counts_from_start(const Factor *factor, unsigned fewest);

/* roles_variants.c. The first may leave the factor open; the second fills `variants`. */
void roles_weigh_as_variant(const Experiment *experiment, Factor *factor);
void roles_choose_variants(Experiment *experiment);
