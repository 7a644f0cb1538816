/* The pages of a site. Each is composed, written and freed in turn. */
#pragma once

#include "output/styling.h"
#include "site/pair.h"
#include "site/siblings.h"

typedef enum { TAB_OVERVIEW, TAB_RESULTS, TAB_COMPARE, TAB_MACHINES, TAB_REPORTS, TABS } Tab;

typedef struct {
    const Site *site;
    Document *document; /* its title is the page's heading */
    Tab tab;
    const char *root;   /* from the page to the top of the site: "" or "../" */
    char *chart_data;   /* JSON for site.js; or NULL */
    const char *script; /* a further script that it loads; or NULL */
} SitePage;

/* The page has an empty first section. It takes over `subtitle`. */
SitePage *site_page_new(const Site *site, Tab tab, const char *title, Rich *subtitle);
void site_page_free(SitePage *page);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SitePage, site_page_free)

static inline Section *site_page_top(const SitePage *page) {
    return page->document->sections->pdata[0];
}

/* "index.html", "results.html" and so on. */
const char *tab_file(Tab tab);

/* `runs_stamp` is that of site_runs_script. False after a usage error in a template. */
bool site_page_write(SitePage *page, const char *runs_stamp, Styling *styling, GString *out);

SitePage *overview_page(const Site *site, const Siblings *siblings);
SitePage *result_list_page(const Site *site);
SitePage *compare_page(const Site *site, const GArray *fixed_pairs);
SitePage *fixed_pair_page(const Site *site, const FixedPair *pair);
SitePage *report_list_page(const Site *site);
SitePage *result_page(const Site *site, const Siblings *siblings, const SiteResult *result);

/* The machines side by side, against `reference`. */
SitePage *machines_page(const Site *site, const SiteMachine *reference);

/* The file of that page; NULL for a machine that is not offered as the reference. */
const char *machines_page_file(const Site *site, const SiteMachine *reference);

/* What stands at the address of a result that the history no longer has. */
SitePage *former_result_page(const Site *site);

/* Parts that the overview shares with other pages. */
void add_machine_table(Section *section, const Site *site);
void add_report_table(Section *section, const Site *site, size_t most);
