/* The page of the machines, and their latest results side by side. */
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "site/page.h"
#include "site/words.h"
#include "stats/summary.h"

enum { MOST_CHANGES = 30, MOST_REFERENCES = 12 };

static Cell machine_state(const SiteMachine *machine) {
    const size_t *counts = machine->state_counts;
    const SiteReport *report = machine_latest_run(machine)->report;
    if (machine->has_stopped)
        return (Cell){.text = "Stopped", .tone = TONE_WARNING};
    for (ResultState state = 0; state <= STATE_NEW_REGRESSION; state++)
        if (counts[state])
            return (Cell){.text = state_name(state).word, .tone = TONE_BAD};
    if (counts[STATE_MISSING] || (report && text_equal(report->verdict, "incomplete")))
        return (Cell){.text = "Incomplete", .tone = TONE_WARNING};
    ResultState state = STATE_NOT_COMPARED;
    if (counts[STATE_OPEN_REGRESSION])
        state = STATE_OPEN_REGRESSION;
    else if (machine->was_compared)
        state = STATE_UNCHANGED;
    return (Cell){.text = state_name(state).word, .tone = state_name(state).tone};
}

static void add_machine_row(Grid *grid, const Site *site, const SiteMachine *machine) {
    const MachineRun *run = machine_latest_run(machine);
    const Night *night = site_night(site, run->night);
    const size_t *counts = machine->state_counts;
    grid_text(grid, machine_name_or(machine, "unlabelled"));
    *grid_text(grid, "") = machine_state(machine);
    grid_text(grid, night->name)->link = run->report ? run->report->link : NULL;
    grid_text(grid, night->commit)->link = night->commit_link;
    add_count_cell(grid, run->result_count, TONE_PLAIN);
    add_count_cell(grid, counts[STATE_NEW_REGRESSION] + counts[STATE_OVER_BUDGET], TONE_BAD);
    add_count_cell(grid, counts[STATE_OPEN_REGRESSION], TONE_BAD);
    add_count_cell(grid, counts[STATE_FAILED] + counts[STATE_MISSING], TONE_WARNING);
    add_count_cell(grid, machine->runs->len, TONE_PLAIN);
}

void add_machine_table(Section *section, const Site *site) {
    Grid *grid = section_table(section, "machines", NULL, NULL)->grid;
    grid_column(grid, "Machine", GRID_TEXT);
    grid_column(grid, "State", GRID_BADGE);
    grid_column(grid, "Latest run", GRID_TEXT);
    grid_column(grid, "Commit", GRID_TEXT);
    grid_number_columns(grid, "Results|New regressions");
    grid_mark_main_column(grid);
    grid_number_columns(grid, "Open regressions|Failed or missing|Runs");
    for (unsigned i = 0; i < site->machines->len; i++)
        add_machine_row(grid, site, site->machines->pdata[i]);
}

static void add_descriptions(Section *section, const Site *site) {
    Node *list = section_list(section, false);
    for (unsigned i = 0; i < site->machines->len; i++) {
        const SiteMachine *machine = site->machines->pdata[i];
        bool name_says_all = machine_latest_run(machine)->info->label_count == 1;
        const char *labels = name_says_all ? NULL : machine->timeline->labels;
        const StoredRun *latest = timeline_run(machine->timeline, machine->runs->len - 1);
        const char *environment = environment_text(&latest->environment);
        if (labels || environment)
            list_add(list, rich_printf("*%s:* %s%s%s", machine_name_or(machine, "Environment"),
                                       labels, labels && environment ? " · " : "", environment));
    }
}

static void add_environment_changes(Section *section, const Site *site) {
    Node *table = section_table(section, "changes", NULL, NULL);
    grid_column(table->grid, "Run", GRID_TEXT);
    grid_column(table->grid, "Machine", GRID_TEXT);
    grid_column(table->grid, "Change", GRID_PROSE);
    size_t count = 0;
    for (size_t n = site->nights->len; n-- > 0;) {
        for (unsigned i = 0; i < site->machines->len; i++) {
            const MachineRun *run = site_night(site, n)->runs[i];
            if (!run || !run->environment_change || ++count > MOST_CHANGES)
                continue;
            grid_text(table->grid, site_night(site, n)->name)->link =
                run->report ? run->report->link : NULL;
            grid_text(table->grid, site_machine(site, i)->name);
            grid_text(table->grid, run->environment_change);
        }
    }
    if (count > MOST_CHANGES)
        table->text =
            rich_printf("The latest %s of %s changes; each result’s runs note the others.",
                        format_integer(MOST_CHANGES), format_integer((double)count));
}

static double level_on(const SiteResult *result, const SiteMachine *machine) {
    const MachineResult *on_machine = result_on(result, machine);
    return on_machine ? recent_level(on_machine) : NAN;
}

static double speedup_of(const SiteResult *result, const SiteMachine *machine,
                         const SiteMachine *reference) {
    const Metric *metric = result->metric;
    return gain_between(metric->better, metric->unit, level_on(result, reference),
                        level_on(result, machine));
}

