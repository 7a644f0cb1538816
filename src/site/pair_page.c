/* compare.html as it is without scripts, and the comparisons that it then offers. They say what
 * templates/compare.js says of the same two runs. */
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "site/page.h"
#include "site/words.h"
#include "stats/summary.h"

/* Results without a clear change are listed until the table has this many rows. */
enum { ENOUGH_ROWS = 200, MOST_CHANGES = 3 };

/* The least and the greatest factor for which a bar has its whole length. */
#define SHORTEST_FULL_BAR 1.25
#define LONGEST_BAR 5.0

typedef struct {
    const MachineResult *result;
    RunValue before, now;
    PairOutcome outcome;
} Row;

static PairOutcome outcome_of(const MachineResult *result, RunValue before, RunValue now) {
    const Account *account = result->track->account;
    double budget = result->result->budget;
    if (!has_value(now.value))
        return track_failed_in(result->track, result->machine->runs->len - 1) ? OUTCOME_FAILED
                                                                              : OUTCOME_MISSING;
    if (is_past_budget(now.value, budget, account->lower_is_better))
        return OUTCOME_OVER_BUDGET;
    if (!has_value(before.value))
        return OUTCOME_NEW;
    Verdict verdict = verdict_between(before, now, account);
    if (verdict == VERDICT_UNCHANGED)
        return OUTCOME_SAME;
    if (verdict == VERDICT_INCONCLUSIVE)
        return OUTCOME_INCONCLUSIVE;
    if (!result->track->latest.better)
        return OUTCOME_CHANGED;
    return verdict == VERDICT_REGRESSED ? OUTCOME_WORSE : OUTCOME_BETTER;
}

static double row_size(const Row *row) {
    double size = change_magnitude(row->before.value, row->now.value);
    return isnan(size) ? 0 : size;
}

static int compare_rows(gconstpointer a, gconstpointer b) {
    const Row *first = a, *second = b;
    if (first->outcome != second->outcome)
        return first->outcome < second->outcome ? -1 : 1;
    return (row_size(first) < row_size(second)) - (row_size(first) > row_size(second));
}

static GArray *rows_of_pair(const FixedPair *pair) {
    const SiteMachine *machine = pair->machine;
    size_t latest = machine->runs->len - 1;
    GArray *rows = array_new(Row);
    for (unsigned i = 0; i < machine->results->len; i++) {
        const MachineResult *result = machine->results->pdata[i];
        Row row = {result, result_reading(result, pair->baseline), result_reading(result, latest)};
        row.outcome = outcome_of(result, row.before, row.now);
        if (row.outcome != OUTCOME_MISSING ||
            (has_value(row.before.value) && !timeline_run(machine->timeline, latest)->is_partial))
            array_push(rows, &row);
    }
    g_array_sort(rows, compare_rows);
    return rows;
}

static size_t count_rows(const GArray *rows, PairOutcome outcome) {
    size_t count = 0;
    ARRAY_FOREACH (const Row, row, rows)
        count += row->outcome == outcome;
    return count;
}

/* Over the same results as a report's mean gain. */
static void add_average(Rich *text, const GArray *rows) {
    g_autoptr(GArray) gains = array_new(double);
    bool are_times = true;
    ARRAY_FOREACH (const Row, row, rows) {
        const Account *account = row->result->track->account;
        double gain = gain_between(row->result->track->latest.better, account->unit,
                                   row->before.value, row->now.value);
        if (!account->is_gated || !has_value(gain))
            continue;
        array_push(gains, &gain);
        are_times &= account->lower_is_better && has_value(unit_seconds(account->unit));
    }
    if (gains->len < 2)
        return;
    double gain = stats_geometric_mean(doubles(gains), gains->len);
    const char *which = gains->len == rows->len
                            ? "they"
                            : intern_printf("%s compared results", format_integer(gains->len));
    double percent = 100 * fabs(are_times ? 1 / gain - 1 : gain - 1);
    if (percent < 0.05)
        return;
    if (are_times)
        rich_add(text, " On average, %s take %s%% %s time.", which, format_fixed(percent, 1),
                 gain > 1 ? "less" : "more");
    else
        rich_add(text, " On average, %s are %s%% %s.", which, format_fixed(percent, 1),
                 gain > 1 ? "better" : "worse");
}

