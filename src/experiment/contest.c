#include "experiment/contest.h"

#include "base/intern.h"
#include "base/keyed.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "experiment/ratios.h"
#include "experiment/vocabulary.h"
#include "records/dimensions.h"
#include "stats/summary.h"

bool factor_value_matches(const Experiment *experiment, const Factor *factor, size_t row,
                          const char *glob) {
    const char *value = typed_text(factor->column, row);
    return (value && text_glob(glob, intern(value))) ||
           (text_equal(factor_key(factor), BY_FILE) &&
            path_glob(glob, experiment_row(experiment, row)->source));
}

/* A version or a count of threads may go with each variant. A size or a dataset that does so makes
 * the work differ, and so stays part of the case. */
static bool describes_variant(const Factor *factor, const RowGroups *variants) {
    if (!factor_follows(factor, variants) || factor->origin == ORIGIN_NAME ||
        text_equal(factor->rule, "work") || text_equal(factor->rule, "stamp"))
        return false;
    return !factor->is_numeric || factor->values == 1 || factor->role == FACTOR_RESOURCE ||
           key_names_variant(factor_key(factor));
}

/* Machines with other counts of cores run the same cases with other counts of ranks or threads.
 * Such a count tells no results apart, and is no part of the case. The finest goes first, so that
 * machines meet on their nodes. */
static void drop_implied_counts(Contest *contest) {
    const Factor *finest = NULL;
    unsigned counts = 0;
    FACTOR_FOREACH (factor, contest->case_factors) {
        counts += factor->role == FACTOR_RESOURCE;
        if (factor->role == FACTOR_RESOURCE && (!finest || factor->values > finest->values))
            finest = factor;
    }
    if (!finest || finest == contest->resource ||
        (counts == 1 && contest->factor->origin != ORIGIN_PATH))
        return;
    g_autoptr(RowGroups) groups = row_groups_copy(contest->variants);
    FACTOR_FOREACH (other, contest->case_factors)
        if (other != finest)
            row_groups_split(groups, other->column);
    if (factor_follows(finest, groups))
        g_ptr_array_remove(contest->case_factors, (gpointer)finest);
}

/* The first variant that runs on one thread alone, or has no count, while others have several; of
 * those that are named like a baseline, or of the rest. */
static unsigned find_uncounted(const Contest *contest, const Factor *resource, bool is_baseline) {
    size_t count = contest->names->len;
    g_autofree bool *is_parallel = g_new0(bool, count + 1);
    bool any_is_parallel = false;
    for (size_t row = 0; row < contest->experiment->length; row++) {
        is_parallel[contest->variants->of_row[row]] |= typed_number(resource->column, row) > 1;
        any_is_parallel |= typed_number(resource->column, row) > 1;
    }
    for (unsigned variant = 0; variant < count && any_is_parallel; variant++) {
        const char *name = contest->names->pdata[variant];
        if (name && !is_parallel[variant] && value_names_reference(name) == is_baseline)
            return variant;
    }
    return NO_VARIANT;
}

static void find_serial(Contest *contest, const Factor *resource) {
    if (contest->resource)
        return;
    contest->serial = find_uncounted(contest, resource, true);
    contest->resource = contest->serial == NO_VARIANT ? NULL : resource;
}

static void group_cases(Contest *contest) {
    row_groups_free(contest->cases);
    row_groups_free(contest->entrants);
    contest->cases = experiment_group(contest->experiment, contest->case_factors);
    contest->entrants = row_groups_finer(contest->cases, contest->factor->column);
}

