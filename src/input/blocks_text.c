/* Finds the tables in a text. */
#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/blocks.h"
#include "input/csv_header.h"
#include "input/csv_split.h"
#include "input/decimal_mark.h"
#include "input/markdown_row.h"
#include "table/header.h"

#include <string.h>

enum { HEADING_LEVELS = 7, MOST_KEYS = 1000 };

/* A text's lines, and the line that is being looked at. */
typedef struct {
    GStrv lines;
    unsigned at;
    const char *title; /* the latest heading, else the latest line of other text; not interned */
    bool has_headings;
    const char *headings[HEADING_LEVELS]; /* those that the line is under */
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
    g_autofree char *title = g_strdup(line ? line + strspn(line, "#*=-| ") : "");
    size_t length = strlen(title);
    while (length && strchr("#*=-:| ", title[length - 1]))
        length--;
    return length ? intern_n(title, length) : NULL;
}

static bool has_number(const GPtrArray *cells) {
    CellNumber number;
    POINTERS_FOREACH (const char, cell, cells)
        if (cell_is_number(cell, &number))
            return true;
    return false;
}

static void note_heading(Finder *finder, const char *line) {
    size_t level = strspn(line, "#");
    for (size_t i = level; level && i < HEADING_LEVELS; i++)
        finder->headings[i] = i == level ? line : NULL;
}

static TableBlock *start_block(const Finder *finder, const GPtrArray *headers) {
    TableBlock *block = blocks_add(finder->blocks, bare_title(finder->title), headers);
    for (int i = 0; i < HEADING_LEVELS && finder->headings[i] != finder->title; i++)
        if (finder->headings[i])
            block->chapter = bare_title(finder->headings[i]);
    return block;
}

/* ---- Between bars ---- */

