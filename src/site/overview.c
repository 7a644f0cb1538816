/* The site's first page: every machine's latest state, and the results that need attention. */
#include "base/date.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "site/feed.h"
#include "site/page.h"
#include "site/words.h"

#include <string.h>

enum { MOST_ROWS = 40, TREND_RUNS = 60, LATEST_REPORTS = 6, MOST_NAMED = 5, LEAST_GROUP = 3 };

#define DAY (24 * 3600)

/* One row: a result on a machine, with those of its sweep that moved with it. */
typedef struct {
    const SiteResult *result;
    const MachineResult *on_machine;
    size_t related;
    const char *related_link; /* to the list of results, narrowed to these */
} Notice;

static Rich *subtitle(const Site *site) {
    Rich *text = rich_new();
    if (site->nights->len) {
        const Night *latest = site_night(site, site->nights->len - 1);
        if (latest->commit)
            rich_add(rich_add_span(rich_add(text, "commit "), latest->commit, TONE_PLAIN,
                                   latest->commit_link),
                     " · ");
    }
    rich_add_span(text, format_count(site->results->len, "result", "results"), TONE_PLAIN,
                  tab_file(TAB_RESULTS));
    rich_add_span(rich_add(text, " · "), format_count(site->machines->len, "machine", "machines"),
                  TONE_PLAIN, tab_file(TAB_MACHINES));
    if (site->reports->len)
        rich_add_span(rich_add(text, " · "), format_count(site->reports->len, "report", "reports"),
                      TONE_PLAIN, tab_file(TAB_REPORTS));
    return rich_add_span(rich_add(text, " · "), "feed", TONE_PLAIN, FEED_FILE);
}

static void start_sentence(Rich *text) {
    rich_add(text, text->spans->len ? " " : "");
}

/* On any machine. */
static size_t count_results_in_state(const Site *site, ResultState state) {
    size_t count = 0;
    for (unsigned i = 0; i < site->results->len; i++) {
        bool has_state = false;
        ARRAY_FOREACH (const MachineResult, each, ((SiteResult *)site->results->pdata[i])->machines)
            has_state |= each->state == state;
        count += has_state;
    }
    return count;
}

/* "2 results got worse on arm.", if any did. */
static void add_count_sentence(Rich *text, const Site *site, ResultState state, const char *one,
                               const char *many) {
    size_t count = count_results_in_state(site, state);
    if (!count)
        return;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GPtrArray) counts = g_ptr_array_new();
    bool is_same_on_each = true;
    size_t sum = 0;
    for (unsigned i = 0; i < site->machines->len; i++) {
        const SiteMachine *machine = site_machine(site, i);
        size_t own = machine->state_counts[state];
        if (!own)
            continue;
        is_same_on_each &= own == count;
        sum += own;
        g_ptr_array_add(names, (gpointer)machine->name);
        g_ptr_array_add(counts, (gpointer)intern_printf("%s%s", format_integer((double)own),
                                                        on_machine(site, machine)));
    }
    start_sentence(text);
    Tone tone = state == STATE_OPEN_REGRESSION ? TONE_STRONG : state_name(state).tone;
    rich_add_span(text, format_count((double)count, one, many), tone, NULL);
    /* "3 results on both machines" must not stand for two on one and a third on the other. */
    if (is_same_on_each)
        rich_add(text, "%s.", on_machines(site, names));
    else if (sum == count)
        rich_add(text, ": %s.", text_list(counts, MOST_NAMED));
    else
        rich_add(text, ": %s, with %s in common.", text_list(counts, MOST_NAMED),
                 names->len == 2 ? format_integer((double)(sum - count)) : "some");
}

/* Names the machines whose latest run was compared, and shows nothing new for the worse. */
static void add_steady_sentence(Rich *text, const Site *site) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    bool any_compared = false, has_inconclusive = false;
    for (unsigned i = 0; i < site->machines->len; i++) {
        const SiteMachine *machine = site->machines->pdata[i];
        const size_t *counts = machine->state_counts;
        any_compared |= machine->was_compared;
        if (machine->has_stopped || !machine->was_compared || counts[STATE_FAILED] ||
            counts[STATE_OVER_BUDGET] || counts[STATE_NEW_REGRESSION] || counts[STATE_MISSING])
            continue;
        g_ptr_array_add(names, (gpointer)machine->name);
        has_inconclusive |= counts[STATE_INCONCLUSIVE] > 0;
    }
    if (!any_compared) {
        start_sentence(text);
        rich_add_span(text, "Nothing could be compared with an earlier run.", TONE_WARNING, NULL);
    }
    if (!names->len)
        return;
    Tone tone = text->spans->len ? TONE_PLAIN : TONE_STRONG;
    start_sentence(text);
    rich_add_span(text, has_inconclusive ? "No clear new regression" : "No new regression", tone,
                  NULL);
    bool is_all = names->len == site->machines->len && names->len > 1;
    rich_add(text, "%s.", is_all ? " on any machine" : on_machines(site, names));
}