Contest *contest_new(const Experiment *experiment, const Factor *factor) {
    Contest *contest = g_new(Contest, 1);
    *contest = (Contest){.experiment = experiment,
                         .factor = factor,
                         .names = g_ptr_array_new(),
                         .variants = row_groups_of(factor->column),
                         .case_factors = g_ptr_array_new(),
                         .best_of = g_ptr_array_new(),
                         .serial = NO_VARIANT};

    g_autofree unsigned *firsts = row_groups_firsts(contest->variants);
    for (unsigned i = 0; i < contest->variants->count; i++)
        g_ptr_array_add(contest->names, (gpointer)intern(typed_text(factor->column, firsts[i])));
    FACTOR_FOREACH (other, experiment->factors) {
        /* Files in different formats are more often forms of one run than rivals. */
        bool keeps_formats_apart = factor_is_doubtful(factor) && factor->origin == ORIGIN_PATH &&
                                   other->part && other->part->kind == PATH_FORMAT;
        if (!keeps_formats_apart && (other == factor || !factor_is_setting(other) ||
                                     describes_variant(other, contest->variants)))
            continue;
        g_ptr_array_add(contest->case_factors, other);
        if (other->role == FACTOR_RESOURCE)
            find_serial(contest, other);
    }
    drop_implied_counts(contest);
    group_cases(contest);
    if (contest->resource) {
        g_autoptr(GPtrArray) others = g_ptr_array_copy(contest->case_factors, NULL, NULL);
        g_ptr_array_remove(others, (gpointer)contest->resource);
        contest->cases_of_any_count = experiment_group(experiment, others);
    }
    return contest;
}

static void take_best_of(Contest *contest, const Factor *factor) {
    g_ptr_array_add(contest->best_of, (gpointer)factor);
    g_ptr_array_remove(contest->case_factors, (gpointer)factor);
    group_cases(contest);
    contest->serial = NO_VARIANT;
    contest->resource = NULL;
}

void contest_take_best_counts(Contest *contest) {
    const Factor *count = NULL;
    FACTOR_FOREACH (factor, contest->case_factors)
        if (factor->role == FACTOR_RESOURCE &&
            text_is_one_of(key_resource(factor_key(factor)), "threads|cores|workers") &&
            find_uncounted(contest, factor, false) != NO_VARIANT)
            count = factor;
    if (count)
        take_best_of(contest, count);
}

/* Whether a value of the factor occurs with under a third of the variants, on average. */
static bool is_own_to_variants(const Contest *contest, const Factor *factor) {
    g_autoptr(RowGroups) values = row_groups_of(factor->column);
    g_autoptr(RowGroups) pairs = row_groups_finer(contest->variants, factor->column);
    return 3 * (size_t)pairs->count < (size_t)values->count * contest->variants->count;
}

/* Some factor that the variants share must remain, to say that their work is the same. */
bool contest_take_best_settings(Contest *contest) {
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    bool shares_work = false;
    FACTOR_FOREACH (factor, contest->case_factors) {
        if (!is_own_to_variants(contest, factor))
            shares_work |= factor_is_swept(factor) || text_equal(factor->rule, "work");
        else if (factor->origin != ORIGIN_COLUMN || factor->is_numeric ||
                 text_equal(factor->rule, "work"))
            return false;
        else
            g_ptr_array_add(own, factor);
    }
    if (!shares_work || factor_is_doubtful(contest->factor))
        return false;
    FACTOR_FOREACH (factor, own)
        take_best_of(contest, factor);
    return own->len > 0;
}

void contest_free(Contest *contest) {
    if (!contest)
        return;
    g_ptr_array_unref(contest->names);
    g_ptr_array_unref(contest->best_of);
    g_ptr_array_unref(contest->case_factors);
    row_groups_free(contest->variants);
    row_groups_free(contest->cases);
    row_groups_free(contest->entrants);
    row_groups_free(contest->cases_of_any_count);
    g_free(contest);
}

unsigned contest_reference(const Contest *contest) {
    const char *glob = contest->experiment->hints.reference;
    g_autofree unsigned *firsts = row_groups_firsts(contest->variants);
    for (unsigned i = 0; glob && i < contest->names->len; i++)
        if (factor_value_matches(contest->experiment, contest->factor, firsts[i], glob))
            return i;
    for (unsigned i = 0; i < contest->names->len; i++)
        if (value_names_reference(contest->names->pdata[i]))
            return i;
    return NO_VARIANT;
}

/* ---- Cases ---- */

/* The newest date, if its files have two fifths of the cases or more and hold rivals: then that run
 * stands alone. Else NaN. */
static double date_of_whole_run(const Contest *contest, const Factor *dates,
                                const ExperimentMetric *metric) {
    double newest = NAN;
    for (size_t i = 0; i < metric->count; i++)
        newest = fmax(newest, typed_number(dates->column, metric->rows[i]));
    g_autoptr(GHashTable) all = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) latest = g_hash_table_new(NULL, NULL);
    size_t results = 0;
    for (size_t i = 0; i < metric->count; i++) {
        gpointer number = GUINT_TO_POINTER(contest->cases->of_row[metric->rows[i]]);
        g_hash_table_add(all, number);
        if (typed_number(dates->column, metric->rows[i]) == newest) {
            g_hash_table_add(latest, number);
            results++;
        }
    }
    unsigned cases = g_hash_table_size(latest);
    return results > cases && 5 * cases >= 2 * g_hash_table_size(all) ? newest : NAN;
}