static bool take_barred_table(Finder *finder) {
    const char *header = current(finder), *next = finder->lines[finder->at + 1];
    if (!strchr(header, '|') || is_rule(header) || !next || !is_rule(next))
        return false;
    g_autoptr(GPtrArray) headers = markdown_split_row(header);
    TableBlock *block = start_block(finder, headers);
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

static void take_spaced_rows(Finder *finder, TableBlock *block) {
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

/* A number that is set to the right stands one space from a word that is set to the left. Then the
 * header and the rows have as many words, and a cell is a number and a word that is no unit. */
static bool parts_at_single_spaces(const char *header, char **rows) {
    g_autoptr(GPtrArray) words = split_at_gaps(header, 1);
    g_autoptr(GPtrArray) row_words = split_at_gaps(rows[0], 1);
    g_autoptr(GPtrArray) cells = split_at_gaps(rows[0], 2);
    bool is_joined = false;
    for (unsigned i = 0; i < cells->len; i++) {
        const char *cell = cells->pdata[i], *rest = cell + strspn(cell, G_CSET_DIGITS);
        is_joined |= rest > cell && *rest == ' ' && unit_parse(rest + 1).kind == UNIT_UNKNOWN;
    }
    return is_joined && words->len == row_words->len && are_headers(words) &&
           starts_rows(rows, words->len);
}

static bool take_spaced_table(Finder *finder) {
    const char *header = current(finder) + strspn(current(finder), "# ");
    unsigned first = finder->at + 1;
    first += finder->lines[first] && is_rule(finder->lines[first]);
    if (!*header || !finder->lines[first] || !strpbrk(finder->lines[first], G_CSET_DIGITS))
        return false;
    for (size_t gap = 2; gap >= 1; gap--) {
        g_autoptr(GPtrArray) headers = split_at_gaps(header, gap);
        if (gap == 2 && parts_at_single_spaces(header, finder->lines + first))
            continue;
        if (are_headers(headers) && starts_rows(finder->lines + first, headers->len)) {
            finder->at = first;
            take_spaced_rows(finder, start_block(finder, headers));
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
        note_heading(&finder, line);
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

/* Without the empty fields that a closing separator leaves. */
static GPtrArray *split_filled(const char *line, char delimiter) {
    GPtrArray *cells = split_csv(line, delimiter);
    g_ptr_array_set_size(cells, (int)csv_filled_width(cells));
    return cells;
}

static bool has_row_named(const TableBlock *block, const char *label) {
    POINTERS_FOREACH (const GPtrArray, row, block->rows)
        if (text_equal(row->pdata[0], label))
            return true;
    return false;
}

/* Small tables between empty lines, with the same words down their first columns, and each with a
 * first cell of its own. That cell is then no header, but the table's title. */
static bool take_cornered_tables(GStrv lines, const CsvLayout *layout, GPtrArray *blocks) {
    g_autoptr(GHashTable) titles = g_hash_table_new(NULL, NULL);
    TableBlock *block = NULL;
    bool follows_gap = false;
    for (long at = layout->header_line - 1; lines[at]; at++) {
        g_autoptr(GPtrArray) row = split_filled(lines[at], layout->delimiter);
        bool starts_table = !block || (follows_gap && !has_number(row));
        CellNumber number;
        follows_gap = !row->len;
        if (!row->len || *lines[at] == '`')
            continue;
        if (starts_table) {
            const char *title = intern(row->pdata[0]);
            if (row->len < 2 || has_number(row) || !g_hash_table_add(titles, (gpointer)title))
                return false;
            block = blocks_add(blocks, title, row);
            block->headers->pdata[0] = (gpointer)intern("row");
        } else if (!has_number(row) || cell_is_number(row->pdata[0], &number) ||
                   (blocks->len > 1 && !block->rows->len &&
                    !has_row_named(blocks->pdata[0], row->pdata[0]))) {
            return false;
        } else if (row->len > block->headers->len) {
            array_push(block->ragged, &(long){at + 1});
        } else {
            while (row->len < block->headers->len)
                g_ptr_array_add(row, g_strdup(""));
            block_add_row(block, g_steal_pointer(&row), at + 1);
        }
    }
    return blocks->len > 1;
}

/* Where the measure starts in a key such as "bulk_insert_avg_latency_ms"; 0 if no case precedes it.
 */
static size_t measure_offset(const char *key) {
    for (const char *word = key; *word;) {
        size_t length = strcspn(word, "_. ");
        Header header = header_parse(intern_n(word, length));
        if (!header.unit.symbol && (header.is_measure || header.statistic != HEADER_PLAIN))
            return word - key;
        word += length + (word[length] != '\0');
    }
    return 0;
}

/* A table of one row for each case, if each key starts with one. Else one row of all the keys. */
static void add_keyed_rows(GPtrArray *blocks, const GPtrArray *keys, const GPtrArray *numbers) {
    bool has_cases = true;
    for (unsigned i = 0; i < keys->len; i++)
        has_cases &= measure_offset(keys->pdata[i]) > 1;
    g_autoptr(GPtrArray) headers = g_ptr_array_new();
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL),
                          rows = g_hash_table_new(NULL, NULL);
    if (has_cases)
        g_ptr_array_add(headers, "case");
    for (unsigned i = 0; i < keys->len; i++) {
        const char *key = keys->pdata[i], *measure = intern(key + has_cases * measure_offset(key));
        if (!g_hash_table_contains(places, measure)) {
            g_hash_table_insert(places, (gpointer)measure, GUINT_TO_POINTER(headers->len));
            g_ptr_array_add(headers, (gpointer)measure);
        }
    }
    TableBlock *block = blocks_add(blocks, NULL, headers);
    for (unsigned i = 0; i < keys->len; i++) {
        const char *key = keys->pdata[i];
        size_t offset = has_cases ? measure_offset(key) : 0;
        const char *name = intern_n(key, offset ? offset - 1 : 0);
        GPtrArray *row = g_hash_table_lookup(rows, name);
        if (!row) {
            row = g_ptr_array_new_with_free_func(g_free);
            while (row->len < headers->len)
                g_ptr_array_add(row, g_strdup(row->len ? "" : name));
            block_add_row(block, row, i + 1);
            g_hash_table_insert(rows, (gpointer)name, row);
        }
        unsigned place = count_of(places, intern(key + offset));
        g_free(row->pdata[place]);
        row->pdata[place] = g_strdup(numbers->pdata[i]);
    }
}

/* Lines of a key and a number, as in "read_latency_ms;8.2", are a table if most keys are times or
 * rates with a unit. Programs format each number in a way of its own, so each has its own mark. */
static bool take_keyed_numbers(GStrv lines, char delimiter, GPtrArray *blocks) {
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) numbers = g_ptr_array_new_with_free_func(g_free);
    unsigned measures = 0;
    for (char **line = lines; *line; line++) {
        g_autoptr(GPtrArray) row = split_filled(*line, delimiter);
        if (!row->len)
            continue;
        if (row->len != 2 || keys->len == MOST_KEYS ||
            !g_hash_table_add(seen, (gpointer)intern(row->pdata[0])))
            return false;
        char *value = row->pdata[1];
        if (decimal_mark_required(value) == ',' && !strchr(value, '.'))
            g_strdelimit(value, ",", '.');
        if (!keys->len && !has_value(number_parse(value)))
            return false;
        Header header = header_parse(row->pdata[0]);
        measures += (header.unit.kind == UNIT_TIME || header.unit.kind == UNIT_RATE) &&
                    !header_names_setting(&header);
        g_ptr_array_add(keys, (gpointer)intern(row->pdata[0]));
        g_ptr_array_add(numbers, g_strdup(value));
    }
    if (measures < 2 || 2 * measures < keys->len)
        return false;
    add_keyed_rows(blocks, keys, numbers);
    return true;
}

/* Whether a line with no cell filled lies between others. */
static bool has_gap(const char *text) {
    for (const char *end = text; (end = strchr(end + 1, '\n'));)
        if (end[1 + strspn(end + 1, ",;\t ")] == '\n')
            return end[strspn(end, ",;\t \n")] != '\0';
    return false;
}

static bool take_headless_tables(const char *text, const CsvLayout *layout, GPtrArray *blocks) {
    g_autofree char *first_line = g_strndup(text, strcspn(text, "\n"));
    g_autoptr(GPtrArray) first = split_filled(first_line, layout->delimiter);
    bool may_be_keyed = first->len == 2 && has_number(first);
    if (!may_be_keyed && (!*text || !has_gap(text)))
        return false;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    if (may_be_keyed ? take_keyed_numbers(lines, layout->delimiter, blocks)
                     : take_cornered_tables(lines, layout, blocks))
        return true;
    g_ptr_array_set_size(blocks, 0);
    return false;
}

GPtrArray *blocks_in_csv(const char *text, const CsvLayout *layout) {
    GPtrArray *blocks = blocks_new();
    if (take_headless_tables(text, layout, blocks) || layout->header_line < 2)
        return blocks;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    const char *header = lines[layout->header_line - 1];
    g_autoptr(GPtrArray) headers = split_csv(header + strspn(header, "# "), layout->delimiter);
    g_autoptr(GHashTable) titles = g_hash_table_new(NULL, NULL);
    TableBlock *block = NULL;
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
