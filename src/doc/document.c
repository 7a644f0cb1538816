#include "doc/document.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/format.h"

static void node_free(gpointer data) {
    Node *node = data;
    rich_free(node->text);
    g_clear_pointer(&node->items, g_ptr_array_unref);
    g_clear_pointer(&node->tiles, g_array_unref);
    g_clear_pointer(&node->charted, g_ptr_array_unref);
    chart_free(node->chart);
    grid_free(node->grid);
    g_free(node->finding);
    g_free(node);
}

static void section_free(gpointer data) {
    Section *section = data;
    g_ptr_array_unref(section->nodes);
    g_array_unref(section->tiles);
    g_array_unref(section->macros);
    g_free(section);
}

Document *document_new(const RunInfo *run) {
    Document *document = g_new0(Document, 1);
    document->run = *run;
    document->sections = g_ptr_array_new_with_free_func(section_free);
    document->table_pages = g_ptr_array_new_with_free_func((GDestroyNotify)document_free);
    return document;
}

void document_free(Document *document) {
    if (!document)
        return;
    g_ptr_array_unref(document->sections);
    g_ptr_array_unref(document->table_pages);
    rich_free(document->subtitle);
    g_free(document);
}

Section *document_add_section(Document *document, const char *anchor, const char *title) {
    Section *section = g_new0(Section, 1);
    *section = (Section){text_slug(anchor),
                         intern(text_printable(title)),
                         g_ptr_array_new_with_free_func(node_free),
                         array_new(Tile),
                         array_new(Tile),
                         IN_PAGE | IN_PDF | IN_TERMINAL};
    section->kind = section->anchor;
    section->shows_all_rows = document->shows_all_rows;
    section->has_only_tables = document->has_only_tables;
    g_ptr_array_add(document->sections, section);
    return section;
}

static bool is_empty(const Node *node) {
    return (node->chart && !chart_has_data(node->chart)) ||
           (node->grid && !grid_height(node->grid)) || (node->items && !node->items->len) ||
           (node->tiles && !node->tiles->len) ||
           (node->kind == NODE_PARAGRAPH && !node->text->spans->len);
}

static void drop_empty_nodes(Section *section) {
    bool heading_is_bare = true;
    for (unsigned i = section->nodes->len; i-- > 0;) {
        const Node *node = section->nodes->pdata[i];
        bool is_heading = node->kind == NODE_HEADING;
        if (is_empty(node) || (is_heading && heading_is_bare))
            g_ptr_array_remove_index(section->nodes, i);
        else
            heading_is_bare = is_heading;
    }
}

static const char *claim_id(GHashTable *taken, const char *wanted) {
    const char *id = wanted;
    for (int copy = 2; !g_hash_table_add(taken, (gpointer)id); copy++)
        id = intern_printf("%s-%d", wanted, copy);
    return id;
}

/* Last of all, so that a heading never changes the id of a figure. */
static void name_headings(const Section *section, GHashTable *taken) {
    POINTERS_FOREACH (Node, node, section->nodes)
        if (node->kind == NODE_HEADING)
            node->id = claim_id(
                taken, intern_printf("%s--%s", section->anchor, text_slug(rich_plain(node->text))));
}

void document_finish(Document *document) {
    for (unsigned i = document->sections->len; i-- > 0;) {
        Section *section = document->sections->pdata[i];
        drop_empty_nodes(section);
        if (i > 0 && !section->nodes->len)
            g_ptr_array_remove_index(document->sections, i);
    }
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    int figures = 0, tables = 0;
    POINTERS_FOREACH (Section, section, document->sections) {
        section->anchor = claim_id(taken, section->anchor);
        POINTERS_FOREACH (Node, node, section->nodes) {
            if (node->grid)
                grid_finish(node->grid);
            if (node->id)
                node->id = claim_id(taken, node->id);
            if (!node->file_id)
                node->file_id = node->id;
            if (node->id && node->text && node->outputs & (IN_PAGE | IN_PDF))
                node->number = node->chart ? ++figures : ++tables;
        }
    }
    for (unsigned i = 0; i < document->sections->len; i++)
        name_headings(document->sections->pdata[i], taken);
}

bool document_writes(const Document *document, const char *format) {
    return document->formats && g_strv_contains(document->formats, format);
}

