#include "compare/verdict.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "compare/noise.h"
#include "compare/options.h"
#include "stats/ranks.h"
#include "stats/summary.h"
#include "table/format.h"

#include <string.h>

enum { TEST_SAMPLES = 4, TREND_RUNS = 30 };

typedef struct {
    const Case *subject;
    Change *change;
    Threshold threshold;
    double family_p;  /* what enters the correction; NaN for no test */
    bool unconfirmed; /* it must be seen twice, and last run did not show it */
    bool ranges_overlap;
} Hearing;

static size_t sample_count(const Metric *metric) {
    return metric && metric->samples ? metric->samples->count : 0;
}

static bool is_measured(const Metric *metric) {
    return metric && metric->failed != 1 && has_value(metric->value);
}

static bool can_be_tested(const Case *subject) {
    return is_measured(subject->previous) && sample_count(subject->previous) >= TEST_SAMPLES &&
           sample_count(subject->current) >= TEST_SAMPLES;
}

static void widen(Interval *range, const double *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        *range = (Interval){fmin(range->start, values[i]), fmax(range->end, values[i])};
}

static Interval range_of(const Metric *metric) {
    Interval range = {NAN, NAN};
    if (!is_measured(metric))
        return range;
    widen(&range, (double[]){metric->value, metric->low, metric->high},
          sample_count(metric) ? 1 : 3);
    if (metric->samples)
        widen(&range, metric->samples->values, metric->samples->count);
    return range;
}

static void hear_history(Hearing *hearing, const Settings *settings) {
    const GArray *past = hearing->subject->past;
    Change *change = hearing->change;
    Noise noise = noise_of(doubles(past), past->len, hearing->threshold);
    if (hearing->subject->is_baseline && is_measured(hearing->subject->previous))
        noise_centre_on(&noise, hearing->subject->previous->value);
    change->basis = "history";
    change->baseline = noise.level;
    change->spiked = noise.spiked;
    hearing->family_p = change->p = noise_p(&noise, change->current);
    change->sigmas = ratio(fabs(change->current - noise.level), noise.error);
    const char *runs = format_count((double)noise.runs, "run", "runs");
    change->evidence =
        has_value(change->sigmas) && change->sigmas < 1000
            ? intern_printf("%sσ over %s", format_fixed(change->sigmas, change->sigmas < 9.95),
                            runs)
            : intern_printf("constant over %s", runs);
    if (!setting_is(settings, "changes.confirm", "all") &&
        !(noise.spiked && setting_is(settings, "changes.confirm", "spiked")))
        return;
    double last = doubles(past)[past->len - 1];
    hearing->unconfirmed = !threshold_reached(hearing->threshold, noise.level, last) ||
                           (last > noise.level) != (change->current > noise.level);
    hearing->family_p = hearing->unconfirmed ? 1 : fmax(change->p, noise_p(&noise, last));
    if (!hearing->unconfirmed)
        change->evidence = intern_printf("%s, twice", change->evidence);
}

static void hear_test(Hearing *hearing) {
    const Samples *before = hearing->subject->previous->samples,
                  *now = hearing->subject->current->samples;
    Change *change = hearing->change;
    change->basis = "test";
    change->baseline = hearing->subject->previous->value;
    hearing->family_p = change->p =
        stats_mann_whitney_p(before->values, before->count, now->values, now->count);
    change->evidence = intern_printf("p %s%s, %zu + %zu samples", change->p < 0.0001 ? "" : "= ",
                                     format_p(change->p), before->count, now->count);
}

/* How many of a short history's latest runs have left its level. They are no measure for tonight,
 * or a regression would pass on its second night and the end of a spike would be a gain. */
static size_t recent_outliers(const Hearing *hearing) {
    const GArray *past = hearing->subject->past;
    double level = stats_median(doubles(past), past->len);
    size_t count = 0;
    while (!hearing->subject->is_baseline && count + 1 < STEP_RUNS && 2 * (count + 1) < past->len &&
           threshold_reached(hearing->threshold, level, doubles(past)[past->len - 1 - count]))
        count++;
    return count;
}

/* Against a baseline; or against the median and the range of the few runs that there are. */
static void hear_size_alone(Hearing *hearing) {
    const Case *subject = hearing->subject;
    Change *change = hearing->change;
    Interval before = range_of(subject->previous), now = range_of(subject->current);
    change->basis = "threshold";
    if (subject->past->len && !(subject->is_baseline && is_measured(subject->previous))) {
        size_t usual = subject->past->len - recent_outliers(hearing);
        if (usual < subject->past->len)
            before = (Interval){NAN, NAN};
        change->baseline = stats_median(doubles(subject->past), usual);
        widen(&before, doubles(subject->past), usual);
    } else {
        change->baseline = subject->previous->value;
    }
    hearing->ranges_overlap = now.start <= before.end && before.start <= now.end;
    change->evidence = hearing->ranges_overlap ? "untested; ranges overlap" : "untested";
}