const char *machines_page_file(const Site *site, const SiteMachine *reference) {
    if (reference == first_reporting_machine(site))
        return tab_file(TAB_MACHINES);
    if (reference->index >= MOST_REFERENCES)
        return NULL;
    return intern_printf("machines-against%s.html", reference->suffix);
}

static Rich *reference_choice(const Site *site, const SiteMachine *reference) {
    Rich *text = rich_add_span(rich_new(), "Reference: ", TONE_MUTED, NULL);
    for (unsigned i = 0; i < site->machines->len; i++) {
        const SiteMachine *machine = site_machine(site, i);
        const char *file = machines_page_file(site, machine);
        if (!file)
            continue;
        rich_add_span(text, i ? " · " : NULL, TONE_MUTED, NULL);
        if (machine == reference)
            rich_add_span(text, machine->name, TONE_STRONG, NULL);
        else
            rich_add_span(text, machine->name, TONE_PLAIN, intern_printf("%s#side-by-side", file));
    }
    return text;
}

/* Over times and rates alone, since a size says nothing of a machine's speed. */
static Rich *overall_speed(const Site *site, const SiteMachine *machine,
                           const SiteMachine *reference) {
    g_autoptr(GArray) speedups = array_new(double);
    for (unsigned i = 0; i < site->results->len; i++) {
        const SiteResult *result = site->results->pdata[i];
        const char *unit = result->metric->unit;
        double speedup = speedup_of(result, machine, reference);
        if (unit && (has_value(unit_seconds(unit)) || g_str_has_suffix(unit, "/s")) &&
            has_value(speedup))
            array_push(speedups, &speedup);
    }
    if (!speedups->len)
        return rich_printf("%s shares no time or rate with %s.", machine->name, reference->name);
    Summary summary = stats_summarise(doubles(speedups), speedups->len);
    Rich *text =
        rich_printf("*%s is %s as fast as %s*", machine->name,
                    format_quantity(stats_geometric_mean(doubles(speedups), speedups->len), "x"),
                    reference->name);
    if (speedups->len > 1)
        rich_add(text, ": the geometric mean of %s results, which run from %s to %s.",
                 format_integer(speedups->len), format_quantity(summary.min, "x"),
                 format_quantity(summary.max, "x"));
    else
        rich_add(text, " in the one time or rate that they share.");
    const SiteMachine *stopped = machine->has_stopped ? machine : reference;
    if (stopped->has_stopped)
        rich_add(text, " %s has not run since %s.", stopped->name,
                 run_day(machine_latest_run(stopped)));
    return text;
}

static void add_side_by_side_row(Grid *grid, const Site *site, const SiteResult *result,
                                 const SiteMachine *reference) {
    add_result_cell(grid, result)->keywords = result_keywords(result);
    for (unsigned m = 0; m < site->machines->len; m++)
        grid_text(grid, result_value_text(result->metric, level_on(result, site_machine(site, m))));
    for (unsigned m = 0; m < site->machines->len; m++)
        if (site_machine(site, m) != reference)
            grid_text(grid,
                      format_quantity(speedup_of(result, site_machine(site, m), reference), "x"));
}

static void add_side_by_side(Section *section, const Site *site, const SiteMachine *reference) {
    section_paragraph(section, reference_choice(site, reference));
    for (unsigned m = 0; m < site->machines->len; m++)
        if (site_machine(site, m) != reference)
            section_paragraph(section, overall_speed(site, site_machine(site, m), reference));
    Rich *caption = rich_printf(
        "The results that several machines have. Each value is the median of the last %s runs, or "
        "of those since a step. A speed-up above 1 is better than %s.",
        format_integer(RECENT_RUNS), reference->name);
    Grid *grid = section_table(section, "values", NULL, caption)->grid;
    grid_column(grid, "Result", GRID_PROSE);
    for (unsigned m = 0; m < site->machines->len; m++)
        grid_column(grid, site_machine(site, m)->name, GRID_NUMBER);
    for (unsigned m = 0; m < site->machines->len; m++)
        if (site_machine(site, m) != reference)
            grid_column(grid, intern_printf("Speed-up of %s", site_machine(site, m)->name),
                        GRID_NUMBER);
    grid_mark_main_column(grid);
    for (unsigned i = 0; i < site->results->len; i++) {
        const SiteResult *result = site->results->pdata[i];
        if (result->machines->len > 1 && result_most_urgent(result)->state != STATE_RETIRED)
            add_side_by_side_row(grid, site, result, reference);
    }
}

SitePage *machines_page(const Site *site, const SiteMachine *reference) {
    SitePage *page =
        site_page_new(site, TAB_MACHINES, "Machines",
                      rich_printf("%s. Runs with the same labels belong to one machine.",
                                  format_count(site->machines->len, "machine", "machines")));
    add_machine_table(site_page_top(page), site);
    add_descriptions(site_page_top(page), site);
    add_environment_changes(
        document_add_section(page->document, "environment", "Changes of environment"), site);
    if (site->machines->len > 1)
        add_side_by_side(document_add_section(page->document, "side-by-side", "Side by side"), site,
                         reference);
    return page;
}