bool document_has_anchor(const Document *document, const char *anchor) {
    POINTERS_FOREACH (const Section, section, document->sections) {
        bool found = text_equal(section->anchor, anchor);
        for (unsigned i = 0; i < section->nodes->len && !found; i++)
            found = text_equal(((const Node *)section->nodes->pdata[i])->id, anchor);
        if (found)
            return true;
    }
    return false;
}

GPtrArray *document_nodes(const Document *document, NodeKind kind) {
    GPtrArray *nodes = g_ptr_array_new();
    POINTERS_FOREACH (const Section, section, document->sections) {
        POINTERS_FOREACH (Node, node, section->nodes)
            if (node->kind == kind && node->outputs & (IN_PAGE | IN_PDF | IN_PAPER_FILES))
                g_ptr_array_add(nodes, node);
    }
    return nodes;
}

const char *section_next_figure(const Section *section, unsigned first) {
    for (unsigned i = first; i < section->nodes->len; i++) {
        const Node *node = section->nodes->pdata[i];
        if (node->chart && node->outputs & IN_PAGE && chart_has_data(node->chart))
            return node->id;
    }
    return NULL;
}

void section_mark_finding(const Section *section, unsigned first, const char *analysis,
                          int weight) {
    Node *opening = first < section->nodes->len ? section->nodes->pdata[first] : NULL;
    if (!opening || opening->kind != NODE_PARAGRAPH || !opening->text->spans->len ||
        opening->finding)
        return;
    g_autoptr(Rich) sentence = rich_first_sentence(opening->text);
    Finding *finding = opening->finding = g_new(Finding, 1);
    row_clear(&findings_schema, finding);
    finding->kind = FINDING_SUMMARY;
    finding->analysis = analysis;
    finding->text = rich_plain(sentence);
    finding->weight = weight;
    finding->figure = section_next_figure(section, first);
}

void section_move_after_finding(Section *section, unsigned first) {
    unsigned target = first > 0 && ((const Node *)section->nodes->pdata[0])->kind == NODE_PARAGRAPH;
    for (unsigned i = first; i < section->nodes->len; i++)
        array_move(section->nodes, i, target++);
}

Node *section_add(Section *section, NodeKind kind, Rich *text) {
    Node *node = g_new0(Node, 1);
    *node = (Node){kind, IN_PAGE | IN_PDF | IN_TERMINAL, text};
    g_ptr_array_add(section->nodes, node);
    return node;
}

void section_heading(Section *section, const char *title) {
    section_add(section, NODE_HEADING, rich_printf("%s", title));
}

Rich *section_paragraph(Section *section, Rich *text) {
    return section_add(section, NODE_PARAGRAPH, text)->text;
}

Node *section_callout(Section *section, Tone tone, Rich *text) {
    Node *node = section_add(section, NODE_CALLOUT, text);
    node->tone = tone;
    return node;
}

Node *section_list(Section *section, bool numbered) {
    Node *node = section_add(section, NODE_LIST, NULL);
    node->items = g_ptr_array_new_with_free_func((GDestroyNotify)rich_free);
    node->numbered = numbered;
    return node;
}

void list_add(Node *list, Rich *item) {
    g_ptr_array_add(list->items, item);
}

Node *section_verbatim(Section *section, const char *lines) {
    Node *node = section_add(section, NODE_VERBATIM, NULL);
    g_auto(GStrv) parts = g_strsplit(lines, "\n", -1);
    GString *text = g_string_new(NULL);
    for (char **part = parts; *part && (**part || part[1]); part++)
        g_string_append_printf(text, "%s%s", part == parts ? "" : "\n", text_printable(*part));
    node->verbatim = intern_take_string(text);
    return node;
}

static Node *add_exhibit(Section *section, NodeKind kind, const char *name, const Schema *data,
                         Rich *caption) {
    Node *node = section_add(section, kind, caption);
    node->id = intern_printf("%s-%s", section->anchor, text_slug(name));
    node->data = data;
    return node;
}

Node *section_figure(Section *section, const char *name, const Schema *data, Rich *caption) {
    Node *node = add_exhibit(section, NODE_FIGURE, name, data, caption);
    node->chart = chart_new();
    return node;
}

Node *section_table(Section *section, const char *name, const Schema *data, Rich *caption) {
    Node *node = add_exhibit(section, NODE_TABLE, name, data, caption);
    node->grid = grid_new();
    return node;
}

