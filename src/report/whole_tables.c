#include "report/whole_tables.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/text.h"
#include "report/change_table.h"
#include "report/outcome.h"
#include "table/format.h"

#include <string.h>

enum {
    MOST_ROWS_IN_TABLE_PAGE = 5000,
    MOST_ROWS_IN_SINGLE_FILE = 1000,
    MOST_RESULTS_IN_A_ROW = 4, /* as a rule; the metrics of a benchmark share one */
    MOST_COLUMNS = 14,
    LONGEST_UNWRAPPED = 64,
};

static size_t most_rows(const Document *document) {
    return document->is_single_file ? MOST_ROWS_IN_SINGLE_FILE : MOST_ROWS_IN_TABLE_PAGE;
}

/* The page's tables or figures of one result table. */
static GPtrArray *nodes_of(const Document *document, NodeKind kind, const Schema *schema) {
    GPtrArray *nodes = document_nodes(document, kind);
    for (unsigned i = nodes->len; i-- > 0;) {
        const Node *node = nodes->pdata[i];
        if (node->data != schema || !(node->outputs & IN_PAGE))
            g_ptr_array_remove_index(nodes, i);
    }
    return nodes;
}

static size_t height_of(const Node *table) {
    size_t height = 0;
    for (size_t row = 0; row < grid_height(table->grid); row++)
        height += !grid_cell_at(table->grid, row, 0)->is_total;
    return height;
}

static size_t total_height(const GPtrArray *tables) {
    size_t total = 0;
    for (unsigned i = 0; i < tables->len; i++)
        total += height_of(tables->pdata[i]);
    return total;
}

static bool all_are_complete(const GPtrArray *tables) {
    for (unsigned i = 0; i < tables->len; i++)
        if (!((const Node *)tables->pdata[i])->is_complete)
            return false;
    return true;
}

static bool is_listed_in_part(const GPtrArray *tables, const Table *table) {
    for (unsigned i = 0; i < tables->len; i++)
        if (height_of(tables->pdata[i]) >= table_length(table))
            return false;
    return !all_are_complete(tables);
}

GPtrArray *whole_tables_wanted(const Document *document, const Dataset *results) {
    GPtrArray *schemas = g_ptr_array_new();
    for (unsigned i = 0; document_writes(document, "html") && i < results->tables->len; i++) {
        const Table *table = results->tables->pdata[i];
        g_autoptr(GPtrArray) tables = nodes_of(document, NODE_TABLE, table->schema);
        if (table->schema != &changes_schema && is_listed_in_part(tables, table) &&
            table_length(table) <= MOST_RESULTS_IN_A_ROW * most_rows(document))
            g_ptr_array_add(schemas, (gpointer)table->schema);
    }
    return schemas;
}

/* A table without a presenter's help */

static bool is_unit_of_cells(const Schema *schema, const Column *column) {
    for (const Column *each = schema->columns; text_equal(column->id, "unit") && each->id; each++)
        if (each->in_row_unit)
            return true;
    return false;
}

static bool is_worth_a_column(const Rows *rows, const Column *column) {
    const Schema *schema = rows->schema;
    bool is_id = text_equal(column->id, "series") && schema_find(schema, "name");
    if (is_id || column->type == COLUMN_SAMPLES || is_unit_of_cells(schema, column))
        return false;
    if (column->role == ROLE_KEY)
        return rows_length(rows) == 1 || rows_vary(rows, column->id);
    if (schema->appendix)
        return strstr(intern_printf(" %s ", schema->appendix), intern_printf(" %s ", column->id));
    return column->role == ROLE_MEASURE || column->type == COLUMN_TEXT;
}

/* The first column, unless it is a text, such as a file or a target, and the second or a later key
 * tells more rows apart. */
static const Column *naming_column(const Rows *rows) {
    const Column *columns = rows->schema->columns, *best = columns;
    size_t most = 0;
    for (const Column *column = columns; columns->type == COLUMN_TEXT && column->id; column++) {
        if (column->type != COLUMN_TEXT || (column > columns + 1 && column->role != ROLE_KEY) ||
            !is_worth_a_column(rows, column))
            continue;
        g_autoptr(GPtrArray) values = rows_distinct(rows, column->id);
        if (values->len > most)
            best = column;
        most = MAX(most, values->len);
    }
    return best;
}

/* Whatever tells rows apart, with the appendix's columns or else the first measures and texts. */
static const char *columns_of(const Rows *rows) {
    const Column *columns = rows->schema->columns, *naming = naming_column(rows);
    GString *ids = g_string_new(is_worth_a_column(rows, naming) ? naming->id : "");
    size_t count = ids->len > 0;
    for (const Column *column = columns + 1; column->id && count < MOST_COLUMNS; column++)
        if (column != naming && is_worth_a_column(rows, column))
            g_string_append_printf(ids, "%s%s", count++ ? " " : "", column->id);
    if (naming != columns && is_worth_a_column(rows, columns))
        g_string_append_printf(ids, " %s", columns->id);
    return rows_filled_columns(rows, intern_take_string(ids));
}