static Rich *lead(const Site *site) {
    Rich *text = rich_new();
    add_count_sentence(text, site, STATE_FAILED, "result failed", "results failed");
    add_count_sentence(text, site, STATE_OVER_BUDGET, "result is over budget",
                       "results are over budget");
    add_count_sentence(text, site, STATE_NEW_REGRESSION, "result got worse", "results got worse");
    add_count_sentence(text, site, STATE_MISSING, "result is missing", "results are missing");
    add_steady_sentence(text, site);
    add_count_sentence(text, site, STATE_OPEN_REGRESSION, "earlier regression is still open",
                       "earlier regressions are still open");
    return text;
}

/* They are mostly noise, so they get a line and not a table. */
static void add_inconclusive_count(Section *section, const Site *site) {
    size_t count = 0;
    for (unsigned i = 0; i < site->results->len; i++)
        count += result_most_urgent(site->results->pdata[i])->state == STATE_INCONCLUSIVE;
    if (!count)
        return;
    Rich *text = rich_add_span(
        rich_new(),
        format_count((double)count, "result is inconclusive", "results are inconclusive"),
        TONE_PLAIN, intern_printf("%s?q=inconclusive", tab_file(TAB_RESULTS)));
    section_paragraph(section,
                      rich_add(text, ": the latest run differs, but the evidence is too weak."));
}

static const char *days_text(gint64 seconds) {
    return format_count(round((double)seconds / DAY), "day", "days");
}

static void add_warnings(Section *section, const Site *site, const SiteMachine *machine) {
    const MachineRun *run = machine_latest_run(machine);
    const char *name = site->machines->len > 1 ? intern_printf(" of %s", machine->name) : "";
    size_t absent = machine->state_counts[STATE_MISSING] + machine->state_counts[STATE_FAILED];
    if (machine->has_stopped) {
        Rich *text =
            rich_add_span(rich_new(), intern_printf("%s has stopped reporting.", machine->name),
                          TONE_WARNING, NULL);
        rich_add(text, " Its last run was on %s, %s before the latest.", run_day(run),
                 days_text(site->info.date - run->info->date));
        if (!machine->timeline->labels) {
            rich_add(text, " If its runs are the past of a labelled machine, remove them and "
                           "import them again with that machine’s --label.");
        }
        section_callout(section, TONE_WARNING, text);
    } else if (absent || (run->report && text_equal(run->report->verdict, "incomplete"))) {
        Rich *text = rich_add_span(
            rich_new(), intern_printf("The latest run%s is incomplete.", name), TONE_WARNING, NULL);
        if (absent)
            rich_add(text, " It has values for %s of %s.",
                     format_integer((double)run->result_count),
                     format_count((double)(run->result_count + absent), "result", "results"));
        else
            rich_add(text, " Some of its input could not be read.");
        if (run->report)
            rich_add_span(rich_add(text, " "), "Open its report", TONE_PLAIN, run->report->link);
        section_callout(section, TONE_WARNING, text);
    }
}

static double change_size(const MachineResult *result) {
    return result->has_cause ? fabs(percent_change(result->cause.before, result->cause.after))
                             : NAN;
}

static int compare_findings(gconstpointer a, gconstpointer b) {
    const MachineResult *first = ((const Notice *)a)->on_machine;
    const MachineResult *second = ((const Notice *)b)->on_machine;
    if (first->state != second->state)
        return first->state < second->state ? -1 : 1;
    return number_compare_falling(change_size(first), change_size(second));
}

static bool moved_together(const MachineResult *a, const MachineResult *b) {
    return b && a->state == b->state && a->has_cause == b->has_cause &&
           (!a->has_cause || a->cause.first_run == b->cause.first_run);
}

/* The search for the words that all of these results have in their titles. */
static const char *search_link(const SiteResult *first, const GPtrArray *others) {
    g_auto(GStrv) words = g_strsplit_set(first->title, " /,=", -1);
    g_autoptr(GString) search = g_string_new(NULL);
    for (char **word = words; *word; word++) {
        bool is_shared = **word && !text_equal(*word, "·");
        for (unsigned i = 0; is_shared && i < others->len; i++)
            is_shared = strstr(((const SiteResult *)others->pdata[i])->title, *word);
        if (is_shared)
            g_string_append_printf(search, "%s%s", search->len ? " " : "", *word);
    }
    g_autofree char *escaped = g_uri_escape_string(search->str, NULL, FALSE);
    return intern_printf("%s?q=%s", tab_file(TAB_RESULTS), escaped);
}

