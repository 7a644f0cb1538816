#include "compare/latest.h"

#include "base/number.h"
#include "compare/absent.h"
#include "compare/settle.h"
#include "compare/verdict.h"

/* The track's last value before `run`, as a result without samples; NaN if there is none. */
static Metric result_before(const Track *track, size_t run) {
    Metric metric = track->latest;
    metric.samples = NULL;
    metric.value = metric.low = metric.high = NAN;
    metric.failed = 0;
    while (run > track->first_run && !has_value(metric.value))
        metric.value = track_value(track, --run);
    return metric;
}

void compare_latest(const GPtrArray *timelines, const Settings *settings, int threads,
                    Dataset *results) {
    g_autoptr(Rules) rules = rules_new(settings);
    for (unsigned t = 0; t < timelines->len; t++) {
        Timeline *timeline = timelines->pdata[t];
        timeline_settle(timeline, rules, false, threads);
        if (!timeline->runs->len)
            continue;
        size_t last_run = timeline->runs->len - 1, last_whole_run = last_run;
        while (last_whole_run > 0 && timeline_run(timeline, last_whole_run)->is_partial)
            last_whole_run--;
        g_autofree Metric *previous = g_new(Metric, timeline->tracks->len);
        g_autoptr(GArray) cases = array_new(Case);
        for (unsigned i = 0; i < timeline->tracks->len; i++) {
            const Track *track = timeline->tracks->pdata[i];
            track->account->is_retired = track->last_run < last_whole_run;
            if (track->last_run < last_run)
                continue;
            previous[i] = result_before(track, last_run);
            array_push(
                cases,
                &(Case){.current = &track->latest, .previous = &previous[i], .track = track});
        }
        absent_results_add(timeline, rules, cases);
        ARRAY_FOREACH (const Case, subject, cases)
            subject->track->account->is_retired = subject->absent_nights > MISSING_NIGHTS;
        add_verdicts(&(RunToJudge){.info = &timeline_run(timeline, last_run)->info,
                                   .cases = cases,
                                   .timeline = timeline,
                                   .settings = settings,
                                   .rules = rules},
                     results);
    }
}
