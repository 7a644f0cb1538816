/* The factors that count repeats or give dates. */
#include "base/number.h"
#include "experiment/role_steps.h"
#include "experiment/vocabulary.h"
#include "stats/summary.h"

/* The most by which repeats typically differ, as the greatest over the least. A word such as "run"
 * allows more than a bare number. */
#define SPREAD_OF_NAMED_REPEATS 2.0
#define SPREAD_OF_NUMBERED_REPEATS 1.3

/* By every factor that is in use but `left_out`. */
static RowGroups *group_by_others(const Experiment *experiment, const Factor *left_out) {
    RowGroups *groups = row_groups_copy(experiment->by_metric);
    FACTOR_FOREACH (factor, experiment->factors)
        if (factor != left_out && factor->role != FACTOR_UNUSED)
            row_groups_split(groups, factor->column);
    return groups;
}

/* Whether four or more values only rise or only fall with the number, by a tenth or more. */
static bool has_trend(const Experiment *experiment, const Factor *factor, const unsigned *rows,
                      size_t count) {
    enum { FEWEST_FOR_TREND = 4, MOST_FOR_TREND = 64 };
    double agreeing = 0, pairs = 0, least = INFINITY, most = 0;
    count = MIN(count, MOST_FOR_TREND);
    for (size_t i = 0; i < count; i++) {
        double value = experiment_row(experiment, rows[i])->value;
        least = fmin(least, value);
        most = fmax(most, value);
        for (size_t k = 0; k < i; k++, pairs++)
            agreeing += number_compare(value, experiment_row(experiment, rows[k])->value) *
                        number_compare(typed_number(factor->column, rows[i]),
                                       typed_number(factor->column, rows[k]));
    }
    return count >= FEWEST_FOR_TREND && fabs(agreeing) == pairs && most > 1.1 * least;
}

/* Whether results that differ only in the factor have like values. With many repeats, the least and
 * the greatest tenth do not count. */
static bool values_agree(const Experiment *experiment, const Factor *factor, double most_spread) {
    if (!experiment->metrics->len)
        return false;
    const ExperimentMetric *lead = &g_array_index(experiment->metrics, ExperimentMetric, 0);
    g_autoptr(RowGroups) results = group_by_others(experiment, factor);
    g_auto(GroupedRows) grouped = grouped_rows_of(results);
    g_autoptr(GArray) spreads = array_new(double);
    unsigned trends = 0;
    for (unsigned group = 0; group < results->count; group++) {
        const unsigned *rows = grouped_rows_in(grouped, group);
        size_t count = grouped_size(grouped, group);
        if (experiment->by_metric->of_row[rows[0]] != experiment->by_metric->of_row[lead->rows[0]])
            continue;
        g_autoptr(GArray) values = array_new(double);
        for (size_t i = 0; i < count; i++)
            if (experiment_row(experiment, rows[i])->value > 0)
                array_push(values, &experiment_row(experiment, rows[i])->value);
        if (values->len < 2)
            continue;
        double tail = values->len >= 5 ? 1.0 / MIN(values->len - 1, 10) : 0;
        array_push(spreads, &(double){stats_quantile(doubles(values), values->len, 1 - tail) /
                                      stats_quantile(doubles(values), values->len, tail)});
        trends += has_trend(experiment, factor, rows, count);
    }
    return 2 * trends <= spreads->len &&
           stats_median(doubles(spreads), spreads->len) <= most_spread;
}

typedef struct {
    double least, most;
} NumberRange;

static NumberRange range_of(const Factor *factor) {
    double least = INFINITY, most = 0;
    for (size_t row = 0; row < factor->column->length; row++) {
        least = fmin(least, typed_number(factor->column, row));
        most = fmax(most, typed_number(factor->column, row));
    }
    return (NumberRange){least, most};
}

bool factor_counts_from_start(const Factor *factor, unsigned fewest) {
    NumberRange range = range_of(factor);
    return factor->values >= fewest && range.least <= 1 &&
           range.most - range.least < 1.25 * factor->values;
}

/* 1, 2, 4: a count of something that was doubled, whatever it is called. */
static bool doubles_each_time(const Factor *factor) {
    for (size_t row = 0; row < factor->column->length; row++)
        if (!is_power_of_two(typed_number(factor->column, row)))
            return false;
    return factor->values >= 3;
}

