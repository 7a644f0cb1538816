#include "report/whole_tables.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/text.h"
#include "table/format.h"

enum { MOST_ROWS_IN_TABLE_PAGE = 5000, MOST_ROWS_IN_SINGLE_FILE = 1000, MOST_COLUMNS = 14 };

/* The columns chosen for the appendix, or else the first keys, measures and texts. */
static const char *columns_of(const Schema *schema) {
    if (schema->appendix)
        return schema->appendix;
    GString *ids = g_string_new(NULL);
    size_t count = 0;
    for (const Column *column = schema->columns; column->id && count < MOST_COLUMNS; column++) {
        bool is_id = text_equal(column->id, "series") && schema_find(schema, "name");
        bool is_wanted = column->role != ROLE_NOTE || column->type == COLUMN_TEXT;
        if (is_wanted && !is_id && column->type != COLUMN_SAMPLES)
            g_string_append_printf(ids, "%s%s", count++ ? " " : "", column->id);
    }
    return intern_take_string(ids);
}

static void add_whole_table(Section *section, const Table *table) {
    const Schema *schema = table->schema;
    g_autoptr(Rows) rows = rows_of(table);
    const char *ids = rows_filled_columns(rows, columns_of(schema));
    Node *node = section_table(section, "rows", schema, NULL);
    node->outputs = IN_PAGE;
    if (table->jobs)
        grid_column(node->grid, "Job", GRID_TEXT);
    grid_columns_of(node->grid, schema, ids);
    for (size_t i = 0; i < table_length(table); i++) {
        if (table->jobs)
            grid_text(node->grid, table_job(table, i));
        grid_cells_of(node->grid, schema, table_row(table, i), ids);
    }
    /* Names are whole here, so that the browser's own search finds them. */
    ARRAY_FOREACH (Cell, cell, node->grid->cells)
        cell->text = cell_full_text(cell);
    grid_finish(node->grid);
}

static const char *add_table_page(Document *document, const Table *table) {
    const Schema *schema = table->schema;
    Document *page = document_new(&document->run);
    g_ptr_array_add(document->table_pages, page);
    page->file = intern_printf("data/%s.html", schema->name);
    page->run.title = schema->title;
    page->subtitle = rich_add_span(rich_new(), intern_printf("← %s", document->run.title),
                                   TONE_PLAIN, "../index.html");
    rich_add(page->subtitle, " · %s, each %s",
             format_count((double)table_length(table), "row", "rows"), schema->row);
    if (document_writes(document, "csv"))
        rich_add_span(rich_add(page->subtitle, " · "), "CSV", TONE_PLAIN,
                      intern_printf("%s.csv", schema->name));
    add_whole_table(document_add_section(page, "all", schema->title), table);
    return page->file;
}

static const char *add_to_single_file(Document *document, const Table *table) {
    const char *title = intern_printf("All rows: %s", table->schema->title);
    Section *section =
        document_add_section(document, intern_printf("all-%s", table->schema->name), title);
    section->outputs = IN_PAGE;
    section->is_closing = true;
    add_whole_table(section, table);
    return intern_printf("#%s", section->anchor);
}

/* Whether the page draws or lists the table, and no one table of the page has all its rows. */
static bool is_shown_in_part(const GPtrArray *nodes, const Table *table) {
    bool is_shown = false;
    for (unsigned i = 0; i < nodes->len; i++) {
        const Node *node = nodes->pdata[i];
        if (node->data != table->schema)
            continue;
        if (node->grid && grid_height(node->grid) >= table_length(table))
            return false;
        is_shown = true;
    }
    return is_shown;
}

static Span link_to_whole(Document *document, const Table *table, bool is_single_file) {
    size_t length = table_length(table);
    const char *text = intern_printf("All %s rows", format_integer((double)length));
    if (is_single_file && length <= MOST_ROWS_IN_SINGLE_FILE)
        return (Span){.text = text, .link = add_to_single_file(document, table)};
    if (!is_single_file && length <= MOST_ROWS_IN_TABLE_PAGE)
        return (Span){.text = text, .link = add_table_page(document, table)};
    if (!document_writes(document, "csv"))
        return (Span){0};
    return (Span){.text = intern_printf("%s as CSV", text),
                  .link = intern_printf("data/%s.csv", table->schema->name)};
}

static bool may_link_to_whole(const Node *table) {
    return (table->outputs & IN_PAGE) && !table->is_complete;
}

static GPtrArray *tables_and_figures_of_page(const Document *document) {
    GPtrArray *nodes = document_nodes(document, NODE_TABLE);
    g_ptr_array_extend_and_steal(nodes, document_nodes(document, NODE_FIGURE));
    for (unsigned i = nodes->len; i-- > 0;)
        if (!may_link_to_whole(nodes->pdata[i]))
            g_ptr_array_remove_index(nodes, i);
    return nodes;
}

/* A figure's numbers get a page too if its rows are things that one looks up by name, such as ops
 * and build steps, and not mere points of a curve. */
static bool deserves_page(const GPtrArray *nodes, const Schema *schema) {
    for (unsigned i = 0; i < nodes->len; i++) {
        const Node *node = nodes->pdata[i];
        if (node->data == schema && node->grid)
            return true;
    }
    return schema->appendix || schema_find(schema, "op");
}

void whole_tables_add(Document *document, const Dataset *results, bool is_single_file) {
    if (!document_writes(document, "html"))
        return;
    g_autoptr(GPtrArray) nodes = tables_and_figures_of_page(document);
    for (unsigned t = 0; t < results->tables->len; t++) {
        const Table *table = results->tables->pdata[t];
        if (!is_shown_in_part(nodes, table) || !deserves_page(nodes, table->schema))
            continue;
        Span whole = link_to_whole(document, table, is_single_file);
        for (unsigned i = 0; i < nodes->len; i++)
            if (((const Node *)nodes->pdata[i])->data == table->schema)
                ((Node *)nodes->pdata[i])->whole = whole;
    }
}
