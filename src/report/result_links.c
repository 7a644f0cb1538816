#include "report/result_links.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/path.h"
#include "base/text.h"
#include "report/titles.h"

/* What can show a result, the most telling first. */
typedef enum {
    IN_TREND,
    IN_CHART,
    IN_OWN_TABLE,
    IN_WHOLE_OWN_TABLE,
    IN_CHANGES,
    IN_WHOLE_CHANGES,
    TARGET_KINDS
} TargetKind;

typedef struct {
    const Document *page;
    Node *node; /* NULL for none */
    size_t row; /* of a table */
} LinkTarget;

typedef struct {
    const Document *report;
    GHashTable *targets;  /* by index_key: a LinkTarget of each kind */
    const Document *page; /* the report or one of its table pages, being walked */
} Linker;

static const char *index_key(const ResultKey *key, bool is_group) {
    return TEXT_KEY(key->series, key->unit, key->labels, is_group ? "group" : NULL);
}

static void add_target(Linker *linker, const ResultKey *key, TargetKind kind, Node *node,
                       size_t row) {
    gpointer name = (gpointer)index_key(key, key->is_group);
    LinkTarget *targets = g_hash_table_lookup(linker->targets, name);
    if (!targets) {
        targets = g_new0(LinkTarget, TARGET_KINDS);
        g_hash_table_insert(linker->targets, name, targets);
    }
    if (!targets[kind].node)
        targets[kind] = (LinkTarget){.page = linker->page, .node = node, .row = row};
}

static void add_targets(Linker *linker, Node *node) {
    if (!(node->outputs & IN_PAGE))
        return;
    if (node->result)
        add_target(linker, node->result, IN_TREND, node, 0);
    for (unsigned i = 0; node->charted && i < node->charted->len; i++)
        add_target(linker, node->charted->pdata[i], IN_CHART, node, 0);
    for (unsigned i = 0; node->grid && i < node->grid->cells->len; i++) {
        const Cell *cell = &g_array_index(node->grid->cells, Cell, i);
        TargetKind kind = node->is_uncut ? IN_WHOLE_OWN_TABLE : IN_OWN_TABLE;
        if (cell->result) /* only a table of changes both names a result and gives it */
            kind = node->is_uncut ? IN_WHOLE_CHANGES : IN_CHANGES;
        if (cell->gives)
            add_target(linker, cell->gives, kind, node, i / grid_width(node->grid));
    }
}

/* A row gets its anchor here. */
static const char *address_of(const Linker *linker, const LinkTarget *target) {
    const char *anchor = target->node->id;
    Grid *grid = target->node->grid;
    if (grid) {
        anchor = intern_printf("%s--row-%zu", anchor, target->row + 1);
        g_array_index(grid->cells, Cell, target->row * grid_width(grid)).row_anchor = anchor;
    }
    const char *file;
    if (target->page == linker->page)
        file = "";
    else if (target->page == linker->report)
        file = "../index.html";
    else if (linker->page == linker->report)
        file = target->page->file;
    else
        file = path_part(target->page->file, 0);
    return intern_printf("%s#%s", file, anchor);
}

/* To the first target from kind `first` up to, but without, `end`; or NULL. */
static const char *first_link(const Linker *linker, const char *name, TargetKind first,
                              TargetKind end) {
    const LinkTarget *targets = g_hash_table_lookup(linker->targets, name);
    for (TargetKind kind = first; targets && kind < end; kind++)
        if (targets[kind].node)
            return address_of(linker, &targets[kind]);
    return NULL;
}

static const char *site_link(const Linker *linker, const ResultKey *key) {
    if (!linker->report->site_has_results)
        return NULL;
    return intern_printf("%s%s%s.html", linker->page == linker->report ? "" : "../",
                         linker->report->site, result_address(key->series, key->unit));
}

/* A group that no chart shows leads to the member that stands for it. */
static const char *result_link(const Linker *linker, const ResultKey *key, TargetKind end) {
    const char *link = NULL;
    if (key->is_group)
        link = first_link(linker, index_key(key, true), IN_CHART, end);
    if (!link)
        link = site_link(linker, key);
    return link ? link : first_link(linker, index_key(key, false), IN_TREND, end);
}

static void link_spans(const Linker *linker, Rich *text) {
    ARRAY_FOREACH (Span, span, text->spans)
        if (span->result)
            span->link = result_link(linker, span->result, TARGET_KINDS);
}

static void link_trend(const Linker *linker, Node *figure) {
    const char *numbers =
        first_link(linker, index_key(figure->result, false), IN_OWN_TABLE, TARGET_KINDS);
    const char *page = site_link(linker, figure->result);
    if (numbers)
        rich_add(
            rich_add_span(rich_add(figure->text, " "), "This run’s numbers", TONE_PLAIN, numbers),
            ".");
    if (page)
        rich_add(rich_add_span(rich_add(figure->text, " "), "Its page", TONE_PLAIN, page), ".");
}

static void add_links(Linker *linker, Node *node) {
    if (node->text)
        link_spans(linker, node->text);
    for (unsigned i = 0; node->items && i < node->items->len; i++)
        link_spans(linker, node->items->pdata[i]);
    if (node->result)
        link_trend(linker, node);
    for (unsigned i = 0; node->grid && i < node->grid->cells->len; i++) {
        Cell *cell = &g_array_index(node->grid->cells, Cell, i);
        if (cell->result) /* one row of changes does not lead to another that says the same */
            cell->link = result_link(linker, cell->result, cell->gives ? IN_CHANGES : TARGET_KINDS);
    }
}

static void for_each_node(Linker *linker, void (*visit)(Linker *linker, Node *node)) {
    const GPtrArray *pages = linker->report->table_pages;
    for (unsigned p = 0; p <= pages->len; p++) {
        linker->page = p == 0 ? linker->report : pages->pdata[p - 1];
        for (unsigned s = 0; s < linker->page->sections->len; s++) {
            const Section *section = linker->page->sections->pdata[s];
            for (unsigned i = 0; i < section->nodes->len; i++)
                visit(linker, section->nodes->pdata[i]);
        }
    }
}

void result_links_add(Document *document) {
    g_autoptr(GHashTable) targets = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Linker linker = {.report = document, .targets = targets};
    for_each_node(&linker, add_targets);
    for_each_node(&linker, add_links);
}
