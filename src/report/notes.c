#include "report/notes.h"

#include "base/intern.h"

#include <libxml/HTMLparser.h>
#include <md4c.h>
#include <string.h>

typedef struct {
    Section *section;
    Rich *text;    /* of the block being read */
    GString *code; /* of a code block being read; else NULL */
    Node *list;
    Grid *grid;
    int list_depth, quote_depth, emphasis;
    const char *link;
} Notes;

static Rich *take_text(Notes *notes) {
    Rich *text = notes->text;
    notes->text = rich_new();
    return text;
}

/* Nested lists are flattened into their outermost one. */
static void end_item(Notes *notes) {
    if (notes->text->spans->len)
        list_add(notes->list, take_text(notes));
}

static int enter_block(MD_BLOCKTYPE type, void *detail, void *data) {
    Notes *notes = data;
    if (type == MD_BLOCK_UL || type == MD_BLOCK_OL) {
        if (notes->list_depth++ == 0) {
            notes->list = section_list(notes->section, type == MD_BLOCK_OL);
            notes->list->items_before =
                type == MD_BLOCK_OL ? (int)((const MD_BLOCK_OL_DETAIL *)detail)->start - 1 : 0;
        }
        end_item(notes);
    }
    notes->quote_depth += type == MD_BLOCK_QUOTE;
    if (type == MD_BLOCK_CODE)
        notes->code = g_string_new(NULL);
    if (type == MD_BLOCK_TABLE)
        notes->grid = section_table(notes->section, "note", NULL, NULL)->grid;
    return 0;
}

static void end_cell(Notes *notes, MD_BLOCKTYPE type, const MD_BLOCK_TD_DETAIL *cell) {
    g_autoptr(Rich) text = take_text(notes);
    if (type == MD_BLOCK_TH)
        grid_column(notes->grid, rich_plain(text),
                    cell->align == MD_ALIGN_RIGHT ? GRID_NUMBER : GRID_PROSE);
    else if (grid_width(notes->grid))
        grid_text(notes->grid, rich_plain(text))->link =
            text->spans->len == 1 ? g_array_index(text->spans, Span, 0).link : NULL;
}

static void end_paragraph(Notes *notes, MD_BLOCKTYPE type) {
    if (notes->list_depth)
        rich_add(notes->text, " ");
    else if (type == MD_BLOCK_H)
        section_add(notes->section, NODE_HEADING, take_text(notes));
    else if (notes->quote_depth)
        section_callout(notes->section, TONE_PLAIN, take_text(notes));
    else
        section_paragraph(notes->section, take_text(notes));
}

static int leave_block(MD_BLOCKTYPE type, void *detail, void *data) {
    Notes *notes = data;
    notes->list_depth -= type == MD_BLOCK_UL || type == MD_BLOCK_OL;
    notes->quote_depth -= type == MD_BLOCK_QUOTE;
    if (type == MD_BLOCK_LI) {
        end_item(notes);
    } else if (type == MD_BLOCK_P || type == MD_BLOCK_H) {
        end_paragraph(notes, type);
    } else if (type == MD_BLOCK_TH || type == MD_BLOCK_TD) {
        end_cell(notes, type, detail);
    } else if (type == MD_BLOCK_CODE) {
        section_verbatim(notes->section, intern_take_string(notes->code));
        notes->code = NULL;
    }
    return 0;
}

/* Only links that cannot run anything. */
static const char *safe_link(const MD_ATTRIBUTE *href) {
    g_autoptr(GString) link = g_string_new_len(href->text, href->size);
    g_string_replace(link, "&amp;", "&", 0);
    bool safe = g_str_has_prefix(link->str, "https://") || g_str_has_prefix(link->str, "http://") ||
                g_str_has_prefix(link->str, "mailto:") || link->str[0] == '#';
    return safe ? intern_take(g_uri_escape_string(
                      link->str, G_URI_RESERVED_CHARS_ALLOWED_IN_PATH "?#%", FALSE))
                : NULL;
}

static int enter_span(MD_SPANTYPE type, void *detail, void *data) {
    Notes *notes = data;
    notes->emphasis += type == MD_SPAN_EM || type == MD_SPAN_STRONG;
    if (type == MD_SPAN_A)
        notes->link = safe_link(&((const MD_SPAN_A_DETAIL *)detail)->href);
    return 0;
}

static int leave_span(MD_SPANTYPE type, void *detail, void *data) {
    Notes *notes = data;
    notes->emphasis -= type == MD_SPAN_EM || type == MD_SPAN_STRONG;
    if (type == MD_SPAN_A)
        notes->link = NULL;
    return 0;
}

/* "&amp;" or "&#181;"; an unknown one stays as it is. */
static const char *decode_entity(const char *entity) {
    const char *html = intern_printf("<p>[%s]</p>", entity); /* the brackets keep a lone space */
    xmlDoc *page = htmlReadMemory(html, (int)strlen(html), NULL, "UTF-8",
                                  HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING | HTML_PARSE_NONET);
    char *text = (char *)xmlNodeGetContent(xmlDocGetRootElement(page));
    size_t length = text ? strlen(text) : 0;
    const char *decoded = length > strlen("[]") ? intern_n(text + 1, length - 2) : entity;
    xmlFree(text);
    xmlFreeDoc(page);
    return decoded;
}

static int add_text(MD_TEXTTYPE type, const MD_CHAR *start, MD_SIZE size, void *data) {
    Notes *notes = data;
    const char *text = intern_n(start, size);
    if (notes->code)
        g_string_append(notes->code, text);
    else
        rich_add_span(notes->text, type == MD_TEXT_ENTITY ? decode_entity(text) : text,
                      notes->emphasis ? TONE_STRONG : TONE_PLAIN, notes->link);
    return 0;
}

void notes_add(Section *section, const char *markdown) {
    Notes notes = {.section = section, .text = rich_new()};
    MD_PARSER parser = {.flags = MD_FLAG_NOHTML | MD_FLAG_TABLES | MD_FLAG_PERMISSIVEURLAUTOLINKS,
                        .enter_block = enter_block,
                        .leave_block = leave_block,
                        .enter_span = enter_span,
                        .leave_span = leave_span,
                        .text = add_text};
    md_parse(markdown, (MD_SIZE)strlen(markdown), &parser, &notes);
    rich_free(notes.text);
}
