/* Finds the tables in a text. */
#include "base/array.h"
#include "base/intern.h"
#include "base/text.h"
#include "input/blocks.h"
#include "input/csv_header.h"
#include "input/csv_split.h"
#include "input/markdown_row.h"

#include <string.h>

/* A text's lines, and the line that is being looked at. */
typedef struct {
    GStrv lines;
    unsigned at;
    const char *title; /* the latest heading, else the latest line of other text; not interned */
    bool has_headings;
    GPtrArray *blocks;
} Finder;

static const char *current(const Finder *finder) {
    return finder->lines[finder->at];
}

static bool is_rule(const char *line) {
    return strpbrk(line, "-=") && strlen(line) >= 3 && !line[strspn(line, "-=+|: \t")];
}

/* Without the marks around it. NULL when nothing else is there. */
static const char *bare_title(const char *line) {
    g_autofree char *title = g_strdup(line ? line + strspn(line, "#*=- ") : "");
    size_t length = strlen(title);
    while (length && strchr("#*=-: ", title[length - 1]))
        length--;
    return length ? intern_n(title, length) : NULL;
}

static bool has_number(const GPtrArray *cells) {
    CellNumber number;
    for (unsigned i = 0; i < cells->len; i++)
        if (cell_is_number(cells->pdata[i], &number))
            return true;
    return false;
}

/* ---- Between bars ---- */

static bool take_barred_table(Finder *finder) {
    const char *header = current(finder), *next = finder->lines[finder->at + 1];
    if (!strchr(header, '|') || is_rule(header) || !next || !is_rule(next))
        return false;
    g_autoptr(GPtrArray) headers = markdown_split_row(header);
    Block *block = blocks_add(finder->blocks, bare_title(finder->title), headers);
    for (finder->at++; current(finder); finder->at++) {
        if (is_rule(current(finder)))
            continue;
        if (!strchr(current(finder), '|'))
            break;
        g_autoptr(GPtrArray) row = markdown_split_row(current(finder));
        if (row->len == headers->len)
            block_add_row(block, g_steal_pointer(&row), finder->at + 1);
        else
            array_push(block->ragged, &(long){finder->at + 1});
    }
    return true;
}

/* ---- Set apart by spaces ---- */

/* Cuts at `gap` spaces or more. A word in brackets, such as a unit, stays with the one before. */
static GPtrArray *split_at_gaps(const char *line, size_t gap) {
    GPtrArray *cells = g_ptr_array_new_with_free_func(g_free);
    const char *start = line + strspn(line, " \t");
    for (const char *end = start; *start;) {
        end += strcspn(end, " \t");
        size_t spaces = strspn(end, " \t");
        const char *next = end + spaces;
        bool goes_on = *end == ' ' && (spaces < gap || (spaces == 1 && strchr("([", *next)));
        if (!*next || !goes_on) {
            g_ptr_array_add(cells, g_strndup(start, end - start));
            start = next;
        }
        end = next;
    }
    return cells;
}

/* NULL unless the line has `width` cells, of which one is a number. */
static GPtrArray *split_row(const char *line, unsigned width) {
    for (size_t gap = 2; line && gap >= 1; gap--) {
        g_autoptr(GPtrArray) cells = split_at_gaps(line, gap);
        if (cells->len == width && has_number(cells))
            return g_steal_pointer(&cells);
    }
    return NULL;
}

static bool is_row(const char *line, unsigned width) {
    g_autoptr(GPtrArray) row = split_row(line, width);
    return row != NULL;
}

/* Words of prose, or a label with its value, are no headers. */
static bool are_headers(const GPtrArray *cells) {
    for (unsigned i = 0; i < cells->len; i++) {
        const char *cell = cells->pdata[i];
        CellNumber number;
        if (strchr(":=,;.{}", cell[strlen(cell) - 1]) ||
            (cell_is_number(cell, &number) && !text_equal(number.unit, "%")))
            return false;
    }
    return cells->len >= 2;
}

/* Whether two rows of that width follow, of which the first is mostly numbers. */
static bool starts_rows(char **lines, unsigned width) {
    g_autoptr(GPtrArray) first = split_row(lines[0], width);
    unsigned words = 0;
    for (unsigned i = 0; first && i < first->len; i++) {
        const char *cell = first->pdata[i];
        CellNumber number;
        if (strchr(":=,", cell[strlen(cell) - 1]))
            return false;
        words += !cell_is_number(cell, &number) && !csv_spells_missing(cell);
    }
    return first && 3 * words <= 2 * width && is_row(lines[1], width);
}

