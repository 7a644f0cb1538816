#include "site/page.h"

#include "output/html.h"
#include "output/variables.h"
#include "site/page_start.h"

static const struct {
    const char *text, *file;
} tabs[TABS] = {{"Overview", "index.html"},
                {"Results", "results.html"},
                {"Compare", "compare.html"},
                {"Machines", "machines.html"},
                {"Reports", "reports.html"}};

const char *tab_file(Tab tab) {
    return tabs[tab].file;
}

SitePage *site_page_new(const Site *site, Tab tab, const char *title, Rich *subtitle) {
    SitePage *page = g_new0(SitePage, 1);
    *page = (SitePage){.site = site, .document = document_new(&site->info), .tab = tab, .root = ""};
    page->document->run.title = title;
    page->document->subtitle = subtitle;
    document_add_section(page->document, "summary", "Summary");
    return page;
}

void site_page_free(SitePage *page) {
    if (!page)
        return;
    document_free(page->document);
    g_free(page->chart_data);
    g_free(page);
}

bool site_page_write(SitePage *page, const char *runs_stamp, Styling *styling, GString *out) {
    document_finish(page->document);
    /* For a user's header.html that does not know `subtitle`. */
    page->document->status = rich_plain(page->document->subtitle);
    g_autoptr(Value) variables = template_variables(page->document);
    value_set_text(variables, "site_title", page->site->info.title);
    value_set_text(variables, "signature", SITE_SIGNATURE);
    value_set_text(variables, "chart_data", page->chart_data);
    value_set_text(variables, "page_script", page->script);
    value_set_text(variables, "runs_stamp", runs_stamp);
    Value *list = value_add_list(variables, "tabs");
    for (Tab tab = 0; tab < TABS; tab++) {
        Value *item = value_append_map(list);
        value_set_text(item, "text", tabs[tab].text);
        value_set_text(item, "link", tabs[tab].file);
        value_set_flag(item, "current", tab == page->tab);
    }
    return html_write_page(page->document, styling, "site.html", page->root, variables, out);
}
