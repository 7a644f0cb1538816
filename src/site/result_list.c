/* The page of all results. */
#include "base/intern.h"
#include "records/dimensions.h"
#include "site/page.h"
#include "site/words.h"

#include <string.h>

enum { MOST_SIDE_BY_SIDE = 3, TREND_RUNS = 40 };

/* The dimensions whose values the title does not show, so that a search finds them too. */
static const char *further_dimensions(const SiteResult *result) {
    g_autoptr(GArray) dimensions = dimensions_split(result->metric->dimensions);
    const char *further = NULL;
    ARRAY_FOREACH (const Dimension, dimension, dimensions)
        if (!strstr(result->title, dimension->value))
            further = dimensions_add(further, dimension->key, dimension->value);
    return further;
}

static void add_latest(Grid *grid, const SiteResult *result, const MachineResult *on_machine) {
    grid_text(grid,
              on_machine ? result_value_text(result->metric, latest_value(on_machine)) : NULL);
    add_trend_cell(grid, on_machine, TREND_RUNS);
}

/* "on arm; Open regression on x86": where its most urgent state is, and the others of note. */
static const char *state_places(const Site *site, const SiteResult *result) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (ResultState state = 0; site->machines->len > 1 && state < STATES; state++) {
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        ARRAY_FOREACH (const MachineResult, each, result->machines)
            if (each->state == state)
                g_ptr_array_add(names, (gpointer)each->machine->name);
        if (!names->len || (text->len && state == STATE_UNCHANGED))
            continue;
        if (text->len)
            g_string_append_printf(text, "; %s", state_name(state).word);
        g_string_append(text, on_machines(site, names));
    }
    return run_text(g_strchug(text->str));
}

static const char *machine_keywords(const SiteResult *result) {
    GString *text = g_string_new(NULL);
    ARRAY_FOREACH (const MachineResult, each, result->machines)
        if (each->machine->timeline->labels)
            g_string_append_printf(text, " %s", each->machine->timeline->labels);
    return intern_take_string(text);
}

static void add_row(Grid *grid, const Site *site, const SiteResult *result) {
    const MachineResult *urgent = result_most_urgent(result);
    Cell *name = add_result_cell(grid, result);
    name->detail = further_dimensions(result);
    name->keywords = intern_printf("%s%s", result_keywords(result), machine_keywords(result));
    add_state_cell(grid, urgent->state)->detail = state_places(site, result);
    if (site->machines->len > MOST_SIDE_BY_SIDE) {
        grid_text(grid, urgent->machine->name);
        add_latest(grid, result, urgent);
        return;
    }
    for (unsigned i = 0; i < site->machines->len; i++)
        add_latest(grid, result, result_on(result, site->machines->pdata[i]));
}

SitePage *result_list_page(const Site *site) {
    Rich *subtitle = rich_printf("%s, each with its latest value and its last %s runs",
                                 format_count(site->results->len, "result", "results"),
                                 format_integer(TREND_RUNS));
    bool side_by_side = site->machines->len <= MOST_SIDE_BY_SIDE;
    if (!side_by_side)
        rich_add(subtitle, " on the machine where its state is the worst");
    SitePage *page = site_page_new(site, TAB_RESULTS, "All results", subtitle);
    Grid *grid = section_table(site_page_top(page), "results", NULL, NULL)->grid;
    grid_column(grid, "Result", GRID_PROSE);
    grid_column(grid, "State", GRID_BADGE);
    if (!side_by_side)
        grid_column(grid, "Machine", GRID_TEXT);
    for (unsigned i = 0; i < (side_by_side ? site->machines->len : 1); i++) {
        const SiteMachine *machine = site_machine(site, i);
        grid_column(grid, side_by_side && site->machines->len > 1 ? machine->name : "Latest",
                    GRID_NUMBER);
        if (machine == first_reporting_machine(site))
            grid_mark_main_column(grid);
        grid_column(grid, "Trend", GRID_TREND);
    }
    for (int retired = 0; retired <= 1; retired++)
        for (unsigned i = 0; i < site->results->len; i++)
            if ((result_most_urgent(site->results->pdata[i])->state == STATE_RETIRED) == retired)
                add_row(grid, site, site->results->pdata[i]);
    return page;
}
