#include "experiment/roles.h"

#include "experiment/role_steps.h"
#include "experiment/vocabulary.h"
#include "table/header.h"

/* Files such as test1, test2 and test3, whose values were too unlike to be taken for repeats. */
static bool only_numbers_files(const Factor *factor) {
    const char *key = factor_key(factor);
    bool is_vague =
        text_equal(key, NUMBER_PART_KEY) || (key_names_work(key) && !key_is_common_word(key));
    return factor->part && is_vague && factor_counts_from_start(factor, 2);
}

/* The size of an input need not be round, but a time that was set is, and two odd numbers are no
 * sweep. Nor does anyone vary many odd numbers at once. */
static bool is_observed(const Experiment *experiment, const Factor *factor) {
    enum { MOST_ODD_SETTINGS = 6 };
    if (factor_is_round(factor))
        return false;
    unsigned odd = 0;
    FACTOR_FOREACH (other, experiment->factors)
        odd += other->is_numeric && other->values > 1 && !factor_is_round(other);
    return factor->values <= 2 || odd > MOST_ODD_SETTINGS || factor_holds_readings(factor) ||
           header_parse(factor_key(factor)).unit.kind == UNIT_TIME;
}

static void decide_on_number(const Experiment *experiment, Factor *factor) {
    const char *key = factor_key(factor);
    bool is_asked = is_asked_for(experiment, factor);
    if (key_resource(key))
        decide(factor, FACTOR_RESOURCE, "resource", "it counts threads, nodes or devices");
    else if (key_names_load(key))
        decide(factor, FACTOR_LOAD, "load", "it sets how much is asked at once");
    else if (!is_asked && is_observed(experiment, factor))
        decide(factor, FACTOR_CASE, "observed", "its values do not look chosen");
    else if (is_asked || (!key_names_member(key) && !only_numbers_files(factor)))
        decide(factor, FACTOR_SIZE, "number", "it is a number that was set");
    else
        decide(factor, FACTOR_CASE, "member", "it numbers different things");
}

void experiment_give_roles(Experiment *experiment) {
    roles_find_unused(experiment);
    roles_find_repeats_and_dates(experiment);
    FACTOR_FOREACH (factor, experiment->factors) {
        if (!is_open(factor))
            continue;
        if (!text_equal(factor_key(factor), experiment->hints.sweep))
            roles_weigh_as_variant(experiment, factor);
        if (factor->is_numeric && factor->role == FACTOR_CASE)
            decide_on_number(experiment, factor);
        else if (is_open(factor))
            decide(factor, FACTOR_CASE, "case", "nothing says that its values do the same work");
    }
}