static bool is_comparable(const Case *subject) {
    return is_measured(subject->current) && (subject->past->len || is_measured(subject->previous));
}

/* Ties can keep the p of samples that lie wholly apart above the least for their sizes. */
static bool ranges_are_apart(const Case *subject) {
    Interval before = range_of(subject->previous), now = range_of(subject->current);
    return now.start > before.end || before.start > now.end;
}

static bool could_reach(const Case *subject, double level) {
    return stats_mann_whitney_least_p(sample_count(subject->previous),
                                      sample_count(subject->current)) <= level;
}

/* `level` is the p that a lone change must reach after correction. */
static void hear(Hearing *hearing, const Settings *settings, double level) {
    const Case *subject = hearing->subject;
    if (subject->past->len >= NOISE_RUNS) {
        hear_history(hearing, settings);
        return;
    }
    if (can_be_tested(subject) && !recent_outliers(hearing)) {
        hear_test(hearing);
        if (could_reach(subject, level) &&
            (hearing->change->p <= level || !ranges_are_apart(subject)))
            return;
        hearing->family_p = NAN;
    }
    hear_size_alone(hearing);
}

static void conclude(const Hearing *hearing, double alpha) {
    Change *change = hearing->change;
    change->change_pct = percent_change(change->baseline, change->current);
    bool worse = (change->current > change->baseline) == text_equal(change->better, "lower");
    bool evident = text_equal(change->basis, "threshold") ? !hearing->ranges_overlap
                                                          : change->p_adjusted <= alpha;
    if (!threshold_reached(hearing->threshold, change->baseline, change->current))
        change->verdict = "unchanged";
    else
        change->verdict = !evident ? "inconclusive" : worse ? "regressed" : "improved";
    if (hearing->unconfirmed && change->p <= alpha && text_equal(change->verdict, "inconclusive"))
        change->evidence = intern_printf("%s, once; needs a second", change->evidence);
}

static const Samples *trend_of(const Case *subject, double current) {
    size_t count = MIN(subject->past->len, TREND_RUNS - 1);
    double values[TREND_RUNS];
    if (count < 2 || !has_value(current))
        return NULL;
    memcpy(values, doubles(subject->past) + subject->past->len - count, count * sizeof *values);
    values[count] = current;
    return samples_new(values, count + 1);
}

static void open_hearing(Hearing *hearing, const Settings *settings) {
    const Case *subject = hearing->subject;
    const Metric *metric = subject->current ? subject->current : subject->previous;
    Change *change = hearing->change;
    change->series = metric->series;
    change->analysis = metric->analysis;
    change->name = metric->name;
    change->metric = metric->metric;
    change->unit = metric->unit;
    change->better = metric->better;
    change->labels = subject->labels;
    change->gated = is_gated(settings, metric);
    change->baseline = is_measured(subject->previous) ? subject->previous->value : NAN;
    change->current = is_measured(subject->current) ? subject->current->value : NAN;
    change->verdict = !subject->current               ? "missing"
                      : subject->current->failed == 1 ? "failed"
                                                      : "new";
    hearing->threshold = threshold_for(settings, metric);
    hearing->family_p = NAN;
}

void judge_cases(const Case *cases, size_t count, const Settings *settings, Table *changes) {
    size_t first = table_length(changes), tests = 0;
    for (size_t i = 0; i < count; i++) {
        table_append(changes);
        tests += is_comparable(&cases[i]) &&
                 (cases[i].past->len >= NOISE_RUNS || can_be_tested(&cases[i]));
    }
    double alpha = setting_number(settings, "changes.alpha");
    g_autofree Hearing *hearings = g_new0(Hearing, count + 1);
    g_autofree double *p = g_new0(double, count + 1);
    for (size_t i = 0; i < count; i++) {
        hearings[i] = (Hearing){&cases[i], table_row(changes, first + i)};
        open_hearing(&hearings[i], settings);
        if (is_comparable(&cases[i]))
            hear(&hearings[i], settings, alpha / (double)MAX(tests, 1));
        p[i] = hearings[i].family_p;
    }
    stats_benjamini_hochberg(p, count);
    for (size_t i = 0; i < count; i++) {
        Change *change = hearings[i].change;
        change->p_adjusted = p[i];
        if (change->basis)
            conclude(&hearings[i], alpha);
        if (!text_equal(change->verdict, "unchanged"))
            change->trend = trend_of(&cases[i], change->current);
    }
}