/* A scheduler's shorter numbers, such as 28107 and 28113, lie too close together to be sizes. */
static bool numbers_jobs(const Factor *factor) {
    NumberRange range = range_of(factor);
    return is_of_path(factor, PATH_JOB) ||
           (factor->is_numeric && range.least > 1000 && range.most < 1.1 * range.least &&
            !factor_is_round(factor));
}

static void decide_on_counter(const Experiment *experiment, Factor *factor) {
    const char *key = factor_key(factor);
    if (key_names_repeat(key) && factor->is_numeric) {
        if (doubles_each_time(factor))
            decide(factor, FACTOR_SIZE, "doubling", "it is called a repeat, but its values double");
        else if (factor->part && text_equal(key, "round")) /* made for machines that are unsteady */
            decide(factor, FACTOR_REPEAT, "repeats", "it numbers the rounds");
        else if (experiment->hints.is_tracked)
            decide(factor, FACTOR_REPEAT, "repeats", "it is called so");
        else if (values_agree(experiment, factor, SPREAD_OF_NAMED_REPEATS))
            decide(factor, FACTOR_REPEAT, "repeats", "it is called so, and its values agree");
        else
            decide(factor, FACTOR_CASE, "unlike-repeats",
                   "it is called a repeat, but its values differ too much");
    } else if (numbers_jobs(factor)) {
        if (values_agree(experiment, factor, SPREAD_OF_NUMBERED_REPEATS))
            decide(factor, FACTOR_REPEAT, "repeats", "it numbers jobs whose values agree");
        else
            decide(factor, FACTOR_CASE, "stamp", "it numbers jobs whose values differ");
    } else if (is_of_path(factor, PATH_COUNTER) && !key_resource(key) && !key_names_load(key) &&
               !key_names_member(key) && !key_names_work(key) &&
               factor_counts_from_start(factor, 3) &&
               values_agree(experiment, factor,
                            experiment->hints.is_tracked ? INFINITY : SPREAD_OF_NUMBERED_REPEATS)) {
        decide(factor, FACTOR_REPEAT, "repeats", "it counts from the start, and its values agree");
    }
}

/* A commit takes the date of its run, if its files have one. */
static bool date_commits(const Experiment *experiment, Factor *factor) {
    for (size_t row = 0; row < experiment->length; row++)
        if (!has_value(experiment_row(experiment, row)->date))
            return false;
    g_autoptr(RowGroups) commits = row_groups_of(factor->column);
    g_autofree unsigned *firsts = row_groups_firsts(commits);
    for (size_t row = 0; row < experiment->length; row++)
        typed_set_number(factor->column, row,
                         experiment_row(experiment, firsts[commits->of_row[row]])->date);
    return true;
}

/* As in pytest-benchmark's 0001_baseline.json. */
static bool numbers_saved_runs(const Factor *factor) {
    return factor->part && factor->is_numeric && !key_names_repeat(factor_key(factor)) &&
           text_glob("00??", typed_first_text(factor->column));
}

void roles_find_repeats_and_dates(const Experiment *experiment) {
    const char *const *repeats = experiment->hints.repeats;
    FACTOR_FOREACH (factor, experiment->factors) {
        if (!is_open(factor) || is_asked_for(experiment, factor))
            continue;
        bool has_dates = experiment_factor(experiment, FACTOR_DATE) != NULL;
        if ((repeats && g_strv_contains(repeats, factor_key(factor))) ||
            is_of_path(factor, PATH_REPEAT))
            decide(factor, FACTOR_REPEAT, "setting", "the settings say so");
        else if (is_of_path(factor, PATH_DATE) && !has_dates)
            decide(factor, FACTOR_DATE, "dates", "the same results have several dates");
        else if (is_of_path(factor, PATH_COMMIT) && !has_dates && date_commits(experiment, factor))
            decide(factor, FACTOR_DATE, "dates", "the same results have several commits");
        else if (numbers_saved_runs(factor) && !has_dates && date_commits(experiment, factor))
            decide(factor, FACTOR_DATE, "dates", "it numbers saved runs, which say when they ran");
        else if (is_of_path(factor, PATH_DATE) ||
                 (is_of_path(factor, PATH_COMMIT) && factor->values > 2))
            decide(factor, FACTOR_CASE, "stamp", "time stamps and hashes pair nothing");
        else if (is_of_path(factor, PATH_FORMAT))
            decide(factor, FACTOR_CASE, "stamp", "a file's format is no variant");
        else if (factor->origin == ORIGIN_PATH && !experiment->paths->is_given)
            decide_on_counter(experiment, factor);
    }
}
