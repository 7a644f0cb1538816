/* The factors that tell no results apart. */
#include "base/number.h"
#include "experiment/role_steps.h"
#include "experiment/vocabulary.h"
#include "records/dimensions.h"

#include <string.h>

static bool has_own_resource(const Experiment *experiment) {
    FACTOR_FOREACH (factor, experiment->factors)
        if (factor->origin == ORIGIN_COLUMN && factor->values > 1 &&
            key_resource(factor_key(factor)))
            return true;
    return false;
}

/* Seconds since 1970, as scripts put in a job's name. */
static bool is_stamp_in_name(const Factor *factor) {
    double first = typed_number(factor->column, 0);
    return factor->origin == ORIGIN_COLUMN && dimension_is_unnamed(factor_key(factor)) &&
           first > 1.4e9 && first < 2.2e9 && !number_is_round(first);
}

static bool is_stamp(const Factor *factor) {
    return is_of_path(factor, PATH_DATE) || is_of_path(factor, PATH_JOB) ||
           is_stamp_in_name(factor);
}

/* A column with one value, which other files lack. */
static bool is_note_of_some_files(const Factor *factor) {
    return factor->origin == ORIGIN_COLUMN && factor->values == 1;
}

/* Whether the other factors imply a part of the path; with `own_only`, those that no path gave. A
 * number that varies within a text's files does not count: two machines that ran different counts
 * of ranks are still two machines. Nor does a stamp, which each file may have to itself. */
static bool is_implied(const Experiment *experiment, const Factor *part, bool own_only) {
    g_autoptr(RowGroups) own = row_groups_of(part->column);
    g_autoptr(RowGroups) groups = row_groups_copy(experiment->by_metric);
    bool is_text = !part->is_numeric && (!part->part || part->part->kind == PATH_TEXT);
    FACTOR_FOREACH (factor, experiment->factors) {
        if (factor == part || factor->role == FACTOR_UNUSED ||
            (own_only && factor->origin == ORIGIN_PATH) || (is_stamp(factor) && !is_stamp(part)) ||
            (is_text && factor->is_numeric && !factor_follows(factor, own)) ||
            (is_text && is_note_of_some_files(factor)))
            continue;
        row_groups_split(groups, factor->column);
    }
    return factor_follows(part, groups);
}

bool factor_is_round(const Factor *factor) {
    return factor->is_numeric && typed_is_round(factor->column);
}

bool factor_holds_readings(const Factor *factor) {
    enum { FEW_VALUES = 5, MOST_DECIMALS = 8 };
    const char *point = strchr(typed_first_text(factor->column), '.');
    return point && factor->is_numeric && !factor_is_round(factor) &&
           (factor->values > FEW_VALUES || strspn(point + 1, G_CSET_DIGITS) > MOST_DECIMALS);
}

/* Whether a text, or a number that no one chose, follows from the dimensions before it together,
 * but from none alone, as a query's plan follows from the query and the index. */
static bool is_outcome(const Experiment *experiment, const Factor *own) {
    const char *key = factor_key(own);
    if (own->origin != ORIGIN_COLUMN || factor_is_round(own) || dimension_is_unnamed(key) ||
        key_names_variant(key) || key_names_work(key))
        return false;
    g_autoptr(RowGroups) together = row_groups_new(experiment->length);
    bool is_before = true;
    FACTOR_FOREACH (factor, experiment->factors) {
        is_before &= factor != own;
        if (factor->role == FACTOR_UNUSED || (!is_before && factor->origin == ORIGIN_COLUMN))
            continue;
        if (typed_follows(own->column, factor->column))
            return false;
        row_groups_split(together, factor->column);
    }
    return factor_follows(own, together);
}

void roles_find_unused(const Experiment *experiment) {

    FACTOR_FOREACH (factor, experiment->factors)
        if (typed_follows(factor->column, NULL))
            decide(factor, FACTOR_UNUSED, "constant", "it has one value");
    if (experiment->paths->is_given)
        return;
    FACTOR_FOREACH (factor, experiment->factors) {
        bool is_only_count =
            key_resource(factor_key(factor)) && factor->is_numeric && !has_own_resource(experiment);
        if (is_open(factor) && factor->origin == ORIGIN_PATH && !is_only_count &&
            !is_asked_for(experiment, factor) && is_implied(experiment, factor, true))
            decide(factor, FACTOR_UNUSED, "redundant", "the files' own columns and names say it");
    }
    FACTOR_FOREACH (factor, experiment->factors)
        if (is_open(factor) && is_of_path(factor, PATH_COUNTER) &&
            !is_asked_for(experiment, factor) && *typed_first_text(factor->column) == '0' &&
            is_implied(experiment, factor, false))
            decide(factor, FACTOR_UNUSED, "redundant", "it only numbers the files");
    /* From the last, so that a folder outlasts the copy of its name in a file's. */
    for (unsigned i = experiment->factors->len; i-- > 0;) {
        Factor *factor = experiment->factors->pdata[i];
        if (!is_open(factor) || !factor->part || is_asked_for(experiment, factor) ||
            (factor->part->kind == PATH_NUMBER && key_resource(factor_key(factor))))
            continue;
        if (is_implied(experiment, factor, false))
            decide(factor, FACTOR_UNUSED, "redundant", "the other dimensions tell the files apart");
    }
    FACTOR_FOREACH (factor, experiment->factors) {
        if (!is_open(factor) || is_asked_for(experiment, factor))
            continue;
        if (is_stamp_in_name(factor) && is_implied(experiment, factor, false))
            decide(factor, FACTOR_UNUSED, "redundant", "it only says when a file was written");
        else if (is_outcome(experiment, factor))
            decide(factor, FACTOR_UNUSED, "outcome", "it follows from other dimensions together");
    }
}
