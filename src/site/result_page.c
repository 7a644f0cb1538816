/* The page of one result: its state, its history as a chart, its siblings and its runs. */
#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "site/causes.h"
#include "site/chart.h"
#include "site/page.h"
#include "site/result_lead.h"
#include "site/words.h"

enum { LISTED_NIGHTS = 60, MOST_SIBLINGS = 30 };

#define SLOW_RUN_PERCENT 3

static const char *file_of(const SiteResult *result, const char *extension) {
    return intern_printf("%s.%s", path_part(result->address, 0), extension);
}

static Rich *subtitle(const SiteResult *result) {
    const Metric *metric = result->metric;
    Rich *text = rich_printf("%s · ", result_analysis(result));
    if (metric->dimensions)
        rich_add(text, "%s · ", text_shorten(metric->dimensions, 200));
    if (metric->better)
        rich_add(text, "%s is better · ", metric->better);
    return rich_add_span(text, "CSV", TONE_PLAIN, file_of(result, "csv"));
}

static const Chart *add_chart(SitePage *page, const SiteResult *result) {
    Rich *caption = rich_printf("Every run. A band shows the usual range: the middle 90%% of the "
                                "runs between two steps.");
    Node *figure = section_figure(site_page_top(page), "history", NULL, caption);
    figure->wide = true;
    result_fill_chart(figure->chart, page->site, result);
    return figure->chart;
}

static Rich *sibling_links(const SiblingGroup *group, const SiteResult *result) {
    const Sibling *members = &g_array_index(group->members, Sibling, 0);
    size_t count = group->members->len, own = 0;
    while (members[own].result != result)
        own++;
    size_t end = MIN(count, MAX(own + MOST_SIBLINGS / 2, MOST_SIBLINGS));
    size_t first = end - MIN(end, MOST_SIBLINGS);
    Rich *text = rich_new();
    rich_add_span(text, group->key ? intern_printf("By %s: ", group->key) : "Related: ", TONE_MUTED,
                  NULL);
    rich_add(text, first ? "… " : "");
    for (size_t i = first; i < end; i++) {
        rich_add_span(text, i > first ? " · " : NULL, TONE_MUTED, NULL);
        rich_add_span(text, text_shorten(members[i].value, 60), i == own ? TONE_STRONG : TONE_PLAIN,
                      i == own ? NULL : file_of(members[i].result, "html"));
    }
    return rich_add(text, end < count ? " …" : "");
}

static void add_siblings(Section *section, const Siblings *siblings, const SiteResult *result) {
    g_autoptr(GPtrArray) groups = siblings_of(siblings, result);
    for (unsigned i = 0; i < groups->len; i++)
        section_paragraph(section, sibling_links(groups->pdata[i], result));
}

/* What the table says of a night. */
typedef struct {
    const char *text;
    Tone tone;
    bool is_step; /* so that it is listed however long ago it was */
} Note;

static void note_add(Note *note, const char *text, Tone tone) {
    note->text = note->text ? intern_printf("%s; %s", note->text, text) : text;
    note->tone = MAX(note->tone, tone);
}

static void add_notes_of(Note *notes, const Site *site, const MachineResult *result) {
    const SiteMachine *machine = result->machine;
    const char *where = on_machine(site, machine);
    ARRAY_FOREACH (const Step, step, result->steps) {
        Note *note = &notes[machine_run(machine, step->first_run)->night];
        const char *size = step_size(step, result->track->latest.unit);
        if (step->accepted)
            note_add(note, intern_printf("%s%s, accepted: “%s”", size, where, step->accepted),
                     TONE_MUTED);
        else if (step->is_worse)
            note_add(note, intern_printf("%s%s, worse", size, where), TONE_BAD);
        else
            note_add(note, intern_printf("%s%s, better", size, where), TONE_GOOD);
        note->is_step = true;
    }
    ARRAY_FOREACH (const MachineRun, run, machine->runs)
        if (run->environment_change)
            note_add(&notes[run->night], intern_printf("%s%s", run->environment_change, where),
                     TONE_MUTED);
    Note *latest = &notes[machine_latest_run(machine)->night];
    if (result->state == STATE_FAILED || result->state == STATE_MISSING)
        note_add(latest, intern_printf("%s%s", state_name(result->state).word, where),
                 state_name(result->state).tone);
    if (result->change && result->change->machine_pct >= SLOW_RUN_PERCENT)
        note_add(latest,
                 intern_printf("the whole run%s was %s%% slower than usual", where,
                               format_fixed(result->change->machine_pct, 0)),
                 TONE_MUTED);
}

static double value_on(const MachineResult *result, const Night *night) {
    const MachineRun *run = night->runs[result->machine->index];
    return run ? track_value(result->track, run - machine_run(result->machine, 0)) : NAN;
}

static const char *report_link(const MachineRun *run) {
    return run && run->report ? intern_printf("../%s", run->report->link) : NULL;
}

