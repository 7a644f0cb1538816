#include "report/result_links.h"

#include "base/intern.h"
#include "base/text.h"
#include "records/metrics.h"
#include "report/titles.h"

typedef struct {
    Document *document;
    GPtrArray *figures;
    GHashTable *metrics; /* by series id */
} Linker;

static const char *trend_link(const Linker *linker, const ResultKey *key) {
    for (unsigned i = 0; i < linker->figures->len; i++) {
        const Node *figure = linker->figures->pdata[i];
        if (figure->result && figure->result->series == key->series &&
            figure->result->unit == key->unit && figure->result->labels == key->labels)
            return intern_printf("#%s", figure->id);
    }
    return NULL;
}

/* The section of the result's analysis; in a merged report, that of its own job. */
static const Section *section_of(const Document *document, const Metric *metric,
                                 const char *labels) {
    const char *of_job =
        labels ? text_slug(intern_printf("%s %s", metric->analysis, labels)) : NULL;
    for (unsigned i = 0; i < document->sections->len; i++) {
        const Section *section = document->sections->pdata[i];
        if (text_equal(section->anchor, text_slug(metric->analysis)) ||
            text_equal(section->anchor, of_job))
            return section;
    }
    return NULL;
}

/* The first row that bears the name; it gets an anchor. */
static const char *row_link(const Node *table, const char *name) {
    Grid *grid = table->grid;
    size_t column = grid_name_column(grid);
    for (size_t row = 0; row < grid_height(grid); row++) {
        if (!text_equal(cell_full_text(grid_cell_at(grid, row, column)), name))
            continue;
        Cell *first = &g_array_index(grid->cells, Cell, row * grid_width(grid));
        first->row_anchor = intern_printf("%s--row-%zu", table->id, row + 1);
        return intern_printf("#%s", first->row_anchor);
    }
    return NULL;
}

/* Where the section gives the result's numbers: its row, or else the section itself. A name that
 * several files share could be another file's row. */
static const char *numbers_link(const Linker *linker, const ResultKey *key) {
    const Metric *metric = g_hash_table_lookup(linker->metrics, key->series);
    const Section *section = metric ? section_of(linker->document, metric, key->labels) : NULL;
    if (!section)
        return NULL;
    bool is_unique = text_equal(series_name(metric->series, metric->name), metric->name);
    for (unsigned i = 0; is_unique && i < section->nodes->len; i++) {
        const Node *node = section->nodes->pdata[i];
        const char *link =
            node->grid && node->outputs & IN_PAGE ? row_link(node, metric->name) : NULL;
        if (link)
            return link;
    }
    return intern_printf("#%s", section->anchor);
}

static const char *site_link(const Document *document, const ResultKey *key) {
    if (!document->site_has_results)
        return NULL;
    return intern_printf("%s%s.html", document->site, result_address(key->series, key->unit));
}

static void link_cell(const Linker *linker, Cell *cell) {
    cell->link = site_link(linker->document, cell->result);
    if (!cell->link)
        cell->link = trend_link(linker, cell->result);
    if (!cell->link)
        cell->link = numbers_link(linker, cell->result);
}

static void link_trend(const Linker *linker, Node *figure) {
    const char *numbers = numbers_link(linker, figure->result);
    const char *page = site_link(linker->document, figure->result);
    if (numbers)
        rich_add(
            rich_add_span(rich_add(figure->text, " "), "This run’s numbers", TONE_PLAIN, numbers),
            ".");
    if (page)
        rich_add(rich_add_span(rich_add(figure->text, " "), "Its page", TONE_PLAIN, page), ".");
}

void result_links_add(Document *document, const Dataset *results) {
    g_autoptr(GPtrArray) figures = document_nodes(document, NODE_FIGURE);
    g_autoptr(GPtrArray) tables = document_nodes(document, NODE_TABLE);
    g_autoptr(GHashTable) by_series = g_hash_table_new(NULL, NULL);
    g_autoptr(Rows) metrics = rows_in(results, &metrics_schema);
    ROWS_FOREACH (const Metric, metric, metrics)
        g_hash_table_insert(by_series, (gpointer)metric->series, (gpointer)metric);
    Linker linker = {.document = document, .figures = figures, .metrics = by_series};
    for (unsigned i = 0; i < tables->len; i++)
        ARRAY_FOREACH (Cell, cell, ((const Node *)tables->pdata[i])->grid->cells)
            if (cell->result)
                link_cell(&linker, cell);
    for (unsigned i = 0; i < figures->len; i++)
        if (((const Node *)figures->pdata[i])->result)
            link_trend(&linker, figures->pdata[i]);
}
