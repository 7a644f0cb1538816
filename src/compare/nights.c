#include "compare/nights.h"

#include "base/number.h"
#include "stats/summary.h"

#include <string.h>

static bool repeats_the_run_before(const JudgeOptions *options, size_t runs_ago) {
    if (runs_ago + 2 > options->night_count || (runs_ago == 0 && options->at_once))
        return false;
    const size_t *night = options->nights + options->night_count - 1 - runs_ago;
    return night[0] == night[-1];
}

Calendar calendar_of(size_t past_count, const JudgeOptions *options) {
    Calendar calendar = {0};
    size_t start = MAX_NIGHTS;
    past_count = MIN(past_count, JUDGED_RUNS);
    for (size_t ago = 0; ago <= past_count && start > 0; ago++) {
        calendar.last_runs_ago[--start] = ago;
        while (ago < past_count && repeats_the_run_before(options, ago))
            ago++;
        calendar.first_runs_ago[start] = ago;
    }
    calendar.count = MAX_NIGHTS - start;
    size_t size = calendar.count * sizeof(size_t);
    memmove(calendar.first_runs_ago, calendar.first_runs_ago + start, size);
    memmove(calendar.last_runs_ago, calendar.last_runs_ago + start, size);
    return calendar;
}

void nights_collect(Nights *nights, const JudgedSeries *series, const Calendar *calendar) {
    nights->count = nights->accepted = 0;
    for (size_t night = 0; night < calendar->count; night++) {
        double repeats[JUDGED_RUNS + 1];
        size_t count = 0;
        size_t oldest = MIN(calendar->first_runs_ago[night], series->past_count);
        for (size_t ago = calendar->last_runs_ago[night]; ago <= oldest; ago++) {
            double value = ago ? series->past[series->past_count - ago] : series->current.value;
            if (has_value(value))
                repeats[count++] = value;
        }
        if (count == 0)
            continue;
        nights->values[nights->count] = count == 1 ? repeats[0] : stats_median(repeats, count);
        nights->calendar_index[nights->count++] = night;
        nights->repeats = count;
        if (series->has_accepted_step && calendar->last_runs_ago[night] > series->accepted_runs_ago)
            nights->accepted = nights->count;
    }
}