/* A row that lacks cells starts as the rows do: with a number, or before a whole row. */
static bool is_ragged_row(const Finder *finder, unsigned width) {
    const char *line = current(finder);
    return g_ascii_isdigit(*line) ||
           (strpbrk(line, G_CSET_DIGITS) && is_row(finder->lines[finder->at + 1], width));
}

static void take_spaced_rows(Finder *finder, Block *block) {
    unsigned width = block->headers->len;
    for (; current(finder); finder->at++) {
        const char *line = current(finder);
        if (is_rule(line) || (*line == '#' && is_row(line + 1, width)))
            continue;
        if (!*line) { /* it may part groups of rows */
            if (starts_rows(finder->lines + finder->at + 1, width))
                continue;
            return;
        }
        GPtrArray *row = *line == '#' ? NULL : split_row(line, width);
        if (row && !g_str_has_suffix(row->pdata[0], ":")) {
            block_add_row(block, row, finder->at + 1);
            continue;
        }
        g_clear_pointer(&row, g_ptr_array_unref);
        if (*line == '#' || !is_ragged_row(finder, width))
            return;
        array_push(block->ragged, &(long){finder->at + 1});
    }
}

static bool take_spaced_table(Finder *finder) {
    const char *header = current(finder) + strspn(current(finder), "# ");
    unsigned first = finder->at + 1;
    first += finder->lines[first] && is_rule(finder->lines[first]);
    if (!*header || !finder->lines[first] || !strpbrk(finder->lines[first], G_CSET_DIGITS))
        return false;
    for (size_t gap = 2; gap >= 1; gap--) {
        g_autoptr(GPtrArray) headers = split_at_gaps(header, gap);
        if (are_headers(headers) && starts_rows(finder->lines + first, headers->len)) {
            finder->at = first;
            take_spaced_rows(finder,
                             blocks_add(finder->blocks, bare_title(finder->title), headers));
            return true;
        }
    }
    return false;
}

GPtrArray *blocks_in_text(const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        g_strstrip(*line);
    Finder finder = {.lines = lines, .blocks = blocks_new()};
    while (current(&finder)) {
        if (take_barred_table(&finder) || take_spaced_table(&finder))
            continue;
        const char *line = lines[finder.at++];
        finder.has_headings |= *line == '#';
        if (*line && !is_rule(line) && *line != '`' && (*line == '#' || !finder.has_headings))
            finder.title = line;
    }
    return finder.blocks;
}

/* ---- CSV ---- */

static GPtrArray *split_csv(const char *line, char delimiter) {
    g_autoptr(CsvSplitter) splitter = csv_splitter_new(delimiter);
    g_autofree char *copy = g_strdup(line);
    const GPtrArray *fields = csv_split_line(splitter, copy);
    GPtrArray *cells = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; fields && i < fields->len; i++)
        g_ptr_array_add(cells, g_strdup(fields->pdata[i]));
    return cells;
}

GPtrArray *blocks_in_csv(const char *text, const CsvLayout *layout) {
    GPtrArray *blocks = blocks_new();
    if (layout->header_line < 2)
        return blocks;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    const char *header = lines[layout->header_line - 1];
    g_autoptr(GPtrArray) headers = split_csv(header + strspn(header, "# "), layout->delimiter);
    g_autoptr(GHashTable) titles = g_hash_table_new(NULL, NULL);
    Block *block = NULL;
    for (long at = layout->header_line - 1; lines[at]; at++) {
        g_autoptr(GPtrArray) row = split_csv(lines[at], layout->delimiter);
        bool is_title = text_equal(lines[at + 1], header) && row->len != headers->len;
        if (text_equal(lines[at], header)) {
            g_autoptr(GPtrArray) above = split_csv(lines[at - 1], layout->delimiter);
            bool has_title = above->len != headers->len;
            block = blocks_add(blocks, has_title ? bare_title(lines[at - 1]) : NULL, headers);
            g_hash_table_add(titles, (gpointer)block->title);
        } else if (!block || is_title || !csv_filled_width(row) || *lines[at] == '#') {
            continue;
        } else if (row->len == headers->len) {
            block_add_row(block, g_steal_pointer(&row), at + 1);
        } else {
            array_push(block->ragged, &(long){at + 1});
        }
    }
    /* A header that recurs with no title, or with the same, starts further repeats. */
    if (g_hash_table_size(titles) < 2 || g_hash_table_contains(titles, NULL))
        g_ptr_array_set_size(blocks, 0);
    return blocks;
}
