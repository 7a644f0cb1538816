#include "site/report_links.h"

#include "base/date.h"
#include "base/files.h"
#include "base/intern.h"
#include "site/page_start.h"

#include <string.h>

/* The place in page.html. Text from inputs is escaped, and cannot spell these. */
#define LINKS_START "<!--site-->"
#define LINKS_END "<!--/site-->"

static const char *path_to_top(const SiteReport *report) {
    GString *path = g_string_new("../");
    for (const char *p = report->name; (p = strchr(p, '/')); p++)
        g_string_append(path, "../");
    return intern_take_string(path);
}

/* The nearest report of a run with the same labels; `direction` is 1 for older and -1 for newer. */
static void set_neighbour(Value *variables, const char *key, const GArray *reports, long index,
                          long direction) {
    const SiteReport *all = &g_array_index(reports, SiteReport, 0);
    const char *labels = labels_text(&all[index].info);
    value_set(variables, key, NULL);
    for (long i = index + direction; i >= 0 && i < (long)reports->len; i += direction) {
        if (!all[i].info.kind && labels_text(&all[i].info) == labels) {
            Value *neighbour = value_add_map(variables, key);
            value_set_text(neighbour, "link", all[i].link);
            value_set_text(neighbour, "date", date_tick_text(all[i].info.date, G_MAXINT64));
            return;
        }
    }
}

static void put_links(const SiteReport *report, const GString *links, Diagnostics *diagnostics) {
    g_autofree char *page = NULL;
    /* Most nights change two pages, so the others are not read beyond their start. */
    g_autofree char *first_part = page_start(report->page_file);
    if (strstr(first_part, links->str) || g_file_test(report->page_file, G_FILE_TEST_IS_SYMLINK) ||
        !g_file_get_contents(report->page_file, &page, NULL, NULL))
        return;
    const char *start = strstr(page, LINKS_START), *end = start ? strstr(start, LINKS_END) : NULL;
    if (!end || g_str_has_prefix(start, links->str))
        return;
    g_autoptr(GString) changed = g_string_new_len(page, start - page);
    g_string_append(g_string_append(changed, links->str), end + strlen(LINKS_END));
    g_autoptr(Diagnostics) failure = diag_new();
    if (!file_replace(report->page_file, changed, failure))
        diag_warn(diagnostics, "not-linked", (Place){report->name, 0},
                  "its links to other reports are not updated: index.html %s",
                  g_array_index(failure->items, Diagnostic, 0).message);
}

bool site_link_reports(const Site *site, Styling *styling) {
    for (unsigned i = 0; i < site->reports->len; i++) {
        const SiteReport *report = &g_array_index(site->reports, SiteReport, i);
        if (!report->page_file)
            continue;
        g_autoptr(Value) variables = json_object_new_object();
        value_set_text(variables, "root", path_to_top(report));
        set_neighbour(variables, "previous", site->reports, i, 1);
        set_neighbour(variables, "next", site->reports, i, -1);
        g_autoptr(GString) links = g_string_new(LINKS_START);
        if (!mustache_render(styling->templates, "site-links.html", variables, links))
            return false;
        put_links(report, g_string_append(links, LINKS_END), styling->diagnostics);
    }
    return true;
}
