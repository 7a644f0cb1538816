#include "experiment/roles.h"

#include "base/aliases.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "experiment/contest.h"
#include "experiment/pieces.h"
#include "experiment/vocabulary.h"
#include "records/dimensions.h"
#include "stats/summary.h"

#include <string.h>

enum {
    MOST_VARIANTS = 3,
    FEW_RIVALS = 5,
    MOST_TELLING_WORDS = 4,
    MOST_NAMED_RIVALS = 64,
    MOST_UNNAMED_RIVALS = 24,
    MOST_RIVALS_IN_NAMES = 12,
    MOST_TRIED = 12
};

/* How sure it is that a factor's values are rivals. */
enum {
    CERTAINTY_STRUCTURE = 1, /* every case has them, and nothing says that they are work */
    CERTAINTY_ARGUMENT,      /* a harness's text argument */
    CERTAINTY_WEAK_KEY,      /* version, mode */
    CERTAINTY_VALUES,        /* base, ours */
    CERTAINTY_KEY,           /* algorithm; one more for system */
    CERTAINTY_ASKED = CERTAINTY_KEY + 2,
};

/* The most by which repeats typically differ, as the greatest over the least. A word such as "run"
 * allows more than a bare number. */
#define SPREAD_OF_NAMED_REPEATS 2.0
#define SPREAD_OF_NUMBERED_REPEATS 1.3

static void decide(Factor *factor, FactorRole role, const char *rule, const char *reason) {
    factor->role = role;
    factor->rule = rule;
    factor->reason = reason;
}

static bool is_open(const Factor *factor) {
    return !factor->rule;
}

static bool is_of_path(const Factor *factor, PathPartKind kind) {
    return factor->part && factor->part->kind == kind;
}

static bool is_asked_for(const Experiment *experiment, const Factor *factor) {
    const ExperimentHints *hints = &experiment->hints;
    return text_equal(factor_key(factor), hints->compare) ||
           text_equal(factor_key(factor), hints->sweep);
}

/* By every factor that is in use but `left_out`. */
static RowGroups *group_by_others(const Experiment *experiment, const Factor *left_out) {
    RowGroups *groups = row_groups_copy(experiment->by_metric);
    FACTOR_FOREACH (factor, experiment->factors)
        if (factor != left_out && factor->role != FACTOR_UNUSED)
            row_groups_split(groups, factor->column);
    return groups;
}

/* ---- What tells nothing ---- */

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
    g_autoptr(RowGroups) own = row_groups_new(experiment->length);
    row_groups_split(own, part->column);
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

static bool is_round(const Factor *factor) {
    for (size_t row = 0; row < factor->column->length && factor->is_numeric; row++)
        if (has_value(typed_number(factor->column, row)) &&
            !number_is_round(typed_number(factor->column, row)))
            return false;
    return factor->is_numeric;
}

/* Whether a text, or a number that no one chose, follows from the dimensions before it together,
 * but from none alone, as a query's plan follows from the query and the index. */
static bool is_outcome(const Experiment *experiment, const Factor *own) {
    const char *key = factor_key(own);
    if (own->origin != ORIGIN_COLUMN || is_round(own) || dimension_is_unnamed(key) ||
        key_names_variant(key) || key_names_work(key))
        return false;
    g_autoptr(RowGroups) together = row_groups_new(experiment->length);
    bool is_before = true;
    FACTOR_FOREACH (factor, experiment->factors) {
        is_before &= factor != own;
        if (factor->role == FACTOR_UNUSED || (!is_before && factor->origin == ORIGIN_COLUMN))
            continue;
        g_autoptr(RowGroups) alone = row_groups_new(experiment->length);
        row_groups_split(alone, factor->column);
        if (factor_follows(own, alone))
            return false;
        row_groups_split(together, factor->column);
    }
    return factor_follows(own, together);
}

