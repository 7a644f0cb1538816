#include "output/html_nodes.h"

#include "base/intern.h"
#include "base/path.h"
#include "base/text.h"
#include "draw/paragraph.h"
#include "output/data_uri.h"
#include "output/inline_svg.h"
#include "plot/plot.h"
#include "table/format.h"

#include <math.h>

/* In CSS pixels; report.css lays the page out to match. */
#define FULL_WIDTH 952.0
#define HALF_WIDTH 456.0
#define PHONE_WIDTH 348.0
#define CHART_TEXT 12.5

enum { LONGEST_UNWRAPPED_NAME = 18, LONGEST_UNWRAPPED_PROSE = 50 }; /* in characters, on a phone */

const char *tone_name(Tone tone) {
    static const char *const names[] = {NULL, "strong", "muted", "good", "bad", "warning"};
    return names[tone];
}

void html_set_spans(Value *map, const Rich *text) {
    Value *spans = value_add_list(map, "spans");
    ARRAY_FOREACH (const Span, span, text->spans) {
        Value *item = value_append_map(spans);
        value_set_text(item, "text", span->text);
        value_set_text(item, "tone", tone_name(span->tone));
        value_set_text(item, "link", span->link);
    }
}

static void set_drawing(const Page *page, Value *map, const char *key, Scene *owned,
                        const char *class_name, const char *description) {
    g_autofree char *svg = inline_svg(owned, &page->styling->theme, class_name, description);
    value_set_text(map, key, svg);
    scene_free(owned);
}

/* A single file embeds a short CSV in each link to it, and a long one only in the list of files. */
static void set_data_link(const Page *page, Value *map, const char *file) {
    enum { MOST_REPEATED_BYTES = 32 * 1024 };
    const GString *content = file && page->embedded ? bundle_find(page->embedded, file) : NULL;
    bool is_embedded = content && content->len <= MOST_REPEATED_BYTES;
    g_autofree char *uri = is_embedded ? data_uri("text/csv", content->str, content->len) : NULL;
    if (content && !is_embedded)
        file = intern_printf("#%s", data_file_anchor(file));
    value_set_text(map, "csv", uri ? uri : file);
    value_set_text(map, "csv_name", uri ? path_part(file, 0) : NULL);
}

static void set_whole_link(const Page *page, Value *map, const Span *whole) {
    value_set(map, "all_rows", NULL);
    if (!whole->text)
        return;
    Value *link = value_add_map(map, "all_rows");
    bool is_listed_file = page->embedded && bundle_find(page->embedded, whole->link);
    value_set_text(link, "text", whole->text);
    value_set_text(link, "link",
                   is_listed_file ? intern_printf("#%s", data_file_anchor(whole->link))
                                  : whole->link);
}

static void set_id_and_caption(const Page *page, Value *map, const Node *node) {
    value_set_text(map, "id", node->id);
    value_set_text(map, "number", node->number ? format_integer(node->number) : NULL);
    set_data_link(page, map, node->text ? node_data_link(page->document, node) : NULL);
    set_whole_link(page, map, &node->whole);
    if (node->text)
        html_set_spans(value_add_map(map, "caption"), node->text);
    else
        value_set(map, "caption", NULL);
}

static void set_figure_files(const Page *page, Value *figure, const Node *node) {
    Value *files = value_add_list(figure, "files");
    for (const char *const *format = page->document->figure_formats;
         !page->embedded && format && *format; format++) {
        Value *file = value_append_map(files);
        value_set_text(file, "text", intern_take(g_ascii_strup(*format, -1)));
        value_set_text(file, "link", intern_printf("figures/%s.%s", node->file_id, *format));
    }
}

static PlotSize chart_size(const Page *page, double width) {
    return (PlotSize){.width = width, .em = CHART_TEXT, .gives_values = page->gives_values};
}

static void add_figure(const Page *page, Value *list, const Node *node, Scene *scene) {
    Value *figure = value_append_map(list);
    const char *description = figure_description(node);
    set_id_and_caption(page, figure, node);
    set_figure_files(page, figure, node);
    bool is_flame = chart_has_mark(node->chart, MARK_FLAME);
    set_drawing(page, figure, "svg", scene, is_flame ? "chart flame on-wide" : "chart on-wide",
                description);
    /* Shrunk to a phone's width, the text of that one could not be read. */
    set_drawing(page, figure, "narrow_svg",
                plot_chart(node->chart, chart_size(page, PHONE_WIDTH), page->styling->fonts),
                is_flame ? "chart flame on-narrow" : "chart on-narrow", description);
}