static void fill_plainly(Grid *grid, const Table *table) {
    g_autoptr(Rows) rows = rows_of(table);
    const char *ids = columns_of(rows);
    grid_columns_of(grid, table->schema, ids);
    if (table->jobs)
        grid_column(grid, "Job", GRID_TEXT);
    for (size_t i = 0; i < table_length(table); i++) {
        grid_cells_of(grid, table->schema, table_row(table, i), ids);
        if (table->jobs)
            grid_text(grid, table_job(table, i));
    }
}

/* The whole of one result table */

typedef struct {
    Document *document;
    const Dataset *results;
    const Table *table;
    GPtrArray *shown; /* its tables on the page */
    GPtrArray *uncut; /* the same without limits, and any more; none if they add nothing */
    bool needs_plain; /* they leave rows out */
} Whole;

/* Names are whole here, so that the browser's own search finds them; the long ones wrap. */
static void spell_out_names(Grid *grid) {
    for (unsigned i = 0; i < grid->cells->len; i++) {
        Cell *cell = &g_array_index(grid->cells, Cell, i);
        GridColumn *column = &g_array_index(grid->columns, GridColumn, i % grid_width(grid));
        cell->text = cell_full_text(cell);
        if (cell->whole && !strstr(cell->text, cell->whole) && !cell->detail)
            cell->detail = cell->whole;
        cell->whole = NULL;
        size_t length = strlen(cell->text) + (cell->detail ? strlen(cell->detail) : 0);
        if (column->kind == GRID_TEXT && length > LONGEST_UNWRAPPED)
            column->kind = GRID_PROSE;
    }
}

static Node *add_table(Section *section, Rich *caption) {
    unsigned earlier = section->nodes->len;
    Node *node = section_table(section, earlier ? intern_printf("rows %u", earlier + 1) : "rows",
                               NULL, caption);
    node->outputs = IN_PAGE;
    node->is_uncut = true;
    return node;
}

/* The heading under which a table stands, after its section's title if that names a job. */
static const char *place_of(const Document *document, const Node *table) {
    for (unsigned s = 0; s < document->sections->len; s++) {
        const Section *section = document->sections->pdata[s];
        const char *job = text_equal(section->anchor, section->kind) ? NULL : section->title;
        const char *place = job;
        for (unsigned i = 0; i < section->nodes->len; i++) {
            const Node *node = section->nodes->pdata[i];
            if (node == table)
                return place;
            if (node->kind == NODE_HEADING)
                place = job ? intern_printf("%s · %s", job, rich_plain(node->text))
                            : rich_plain(node->text);
        }
    }
    return NULL;
}

static void take_table(Section *section, const Document *uncut, Node *table) {
    const char *place = place_of(uncut, table);
    Rich *caption = place ? rich_printf("*%s.* ", place) : rich_new();
    if (table->text)
        g_array_append_vals(caption->spans, table->text->spans->data, table->text->spans->len);
    Node *node = add_table(section, caption);
    Grid *empty = node->grid;
    node->grid = table->grid;
    table->grid = empty;
}

static void fill_section(Section *section, const Whole *whole, const Document *uncut) {
    const Schema *schema = whole->table->schema;
    for (unsigned i = 0; i < whole->uncut->len; i++)
        take_table(section, uncut, whole->uncut->pdata[i]);
    if (schema == &changes_schema) {
        g_autoptr(Outcome) outcome = outcome_new(whole->results);
        g_autoptr(Rows) changes = outcome_all_changes(outcome, whole->results);
        change_table_fill(add_table(section, NULL)->grid, changes,
                          &(ChangeTable){.document = whole->document,
                                         .results = whole->results,
                                         .is_wide = true});
    } else if (whole->needs_plain) {
        Rich *caption = whole->uncut->len ? rich_printf("*One row for %s.*", schema->row) : NULL;
        fill_plainly(add_table(section, caption)->grid, whole->table);
    }
    for (unsigned i = 0; i < section->nodes->len; i++)
        spell_out_names(((Node *)section->nodes->pdata[i])->grid);
}

