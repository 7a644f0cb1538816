#include "site/causes.h"

#include "doc/causes.h"

enum { MOST_ROWS = 8 };

static const CauseTotal *total_of(const Dataset *causes) {
    return table_row(dataset_find(causes, &cause_totals_schema), 0);
}

const char *step_cause(const Site *site, const MachineResult *result, const Step *step) {
    g_autoptr(Dataset) causes = causes_of_step(site->causes, result->machine->timeline,
                                               result->track, step, step->first_run);
    g_autoptr(Rich) text = causes ? causes_describe(rich_new(), causes, total_of(causes)) : NULL;
    return text ? rich_plain(text) : NULL;
}

Dataset *result_describe_cause(Rich *lead, const Site *site, const SiteResult *result) {
    const MachineResult *urgent = result_most_urgent(result);
    if (!urgent->has_cause || urgent->state == STATE_INCONCLUSIVE)
        return NULL;
    Dataset *causes = causes_of_step(site->causes, urgent->machine->timeline, urgent->track,
                                     &urgent->cause, urgent->track->last_run);
    if (causes)
        causes_sentence(rich_add(lead, " "), causes, total_of(causes),
                        result->machines->len > 1 ? urgent->machine->name : NULL);
    return causes;
}

void result_add_causes(Section *section, const Dataset *causes) {
    if (causes_are_led_by_group(causes, total_of(causes)))
        section_cause_groups(section, "groups", causes, total_of(causes))->data = NULL;
    section_causes(section, "causes", causes, total_of(causes), MOST_ROWS)->data = NULL;
}