/* Marks as shown the largest set of siblings that moved with the finding, and counts them. */
static void fold_related(Notice *finding, const Siblings *siblings, GHashTable *shown) {
    g_autoptr(GPtrArray) groups = siblings_of(siblings, finding->result);
    g_autoptr(GPtrArray) largest = g_ptr_array_new();
    for (unsigned i = 0; i < groups->len; i++) {
        g_autoptr(GPtrArray) moved = g_ptr_array_new();
        ARRAY_FOREACH (const Sibling, sibling, ((const SiblingGroup *)groups->pdata[i])->members) {
            const MachineResult *other = result_on(sibling->result, finding->on_machine->machine);
            if (moved_together(finding->on_machine, other) && !g_hash_table_contains(shown, other))
                g_ptr_array_add(moved, (gpointer)sibling->result);
        }
        if (moved->len + 1 >= LEAST_GROUP && moved->len > largest->len) {
            g_ptr_array_unref(largest);
            largest = g_steal_pointer(&moved);
        }
    }
    finding->related = largest->len;
    finding->related_link = largest->len ? search_link(finding->result, largest) : NULL;
    for (unsigned i = 0; i < largest->len; i++)
        g_hash_table_add(shown,
                         (gpointer)result_on(largest->pdata[i], finding->on_machine->machine));
}

/* Moves the other machines' rows for a result up to its first. */
static void keep_results_together(GArray *findings) {
    Notice *rows = (Notice *)(void *)findings->data;
    for (unsigned i = 1; i < MIN(findings->len, MOST_ROWS); i++) {
        for (unsigned later = i; later < findings->len; later++) {
            Notice row = rows[later];
            if (row.result == rows[i - 1].result &&
                row.on_machine->state == rows[i - 1].on_machine->state) {
                memmove(&rows[i + 1], &rows[i], (later - i) * sizeof row);
                rows[i] = row;
                break;
            }
        }
    }
}

/* The results whose state is from `first` to `last`, the most urgent and then the largest first. */
static GArray *findings_of(const Site *site, const Siblings *siblings, ResultState first,
                           ResultState last) {
    g_autoptr(GArray) all = array_new(Notice);
    for (unsigned i = 0; i < site->results->len; i++) {
        const SiteResult *result = site->results->pdata[i];
        ARRAY_FOREACH (const MachineResult, each, result->machines)
            if (each->state >= first && each->state <= last)
                array_push(all, &(Notice){.result = result, .on_machine = each});
    }
    g_array_sort(all, compare_findings);
    GArray *findings = array_new(Notice);
    g_autoptr(GHashTable) shown = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH (Notice, finding, all)
        if (g_hash_table_add(shown, (gpointer)finding->on_machine))
            fold_related(array_push(findings, finding), siblings, shown);
    keep_results_together(findings);
    return findings;
}

static const char *age_of(const Site *site, const MachineResult *result, size_t first_run) {
    const MachineRun *run = machine_run(result->machine, first_run);
    if (first_run + 1 == result->machine->runs->len && !result->machine->has_stopped)
        return "latest run";
    if (run->info->date && site->info.date - run->info->date >= DAY)
        return days_text(site->info.date - run->info->date);
    return format_count((double)(result->machine->runs->len - first_run), "run", "runs");
}

static void add_since(Grid *grid, const Site *site, const MachineResult *result) {
    Step cause = result->cause;
    if (!result->has_cause && result->state == STATE_OVER_BUDGET) {
        cause.first_run = result->track->first_run; /* it never met the budget */
    } else if (!result->has_cause) {
        const MachineRun *good = run_with_value_before(result, result->machine->runs->len);
        cause.last_good_run = good ? (size_t)(good - machine_run(result->machine, 0)) : 0;
        cause.first_run = good ? MIN(cause.last_good_run + 1, result->machine->runs->len - 1)
                               : result->track->first_run;
        cause.first_bad_run = good ? cause.first_run : 0;
    }
    Span commits = step_commits(site, result, &cause);
    const Night *night = site_night(site, machine_run(result->machine, cause.first_run)->night);
    Cell *cell = grid_text(grid, commits.text ? commits.text : night->name);
    cell->link = commits.link;
    cell->detail = age_of(site, result, cause.first_run);
}

