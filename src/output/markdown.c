#include "output/markdown.h"

#include "base/date.h"
#include "base/text.h"
#include "table/format.h"

#include <string.h>

enum { COMMENT_LIMIT = 60000 }; /* GitHub takes 65,536 characters */

#define WORD_JOINER "\u2060"

/* Whether Markdown would take the character at `p` of `text` for markup. */
static bool needs_backslash(const char *text, const char *p, bool starts_line) {
    if (*p == '_') /* except within a word */
        return !(p > text && g_ascii_isalnum(p[-1]) && g_ascii_isalnum(p[1]));
    if (*p == '!') /* at the end, a link may follow and become an image */
        return !p[1];
    return strchr("\\`*[]|~$#", *p) || (starts_line && strchr("-+=", *p));
}

/* GitHub and GitLab turn these into mentions and links after the Markdown is parsed. */
static bool starts_autolink(const char *p) {
    return ((*p == '@' || *p == '#') && g_ascii_isalnum(p[1])) || g_str_has_prefix(p, "://") ||
           g_str_has_prefix(p, "ww.");
}

/* Escapes text so that it is neither markup, HTML, a mention nor a link. */
static void markdown_append_text(GString *out, const char *text) {
    text = text_printable(text);
    for (const char *p = text; *p; p++) {
        bool starts_line = out->len == 0 || out->str[out->len - 1] == '\n';
        if (needs_backslash(text, p, starts_line))
            g_string_append_c(out, '\\');
        if (*p == '<')
            g_string_append(out, "&lt;");
        else if (*p == '>')
            g_string_append(out, "&gt;");
        else if (*p == '&')
            g_string_append(out, "&amp;");
        else
            g_string_append_c(out, *p);
        if (starts_autolink(p))
            g_string_append(out, WORD_JOINER);
    }
}

/* Spaces at either end go outside the markup, which would not be recognised otherwise. */
static void append_span(GString *out, const char *text, Tone tone, const char *link) {
    bool is_strong = tone != TONE_PLAIN && tone != TONE_MUTED;
    bool is_link = link && g_str_has_prefix(link, "http");
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    if (!*trimmed || (!is_strong && !is_link)) {
        markdown_append_text(out, text);
        return;
    }
    const char *emphasis = is_strong ? "**" : "";
    if (text[0] == ' ')
        g_string_append_c(out, ' ');
    g_string_append(out, emphasis);
    if (is_link)
        g_string_append_c(out, '[');
    markdown_append_text(out, trimmed);
    if (is_link) {
        g_string_append(out, "](");
        g_string_append_uri_escaped(out, link, ":/?#@!$&*+,;=%", FALSE);
        g_string_append_c(out, ')');
    }
    g_string_append(out, emphasis);
    if (g_str_has_suffix(text, " "))
        g_string_append_c(out, ' ');
}

static void append_rich(GString *out, const char *before, const Rich *text, const char *after) {
    g_string_append(out, before);
    ARRAY_FOREACH (const Span, span, text->spans)
        append_span(out, span->text, span->tone, span->link);
    g_string_append(out, after);
}

static void append_cell(GString *out, const Cell *cell, Tone tone) {
    if (!cell->mention) {
        append_span(out, cell->text, tone, cell->link);
        return;
    }
    g_autofree char *start = g_strndup(cell->text, strlen(cell->text) - strlen(cell->mention));
    g_autoptr(GString) mention = g_string_new(NULL);
    append_span(out, start, tone, cell->link);
    markdown_append_text(mention, cell->mention);
    g_string_replace(mention, "@" WORD_JOINER, "@", 0);
    g_string_append(out, mention->str);
}

static void append_grid(GString *out, const Grid *grid) {
    enum { TITLES = -2, ALIGNMENT = -1 };
    for (long row = TITLES; row < (long)grid_height(grid); row++) {
        for (size_t i = 0; i < grid_width(grid); i++) {
            const GridColumn *column = grid_column_at(grid, i);
            const Cell *cell = row >= 0 ? grid_cell_at(grid, row, i) : NULL;
            if (grid_column_is_drawn(grid, i))
                continue;
            g_string_append(out, "| ");
            if (cell)
                append_cell(out, cell, column->kind == GRID_BADGE ? cell->tone : TONE_PLAIN);
            else if (row == TITLES)
                markdown_append_text(out, column->title);
            else
                g_string_append(out, column->kind == GRID_NUMBER ? "--:" : "---");
            g_string_append_c(out, ' ');
        }
        g_string_append(out, "|\n");
    }
    g_string_append_c(out, '\n');
}

