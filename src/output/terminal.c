#include "output/terminal.h"

#include "base/number.h"
#include "base/text.h"
#include "table/format.h"

#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { UNLIMITED = 100000, GAP = 2, NARROWEST_TEXT = 12, NARROWEST_WINDOW = 20 };

Terminal terminal_of_stdout(void) {
    bool is_terminal = isatty(STDOUT_FILENO);
    const char *no_colour = g_getenv("NO_COLOR");
    double columns = number_parse(g_getenv("COLUMNS"));
    struct winsize window;
    if (!has_value(columns) && is_terminal && ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0)
        columns = window.ws_col;
    bool is_sensible = columns >= NARROWEST_WINDOW && columns < UNLIMITED;
    bool wants_no_colour = (no_colour && *no_colour) || text_equal(g_getenv("TERM"), "dumb");
    return (Terminal){.width = is_sensible ? (size_t)columns : UNLIMITED,
                      .colour = is_terminal && !wants_no_colour};
}

static size_t display_width(const char *text) {
    size_t width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar c = g_utf8_get_char(text);
        width += g_unichar_iswide(c) ? 2 : !g_unichar_iszerowidth(c);
    }
    return width;
}

/* No-break spaces become plain ones, which people can grep for. */
static void append_toned(GString *out, Terminal terminal, const char *text, Tone tone) {
    static const char *const codes[] = {NULL, "1", "2", "32", "31", "33"};
    g_autoptr(GString) plain = g_string_new(text);
    g_string_replace(plain, "\u00a0", " ", 0);
    if (terminal.colour && codes[tone] && *text)
        g_string_append_printf(out, "\033[%sm%s\033[0m", codes[tone], plain->str);
    else
        g_string_append(out, plain->str);
}

static void end_line(GString *out) {
    while (out->len && out->str[out->len - 1] == ' ')
        g_string_truncate(out, out->len - 1);
    g_string_append_c(out, '\n');
}

static void append_wrapped(GString *out, Terminal terminal, const char *lead, const Rich *text,
                           Tone default_tone) {
    size_t indent = display_width(lead), used = indent;
    const char *whole = rich_plain(text), *position = whole;
    g_string_append(out, lead);
    ARRAY_FOREACH (const Span, span, text->spans) {
        Tone tone = span->tone ? span->tone : default_tone;
        for (const char *p = span->text; *p;) {
            g_autofree char *piece = g_strndup(p, *p == ' ' ? 1 : strcspn(p, " "));
            g_autofree char *word =
                g_strndup(position, strcspn(position, " ")); /* may span tones */
            if (position > whole && position[-1] == ' ' &&
                used + display_width(word) > terminal.width) {
                end_line(out);
                g_string_append_printf(out, "%*s", (int)indent, "");
                used = indent;
            }
            append_toned(out, terminal, piece, *piece == ' ' ? TONE_PLAIN : tone);
            used += display_width(piece);
            p += strlen(piece);
            position += strlen(piece);
        }
    }
    end_line(out);
}

static bool is_flexible(const Grid *grid, size_t column) {
    return grid_column_at(grid, column)->kind == GRID_TEXT ||
           grid_column_at(grid, column)->kind == GRID_PROSE;
}

static const char *cell_shown_text(const Cell *cell) {
    const char *text = cell_full_text(cell);
    return text == cell->text ? text : text_shorten(text, 160);
}

static size_t total_of(const size_t *widths, size_t count) {
    size_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += widths[i] ? widths[i] + GAP : 0;
    return total > GAP ? total - GAP : 0;
}

/* Narrows the widest text, then drops columns from the right (width 0). Numbers are never cut. */
static size_t *fit_columns(const Grid *grid, size_t room, size_t *dropped) {
    size_t count = grid_width(grid), *widths = g_new0(size_t, count);
    for (size_t i = 0; i < count; i++) {
        for (size_t row = 0; row < grid_height(grid); row++)
            widths[i] = MAX(widths[i], display_width(cell_shown_text(grid_cell_at(grid, row, i))));
        widths[i] = grid_column_is_drawn(grid, i)
                        ? 0
                        : MAX(widths[i], display_width(grid_column_at(grid, i)->title));
    }
    for (size_t kept = count; total_of(widths, count) > room && kept > 0;) {
        size_t widest = count;
        for (size_t i = 0; i < kept; i++)
            if (is_flexible(grid, i) && widths[i] > NARROWEST_TEXT &&
                (widest == count || widths[i] > widths[widest]))
                widest = i;
        if (widest < count) {
            widths[widest]--;
        } else if (--kept > 0) {
            *dropped += widths[kept] > 0;
            widths[kept] = 0;
        }
    }
    return widths;
}

