#include "site/pair.h"

#include "base/intern.h"
#include "compare/trends.h"
#include "site/causes.h"
#include "site/words.h"

#define DAY (24 * 3600)

OutcomeName outcome_name(PairOutcome outcome) {
    static const OutcomeName names[OUTCOMES] = {
        [OUTCOME_FAILED] = {"failed", "Failed", "failing", TONE_BAD},
        [OUTCOME_OVER_BUDGET] = {"overBudget", "Over budget", "over budget", TONE_BAD},
        [OUTCOME_WORSE] = {"worse", "Worse", "worse", TONE_BAD},
        [OUTCOME_BETTER] = {"better", "Better", "better", TONE_GOOD},
        [OUTCOME_CHANGED] = {"changed", "Changed", "changed", TONE_PLAIN},
        [OUTCOME_MISSING] = {"missing", "Missing", "missing", TONE_WARNING},
        [OUTCOME_INCONCLUSIVE] = {"inconclusive", "Inconclusive", "inconclusive", TONE_MUTED},
        [OUTCOME_NEW] = {"new", "New", "new", TONE_MUTED},
        [OUTCOME_SAME] = {"same", "Same", "the same", TONE_MUTED},
    };
    return names[outcome];
}

/* Half a day is allowed for jobs that start at varying times. SIZE_MAX if no run is that old. */
static size_t run_days_before(const SiteMachine *machine, int days) {
    gint64 limit = machine_latest_run(machine)->info->date - (gint64)days * DAY + DAY / 2;
    for (size_t run = machine->runs->len; run-- > 0;)
        if (machine_run(machine, run)->info->date && machine_run(machine, run)->info->date <= limit)
            return run;
    return SIZE_MAX;
}

static size_t pinned_run(const Site *site, const SiteMachine *machine) {
    for (size_t run = 0; site->pinned && run + 1 < machine->runs->len; run++)
        if (run_is_pinned(machine_run(machine, run)->info, site->pinned))
            return run;
    return SIZE_MAX;
}

static void add_pair(GArray *pairs, const SiteMachine *machine, size_t baseline, const char *id,
                     const char *words) {
    if (baseline != SIZE_MAX)
        array_push(pairs,
                   &(FixedPair){.machine = machine,
                                .baseline = baseline,
                                .words = words,
                                .file = intern_printf("compare-%s%s.html", id, machine->suffix)});
}

/* `usual` unless the runs are so sparse that it would be untrue. */
static const char *age_words(const SiteMachine *machine, size_t run, int days, const char *usual) {
    if (run == SIZE_MAX)
        return NULL;
    gint64 age = machine_latest_run(machine)->info->date - machine_run(machine, run)->info->date;
    double actual = round((double)age / DAY);
    return actual <= days + 3 ? usual : intern_printf("%s days earlier", format_integer(actual));
}

static void add_pairs_of(GArray *pairs, const Site *site, const SiteMachine *machine) {
    size_t week = run_days_before(machine, 7), month = run_days_before(machine, 30);
    add_pair(pairs, machine, pinned_run(site, machine), "pinned", "The pinned run");
    if (week != month)
        add_pair(pairs, machine, week, "week", age_words(machine, week, 7, "A week earlier"));
    add_pair(pairs, machine, month, "month", age_words(machine, month, 30, "A month earlier"));
    if (week == SIZE_MAX && machine->runs->len > 1)
        add_pair(pairs, machine, machine->runs->len - 2, "previous", "The run before");
}

GArray *fixed_pairs_of(const Site *site) {
    GArray *pairs = array_new(FixedPair);
    for (int stopped = 0; stopped <= 1; stopped++)
        for (unsigned i = 0; i < site->machines->len; i++)
            if (site_machine(site, i)->has_stopped == stopped)
                add_pairs_of(pairs, site, site_machine(site, i));
    return pairs;
}

static void append_parameter(GString *link, const char *start, const char *value) {
    g_string_append_uri_escaped(g_string_append(link, start), value, NULL, FALSE);
}

const char *pair_link(const Site *site, const SiteMachine *machine, size_t baseline,
                      size_t current) {
    GString *link = g_string_new("compare.html");
    append_parameter(link, "?baseline=", machine_run(machine, baseline)->info->run_id);
    append_parameter(link, "&current=", machine_run(machine, current)->info->run_id);
    if (machine->name)
        append_parameter(link, "&machine=", machine->name);
    return intern_take_string(link);
}

StepWords step_words(const Site *site, const MachineResult *result, const Step *step) {
    StepWords words = {.place = step_commits(site, result, step),
                       .detail = step_size(step, result->track->latest.unit)};
    if (!words.place.text)
        words.place.text =
            site_night(site, machine_run(result->machine, step->first_run)->night)->name;
    if (step->accepted)
        words.detail = intern_printf("%s, accepted", words.detail);
    if (step->is_gradual)
        words.detail = intern_printf("%s, gradual", words.detail);
    const char *cause = step_cause(site, result, step);
    if (cause)
        words.detail = intern_printf("%s (%s)", words.detail, cause);
    return words;
}