size_t section_limit(const Section *section, size_t most) {
    enum { MOST_TO_CHOOSE_FROM = 100000 };
    return section->shows_all_rows ? MAX(most, MOST_TO_CHOOSE_FROM) : most;
}

Rich *caption_say_if_cut(Rich *caption, size_t count, size_t most, const char *noun) {
    if (count > most)
        rich_add(caption, " The first %s of %s%s%s.", format_integer((double)most),
                 format_integer((double)count), noun ? " " : "", noun);
    return caption;
}

Rich *section_cut(const Section *section, Rows *rows, size_t most, const char *noun,
                  Rich *caption) {
    most = section_limit(section, most);
    caption_say_if_cut(caption, rows_length(rows), most, noun);
    rows_keep_first(rows, most);
    return caption;
}

void section_restrict(const Section *section, unsigned first, unsigned outputs) {
    for (unsigned i = first; i < section->nodes->len; i++)
        ((Node *)section->nodes->pdata[i])->outputs &= outputs;
}

Node *section_table_of(Section *section, const char *name, const Rows *rows, const char *ids,
                       size_t most, Rich *caption) {
    most = section_limit(section, most);
    caption_say_if_cut(caption, rows_length(rows), most, "rows");
    Node *node = section_table(section, name, rows->schema, caption);
    grid_fill(node->grid, rows, ids, most);
    return node;
}

static void add_tile(GArray *tiles, Tile tile) {
    if (!isfinite(tile.value))
        return;
    tile.label = intern(text_printable(tile.label));
    tile.detail = tile.detail ? intern(text_printable(tile.detail)) : NULL;
    array_push(tiles, &tile);
}

void section_tile(Section *section, const char *label, double value, const char *unit,
                  const char *detail) {
    add_tile(section->tiles, (Tile){label, value, unit, detail, section->anchor});
}

void section_macro(Section *section, const char *label, double value, const char *unit,
                   const char *detail) {
    add_tile(section->macros, (Tile){label, value, unit, detail, section->anchor});
}

static void describe_series(GString *text, const Chart *chart, const Series *series) {
    const Axis *axis = chart_is_horizontal(chart) ? &chart->x : &chart->y;
    if (series->on_y2)
        axis = &chart->y2;
    if (series->mark == MARK_CELL)
        axis = &chart->color;
    if (series->mark == MARK_CURVE)
        axis = &chart->x;
    double least = NAN, most = NAN;
    ARRAY_FOREACH (const Datum, datum, series->data) {
        double value = axis == &chart->x ? datum->x : datum->y;
        if (series->mark == MARK_CELL)
            value = datum->color;
        least = fmin(least, value);
        most = fmax(most, value);
    }
    const char *name = series->name ? series->name : axis->title;
    if (!has_value(least) || !name || series->mark == MARK_GUIDE ||
        (!series->name && series->style == STYLE_QUIET))
        return;
    if (chart->title)
        g_string_append_printf(text, " %s,", text_shorten(chart->title, 60));
    g_string_append_printf(text, " %s: %s", text_shorten(name, 60),
                           format_quantity(least, axis->unit));
    if (most > least)
        g_string_append_printf(text, " to %s", format_quantity(most, axis->unit));
    g_string_append_c(text, '.');
}

const char *figure_description(const Node *figure) {
    enum { MOST_SERIES = 8 };
    GString *text = g_string_new(rich_plain(figure->text));
    unsigned described = 0;
    for (unsigned k = 0; k < chart_frame_count(figure->chart); k++) {
        const Chart *frame = chart_frame_at(figure->chart, k);
        for (unsigned i = 0; i < frame->series->len && described++ < MOST_SERIES; i++)
            describe_series(text, frame, chart_series_at(frame, i));
    }
    return text_printable(intern_take_string(text));
}

const char *node_data_link(const Document *document, const Node *node) {
    return node->data && document_writes(document, "csv")
               ? intern_printf("data/%s.csv", node->data->name)
               : NULL;
}

const char *data_file_anchor(const char *file) {
    return intern_printf("file--%s", text_slug(file));
}

const Node *figure_partner(const Section *section, unsigned index) {
    if (index + 1 >= section->nodes->len)
        return NULL;
    const Node *node = section->nodes->pdata[index], *next = section->nodes->pdata[index + 1];
    return node->chart && next->chart && !node->wide && !next->wide &&
                   node->outputs == next->outputs
               ? next
               : NULL;
}