static void set_figures(const Page *page, Value *map, const Node *first, const Node *second) {
    Value *list = value_add_list(map, "items");
    value_set_flag(map, "pair", second != NULL);
    if (!second) {
        add_figure(page, list, first,
                   plot_chart(first->chart, chart_size(page, FULL_WIDTH), page->styling->fonts));
        return;
    }
    Scene *scenes[2];
    plot_pair((const Chart *[]){first->chart, second->chart}, chart_size(page, HALF_WIDTH),
              page->styling->fonts, scenes);
    add_figure(page, list, first, scenes[0]);
    add_figure(page, list, second, scenes[1]);
}

static const char *kind_name(GridKind kind) {
    static const char *const names[] = {"text", "prose", "number", "badge", "bar", "trend"};
    return names[kind];
}

/* A long table has thousands of cells, and most of their members are empty. A cell leaves those
 * out, and a template's search for them ends at the table. */
static void set_cell_defaults(Value *table) {
    static const char *const keys[] = {"role",     "whole",   "sort",       "tone",  "link",
                                       "download", "detail",  "keywords",   "badge", "bar",
                                       "trend",    "is_long", "detail_link"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        value_set(table, keys[i], NULL);
}

static void set_if_given(Value *map, const char *key, const char *text) {
    if (text)
        value_set_text(map, key, text);
}

static void set_cell_link(const Page *page, Value *map, const char *link) {
    const GString *content = link && page->embedded ? bundle_find(page->embedded, link) : NULL;
    if (!content) {
        set_if_given(map, "link", link);
        return;
    }
    const char *suffix = "";
    g_autofree char *uri = data_uri_for_download("text/csv", content, &suffix);
    value_set_text(map, "link", uri);
    value_set_text(map, "download", intern_printf("%s%s", path_part(link, 0), suffix));
}

/* What report.js sorts a cell by; NULL when it holds no number, or a plain one that it can read. */
static const char *sort_value(const Cell *cell, GridKind kind) {
    if (kind != GRID_NUMBER || cell->text[strspn(cell->text, "0123456789.")] == '\0')
        return NULL;
    double value = formatted_value(cell->text);
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return isfinite(value) ? intern(g_ascii_formatd(digits, sizeof digits, "%.15g", value)) : NULL;
}

static bool is_long(const Cell *cell, GridKind kind, const char *role) {
    if (text_equal(role, "name"))
        return g_utf8_strlen(cell->text, -1) > LONGEST_UNWRAPPED_NAME;
    return kind == GRID_PROSE &&
           g_utf8_strlen(cell->text, -1) + (cell->detail ? g_utf8_strlen(cell->detail, -1) : 0) >
               LONGEST_UNWRAPPED_PROSE;
}

static void add_cell(const Page *page, Value *cells, const Cell *cell, GridKind kind,
                     const char *role) {
    Value *map = value_append_map(cells);
    value_set_text(map, "kind", kind_name(kind));
    value_set_text(map, "text", cell->text);
    set_if_given(map, "role", role);
    set_if_given(map, "whole", cell->whole);
    set_if_given(map, "sort", sort_value(cell, kind));
    set_if_given(map, "tone", tone_name(cell->tone));
    set_cell_link(page, map, cell->link);
    if (is_long(cell, kind, role))
        value_set_flag(map, "is_long", true);
    if (cell->detail)
        value_set_text(map, "detail", text_printable(cell->detail));
    set_if_given(map, "detail_link", cell->detail_link);
    if (cell->keywords)
        value_set_text(map, "keywords", text_printable(cell->keywords));
    if (kind == GRID_BADGE && !text_equal(cell->text, MISSING_TEXT))
        value_set_flag(map, "badge", true);
    if (kind == GRID_BAR && cell->fraction > 0)
        value_set_text(map, "bar", format_fixed(fmax(0.3, cell->fraction * 100), 1));
    if (kind == GRID_TREND && cell->trend)
        set_drawing(page, map, "trend",
                    plot_sparkline(cell->trend, 120, 20, tone_paint(cell->tone, PAINT_MUTED)),
                    "sparkline", NULL);
}

static void set_table(const Page *page, Value *map, const Node *node) {
    const Grid *grid = node->grid;
    set_id_and_caption(page, map, node);
    set_cell_defaults(map);
    value_set_flag(map, "is_uncut", node->is_uncut);
    g_autofree const char **roles = g_new0(const char *, grid_width(grid) + 1);
    roles[grid_name_column(grid)] = "name";
    roles[grid_main_column(grid)] = "main";
    Value *columns = value_add_list(map, "columns"), *rows = value_add_list(map, "rows");
    for (size_t column = 0; column < grid_width(grid); column++) {
        Value *item = value_append_map(columns);
        value_set_text(item, "text", grid_column_at(grid, column)->title);
        value_set_text(item, "kind", kind_name(grid_column_at(grid, column)->kind));
        value_set_text(item, "role", roles[column]);
    }
    for (size_t row = 0; row < grid_height(grid); row++) {
        Value *item = value_append_map(rows), *cells = value_add_list(item, "cells");
        value_set_text(item, "row_id", grid_cell_at(grid, row, 0)->row_anchor);
        value_set_flag(item, "is_total", grid_cell_at(grid, row, 0)->is_total);
        for (size_t column = 0; column < grid_width(grid); column++)
            add_cell(page, cells, grid_cell_at(grid, row, column),
                     grid_column_at(grid, column)->kind, roles[column]);
    }
}

static void set_tiles(Value *map, const Node *node) {
    Value *items = value_add_list(map, "items");
    ARRAY_FOREACH (const Tile, tile, node->tiles) {
        Value *item = value_append_map(items);
        Quantity quantity = quantity_of(tile->value, tile->unit);
        value_set_text(item, "label", tile->label);
        value_set_text(item, "number", quantity.number);
        value_set_text(item, "unit", quantity.unit);
        value_set_text(item, "detail", tile->detail);
        value_set_text(item, "anchor", tile->anchor);
    }
}

static void set_list(Value *map, const Node *node) {
    Value *items = value_add_list(map, "items");
    value_set_flag(map, "numbered", node->numbered);
    value_set_text(map, "start",
                   node->items_before ? intern_printf("%d", node->items_before + 1) : NULL);
    for (unsigned i = 0; i < node->items->len; i++)
        html_set_spans(value_append_map(items), node->items->pdata[i]);
}

static void add_node(const Page *page, Value *nodes, const Node *node, const Node *partner) {
    static const char *const kinds[] = {"heading", "lead",    "paragraph", "callout", "list",
                                        "tiles",   "figures", "table",     "verbatim"};
    Value *map = value_add_map(value_append_map(nodes), kinds[node->kind]);
    switch (node->kind) {
    case NODE_HEADING:
    case NODE_LEAD:
    case NODE_PARAGRAPH:
    case NODE_CALLOUT:
        value_set_text(map, "id", node->id);
        value_set_text(map, "tone", tone_name(node->tone));
        html_set_spans(map, node->text);
        break;
    case NODE_LIST:
        set_list(map, node);
        break;
    case NODE_TILES:
        set_tiles(map, node);
        break;
    case NODE_FIGURE:
        set_figures(page, map, node, partner);
        break;
    case NODE_TABLE:
        set_table(page, map, node);
        break;
    case NODE_VERBATIM:
        value_set_text(map, "text", node->verbatim);
        break;
    }
}

void html_set_section(const Page *page, Value *map, const Section *section) {
    value_set_text(map, "anchor", section->anchor);
    value_set_text(map, "name", section->title);
    Value *nodes = value_add_list(map, "nodes"), *headings = value_add_list(map, "headings");
    for (unsigned i = 0; i < section->nodes->len; i++) {
        const Node *node = section->nodes->pdata[i], *partner = figure_partner(section, i);
        if (node->outputs & IN_PAGE)
            add_node(page, nodes, node, partner);
        if (node->outputs & IN_PAGE && node->kind == NODE_HEADING) {
            Value *heading = value_append_map(headings);
            value_set_text(heading, "id", node->id);
            value_set_text(heading, "text", text_shorten(rich_plain(node->text), 48));
        }
        i += partner != NULL;
    }
    value_set_flag(map, "has_headings", value_length(headings) > 0);
}