/* "3 results are worse, 17 better and 8 the same." */
static Rich *lead(const GArray *rows) {
    Rich *text = rich_new();
    size_t told = 0;
    if (count_rows(rows, OUTCOME_INCONCLUSIVE) &&
        g_array_index(rows, Row, 0).outcome == OUTCOME_INCONCLUSIVE)
        rich_add(text, "*No result is clearly worse or better.* ");
    for (PairOutcome outcome = 0; outcome < OUTCOMES; outcome++) {
        size_t count = count_rows(rows, outcome);
        if (!count)
            continue;
        OutcomeName name = outcome_name(outcome);
        const char *number = told ? format_integer((double)count)
                                  : format_count((double)count, "result is", "results are");
        if (told)
            rich_add(text, told + count == rows->len ? " and " : ", ");
        rich_add_span(text, intern_printf("%s %s", number, name.adjective),
                      name.tone == TONE_MUTED ? TONE_PLAIN : name.tone, NULL);
        told += count;
    }
    rich_add(text, told ? "." : "These runs have no results.");
    add_average(text, rows);
    return text;
}

/* The largest step between the runs that went the way of the change. */
static void add_step_cell(Grid *grid, const Site *site, const FixedPair *pair, const Row *row) {
    const Step *largest = NULL;
    size_t count = 0;
    ARRAY_FOREACH (const Step, step, row->result->steps) {
        if (step->first_run <= pair->baseline)
            continue;
        count++;
        if (step_rises(step) == (row->now.value > row->before.value) &&
            (!largest || change_magnitude(step->before, step->after) >
                             change_magnitude(largest->before, largest->after)))
            largest = step;
    }
    if (!largest || row->outcome == OUTCOME_SAME || !(row_size(row) > 0)) {
        grid_text(grid, "");
        return;
    }
    StepWords words = step_words(site, row->result, largest);
    Cell *cell = grid_text(grid, words.place.text);
    cell->link = words.place.link;
    cell->detail = count > 1
                       ? intern_printf("%s; %s", words.detail,
                                       format_count((double)count - 1, "other step", "other steps"))
                       : words.detail;
}

static double bar_size(const Row *row) {
    return row->outcome == OUTCOME_WORSE || row->outcome == OUTCOME_BETTER ? row_size(row) : 0;
}

static void add_row(Grid *grid, const Site *site, const FixedPair *pair, const Row *row,
                    double largest) {
    const SiteResult *result = row->result->result;
    const char *unit = result->metric->unit;
    OutcomeName name = outcome_name(row->outcome);
    bool has_both = has_value(row->before.value) && has_value(row->now.value);
    Cell *title = add_result_cell(grid, result);
    title->detail = result_note(row->result);
    title->keywords = result_keywords(result);
    grid_text(grid, name.word)->tone = name.tone;
    grid_text(grid, result_value_text(result->metric, row->before.value));
    grid_text(grid, result_value_text(result->metric, row->now.value));
    Step change = {.before = row->before.value, .after = row->now.value};
    grid_text(grid, has_both ? step_size(&change, unit) : NULL)->tone =
        has_both ? name.tone : TONE_PLAIN;
    grid_text(grid, has_both ? noise_text(row->before, row->now, unit) : NULL)->tone = TONE_MUTED;
    grid_bar(grid, fmin(1, bar_size(row) / largest))->tone = name.tone;
    add_step_cell(grid, site, pair, row);
}

static void add_table(Section *section, const Site *site, const FixedPair *pair,
                      const GArray *rows) {
    Grid *grid = section_table(section, "pair", NULL, NULL)->grid;
    grid_column(grid, "Result", GRID_PROSE);
    grid_column(grid, "Verdict", GRID_BADGE);
    grid_number_columns(grid, "Baseline|Current|Change");
    grid_mark_main_column(grid);
    grid_column(grid, "Noise", GRID_NUMBER);
    grid_column(grid, "", GRID_BAR);
    grid_column(grid, "Largest step", GRID_PROSE);
    double largest = log(SHORTEST_FULL_BAR);
    ARRAY_FOREACH (const Row, row, rows)
        largest = fmax(largest, fmin(bar_size(row), log(LONGEST_BAR)));
    ARRAY_FOREACH (const Row, row, rows)
        if (row->outcome < OUTCOME_INCONCLUSIVE || grid_height(grid) < ENOUGH_ROWS)
            add_row(grid, site, pair, row, largest);
    if (grid_height(grid) < rows->len)
        section_paragraph(section,
                          rich_printf("%s inconclusive, new or the same.",
                                      format_count((double)(rows->len - grid_height(grid)),
                                                   "further result is", "further results are")));
}

