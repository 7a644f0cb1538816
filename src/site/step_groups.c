#include "site/step_groups.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "site/words.h"

static size_t night_of(MachineStep step) {
    return machine_run(step.result->machine, step.step->first_run)->night;
}

bool steps_coincide(MachineStep a, MachineStep b) {
    return night_of(a) == night_of(b) && step_rises(a.step) == step_rises(b.step) &&
           text_equal(a.step->accepted, b.step->accepted);
}

static GArray *group_for(GPtrArray *groups, MachineStep step) {
    for (unsigned i = 0; i < groups->len; i++)
        if (steps_coincide(step_group_first(groups->pdata[i]), step))
            return groups->pdata[i];
    GArray *group = array_new(MachineStep);
    g_ptr_array_add(groups, group);
    return group;
}

GPtrArray *step_groups_of(const SiteResult *result) {
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    ARRAY_FOREACH (const MachineResult, on_machine, result->machines) {
        ARRAY_FOREACH (const Step, step, on_machine->steps) {
            MachineStep member = {.result = on_machine, .step = step};
            array_push(group_for(groups, member), &member);
        }
    }
    return groups;
}

const char *step_group_machines(const Site *site, const GArray *group) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH (const MachineStep, member, group)
        g_ptr_array_add(names, (gpointer)member->result->machine->name);
    return on_machines(site, names);
}

static const char *size_text(const Step *step, const char *unit, bool with_sign) {
    if (with_sign)
        return step_size(step, unit);
    Step upwards = {.before = step->before,
                    .after = step->before + fabs(step->after - step->before)};
    const char *text = step_size(&upwards, unit);
    return text[0] == '+' ? text + 1 : text;
}

static double magnitude(const Step *step, const char *unit) {
    if (text_equal(unit, "%"))
        return fabs(step->after - step->before);
    return fabs(percent_change(step->before, step->after));
}

const char *step_group_size(const GArray *group, bool with_sign) {
    const char *unit = step_group_first(group).result->track->latest.unit;
    const Step *least = step_group_first(group).step, *most = least;
    ARRAY_FOREACH (const MachineStep, member, group) {
        if (magnitude(member->step, unit) < magnitude(least, unit))
            least = member->step;
        if (magnitude(member->step, unit) > magnitude(most, unit))
            most = member->step;
    }
    const char *from = size_text(least, unit, with_sign), *to = size_text(most, unit, with_sign);
    return text_equal(from, to) ? from : intern_printf("%s to %s", from, to);
}
