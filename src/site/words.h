/* Words and table cells that several of a site's pages share. */
#pragma once

#include "doc/document.h"
#include "site/site.h"
#include "table/format.h"

typedef struct {
    const char *word;
    Tone tone;
} StateName;

StateName state_name(ResultState state);

/* The machine's name, or `otherwise` when it is alone and has no labels. */
const char *machine_name_or(const SiteMachine *machine, const char *otherwise);

/* " on arm", or "" when the site has one machine. */
const char *on_machine(const Site *site, const SiteMachine *machine);

/* " on arm and x86", " on both machines" or " on all 5 machines", from the machines' `names`; ""
 * when the site has one machine. */
const char *on_machines(const Site *site, const GPtrArray *names);

/* "15 January 2026", or "run 12" for one without a date. */
const char *run_day(const MachineRun *run);

/* "+15.0%"; of a percentage, "+2.0 pts". */
const char *step_size(const Step *step, const char *unit);

/* The commits between which a step came, as "e7cf46a…ef6cbd2", with a link if there is one. The
 * text is NULL when the step's first run has no commit. */
Span step_commits(const Site *site, const MachineResult *result, const Step *step);

/* Each adds one cell. Links are for a page at the top of the site. */
Cell *add_state_cell(Grid *grid, ResultState state);
Cell *add_result_cell(Grid *grid, const SiteResult *result);
void add_count_cell(Grid *grid, size_t count, Tone tone); /* muted for none */
void add_trend_cell(Grid *grid, const MachineResult *result, size_t runs);

/* NaN if it never had one. */
double last_known_value(const MachineResult *result);

/* The unit that suits the result's latest values. */
Quantity result_display_unit(const SiteResult *result);

/* With its unit, unless its title says that already. */
const char *result_value_text(const Metric *metric, double value);

/* The title of the result's analysis. */
const char *result_analysis(const SiteResult *result);

/* What a search finds it by, beside its title: its analysis, series id, dimensions and owner. */
const char *result_keywords(const SiteResult *result);

/* Its owner, and whether it is kept out of the gate; or NULL. */
const char *result_note(const MachineResult *result);
