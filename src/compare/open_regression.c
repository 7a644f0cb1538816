#include "compare/judge.h"

#include "base/array.h"
#include "base/number.h"
#include "stats/summary.h"

/* The values since the accepted step without their gaps, and how many runs ago each was. */
static void collect_values(const JudgedSeries *series, GArray *values, GArray *runs_ago) {
    size_t oldest = series->past_count;
    if (series->has_accepted_step)
        oldest = MIN(oldest, series->accepted_runs_ago);
    g_array_set_size(values, (guint)oldest + 1);
    g_array_set_size(runs_ago, (guint)oldest + 1);
    guint count = 0;
    for (size_t ago = oldest + 1; ago-- > 0;) {
        double value = ago ? series->past[series->past_count - ago] : series->current.value;
        if (has_value(value)) {
            doubles(values)[count] = value;
            g_array_index(runs_ago, size_t, count++) = ago;
        }
    }
    g_array_set_size(values, count);
}

static bool is_worse(const JudgedSeries *series, double before, double after) {
    return direction_of(series, before, after) > 0;
}

bool find_open_regression(const JudgedSeries *series, OpenRegression *open) {
    g_autoptr(GArray) values = array_new(double);
    g_autoptr(GArray) runs_ago = array_new(size_t);
    collect_values(series, values, runs_ago);
    g_autoptr(GArray) steps = stats_find_steps(doubles(values), values->len, series->threshold);
    bool is_open = false;
    double level = NAN;
    size_t from = 0;
    for (unsigned i = 0; steps->len && i <= steps->len; i++) {
        size_t to = i < steps->len ? g_array_index(steps, size_t, i) : values->len;
        double next = stats_median(doubles(values) + from, to - from);
        if (is_open) {
            is_open = is_worse(series, open->before, next);
        } else if (i > 0 && is_worse(series, level, next)) {
            is_open = true;
            open->before = level;
            open->first_runs_ago = g_array_index(runs_ago, size_t, from);
        }
        level = next;
        from = to;
    }
    open->after = level;
    if (!is_open)
        return false;
    /* A fix counts from its first run, before it has lasted long enough to be a step. */
    double latest = doubles(values)[values->len - 1];
    return is_worse(series, open->before, latest);
}