static void add_night_row(Grid *grid, const SiteResult *result, const Night *night, Note note,
                          double unit_size, bool with_commit) {
    grid_text(grid, night->name);
    if (with_commit)
        grid_text(grid, night->commit)->link = night->commit_link;
    ARRAY_FOREACH (const MachineResult, on_machine, result->machines)
        grid_number(grid, value_on(on_machine, night) / unit_size)->link =
            report_link(night->runs[on_machine->machine->index]);
    grid_text(grid, note.text ? note.text : "")->tone = note.tone;
}

/* The nights on which one of its machines ran, from the result's first value on; newest first.
 * After its last value, only while it counts as missing. */
static GArray *nights_of(const Site *site, const SiteResult *result) {
    GArray *nights = array_new(size_t);
    size_t with_value = 0;
    bool is_alive = result_most_urgent(result)->state != STATE_RETIRED;
    for (size_t i = site->nights->len; i-- > 0;) {
        bool ran = false, has_any = false;
        ARRAY_FOREACH (const MachineResult, on_machine, result->machines) {
            ran |= site_night(site, i)->runs[on_machine->machine->index] != NULL;
            has_any |= has_value(value_on(on_machine, site_night(site, i)));
        }
        if (has_any || (ran && (is_alive || nights->len)))
            array_push(nights, &i);
        if (has_any)
            with_value = nights->len;
    }
    return g_array_set_size(nights, (guint)MAX(with_value, MIN(nights->len, 1)));
}

/* Returns the nights that it lists. */
static GArray *add_runs(Document *document, const Site *site, const SiteResult *result) {
    g_autoptr(GArray) nights = nights_of(site, result);
    g_autofree Note *notes = g_new0(Note, site->nights->len);
    ARRAY_FOREACH (const MachineResult, on_machine, result->machines)
        add_notes_of(notes, site, on_machine);
    bool with_commit = false, with_report = false;
    ARRAY_FOREACH (const size_t, index, nights) {
        const Night *night = site_night(site, *index);
        with_commit |= night->commit != NULL;
        for (unsigned i = 0; i < site->machines->len; i++)
            with_report |= night->runs[i] && night->runs[i]->report;
    }
    Rich *caption = rich_printf("%s", with_report ? "Values link to their reports. " : "");
    if (nights->len > LISTED_NIGHTS)
        rich_add(caption, "The table lists the latest %s runs and all earlier steps. ",
                 format_integer(LISTED_NIGHTS));
    rich_add_span(caption, "All runs as CSV", TONE_PLAIN, file_of(result, "csv"));
    Section *section = document_add_section(document, "runs", "Runs");
    Grid *grid = section_table(section, "list", NULL, caption)->grid;
    Quantity unit = result_display_unit(result);
    grid_column(grid, "Run", GRID_TEXT);
    if (with_commit)
        grid_column(grid, "Commit", GRID_TEXT);
    ARRAY_FOREACH (const MachineResult, on_machine, result->machines) {
        const char *name = site->machines->len > 1 ? on_machine->machine->name : "Value";
        grid_column(grid, *unit.unit ? intern_printf("%s (%s)", name, unit.unit) : name,
                    GRID_NUMBER);
    }
    grid_column(grid, "Note", GRID_PROSE);
    GArray *listed = array_new(size_t);
    ARRAY_FOREACH (const size_t, index, nights) {
        if (listed->len >= LISTED_NIGHTS && !notes[*index].is_step)
            continue;
        add_night_row(grid, result, site_night(site, *index), notes[*index], unit.size,
                      with_commit);
        array_push(listed, index);
    }
    return listed;
}

SitePage *result_page(const Site *site, const Siblings *siblings, const SiteResult *result) {
    SitePage *page =
        site_page_new(site, TAB_RESULTS, text_shorten(intern(text_printable(result->title)), 300),
                      subtitle(result));
    page->root = "../";
    Rich *lead = section_add(site_page_top(page), NODE_LEAD, result_lead(site, result))->text;
    g_autoptr(Dataset) causes = result_describe_cause(lead, site, result);
    const Chart *chart = add_chart(page, result);
    if (causes)
        result_add_causes(site_page_top(page), causes);
    section_paragraph(site_page_top(page), result_limits(site, result));
    add_siblings(site_page_top(page), siblings, result);
    g_autoptr(GArray) listed = add_runs(page->document, site, result);
    if (chart_has_data(chart))
        page->chart_data = result_chart_data(chart, result, listed);
    return page;
}

SitePage *former_result_page(const Site *site) {
    SitePage *page = site_page_new(site, TAB_RESULTS, "This result has moved",
                                   rich_printf("It was renamed, or its runs left the history"));
    page->root = "../";
    Rich *text = rich_add_span(rich_printf("Look for it under "), "All results", TONE_PLAIN,
                               intern_printf("../%s", tab_file(TAB_RESULTS)));
    section_add(site_page_top(page), NODE_LEAD, rich_add(text, "."));
    return page;
}