static void append_tiles(GString *out, const GArray *tiles) {
    Grid *grid = grid_new();
    grid_column(grid, "Headline", GRID_TEXT);
    grid_column(grid, "Value", GRID_NUMBER);
    grid_column(grid, "Detail", GRID_PROSE);
    ARRAY_FOREACH (const Tile, tile, tiles) {
        grid_text(grid, tile->label);
        grid_text(grid, format_quantity(tile->value, tile->unit));
        grid_text(grid, tile->detail ? tile->detail : "");
    }
    append_grid(out, grid);
    grid_free(grid);
}

void markdown_write_node(const Node *node, GString *out) {
    switch (node->kind) {
    case NODE_HEADING:
        append_rich(out, "### ", node->text, "\n\n");
        break;
    case NODE_LEAD:
    case NODE_PARAGRAPH:
        append_rich(out, "", node->text, "\n\n");
        break;
    case NODE_CALLOUT:
        append_rich(out, "> ", node->text, "\n\n");
        break;
    case NODE_LIST:
        for (unsigned i = 0; i < node->items->len; i++)
            append_rich(out, node->numbered ? "1. " : "- ", node->items->pdata[i],
                        i + 1 < node->items->len ? "\n" : "\n\n");
        break;
    case NODE_TILES:
        append_tiles(out, node->tiles);
        break;
    case NODE_TABLE:
        if (node->text)
            append_rich(out, "", node->text, "\n\n");
        append_grid(out, node->grid);
        break;
    case NODE_VERBATIM: {
        g_autoptr(GString) lines = g_string_new(node->verbatim);
        g_string_replace(lines, "\n", "\n    ", 0);
        g_string_append_printf(out, "    %s\n\n", lines->str);
        break;
    }
    case NODE_FIGURE:
        break;
    }
}

static void append_title(const Document *document, GString *out) {
    const RunInfo *run = &document->run;
    g_autoptr(Rich) title = rich_printf("%s", text_shorten(run->title, 300));
    g_autoptr(Rich) facts = rich_new();
    if (run->kind)
        rich_add(facts, "%s · ", run->kind);
    rich_add(facts, "%s", date_long_text(run->date));
    if (run->commit)
        rich_add_span(rich_add(facts, " · commit "), commit_short(run->commit), TONE_PLAIN,
                      run_commit_link(run, run->commit));
    for (size_t i = 0; i < run->label_count; i++)
        rich_add(facts, " · %s %s", run->labels[i].key, run->labels[i].value);
    rich_add(facts, " · %s", document->status);
    append_rich(out, "# ", title, "\n\n");
    append_rich(out, "", facts, "\n\n");
    g_autoptr(Rich) notice = rich_printf("%s", run->notice ? text_shorten(run->notice, 2000) : "");
    if (run->notice)
        append_rich(out, "> ", notice, "\n\n");
}

void markdown_write_summary(const Document *document, GString *out) {
    append_title(document, out);
    for (unsigned s = 0; s < document->sections->len; s++) {
        const Section *section = document->sections->pdata[s];
        bool titled = s == 0;
        for (unsigned i = 0; i < section->nodes->len; i++) {
            const Node *node = section->nodes->pdata[i];
            size_t before = out->len;
            if (!(node->outputs & IN_SUMMARY))
                continue;
            g_autoptr(Rich) title = rich_printf("%s", section->title);
            if (!titled)
                append_rich(out, "## ", title, "\n\n");
            titled = true;
            markdown_write_node(node, out);
            if (out->len > COMMENT_LIMIT) {
                g_string_append(g_string_truncate(out, before),
                                "The rest is in the full report.\n");
                return;
            }
        }
    }
    g_string_truncate(out, out->len - 1);
}