static void add_environment_changes(Section *section, const Site *site, const FixedPair *pair) {
    g_autoptr(GPtrArray) changes = g_ptr_array_new();
    for (size_t i = pair->baseline + 1; i < pair->machine->runs->len; i++) {
        const MachineRun *run = machine_run(pair->machine, i);
        if (run->environment_change)
            g_ptr_array_add(changes, (gpointer)intern_printf("%s (%s)", run->environment_change,
                                                             site_night(site, run->night)->name));
    }
    if (changes->len)
        section_callout(section, TONE_WARNING,
                        rich_printf("The environment changed between these runs: %s.",
                                    text_list(changes, MOST_CHANGES)));
}

static Rich *method(void) {
    return rich_printf("A result is the same if it changed by less than its threshold, and "
                       "inconclusive if noise can account for the change. The noise comes from the "
                       "runs around each of the two. The average is a geometric mean.");
}

static void add_run_span(Rich *text, const Site *site, const MachineRun *run) {
    rich_add_span(text, site_night(site, run->night)->description, TONE_PLAIN,
                  run->report ? run->report->link : NULL);
}

SitePage *fixed_pair_page(const Site *site, const FixedPair *pair) {
    const SiteMachine *machine = pair->machine;
    Rich *subtitle = rich_printf("Baseline: ");
    add_run_span(subtitle, site, machine_run(machine, pair->baseline));
    add_run_span(rich_add(subtitle, " · Current: "), site, machine_latest_run(machine));
    SitePage *page =
        site_page_new(site, TAB_COMPARE,
                      intern_printf("The latest run%s against %c%s", on_machine(site, machine),
                                    g_ascii_tolower(pair->words[0]), pair->words + 1),
                      subtitle);
    g_autoptr(GArray) rows = rows_of_pair(pair);
    Section *top = site_page_top(page);
    section_add(top, NODE_LEAD, lead(rows));
    add_environment_changes(top, site, pair);
    add_table(top, site, pair, rows);
    section_paragraph(top, method());
    return page;
}

SitePage *compare_page(const Site *site, const GArray *fixed_pairs) {
    SitePage *page = site_page_new(site, TAB_COMPARE, "Compare two runs", rich_new());
    page->script = site->machines->len ? "compare.js" : NULL;
    section_paragraph(site_page_top(page), fixed_pairs->len
                                               ? method()
                                               : rich_printf("No machine has a second run yet."));
    Section *section = document_add_section(page->document, "latest", "The latest run");
    Grid *grid = section_table(section, "pairs", NULL, NULL)->grid;
    grid_column(grid, "Against", GRID_TEXT);
    if (site->machines->len > 1)
        grid_column(grid, "Machine", GRID_TEXT);
    grid_column(grid, "Baseline", GRID_TEXT);
    grid_column(grid, "Commit", GRID_TEXT);
    grid_number_columns(grid, "Worse|Better|Inconclusive|Same");
    ARRAY_FOREACH (const FixedPair, pair, fixed_pairs) {
        const SiteMachine *machine = pair->machine;
        g_autoptr(GArray) rows = rows_of_pair(pair);
        Cell *cell = grid_text(grid, pair->words);
        cell->link = pair->file;
        if (site->machines->len > 1)
            grid_text(grid, machine->name);
        const Night *night = site_night(site, machine_run(machine, pair->baseline)->night);
        grid_text(grid, night->name);
        grid_text(grid, night->commit)->link = night->commit_link;
        add_count_cell(grid, count_rows(rows, OUTCOME_WORSE), TONE_BAD);
        add_count_cell(grid, count_rows(rows, OUTCOME_BETTER), TONE_GOOD);
        add_count_cell(grid, count_rows(rows, OUTCOME_INCONCLUSIVE), TONE_PLAIN);
        add_count_cell(grid, count_rows(rows, OUTCOME_SAME), TONE_PLAIN);
    }
    return page;
}
