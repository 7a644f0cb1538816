/* A commit usually moves a result on several machines. Such steps are told as one. */
#pragma once

#include "site/site.h"

typedef struct {
    const MachineResult *result;
    const Step *step;
} MachineStep;

/* Whether two steps came on one night, go the same way, and are both accepted or both not. */
bool steps_coincide(MachineStep a, MachineStep b);

/* A GArray of MachineStep for each set of the result's steps that coincide. */
GPtrArray *step_groups_of(const SiteResult *result);

/* " on arm and x86", as on_machines gives it. */
const char *step_group_machines(const Site *site, const GArray *group);

/* "+15.0%", or "+14.2% to +15.0%". Without `with_sign`, "15.0%". */
const char *step_group_size(const GArray *group, bool with_sign);

static inline MachineStep step_group_first(const GArray *group) {
    return g_array_index(group, MachineStep, 0);
}
