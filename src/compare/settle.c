#include "compare/settle.h"

#include "base/number.h"
#include "base/text.h"
#include "compare/gained_files.h"
#include "compare/levels.h"

GArray *accepted_runs(const Rules *rules, const GArray *runs, const Metric *metric) {
    GArray *accepted = array_new(AcceptedRun);
    g_autoptr(GPtrArray) acceptances = rules_acceptances(rules, metric);
    for (size_t run = 0; acceptances->len && run < runs->len; run++) {
        for (unsigned i = 0; i < acceptances->len;) {
            const Acceptance *acceptance = acceptances->pdata[i];
            if (run_is_named(&g_array_index(runs, StoredRun, run).info, acceptance->commit))
                array_push(accepted, &(AcceptedRun){run, g_ptr_array_steal_index(acceptances, i)});
            else
                i++;
        }
    }
    return accepted;
}

/* Whether the first median differs from the imported means before it, and its being a median
 * accounts for that. Without samples only a gain can be, since the outliers are slow runs. */
static bool changeover_explains(const Account *account, Changeover changeover) {
    size_t run = changeover.run;
    double before = account_median(account, run - MIN(run, SIDE_NIGHTS), run, NULL);
    double median = account_value(account, run);
    Threshold half = {account->threshold.percent / 2, account->threshold.absolute / 2};
    if (!threshold_reached(half, before, median))
        return false;
    if (!has_value(changeover.mean))
        return (median < before) == account->lower_is_better;
    return threshold_reached(half, changeover.mean, median) &&
           !account_got_worse(account, before, changeover.mean);
}

Account account_of_track(const Track *track, const Rules *rules, const GArray *runs) {
    const Metric *metric = &track->latest;
    Account account = {.values = doubles(track->values),
                       .first_run = track->first_run,
                       .run_count = track->values->len,
                       .metric = TEXT_KEY(metric->analysis, metric->metric),
                       .unit = metric->unit,
                       .lower_is_better = !text_equal(metric->better, "higher"),
                       .is_gated = metric->better && rules_is_gated(rules, metric),
                       .threshold = rules_threshold(rules, metric)};
    g_autoptr(GArray) accepted = accepted_runs(rules, runs, metric);
    static const Acceptance changeover = {.reason = "the earlier values are imported means"};
    if (track->changeover.run && changeover_explains(&account, track->changeover))
        array_push(accepted, &(AcceptedRun){track->changeover.run, &changeover});
    account.accepted = accepted->len ? g_steal_pointer(&accepted) : NULL;
    return account;
}

GArray *nights_of(const GArray *runs) {
    GArray *nights = array_new(size_t);
    size_t night = 0;
    const StoredRun *previous = NULL;
    ARRAY_FOREACH (const StoredRun, run, runs) {
        if (previous && !runs_are_repeats(&previous->info, &run->info))
            night++;
        array_push(nights, &night);
        previous = run;
    }
    return nights;
}

void timeline_settle(Timeline *timeline, const Rules *rules, bool ends_in_trial, int threads) {
    gained_files_join(timeline);
    g_autoptr(GArray) nights = nights_of(timeline->runs);
    timeline->accounts = accounts_new((size_t *)(void *)nights->data, nights->len, ends_in_trial);
    for (unsigned i = 0; i < timeline->tracks->len; i++) {
        Account account = account_of_track(timeline->tracks->pdata[i], rules, timeline->runs);
        array_push(timeline->accounts->accounts, &account);
    }
    for (unsigned i = 0; i < timeline->tracks->len; i++)
        ((Track *)timeline->tracks->pdata[i])->account = accounts_at(timeline->accounts, i);
    accounts_settle(timeline->accounts, threads);
}
