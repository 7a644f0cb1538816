#include "site/chart.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "report/titles.h"
#include "site/step_groups.h"
#include "site/words.h"
#include "stats/summary.h"

enum { LEAST_RUNS_FOR_RANGE = 5, MOST_ENVIRONMENT_MARKS = 8, MOST_LABELLED_STEPS = 8 };

static void add_line(Chart *chart, const Site *site, const MachineResult *result) {
    const SiteMachine *machine = result->machine;
    Series *line = chart_series(chart, site->machines->len > 1 ? machine->name : NULL, MARK_LINE,
                                machine->index);
    line->pin.dash = "solid"; /* dashes would hide single runs */
    for (size_t i = result->track->first_run; i <= result->track->last_run; i++) {
        const MachineRun *run = machine_run(machine, i);
        double value = track_value(result->track, i);
        if (has_value(value) || line->data->len)
            series_add(line, run->x, value)->tip = site_night(site, run->night)->description;
    }
}

/* The middle 90% of the runs from `first` to just before `end`. */
static void add_usual_range(Series *band, const MachineResult *result, size_t first, size_t end) {
    g_autofree double *values = g_new(double, end - first + 1);
    size_t count = 0;
    double from = NAN, to = NAN;
    for (size_t i = first; i < end; i++) {
        values[count] = track_value(result->track, i);
        if (!has_value(values[count]))
            continue;
        to = machine_run(result->machine, i)->x;
        from = count++ ? from : to;
    }
    if (count < LEAST_RUNS_FOR_RANGE)
        return;
    double low = stats_quantile(values, count, 0.05), high = stats_quantile(values, count, 0.95);
    series_add_range(band, from, NAN, low, high);
    series_add_range(band, to, NAN, low, high);
    series_add(band, NAN, NAN);
}

static void add_usual_ranges(Chart *chart, const MachineResult *result) {
    Series *band = chart_series(chart, NULL, MARK_BAND, result->machine->index);
    size_t first = 0;
    ARRAY_FOREACH (const Step, step, result->steps) {
        add_usual_range(band, result, first, step->first_run);
        first = step->first_run;
    }
    add_usual_range(band, result, first, result->track->last_run + 1);
}

/* Halfway between a run and the one before it. */
static double just_before(const SiteMachine *machine, size_t run) {
    return (machine_run(machine, run)->x + machine_run(machine, run ? run - 1 : 0)->x) / 2;
}

/* "+15.0% on arm, ef6cbd2". It names no machine if the step came on all that have the result. */
static const char *step_label(const Site *site, const SiteResult *result, const GArray *group) {
    MachineStep first = step_group_first(group);
    GString *label = g_string_new(step_group_size(group, true));
    if (group->len < result->machines->len)
        g_string_append(label, text_shorten(step_group_machines(site, group), 30));
    const MachineRun *run = machine_run(first.result->machine, first.step->first_run);
    const char *commit = site_night(site, run->night)->commit;
    if (first.step->accepted)
        g_string_append(label, ", accepted");
    else if (first.step->is_gradual)
        g_string_append(label, ", gradual");
    else if (commit)
        g_string_append_printf(label, ", %s", commit);
    return intern_take_string(label);
}

static double group_magnitude(const GArray *group) {
    double largest = 0;
    ARRAY_FOREACH (const MachineStep, member, group)
        largest = fmax(largest, change_magnitude(member->step->before, member->step->after));
    return largest;
}

static int compare_magnitudes(gconstpointer a, gconstpointer b) {
    return number_compare_falling(group_magnitude(*(GArray *const *)a),
                                  group_magnitude(*(GArray *const *)b));
}

/* The largest first, so that its label finds room. */
static void add_step_marks(Chart *chart, const Site *site, const SiteResult *result) {
    g_autoptr(GPtrArray) groups = step_groups_of(result);
    g_ptr_array_sort(groups, compare_magnitudes);
    for (unsigned i = 0; i < groups->len; i++) {
        MachineStep first = step_group_first(groups->pdata[i]);
        Rule rule = {.on_x = true,
                     .from = just_before(first.result->machine, first.step->first_run),
                     .to = NAN};
        if (i < MOST_LABELLED_STEPS)
            rule.label = step_label(site, result, groups->pdata[i]);
        if (!first.step->accepted)
            rule.style = first.step->is_worse ? STYLE_BAD : STYLE_GOOD;
        chart_rule(chart, rule);
    }
}

/* A distant budget is left out, because it would flatten the lines. */
static void add_budget(Chart *chart, const SiteResult *result) {
    double budget = result->budget;
    bool is_near = false;
    ARRAY_FOREACH (const MachineResult, each, result->machines)
        is_near |= fabs(budget - latest_value(each)) <= fabs(latest_value(each));
    if (is_near)
        chart_rule(chart,
                   (Rule){.from = budget, .to = NAN, .label = "budget", .style = STYLE_REFERENCE});
}

/* Runners that differ from night to night would fill the chart; their changes are in the table. */
static void add_environment_marks(Chart *chart, const Site *site, const MachineResult *result) {
    const SiteMachine *machine = result->machine;
    size_t changes = 0;
    ARRAY_FOREACH (const MachineRun, run, machine->runs)
        changes += run->environment_change != NULL;
    for (size_t i = 0; changes <= MOST_ENVIRONMENT_MARKS && i <= result->track->last_run; i++) {
        const char *change = machine_run(machine, i)->environment_change;
        if (change && run_with_value_before(result, i))
            chart_rule(chart, (Rule){.on_x = true,
                                     .from = just_before(machine, i),
                                     .to = NAN,
                                     .label = intern_printf("%s%s", text_shorten(change, 44),
                                                            on_machine(site, machine)),
                                     .style = STYLE_REFERENCE});
    }
}

void result_fill_chart(Chart *chart, const Site *site, const SiteResult *result) {
    const Metric *metric = result->metric;
    const char *measure = metric_words(metric->metric);
    chart_axis(&chart->y, measure, text_equal(measure, metric->unit) ? NULL : metric->unit,
               SCALE_AUTO);
    chart_axis(&chart->x, NULL, NULL, site->by_date ? SCALE_DATE : SCALE_LINEAR);
    for (size_t i = 0; !site->by_date && i < site->nights->len; i++)
        chart_name_position(chart, site_night(site, i)->name);
    chart->aspect = 0.38;
    ARRAY_FOREACH (const MachineResult, on_machine, result->machines)
        add_line(chart, site, on_machine);
    ARRAY_FOREACH (const MachineResult, on_machine, result->machines)
        add_usual_ranges(chart, on_machine);
    add_step_marks(chart, site, result);
    add_budget(chart, result);
    ARRAY_FOREACH (const MachineResult, on_machine, result->machines)
        add_environment_marks(chart, site, on_machine);
}