/* `rows` are one variant's in one case. They are repeats, unless it enters with its best. */
static Entrant entrant_of(const Contest *contest, GArray *rows, Better better) {
    const Experiment *experiment = contest->experiment;
    experiment_keep_newest(experiment, rows);
    unsigned best = indexes(rows)[0], variant = contest->variants->of_row[best];
    if (!contest->best_of->len)
        return (Entrant){variant, best, best, experiment_median(experiment, rows), rows->len};
    for (unsigned i = 1; i < rows->len; i++) {
        double so_far = experiment_row(experiment, best)->value;
        if (!has_value(so_far) ||
            times_better(experiment_row(experiment, indexes(rows)[i])->value, so_far, better) > 1)
            best = indexes(rows)[i];
    }
    return (Entrant){variant, best, best, experiment_row(experiment, best)->value, 1};
}

static void add_serial(const Contest *contest, GPtrArray *cases) {
    g_autoptr(GHashTable) serials = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    const unsigned *works = contest->cases_of_any_count->of_row;
    for (unsigned i = cases->len; i-- > 0;) {
        GArray *entrants = cases->pdata[i];
        for (unsigned k = entrants->len; k-- > 0;) {
            const Entrant *entrant = &g_array_index(entrants, Entrant, k);
            if (entrant->variant != contest->serial)
                continue;
            g_hash_table_insert(serials, GUINT_TO_POINTER(works[entrant->row]),
                                g_memdup2(entrant, sizeof *entrant));
            g_array_remove_index(entrants, k);
        }
        if (!entrants->len)
            g_ptr_array_remove_index(cases, i);
    }
    for (unsigned i = 0; i < cases->len; i++) {
        unsigned case_row = g_array_index((GArray *)cases->pdata[i], Entrant, 0).case_row;
        Entrant *serial = g_hash_table_lookup(serials, GUINT_TO_POINTER(works[case_row]));
        if (!serial)
            continue;
        serial->case_row = case_row;
        g_array_prepend_vals(cases->pdata[i], serial, 1);
    }
}

/* Unasked, an unnamed argument that is a number is a size and no variant, and weak scaling is other
 * work. */
static bool is_entrant(const Contest *contest, size_t row) {
    const Factor *factor = contest->factor;
    if (typed_is_missing(factor->column, row))
        return false;
    bool is_size =
        dimension_is_unnamed(factor_key(factor)) && has_value(typed_number(factor->column, row));
    bool is_weak = text_is_one_of_any_case(typed_written(factor->column, row), "weak|weak_scaling");
    return text_equal(factor->rule, "setting") || (!is_size && !is_weak);
}

GPtrArray *contest_cases(const Contest *contest, const ExperimentMetric *metric) {
    const Factor *dates = experiment_factor(contest->experiment, FACTOR_DATE);
    double only_date = dates ? date_of_whole_run(contest, dates, metric) : NAN;
    g_autoptr(GArray) rows = array_new(unsigned);
    for (const unsigned *row = metric->rows; row < metric->rows + metric->count; row++)
        if (is_entrant(contest, *row) &&
            (!dates || !has_value(only_date) || typed_number(dates->column, *row) == only_date))
            array_push(rows, row);
    g_autoptr(GPtrArray) by_entrant = rows_by_group(contest->entrants, indexes(rows), rows->len);
    g_autoptr(Keyed) cases = keyed_new((GDestroyNotify)g_array_unref);
    POINTERS_FOREACH (GArray, own, by_entrant) {
        Entrant entrant = entrant_of(contest, own, metric->better);
        gpointer number = GUINT_TO_POINTER(contest->cases->of_row[entrant.row]);
        GArray *entrants = keyed_find(cases, number);
        array_push(entrants ? entrants : keyed_add(cases, number, array_new(Entrant)), &entrant);
    }
    if (contest->resource)
        add_serial(contest, cases->items);
    return g_ptr_array_ref(cases->items);
}
