#include "site/result_lead.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "site/step_groups.h"
#include "site/words.h"

enum { MOST_SENTENCES = 4, MOST_VALUES = 4 };

/* The machines of one sentence are a GArray of MachineStep, whose steps are their causes. */

static bool is_told_by_cause(const MachineResult *result) {
    return result->has_cause && result->state != STATE_INCONCLUSIVE;
}

static bool is_told_by_last_run(const MachineResult *result) {
    return result->state == STATE_MISSING || result->state == STATE_RETIRED ||
           result->state == STATE_FAILED;
}

static const MachineRun *last_run_of(const MachineResult *result) {
    return machine_run(result->machine, result->track->last_run);
}

static bool share_sentence(const Site *site, MachineStep a, MachineStep b) {
    if (a.result->state != b.result->state || a.result->has_cause != b.result->has_cause)
        return false;
    if (is_told_by_cause(a.result))
        return steps_coincide(a, b) && text_equal(step_commits(site, a.result, a.step).text,
                                                  step_commits(site, b.result, b.step).text);
    if (is_told_by_last_run(a.result))
        return last_run_of(a.result)->night == last_run_of(b.result)->night;
    return true;
}

static GArray *sentence_for(const Site *site, GPtrArray *sentences, MachineStep member) {
    for (unsigned i = 0; i < sentences->len; i++)
        if (share_sentence(site, step_group_first(sentences->pdata[i]), member))
            return sentences->pdata[i];
    GArray *machines = array_new(MachineStep);
    g_ptr_array_add(sentences, machines);
    return machines;
}

static bool has_later_steps(const GArray *machines) {
    ARRAY_FOREACH (const MachineStep, member, machines)
        ARRAY_FOREACH (const Step, step, member->result->steps)
            if (step->first_run > member->step->first_run)
                return true;
    return false;
}

/* "15.0% worse since 15 January 2026 on arm (e7cf46a…ef6cbd2)". */
static void describe_cause(Rich *text, const Site *site, const GArray *machines) {
    const MachineResult *result = step_group_first(machines).result;
    const Step *cause = &result->cause;
    rich_add_span(text,
                  intern_printf("%s %s since %s", step_group_size(machines, false),
                                cause->is_worse ? "worse" : "better",
                                run_day(machine_run(result->machine, cause->first_run))),
                  cause->accepted ? TONE_STRONG : state_name(result->state).tone, NULL);
    rich_add(text, "%s", step_group_machines(site, machines));
    Span commits = step_commits(site, result, cause);
    if (commits.text) {
        rich_add(text, " (");
        rich_add_span(text, commits.text, TONE_PLAIN, commits.link);
        rich_add(text, ")");
    }
    if (cause->accepted)
        rich_add(text, ", and accepted: “%s”", cause->accepted);
    else if (has_later_steps(machines))
        rich_add(text, result->track->account->open.steps > 1
                           ? ", in several steps; the commits are those of the largest"
                           : ", including later steps");
    if (result->state == STATE_NOT_GATED)
        rich_add(text, "; it is not gated");
}

/* "20.0 ms on arm and 10.0 ms on x86". */
static const char *latest_values(const Site *site, const GArray *machines) {
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    ARRAY_FOREACH (const MachineStep, member, machines) {
        const MachineResult *result = member->result;
        const Metric *metric = &result->track->latest;
        const char *value = result_value_text(metric, latest_value(result));
        if (result->has_cause)
            value = intern_printf("%s (%s from %s)", value, step_size(&result->cause, metric->unit),
                                  result_value_text(metric, result->cause.before));
        g_ptr_array_add(values,
                        (gpointer)intern_printf("%s%s", value, on_machine(site, result->machine)));
    }
    return text_list(values, MOST_VALUES);
}

static void add_sentence(Rich *text, const Site *site, const GArray *machines) {
    const MachineResult *result = step_group_first(machines).result;
    if (is_told_by_cause(result)) {
        describe_cause(text, site, machines);
        return;
    }
    StateName name = state_name(result->state);
    rich_add_span(text, name.word, name.tone == TONE_MUTED ? TONE_STRONG : name.tone, NULL);
    if (result->state == STATE_FAILED)
        rich_add(text, "%s on %s", step_group_machines(site, machines),
                 run_day(last_run_of(result)));
    else if (is_told_by_last_run(result))
        rich_add(text, "%s: last measured on %s", step_group_machines(site, machines),
                 run_day(last_run_of(result)));
    else
        rich_add(text, " at %s", latest_values(site, machines));
}

Rich *result_lead(const Site *site, const SiteResult *result) {
    g_autoptr(GPtrArray) sentences = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (ResultState state = 0; state < STATES; state++) {
        ARRAY_FOREACH (const MachineResult, each, result->machines) {
            MachineStep member = {.result = each, .step = &each->cause};
            if (each->state == state)
                array_push(sentence_for(site, sentences, member), &member);
        }
    }
    Rich *text = rich_new();
    for (unsigned i = 0; i < MIN(sentences->len, MOST_SENTENCES); i++) {
        rich_add(text, i ? " " : "");
        add_sentence(text, site, sentences->pdata[i]);
        rich_add(text, ".");
    }
    if (sentences->len > MOST_SENTENCES)
        rich_add(text, " The table has the other machines.");
    return text;
}

Rich *result_limits(const Site *site, const SiteResult *result) {
    Rich *text = rich_new();
    if (result->owner)
        rich_add(text, "Its owner is %s. ", text_shorten(result->owner, 200));
    double budget = result->budget;
    if (has_value(budget))
        rich_add(text, "Its budget is %s. ", format_quantity(budget, result->metric->unit));
    g_autoptr(GPtrArray) sizes = g_ptr_array_new();
    const char *first = NULL;
    bool are_alike = true;
    ARRAY_FOREACH (const MachineResult, each, result->machines) {
        if (!each->change || !has_value(each->change->detectable_pct))
            continue;
        const char *size = intern_printf("%s%%", format_fixed(each->change->detectable_pct, 0));
        if (!first)
            first = size;
        are_alike &= text_equal(size, first);
        g_ptr_array_add(sizes,
                        (gpointer)intern_printf("%s%s", size, on_machine(site, each->machine)));
    }
    bool is_same_everywhere = are_alike && sizes->len == result->machines->len;
    if (sizes->len)
        rich_add(text, "The smallest change that one run can detect is %s.",
                 is_same_everywhere ? first : text_list(sizes, MOST_VALUES));
    return text;
}