static Section *add_section(const Whole *whole) {
    Document *document = whole->document;
    const Schema *schema = whole->table->schema;
    if (document->is_single_file) {
        Section *section = document_add_section(document, intern_printf("all-%s", schema->name),
                                                intern_printf("All rows: %s", schema->title));
        section->outputs = IN_PAGE;
        section->is_closing = true;
        return section;
    }
    Document *page = document_new(&document->run);
    g_ptr_array_add(document->table_pages, page);
    page->file = intern_printf("data/%s.html", schema->name);
    page->run.title = schema->title;
    page->subtitle = rich_add_span(rich_new(), intern_printf("← %s", document->run.title),
                                   TONE_PLAIN, "../index.html");
    if (!whole->uncut->len)
        rich_add(page->subtitle, " · %s, each %s",
                 format_count((double)table_length(whole->table), "row", "rows"), schema->row);
    if (document_writes(document, "csv"))
        rich_add_span(rich_add(page->subtitle, " · "), "CSV", TONE_PLAIN,
                      intern_printf("%s.csv", schema->name));
    return document_add_section(page, "all", schema->title);
}

static const char *all_rows_text(size_t count) {
    return intern_printf("All %s rows", format_integer((double)count));
}

/* A table that was cut leads to its own continuation, and anything else to the start. */
static Span link_from(const Node *node, const Whole *whole, const Section *section) {
    bool is_page = !whole->document->is_single_file;
    const char *file = is_page ? intern_printf("data/%s.html", whole->table->schema->name) : "";
    for (unsigned i = 0; node->grid && section->nodes->len > 1 && i < whole->uncut->len; i++) {
        const Node *own = section->nodes->pdata[i];
        if (text_equal(((const Node *)whole->uncut->pdata[i])->id, node->id) &&
            height_of(own) > height_of(node))
            return (Span){.text = all_rows_text(height_of(own)),
                          .link = intern_printf("%s#%s", file, own->id)};
    }
    size_t count = whole->needs_plain ? table_length(whole->table) : total_height(section->nodes);
    return (Span){.text = all_rows_text(count),
                  .link = is_page ? file : intern_printf("#%s", section->anchor)};
}

static Span link_to_csv(const Document *document, const Table *table) {
    if (!document_writes(document, "csv"))
        return (Span){0};
    return (Span){.text = intern_printf("%s as CSV", all_rows_text(table_length(table))),
                  .link = intern_printf("data/%s.csv", table->schema->name)};
}

/* A figure's numbers get a page too if its rows are things that one looks up by name, such as ops
 * and build steps, and not mere points of a curve. */
static bool is_shown_in_part(const Whole *whole, const GPtrArray *figures) {
    const Schema *schema = whole->table->schema;
    if (whole->shown->len)
        return is_listed_in_part(whole->shown, whole->table);
    return figures->len && (schema->appendix || schema_find(schema, "op"));
}

static void link_lists_to_changes(const Document *document, const char *address) {
    g_autoptr(GPtrArray) lists = document_nodes(document, NODE_LIST);
    for (unsigned i = 0; i < lists->len; i++) {
        const GPtrArray *items = ((const Node *)lists->pdata[i])->items;
        for (unsigned k = 0; k < items->len; k++)
            ARRAY_FOREACH (Span, span, ((Rich *)items->pdata[k])->spans)
                if (text_equal(span->link, ALL_CHANGES_LINK))
                    span->link = address;
    }
}

static void add_whole(Document *document, Document *uncut, const Dataset *results,
                      const Table *table) {
    g_autoptr(GPtrArray) shown = nodes_of(document, NODE_TABLE, table->schema);
    g_autoptr(GPtrArray) nodes = nodes_of(document, NODE_FIGURE, table->schema);
    g_autoptr(GPtrArray) longer = nodes_of(uncut, NODE_TABLE, table->schema);
    Whole whole = {
        .document = document, .results = results, .table = table, .shown = shown, .uncut = longer};
    if (!is_shown_in_part(&whole, nodes))
        return;
    size_t height = total_height(longer), length = table_length(table);
    bool is_changes = table->schema == &changes_schema;
    whole.needs_plain =
        is_changes || !longer->len || (height < length && !all_are_complete(longer));
    if (is_changes || height <= total_height(shown))
        g_ptr_array_set_size(longer, 0);
    if (!longer->len && !whole.needs_plain)
        return;
    Section *section = NULL;
    if ((whole.needs_plain ? length : height) <= most_rows(document)) {
        section = add_section(&whole);
        fill_section(section, &whole, uncut);
    }
    if (section && is_changes && !document->is_single_file)
        link_lists_to_changes(document, "data/changes.html");
    g_ptr_array_extend(nodes, shown, NULL, NULL);
    for (unsigned i = 0; i < nodes->len; i++) {
        Node *node = nodes->pdata[i];
        if (!node->is_complete)
            node->whole = section ? link_from(node, &whole, section) : link_to_csv(document, table);
    }
}

void whole_tables_add(Document *document, Document *uncut, const Dataset *results) {
    for (unsigned i = 0; document_writes(document, "html") && i < results->tables->len; i++)
        add_whole(document, uncut, results, results->tables->pdata[i]);
}
