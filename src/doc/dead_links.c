/* Sections can be left out after other parts of the document have linked to them. */
#include "doc/document.h"

static void for_each_node(Document *document, void (*visit)(Node *node, GHashTable *anchors),
                          GHashTable *anchors) {
    POINTERS_FOREACH (const Section, section, document->sections) {
        for (unsigned i = 0; i < section->nodes->len; i++)
            visit(section->nodes->pdata[i], anchors);
    }
}

static void collect_anchors(Node *node, GHashTable *anchors) {
    if (node->id)
        g_hash_table_add(anchors, (gpointer)node->id);
    if (!node->grid)
        return;
    ARRAY_FOREACH (const Cell, cell, node->grid->cells)
        if (cell->row_anchor)
            g_hash_table_add(anchors, (gpointer)cell->row_anchor);
}

static void check_link(const char **link, GHashTable *anchors) {
    if (*link && **link == '#' && !g_hash_table_contains(anchors, *link + 1))
        *link = NULL;
}

static void check_text(Rich *text, GHashTable *anchors) {
    ARRAY_FOREACH (Span, span, text->spans)
        check_link(&span->link, anchors);
}

static void check_node(Node *node, GHashTable *anchors) {
    if (node->text)
        check_text(node->text, anchors);
    for (unsigned i = 0; node->items && i < node->items->len; i++)
        check_text(node->items->pdata[i], anchors);
    for (unsigned i = 0; node->grid && i < node->grid->cells->len; i++)
        check_link(&g_array_index(node->grid->cells, Cell, i).link, anchors);
}

void document_drop_dead_links(Document *document) {
    g_autoptr(GHashTable) anchors = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < document->sections->len; i++)
        g_hash_table_add(anchors,
                         (gpointer)((const Section *)document->sections->pdata[i])->anchor);
    for_each_node(document, collect_anchors, anchors);
    for_each_node(document, check_node, anchors);
}
