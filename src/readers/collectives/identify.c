/* Which collective a run measured, when it does not say. */
#include "base/number.h"
#include "base/text.h"
#include "readers/collectives/test_run.h"
#include "table/rows.h"

/* With enough ranks (n-1)/n rounds to 1, which would make every factor of 1 ambiguous. */
enum { MOST_DEDUCED_RANKS = 1024 };

/* What the rows show of the collective. */
typedef struct {
    double least_factor, most_factor; /* busbw / algbw, given their rounding */
    bool reduces, has_root, has_root_column;
    bool checks_in_place, skips_in_place_check;
} Evidence;

static bool is_checked(const CollectivePoint *point) {
    return has_value(point->wrong) || has_value(point->max_error);
}

static Evidence gather_evidence(const TestRun *run) {
    g_autoptr(Rows) points = rows_of(run->points);
    const CollectivePoint *best = rows_largest(points, "algbw_gb_s");
    Evidence evidence = {.least_factor = 0, .most_factor = INFINITY};
    if (best && best->algbw_gb_s > best->algbw_step && has_value(best->busbw_gb_s)) {
        double bus_slack = best->busbw_step / 2, algorithm_slack = best->algbw_step / 2;
        evidence.least_factor =
            (best->busbw_gb_s - bus_slack) / (best->algbw_gb_s + algorithm_slack) - 1e-6;
        evidence.most_factor =
            (best->busbw_gb_s + bus_slack) / (best->algbw_gb_s - algorithm_slack) + 1e-6;
    }
    bool checks_first = false;
    ROWS_FOREACH (const CollectivePoint, point, points) {
        evidence.reduces |= point->redop && !text_equal(point->redop, "none");
        evidence.has_root |= point->root >= 0;
        evidence.has_root_column |= has_value(point->root);
        if (text_equal(point->placement, OUT_OF_PLACE))
            checks_first = is_checked(point);
        else if (is_checked(point))
            evidence.checks_in_place = true;
        else
            evidence.skips_in_place_check |= checks_first;
    }
    return evidence;
}

static bool factor_fits(const Evidence *evidence, const char *collective, double ranks) {
    double factor = collective_bus_factor(collective, ranks);
    return factor >= evidence->least_factor && factor <= evidence->most_factor;
}

/* The least rank count from 2 up that gives the factor; else NaN. */
static double least_fitting_ranks(const Evidence *evidence, const char *collective) {
    if (factor_fits(evidence, collective, 2))
        return 2;
    double limit = text_equal(collective, "all_reduce") ? 2 : 1;
    double ranks = fmax(3, ceil(ratio(limit, limit - evidence->least_factor)));
    return ranks <= MOST_DEDUCED_RANKS && factor_fits(evidence, collective, ranks) ? ranks : NAN;
}

static bool can_be(const TestRun *run, const Evidence *evidence, const char *collective) {
    return has_value(run->ranks) ? factor_fits(evidence, collective, run->ranks)
                                 : has_value(least_fitting_ranks(evidence, collective));
}

static bool columns_fit(const TestRun *run, const Evidence *evidence, const char *collective) {
    bool reduces = text_is_one_of(collective, "all_reduce|reduce_scatter|reduce");
    bool rooted = text_is_one_of(collective, "broadcast|reduce|gather|scatter");
    /* These two cannot run in place, so nothing is checked there. */
    bool is_exchange = text_is_one_of(collective, "alltoall|sendrecv");
    if (text_equal(collective, "sendrecv"))
        reduces = evidence->has_root_column; /* since 2022 it prints "sum" */
    if (text_equal(collective, "all_gather") && run->has_blank_redop)
        return false;
    if (text_equal(collective, "alltoall") && !evidence->has_root_column && !run->has_blank_redop)
        return false;
    return reduces == evidence->reduces && rooted == evidence->has_root &&
           !(is_exchange ? evidence->checks_in_place : evidence->skips_in_place_check);
}

/* The only collective that gives these columns and this factor; else NULL. */
static const char *deduce(const TestRun *run, const Evidence *evidence) {
    static const char *const names[] = {"all_reduce", "all_gather", "reduce_scatter",
                                        "alltoall",   "broadcast",  "reduce",
                                        "gather",     "scatter",    "sendrecv"};
    const char *found = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (!columns_fit(run, evidence, names[i]) || !can_be(run, evidence, names[i]))
            continue;
        if (found)
            return NULL;
        found = names[i];
    }
    return found;
}

/* A name holds unless the numbers contradict it, as when one file has several collectives. */
static const char *choose(const TestRun *run, const Evidence *evidence) {
    const char *named = named_in_path(run->source, collective_named_in);
    if (named && can_be(run, evidence, named))
        return named;
    if (run->launched && can_be(run, evidence, run->launched))
        return run->launched;
    bool has_factor = !named || has_value(collective_bus_factor(named, 2));
    const char *deduced = has_factor && table_length(run->points) ? deduce(run, evidence) : NULL;
    if (deduced)
        return deduced;
    if (named)
        return named;
    return run->launched ? run->launched : UNKNOWN_COLLECTIVE;
}

void test_run_identify(TestRun *run) {
    Evidence evidence = gather_evidence(run);
    if (!run->collective)
        run->collective = choose(run, &evidence);
    double ranks = least_fitting_ranks(&evidence, run->collective);
    if (has_value(run->ranks) || !has_value(ranks) ||
        factor_fits(&evidence, run->collective, ranks + 1))
        return;
    run->ranks = ranks;
    diag_note(run->source->diagnostics, "ranks-deduced", (Place){run->source->path, run->line},
              "this run lists no ranks; busbw / algbw shows that there are %.0f", ranks);
}
