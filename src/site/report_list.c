/* The page of all reports. */
#include "base/date.h"
#include "base/intern.h"
#include "base/text.h"
#include "site/page.h"
#include "site/words.h"

static void add_verdict(Grid *grid, const SiteReport *report) {
    static const struct {
        const char *verdict, *word;
        Tone tone;
    } words[] = {{"failed", "Failed", TONE_BAD},
                 {"worse", "Worse", TONE_BAD},
                 {"incomplete", "Incomplete", TONE_WARNING},
                 {"better", "Better", TONE_GOOD},
                 {"steady", "Steady", TONE_MUTED},
                 {"not compared", "Not compared", TONE_MUTED}};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (text_equal(words[i].verdict, report->verdict)) {
            grid_text(grid, words[i].word)->tone = words[i].tone;
            return;
        }
    }
    grid_text(grid, NULL)->tone = TONE_MUTED;
}

static const char *machine_of(const Site *site, const RunInfo *run) {
    for (unsigned i = 0; i < site->machines->len; i++) {
        const SiteMachine *machine = site->machines->pdata[i];
        if (machine->timeline->labels == labels_text(run))
            return machine->name;
    }
    return labels_text(run);
}

static const char *machines_of(const Site *site, const SiteReport *report) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH (const RunInfo, job, report->jobs) {
        const char *name = machine_of(site, job);
        if (name && !text_is_among(name, names))
            g_ptr_array_add(names, (gpointer)name);
    }
    return names->len ? text_list(names, 3) : NULL;
}

void add_report_table(Section *section, const Site *site, size_t most) {
    bool has_commits = false, has_machines = false;
    ARRAY_FOREACH (const SiteReport, report, site->reports) {
        has_commits |= report->info.commit != NULL;
        has_machines |= machines_of(site, report) != NULL;
    }
    Grid *grid = section_table(section, "reports", NULL, NULL)->grid;
    grid_column(grid, "Report", GRID_TEXT);
    if (has_machines)
        grid_column(grid, "Machine", GRID_TEXT);
    grid_column(grid, "Verdict", GRID_BADGE);
    if (has_commits)
        grid_column(grid, "Commit", GRID_TEXT);
    grid_column(grid, "Summary", GRID_PROSE);
    for (size_t i = 0; i < MIN(site->reports->len, most); i++) {
        const SiteReport *report = &g_array_index(site->reports, SiteReport, i);
        const char *commit = report->info.commit;
        Cell *date = grid_text(grid, date_tick_text(report->info.date, G_MAXINT64));
        date->link = report->link;
        date->whole = report->name;
        date->detail = report->info.kind;
        date->keywords = date_day_text(report->info.date);
        if (has_machines)
            grid_text(grid, machines_of(site, report));
        add_verdict(grid, report);
        if (has_commits)
            grid_text(grid, commit ? commit_short(commit) : NULL)->link =
                run_commit_link(report->info.commit_url ? &report->info : &site->info, commit);
        grid_text(grid, report->statement)->tone = TONE_MUTED;
    }
}

SitePage *report_list_page(const Site *site) {
    Rich *subtitle = rich_printf("%s", format_count(site->reports->len, "report", "reports"));
    if (newest_run_report(site->reports)) {
        rich_add_span(rich_add(subtitle, " · "), "latest.html", TONE_PLAIN, "latest.html");
        rich_add(subtitle, " always opens the report of the newest run");
    }
    SitePage *page = site_page_new(site, TAB_REPORTS, "Reports", subtitle);
    add_report_table(site_page_top(page), site, site->reports->len);
    if (!site->reports->len)
        section_paragraph(site_page_top(page),
                          rich_printf("This site was made from a history alone. Reports written "
                                      "with --site will be listed here."));
    return page;
}