static const char *finding_detail(const Notice *finding) {
    const char *reason = finding->on_machine->cause.accepted;
    g_autoptr(GString) detail = g_string_new(NULL);
    if (finding->result->owner)
        g_string_append_printf(detail, "%s ", text_shorten(finding->result->owner, 80));
    if (finding->related)
        g_string_append_printf(detail, "and %zu related ", finding->related);
    if (reason)
        g_string_append_printf(detail, "“%s”", text_shorten(reason, 160));
    return run_text(g_strchomp(detail->str));
}

static void add_finding(Grid *grid, const Site *site, const Notice *finding) {
    const MachineResult *result = finding->on_machine;
    const Metric *metric = finding->result->metric;
    Cell *name = add_result_cell(grid, finding->result);
    name->detail = finding_detail(finding);
    name->detail_link = finding->related_link;
    Cell *state = add_state_cell(grid, result->state);
    if (result->state == STATE_NEW_REGRESSION) /* the section's title says the rest */
        state->text = "New";
    else if (result->state == STATE_OPEN_REGRESSION)
        state->text = "Open";
    if (site->machines->len > 1)
        grid_text(grid, result->machine->name);
    const Step *cause = result->has_cause ? &result->cause : NULL;
    double before = cause ? cause->before : NAN;
    if (!cause && !has_value(latest_value(result)))
        before = last_known_value(result);
    grid_text(grid, result_value_text(metric, before));
    grid_text(grid, result_value_text(metric, cause ? cause->after : latest_value(result)));
    Tone tone = state_name(result->state).tone;
    grid_text(grid, cause ? step_size(cause, metric->unit) : NULL)->tone =
        tone == TONE_BAD || tone == TONE_GOOD ? tone : TONE_PLAIN;
    add_trend_cell(grid, result, TREND_RUNS);
    add_since(grid, site, result);
}

static void add_findings(Section *section, const Site *site, const Siblings *siblings,
                         ResultState first, ResultState last) {
    g_autoptr(GArray) findings = findings_of(site, siblings, first, last);
    Grid *grid = section_table(section, "results", NULL, NULL)->grid;
    grid_column(grid, "Result", GRID_PROSE);
    grid_column(grid, "State", GRID_BADGE);
    if (site->machines->len > 1)
        grid_column(grid, "Machine", GRID_TEXT);
    grid_number_columns(grid, "Before|Now|Change");
    grid_mark_main_column(grid);
    grid_column(grid, intern_printf("Last %u runs", MIN(site->nights->len, TREND_RUNS)),
                GRID_TREND);
    grid_column(grid, "Since", GRID_TEXT);
    for (unsigned i = 0; i < MIN(findings->len, MOST_ROWS); i++)
        add_finding(grid, site, &g_array_index(findings, Notice, i));
    if (findings->len > MOST_ROWS) {
        Rich *text = rich_printf("%s left out; ", format_count(findings->len - MOST_ROWS,
                                                               "more row is", "more rows are"));
        rich_add_span(text, "All results", TONE_PLAIN, tab_file(TAB_RESULTS));
        section_paragraph(section, rich_add(text, " gives the state of each."));
    }
}

SitePage *overview_page(const Site *site, const Siblings *siblings) {
    const char *title = site->info.date ? date_long_text(site->info.date) : "The latest run";
    SitePage *page = site_page_new(site, TAB_OVERVIEW, title, subtitle(site));
    Document *document = page->document;
    Section *top = site_page_top(page);
    section_add(top, NODE_LEAD, lead(site));
    for (unsigned i = 0; i < site->machines->len; i++)
        add_warnings(top, site, site->machines->pdata[i]);
    if (site->machines->len > 1)
        add_machine_table(top, site);
    add_inconclusive_count(top, site);
    add_findings(document_add_section(document, "regressions", "Regressions"), site, siblings,
                 STATE_FAILED, STATE_OPEN_REGRESSION);
    add_findings(document_add_section(document, "accepted", "Accepted or not gated"), site,
                 siblings, STATE_ACCEPTED, STATE_NOT_GATED);
    add_findings(document_add_section(document, "missing", "Missing"), site, siblings,
                 STATE_MISSING, STATE_MISSING);
    add_findings(document_add_section(document, "improvements", "Improvements"), site, siblings,
                 STATE_IMPROVED, STATE_IMPROVED);
    add_report_table(document_add_section(document, "reports", "Latest reports"), site,
                     MAX(LATEST_REPORTS, site->machines->len));
    return page;
}
