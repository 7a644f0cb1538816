#include "compare/settle.h"

#include "base/text.h"
#include "compare/accept.h"
#include "compare/levels.h"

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
    g_autoptr(GArray) accepted = accepted_steps(rules, runs, metric);
    account.accepted = accepted->len ? array_new(AcceptedRun) : NULL;
    ARRAY_FOREACH (const AcceptedStep, step, accepted) {
        const char *reason = step->acceptance->reason;
        array_push(account.accepted,
                   &(AcceptedRun){.run = step->run, .reason = reason ? reason : "no reason given"});
    }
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