static void find_unused(const Experiment *experiment) {
    g_autoptr(RowGroups) all = row_groups_new(experiment->length);
    FACTOR_FOREACH (factor, experiment->factors)
        if (factor_follows(factor, all))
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

/* ---- Repeats and dates ---- */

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
        const unsigned *rows = grouped.rows + grouped.starts[group];
        size_t count = grouped.starts[group + 1] - grouped.starts[group];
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

/* 1, 2, 3 or 0, 1, 2, with few left out. */
static bool counts_from_start(const Factor *factor) {
    double least = INFINITY, most = 0;
    for (size_t row = 0; row < factor->column->length; row++) {
        least = fmin(least, typed_number(factor->column, row));
        most = fmax(most, typed_number(factor->column, row));
    }
    return factor->values >= 3 && least <= 1 && most - least < 1.25 * factor->values;
}

/* 1, 2, 4: a count of something that was doubled, whatever it is called. */
static bool doubles_each_time(const Factor *factor) {
    for (size_t row = 0; row < factor->column->length; row++)
        if (!is_power_of_two(typed_number(factor->column, row)))
            return false;
    return factor->values >= 3;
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
    } else if (is_of_path(factor, PATH_JOB)) {
        if (values_agree(experiment, factor, SPREAD_OF_NUMBERED_REPEATS))
            decide(factor, FACTOR_REPEAT, "repeats", "it numbers jobs whose values agree");
        else
            decide(factor, FACTOR_CASE, "stamp", "it numbers jobs whose values differ");
    } else if (is_of_path(factor, PATH_COUNTER) && !key_resource(key) && !key_names_load(key) &&
               !key_names_member(key) && !key_names_work(key) && counts_from_start(factor) &&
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
    g_autoptr(RowGroups) commits = row_groups_new(experiment->length);
    row_groups_split(commits, factor->column);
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

static void find_repeats_and_dates(const Experiment *experiment) {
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

/* ---- Variants ---- */

/* What a factor's distinct values are called. */
typedef struct {
    unsigned count, variants, work;
    bool has_reference;     /* one matches the setting */
    bool differ_in_numbers; /* and in nothing else */
    bool has_baseline, has_total;
    bool are_versions;
    bool are_settings; /* lists or maps */
    unsigned sentences;
    bool differ_in_arguments; /* in numbers that are words of their own, and in nothing else */
} ValueWords;

/* The words of each value, without those that all of them have. */
static GPtrArray *distinguishing_words(const GPtrArray *values) {
    g_autoptr(GHashTable) uses = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < values->len; i++) {
        g_auto(GStrv) words = g_strsplit(words_of(alias_reveal(values->pdata[i])), " ", -1);
        for (char **word = words; *word; word++)
            if (count_of(uses, intern(*word)) == i)
                count_up(uses, intern(*word));
    }
    GPtrArray *texts = g_ptr_array_new();
    for (unsigned i = 0; i < values->len; i++) {
        g_auto(GStrv) words = g_strsplit(words_of(alias_reveal(values->pdata[i])), " ", -1);
        GString *text = g_string_new(NULL);
        /* The b of 7b and 70b says what the numbers are. */
        for (char **word = words; *word; word++)
            if (text_is_one_of(*word, "b|k|m|kb|mb|gb|kib|mib|gib|x") ||
                count_of(uses, intern(*word)) < values->len)
                g_string_append_printf(text, "%s ", *word);
        g_ptr_array_add(texts, (gpointer)intern_take_string(text));
    }
    return texts;
}

static bool is_sentence(const char *value) {
    enum { LEAST_WORDS = 6 };
    g_auto(GStrv) words = g_strsplit(value, " ", LEAST_WORDS);
    return g_strv_length(words) == LEAST_WORDS;
}

/* "solve N N" for "solve 50 8", but "python3 -j 4" stays: an option changes how work is done. */
static const char *without_free_numbers(const char *value) {
    g_auto(GStrv) words = g_strsplit(value, " ", -1);
    for (int i = 1; words[0] && words[i]; i++)
        if (text_is_digits(words[i]) && *words[i - 1] != '-')
            g_strlcpy(words[i], "N", 2);
    return intern_take(g_strjoinv(" ", words));
}

static ValueWords survey_values(const Experiment *experiment, const Factor *factor) {
    g_autoptr(GArray) rows = typed_distinct_rows(factor->column);
    const char *reference = experiment->hints.reference, *shape = NULL;
    ValueWords words = {.count = rows->len,
                        .differ_in_numbers = true,
                        .are_versions = true,
                        .differ_in_arguments = true};
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    ARRAY_FOREACH (const unsigned, row, rows) {
        words.has_reference |=
            reference && factor_value_matches(experiment, factor, *row, reference);
        if (rows->len <= MOST_NAMED_RIVALS)
            g_ptr_array_add(values, (gpointer)intern(typed_text(factor->column, *row)));
    }
    g_autoptr(GPtrArray) own_words = distinguishing_words(values);
    bool key_is_version = factor->origin == ORIGIN_PATH && key_names_version(factor_key(factor));
    for (unsigned i = 0; i < values->len; i++) {
        const char *value = values->pdata[i], *own = text_without_digits(alias_reveal(value));
        words.are_settings |= strpbrk(value, "{[") != NULL;
        /* One word in a long name says little. */
        g_auto(GStrv) parts = g_strsplit(words_of(own_words->pdata[i]), " ", -1);
        words.variants +=
            g_strv_length(parts) <= MOST_TELLING_WORDS && value_names_variant(own_words->pdata[i]);
        words.work += value_names_work(own_words->pdata[i]);
        words.has_baseline |= value_names_reference(own_words->pdata[i]);
        words.has_total |= text_is_one_of_any_case(value, "total|overall");
        words.differ_in_numbers &= !shape || shape == own;
        words.are_versions &= key_names_version(own) || key_is_version ||
                              (!*own && strchr(value, '.') != strrchr(value, '.'));
        shape = own;
        words.sentences += is_sentence(alias_reveal(value));
        words.differ_in_arguments &=
            without_free_numbers(value) == without_free_numbers(values->pdata[0]);
    }
    return words;
}

static bool is_unnamed_argument(const Factor *factor) {
    return factor->origin == ORIGIN_COLUMN && dimension_is_unnamed(factor_key(factor));
}

/* Names, or parts of them, may be rivals only if all results have one, hardly any is a word for
 * work, and either half are named like rivals or another dimension is plainly the work: a size, or
 * words such as get and put. */
static bool may_name_rivals(const Experiment *experiment, const Factor *part, ValueWords own) {
    if (FEW_RIVALS * own.work >= own.count || own.count > MOST_RIVALS_IN_NAMES ||
        text_equal(factor_key(part), "suite"))
        return false;
    if (own.count <= FEW_RIVALS && 2 * own.variants >= own.count)
        return true;
    for (size_t row = 0; row < experiment->length; row++)
        if (typed_is_missing(part->column, row))
            return false;
    FACTOR_FOREACH (factor, experiment->factors) {
        if (factor == part || factor->origin == ORIGIN_PATH || !factor_is_setting(factor))
            continue;
        ValueWords words = survey_values(experiment, factor);
        if (factor->is_numeric ? words.count > 2 : words.count > 1 && 2 * words.work >= words.count)
            return true;
    }
    return false;
}

/* Numbers that head columns, as in time_512 and time_1024, are sizes. */
static bool is_named_for_rivals(const Factor *factor, ValueWords words) {
    const char *key = factor_key(factor);
    if (factor->is_numeric && text_equal(key, "variant") && !counts_from_start(factor) &&
        !(factor->values == 2 && typed_number(factor->column, 0) <= 1))
        return false;
    if (text_is_one_of_any_case(key, "command") && words.differ_in_arguments)
        return false;
    return key_names_variant(key) > 1 && !key_names_work(key) && !is_of_path(factor, PATH_NUMBER);
}

static void weigh_as_variant(const Experiment *experiment, Factor *factor) {
    const ExperimentHints *hints = &experiment->hints;
    const char *key = factor_key(factor);
    bool is_whole_name = factor->origin == ORIGIN_NAME && !g_str_has_prefix(key, NAME_PART_KEY);
    ValueWords words = survey_values(experiment, factor);
    int by_key = key_names_variant(key);
    bool looks_like_work = (words.work >= 2 && 2 * words.work >= words.count) ||
                           2 * words.sentences > words.count || words.are_settings;
    bool is_asked = hints->compare ? text_equal(key, hints->compare) : words.has_reference;
    if (!is_asked && (hints->compare || words.count > MOST_NAMED_RIVALS || words.count < 2))
        return;
    /* In a long list, one such word may be chance. */
    bool looks_like_rivals = (words.has_baseline && words.count <= MOST_UNNAMED_RIVALS) ||
                             FEW_RIVALS * words.variants >= words.count;
    bool may_be_rivals =
        factor->origin == ORIGIN_NAME && may_name_rivals(experiment, factor, words);
    if (is_asked) {
        factor->certainty = CERTAINTY_ASKED;
        decide(factor, FACTOR_VARIANT, "setting", "the settings say so");
    } else if (words.has_total) {
        decide(factor, FACTOR_CASE, "work", "it has a total, so its other values are parts");
    } else if (is_whole_name ? text_equal(key, hints->names_as)
                             : is_named_for_rivals(factor, words)) {
        factor->certainty = CERTAINTY_KEY + MAX(0, by_key - 2);
        decide(factor, FACTOR_VARIANT, "variant-word", "its name is one for rivals");
    } else if ((is_whole_name ? !may_be_rivals : key_names_work(key)) || looks_like_work) {
        decide(factor, FACTOR_CASE, "work", "its name or its values say that the work differs");
    } else if (!factor->is_numeric && looks_like_rivals) {
        factor->certainty = CERTAINTY_VALUES;
        decide(factor, FACTOR_VARIANT, "variant-value", "it has a value such as base, ours or gcc");
    } else if ((by_key == 1 && (!factor->is_numeric || key_may_number_variants(key))) ||
               words.are_versions) {
        factor->certainty = CERTAINTY_WEAK_KEY;
        decide(factor, FACTOR_VARIANT, "variant-word", "it names versions or configurations");
    } else if (factor->is_numeric || words.differ_in_numbers ||
               (words.count > MOST_UNNAMED_RIVALS && !words.variants) ||
               (factor->origin == ORIGIN_NAME && !may_be_rivals)) {
        return;
    } else if (is_unnamed_argument(factor) && hints->arguments_may_be_variants &&
               words.count <= MOST_UNNAMED_RIVALS) {
        factor->certainty = CERTAINTY_ARGUMENT;
        decide(factor, FACTOR_VARIANT, "argument",
               "it is the innermost text argument of the names");
    } else {
        factor->certainty = CERTAINTY_STRUCTURE;
        decide(factor, FACTOR_VARIANT, "crossing", "most cases have several of its values");
    }
}

/* Under a fifth of the results have it, as with the parameter of one benchmark in a suite. */
static bool is_rare(const Factor *factor) {
    size_t present = 0;
    for (size_t row = 0; row < factor->column->length; row++)
        present += !typed_is_missing(factor->column, row);
    return 5 * present < factor->column->length && factor->certainty < CERTAINTY_ASKED;
}

/* Whole names and flags are the weakest of the guesses from structure. */
static int place_of_origin(const Factor *factor) {
    bool is_weak = text_equal(factor_key(factor), BY_NAME) ||
                   text_is_one_of_any_case(typed_first_text(factor->column), "true|false");
    return is_weak && factor_is_doubtful(factor) ? ORIGIN_PATH + 1 : (int)factor->origin;
}

/* Among equals, a file's own column comes before its path, the innermost argument before the
 * others, and else the one with fewer values. */
static int compare_candidates(gconstpointer a, gconstpointer b) {
    const Factor *first = *(const Factor *const *)a, *second = *(const Factor *const *)b;
    if (is_rare(first) != is_rare(second))
        return is_rare(first) - is_rare(second);
    if (first->certainty != second->certainty)
        return second->certainty - first->certainty;
    if (place_of_origin(first) != place_of_origin(second))
        return place_of_origin(first) - place_of_origin(second);
    if (is_unnamed_argument(first) && is_unnamed_argument(second))
        return text_compare_natural(factor_key(second), factor_key(first));
    return first->certainty == CERTAINTY_STRUCTURE && first->origin == ORIGIN_COLUMN
               ? (int)first->values - (int)second->values
               : 0;
}

/* A guess from the structure needs most results to have a rival, and for a column several cases:
 * the rows of a plain list are different things. Files need more than one name in common. */
static bool has_rivals(const Experiment *experiment, const Factor *factor) {
    g_autoptr(Contest) contest = contest_new(experiment, factor);
    if (!factor_is_doubtful(factor))
        contest_take_best_counts(contest);
    size_t contested = 0, results = 0, cases = 0;
    ARRAY_FOREACH (const ExperimentMetric, metric, experiment->metrics) {
        g_autoptr(GPtrArray) all = contest_cases(contest, metric);
        for (unsigned i = 0; i < all->len; i++) {
            unsigned entrants = ((const GArray *)all->pdata[i])->len;
            results += entrants;
            contested += entrants > 1 ? entrants : 0;
            cases += entrants > 1;
        }
        if (factor->origin == ORIGIN_PATH && factor->certainty < CERTAINTY_ASKED &&
            contested == 2 && results > 2)
            return false;
        if (factor_is_doubtful(factor))
            return 2 * contested > results && (cases > 1 || factor->origin == ORIGIN_PATH);
        if (contested)
            return true;
    }
    return false;
}

static bool mirrors_variant(const Experiment *experiment, const Factor *factor) {
    FACTOR_FOREACH (variant, experiment->variants) {
        g_autoptr(RowGroups) groups = row_groups_new(experiment->length);
        row_groups_split(groups, variant->column);
        if (factor_follows(factor, groups))
            return true;
    }
    return false;
}

static void choose_variants(Experiment *experiment) {
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    FACTOR_FOREACH (factor, experiment->factors)
        if (factor->role == FACTOR_VARIANT)
            g_ptr_array_add(candidates, factor);
    g_ptr_array_sort(candidates, compare_candidates);
    unsigned tried = 0;
    FACTOR_FOREACH (factor, candidates) {
        const Factor *first = experiment->variants->len ? experiment->variants->pdata[0] : NULL;
        /* Beside files that are rivals, a harness's own argument is still compared. */
        int needed =
            first && first->origin == ORIGIN_PATH ? CERTAINTY_ARGUMENT : CERTAINTY_WEAK_KEY;
        if (first && mirrors_variant(experiment, factor))
            decide(factor, FACTOR_CASE, "follows", "it follows from what is compared");
        else if (experiment->variants->len == MOST_VARIANTS || ++tried > MOST_TRIED ||
                 (first && factor->certainty < needed))
            decide(factor, FACTOR_CASE, "second-guess",
                   "another dimension is the likelier variant");
        else if (!has_rivals(experiment, factor))
            decide(factor, FACTOR_CASE, "no-rivals", "too few results differ in it alone");
        else
            g_ptr_array_add(experiment->variants, factor);
    }
}

/* ---- Numbers ---- */

static void decide_on_number(const Experiment *experiment, Factor *factor) {
    const char *key = factor_key(factor);
    if (key_resource(key))
        decide(factor, FACTOR_RESOURCE, "resource", "it counts threads, nodes or devices");
    else if (key_names_load(key))
        decide(factor, FACTOR_LOAD, "load", "it sets how much is asked at once");
    else if (!key_names_member(key) || is_asked_for(experiment, factor))
        decide(factor, FACTOR_SIZE, "number", "it is a number that was set");
    else
        decide(factor, FACTOR_CASE, "member", "it numbers different things");
}

void experiment_give_roles(Experiment *experiment) {
    find_unused(experiment);
    find_repeats_and_dates(experiment);
    FACTOR_FOREACH (factor, experiment->factors) {
        if (!is_open(factor))
            continue;
        if (!text_equal(factor_key(factor), experiment->hints.sweep))
            weigh_as_variant(experiment, factor);
        if (factor->is_numeric && factor->role == FACTOR_CASE)
            decide_on_number(experiment, factor);
        else if (is_open(factor))
            decide(factor, FACTOR_CASE, "case", "nothing says that its values do the same work");
    }
    choose_variants(experiment);
}
