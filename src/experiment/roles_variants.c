/* The factors whose values are rivals. */
#include "base/aliases.h"
#include "base/intern.h"
#include "base/number.h"
#include "experiment/contest.h"
#include "experiment/pieces.h"
#include "experiment/role_steps.h"
#include "experiment/vocabulary.h"
#include "records/dimensions.h"
#include "table/units.h"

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
    CERTAINTY_KEY,           /* algorithm; one more for system, and two if that has a baseline */
    CERTAINTY_ASKED = CERTAINTY_KEY + 3,
};

/* What a factor's distinct values are called. */
typedef struct {
    unsigned count, variants, work;
    bool has_reference;     /* one matches the setting */
    bool differ_in_numbers; /* and in nothing else */
    bool has_baseline, has_total;
    bool are_versions;
    bool are_settings; /* lists, maps or assignments */
    bool has_inverses; /* as pack and depack are */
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

/* "decompr" of "compr", and "dec" of "enc". */
static bool is_inverse_of(const char *word, const char *other) {
    return g_str_has_prefix(word, "de") &&
           (text_equal(word + 2, other) ||
            (g_str_has_prefix(other, "en") && text_equal(word + 2, other + 2)));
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
        words.are_settings |= strpbrk(value, "{[") || (strchr(value, '=') && strchr(value, ','));
        for (unsigned k = 0; k < values->len; k++)
            words.has_inverses |= is_inverse_of(own_words->pdata[i], own_words->pdata[k]);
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
    if (factor->is_numeric && text_equal(key, VARIANT_DIMENSION) &&
        !factor_counts_from_start(factor, 3) &&
        !(factor->values == 2 && typed_number(factor->column, 0) <= 1))
        return false;
    if (text_is_one_of_any_case(key, "command") && words.differ_in_arguments)
        return false;
    return key_names_variant(key) > 1 && !key_names_work(key) && !is_of_path(factor, PATH_NUMBER);
}

/* Headers that differ in one word name rivals if they are nearly all of the table's times and
 * rates. Among many others, as queue_ms and compute_ms are, they are different measures. */
static bool is_among_other_measures(const Experiment *experiment, const Factor *factor) {
    size_t timings = 0, with_variant = 0;
    ARRAY_FOREACH (const ExperimentMetric, metric, experiment->metrics) {
        UnitKind kind = unit_parse(metric->unit).kind;
        for (size_t i = 0; i < metric->count && (kind == UNIT_TIME || kind == UNIT_RATE); i++) {
            timings++;
            with_variant += !typed_is_missing(factor->column, metric->rows[i]);
        }
    }
    return 3 * with_variant < 2 * timings;
}

void roles_weigh_as_variant(const Experiment *experiment, Factor *factor) {
    const ExperimentHints *hints = &experiment->hints;
    const char *key = factor_key(factor);
    bool is_whole_name = factor->origin == ORIGIN_NAME && !g_str_has_prefix(key, NAME_PART_KEY);
    ValueWords words = survey_values(experiment, factor);
    int by_key = key_names_variant(key);
    bool looks_like_work = (words.work >= 2 && 2 * words.work >= words.count) ||
                           2 * words.sentences > words.count || words.are_settings ||
                           words.has_inverses;
    bool is_asked = hints->compare ? text_equal(key, hints->compare) : words.has_reference;
    if (!is_asked && (hints->compare || words.count > MOST_NAMED_RIVALS || words.count < 2))
        return;
    if (!is_asked && !words.are_versions && factor_holds_readings(factor))
        return;
    /* In a long list, one such word may be chance. */
    bool looks_like_rivals = (words.has_baseline && words.count <= MOST_UNNAMED_RIVALS) ||
                             FEW_RIVALS * words.variants >= words.count;
    /* A heading or a line's first word more often names the work, but not if it is like base. */
    bool key_says_work = key_names_work(key) && !(text_is_one_of(key, "section|sheet|case") &&
                                                  2 * words.variants > words.count);
    bool may_be_rivals =
        factor->origin == ORIGIN_NAME && may_name_rivals(experiment, factor, words);
    if (is_asked) {
        factor->certainty = CERTAINTY_ASKED;
        decide(factor, FACTOR_VARIANT, "setting", "the settings say so");
    } else if (words.has_total) {
        decide(factor, FACTOR_CASE, "work", "it has a total, so its other values are parts");
    } else if (text_equal(key, VARIANT_DIMENSION) && !factor->is_numeric && !looks_like_rivals &&
               (looks_like_work || is_among_other_measures(experiment, factor))) {
        decide(factor, FACTOR_CASE, "aspects",
               "its values are different things that were measured");
    } else if (is_whole_name ? text_equal(key, hints->names_as)
                             : is_named_for_rivals(factor, words)) {
        factor->certainty =
            CERTAINTY_KEY + MAX(0, by_key - 2) + (by_key == 3 && words.has_baseline);
        decide(factor, FACTOR_VARIANT, "variant-word", "its name is one for rivals");
    } else if ((is_whole_name ? !may_be_rivals : key_says_work) || looks_like_work) {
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
    FACTOR_FOREACH (variant, experiment->variants)
        if (typed_follows(factor->column, variant->column))
            return true;
    return false;
}

void roles_choose_variants(Experiment *experiment) {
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
        else if (!experiment->metrics->len)
            decide(factor, FACTOR_CASE, "no-rivals",
                   "nothing says whether lower or higher is better");
        else if (!has_rivals(experiment, factor))
            decide(factor, FACTOR_CASE, "no-rivals", "too few results differ in it alone");
        else
            g_ptr_array_add(experiment->variants, factor);
    }
}