static void append_cell(GString *out, Terminal terminal, const char *text, Tone tone, size_t width,
                        bool right) {
    const char *shown = text;
    for (long length = (long)width; display_width(shown) > width && length > 0; length--)
        shown = text_shorten(text, length);
    int padding = (int)(width - MIN(width, display_width(shown)));
    g_string_append_printf(out, "%*s", right ? padding : 0, "");
    append_toned(out, terminal, shown, tone);
    g_string_append_printf(out, "%*s", (right ? 0 : padding) + GAP, "");
}

static void append_grid(GString *out, Terminal terminal, const Grid *grid) {
    size_t dropped = 0;
    g_autofree size_t *widths = fit_columns(grid, terminal.width, &dropped);
    for (size_t line = 0; line <= grid_height(grid); line++) {
        for (size_t i = 0; i < grid_width(grid); i++) {
            const GridColumn *column = grid_column_at(grid, i);
            const Cell *cell = line ? grid_cell_at(grid, line - 1, i) : NULL;
            if (widths[i])
                append_cell(out, terminal, cell ? cell_shown_text(cell) : column->title,
                            cell ? cell->tone : TONE_STRONG, widths[i],
                            column->kind == GRID_NUMBER);
        }
        end_line(out);
    }
    g_autoptr(Rich) note = rich_printf(
        "(%s in a wider window)", format_count((double)dropped, "more column", "more columns"));
    if (dropped)
        append_wrapped(out, terminal, "", note, TONE_MUTED);
}

static void append_tiles(GString *out, Terminal terminal, const GArray *tiles) {
    ARRAY_FOREACH (const Tile, tile, tiles) {
        g_autoptr(Rich) text = rich_printf("%s: *%s* %s", tile->label,
                                           format_quantity(tile->value, tile->unit), tile->detail);
        append_wrapped(out, terminal, "", text, TONE_PLAIN);
    }
}

static void terminal_write_node(const Node *node, Terminal terminal, GString *out) {
    if (out->len && node->kind != NODE_FIGURE)
        g_string_append_c(out, '\n');
    switch (node->kind) {
    case NODE_HEADING:
    case NODE_LEAD:
    case NODE_PARAGRAPH:
        append_wrapped(out, terminal, "", node->text,
                       node->kind == NODE_HEADING ? TONE_STRONG : TONE_PLAIN);
        break;
    case NODE_CALLOUT:
        append_wrapped(out, terminal, "! ", node->text, TONE_PLAIN);
        break;
    case NODE_LIST:
        for (unsigned i = 0; i < node->items->len; i++) {
            g_autofree char *lead =
                node->numbered ? g_strdup_printf("%u. ", i + 1) : g_strdup("- ");
            append_wrapped(out, terminal, lead, node->items->pdata[i], TONE_PLAIN);
        }
        break;
    case NODE_TILES:
        append_tiles(out, terminal, node->tiles);
        break;
    case NODE_TABLE:
        if (node->text)
            append_wrapped(out, terminal, "", node->text, TONE_MUTED);
        append_grid(out, terminal, node->grid);
        break;
    case NODE_VERBATIM:
        g_string_append_printf(out, "%s\n", node->verbatim);
        break;
    case NODE_FIGURE:
        break;
    }
}

/* A terminal shows no figure, so it leaves out a heading over nothing else. */
static bool heads_only_figures(const Section *section, unsigned index) {
    if (((const Node *)section->nodes->pdata[index])->kind != NODE_HEADING)
        return false;
    for (unsigned i = index + 1; i < section->nodes->len; i++) {
        const Node *node = section->nodes->pdata[i];
        if (node->kind != NODE_FIGURE)
            return node->kind == NODE_HEADING;
    }
    return true;
}

void terminal_write_section(const Section *section, Terminal terminal, GString *out) {
    for (unsigned i = 0; i < section->nodes->len; i++) {
        const Node *node = section->nodes->pdata[i];
        if ((node->outputs & IN_TERMINAL) && !heads_only_figures(section, i))
            terminal_write_node(node, terminal, out);
    }
}
