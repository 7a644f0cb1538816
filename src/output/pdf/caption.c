#include "output/pdf/caption.h"

#include "table/format.h"

Rich *caption_text(const Document *document, const Node *node) {
    Rich *text =
        rich_printf("*%s %s.* ", node->chart ? "Figure" : "Table", format_integer(node->number));
    g_array_append_vals(text->spans, node->text->spans->data, node->text->spans->len);
    const char *link = node_data_link(document, node);
    if (link && !document->is_single_file)
        rich_add_span(rich_add(text, " "), "CSV", TONE_PLAIN, link);
    return text;
}
