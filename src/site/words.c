#include "site/words.h"

#include "analyses/analysis.h"
#include "base/date.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "report/titles.h"

StateName state_name(ResultState state) {
    static const StateName names[STATES] = {
        [STATE_FAILED] = {"Failed", TONE_BAD},
        [STATE_OVER_BUDGET] = {"Over budget", TONE_BAD},
        [STATE_NEW_REGRESSION] = {"New regression", TONE_BAD},
        [STATE_OPEN_REGRESSION] = {"Open regression", TONE_BAD},
        [STATE_MISSING] = {"Missing", TONE_WARNING},
        [STATE_INCONCLUSIVE] = {"Inconclusive", TONE_WARNING},
        [STATE_ACCEPTED] = {"Accepted", TONE_MUTED},
        [STATE_NOT_GATED] = {"Worse, not gated", TONE_MUTED},
        [STATE_IMPROVED] = {"Better", TONE_GOOD},
        [STATE_UNCHANGED] = {"Steady", TONE_MUTED},
        [STATE_NOT_COMPARED] = {"Not compared", TONE_MUTED},
        [STATE_RETIRED] = {"No longer run", TONE_MUTED},
    };
    return names[state];
}

const char *machine_name_or(const SiteMachine *machine, const char *otherwise) {
    return machine->name ? machine->name : otherwise;
}

const char *on_machine(const Site *site, const SiteMachine *machine) {
    return site->machines->len > 1 ? intern_printf(" on %s", machine->name) : "";
}

const char *on_machines(const Site *site, const GPtrArray *names) {
    enum { MOST_NAMED = 5 };
    if (site->machines->len == 1)
        return "";
    if (names->len < site->machines->len)
        return intern_printf(" on %s", text_list(names, MOST_NAMED));
    return names->len == 2 ? " on both machines" : intern_printf(" on all %u machines", names->len);
}

const char *run_day(const MachineRun *run) {
    return run->info->date ? date_long_text(run->info->date)
                           : intern_printf("run %s", run->info->run_id);
}

const char *step_size(const Step *step, const char *unit) {
    if (!text_equal(unit, "%"))
        return format_change(percent_change(step->before, step->after));
    double points = step->after - step->before;
    return intern_printf("%s%s\u00a0pts", points > 0 ? "+" : "", format_fixed(points, 1));
}

Span step_commits(const Site *site, const MachineResult *result, const Step *step) {
    if (!step_has_range(step))
        return (Span){0};
    const MachineRun *first = machine_run(result->machine, step->first_bad_run);
    const MachineRun *before = machine_run(result->machine, step->last_good_run);
    const Night *night = site_night(site, first->night);
    if (!night->commit || !before->info->commit ||
        text_equal(before->info->commit, first->info->commit))
        return (Span){.text = night->commit, .link = night->commit_link};
    return (Span){
        .text = intern_printf("%s…%s", site_night(site, before->night)->commit, night->commit),
        .link = run_range_link(&site->info, before->info->commit, first->info->commit)};
}

Cell *add_state_cell(Grid *grid, ResultState state) {
    Cell *cell = grid_text(grid, state_name(state).word);
    cell->tone = state_name(state).tone;
    return cell;
}

Cell *add_result_cell(Grid *grid, const SiteResult *result) {
    Cell *cell = grid_text(grid, result->title);
    cell->link = intern_printf("%s.html", result->address);
    return cell;
}

void add_count_cell(Grid *grid, size_t count, Tone tone) {
    grid_text(grid, format_integer((double)count))->tone = count ? tone : TONE_MUTED;
}

void add_trend_cell(Grid *grid, const MachineResult *result, size_t runs) {
    Cell *cell = grid_text(grid, "");
    if (!result)
        return;
    size_t end = result->machine->runs->len;
    if (result->state == STATE_RETIRED)
        end = result->track->last_run + 1;
    /* With its gaps, which samples_new would close, so that the rows of a table line up. */
    size_t count = MIN(end, runs);
    Samples *trend = intern_alloc(sizeof(Samples) + count * sizeof(double));
    trend->count = count;
    for (size_t i = 0; i < count; i++)
        trend->values[i] = track_value(result->track, end - count + i);
    cell->trend = trend;
    cell->tone = state_name(result->state).tone;
}

double last_known_value(const MachineResult *result) {
    const MachineRun *run = run_with_value_before(result, result->track->last_run + 1);
    return run ? track_value(result->track, run - machine_run(result->machine, 0)) : NAN;
}

Quantity result_display_unit(const SiteResult *result) {
    double least = NAN;
    ARRAY_FOREACH (const MachineResult, on_machine, result->machines)
        least = fmin(least, fabs(last_known_value(on_machine)));
    return quantity_of(has_value(least) ? least : 0, result->metric->unit);
}

const char *result_value_text(const Metric *metric, double value) {
    return format_quantity(value, unit_beside(metric->metric, metric->unit));
}

const char *result_analysis(const SiteResult *result) {
    const Analysis *analysis = analysis_find(result->metric->analysis);
    return analysis ? analysis->title : result->metric->analysis;
}

const char *result_keywords(const SiteResult *result) {
    const Metric *metric = result->metric;
    return intern_printf("%s %s %s %s", result_analysis(result), metric->series,
                         metric->dimensions ? metric->dimensions : "",
                         result->owner ? result->owner : "");
}

const char *result_note(const MachineResult *result) {
    const char *owner = result->result->owner ? text_shorten(result->result->owner, 80) : NULL;
    if (result->track->account->is_gated || !result->track->latest.better)
        return owner;
    return owner ? intern_printf("%s, not gated", owner) : "not gated";
}
