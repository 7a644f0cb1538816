/* Finds the tables on a workbook's sheets: a run of words over rows with numbers. */
#include "base/array.h"
#include "base/intern.h"
#include "input/blocks.h"
#include "input/csv_header.h"
#include "input/workbook.h"

#include <string.h>

typedef struct {
    const char *name;
    GHashTable *cells; /* by place_of; those of a table that was found are removed */
    GPtrArray *blocks;
} Sheet;

/* Columns `first` to `last` of a row. */
typedef struct {
    unsigned row, first, last;
} MergedCells;

static gpointer place_of(unsigned row, unsigned column) {
    return GSIZE_TO_POINTER((gsize)row << 15 | column);
}

static const SheetCell *cell_at(const Sheet *sheet, unsigned row, unsigned column) {
    return g_hash_table_lookup(sheet->cells, place_of(row, column));
}

static bool is_word(const SheetCell *cell) {
    return cell && !cell->is_number;
}

/* Whether the span has a number, or what a run has in place of one. */
static bool has_values(const Sheet *sheet, MergedCells span) {
    for (unsigned column = span.first; column <= span.last; column++) {
        const SheetCell *cell = cell_at(sheet, span.row, column);
        CellNumber number;
        if (cell && (cell->is_number || cell_is_number(cell->text, &number) ||
                     (column > span.first &&
                      (csv_spells_failure(cell->text) || csv_spells_missing(cell->text)))))
            return true;
    }
    return false;
}

static MergedCells row_of(MergedCells span, unsigned row) {
    return (MergedCells){row, span.first, span.last};
}

static unsigned count_cells(const Sheet *sheet, MergedCells span) {
    unsigned count = 0;
    for (unsigned column = span.first; column <= span.last; column++)
        count += cell_at(sheet, span.row, column) != NULL;
    return count;
}

static const char *lone_word(const Sheet *sheet, MergedCells span) {
    const SheetCell *cell = cell_at(sheet, span.row, span.first);
    return is_word(cell) && count_cells(sheet, span) == 1 ? intern(cell->text) : NULL;
}

/* What stands alone in one of the two rows above the header, after what heads all the tables in
 * these columns; or NULL. */
static const char *title_above(const Sheet *sheet, MergedCells header) {
    const char *heading = header.row > 1 ? lone_word(sheet, row_of(header, 1)) : NULL;
    for (unsigned row = header.row - 1; row > 1 && row + 2 >= header.row; row--) {
        const char *title = lone_word(sheet, row_of(header, row));
        if (title)
            return heading ? intern_printf("%s: %s", heading, title) : title;
    }
    return heading;
}

/* Several cells above a header name groups of its columns, such as "CPU" and "GPU". */
static GPtrArray *headers_of(const Sheet *sheet, MergedCells header) {
    GPtrArray *headers = g_ptr_array_new();
    MergedCells band = row_of(header, header.row - 1);
    bool has_groups = count_cells(sheet, band) > 1 && !has_values(sheet, band);
    const char *group = NULL;
    for (unsigned column = header.first; column <= header.last; column++) {
        const SheetCell *above = cell_at(sheet, header.row - 1, column);
        const SheetCell *own = cell_at(sheet, header.row, column);
        if (has_groups && is_word(above)) {
            g_autofree char *words = g_strndup(above->text, strcspn(above->text, "(["));
            group = intern(g_strstrip(words));
        }
        const char *text = own ? own->text : "";
        g_ptr_array_add(headers, (gpointer)(group ? intern_printf("%s %s", group, text) : text));
    }
    return headers;
}

static GPtrArray *take_row(Sheet *sheet, MergedCells span) {
    GPtrArray *row = g_ptr_array_new_with_free_func(g_free);
    for (unsigned column = span.first; column <= span.last; column++) {
        const SheetCell *cell = cell_at(sheet, span.row, column);
        g_ptr_array_add(row, g_strdup(cell ? cell->text : ""));
        g_hash_table_remove(sheet->cells, place_of(span.row, column));
    }
    return row;
}

/* An empty row may part groups of rows. */
static unsigned next_row(const Sheet *sheet, MergedCells span) {
    bool is_gap = count_cells(sheet, row_of(span, span.row + 1)) == 0;
    unsigned row = span.row + 1 + is_gap;
    bool is_whole = 2 * count_cells(sheet, row_of(span, row)) > span.last - span.first + 1;
    return has_values(sheet, row_of(span, row)) && (!is_gap || is_whole) ? row : 0;
}

static void take_table(Sheet *sheet, const SheetCell *start) {
    MergedCells span = {start->row, start->column, start->column};
    while (is_word(cell_at(sheet, span.row, span.last + 1)))
        span.last++;
    if (cell_at(sheet, span.row + 1, span.first - 1))
        span.first--; /* the labels of the rows have no header */
    if (span.first == span.last || cell_at(sheet, span.row, span.last + 1) ||
        !has_values(sheet, row_of(span, span.row + 1)))
        return;
    g_autoptr(GPtrArray) headers = headers_of(sheet, span);
    TableBlock *block = blocks_add(sheet->blocks, title_above(sheet, span), headers);
    block->sheet = sheet->name;
    g_ptr_array_unref(take_row(sheet, span));
    while ((span.row = next_row(sheet, span)))
        block_add_row(block, take_row(sheet, span), span.row);
}

static void find_tables(const char *name, const GArray *cells, void *blocks) {
    g_autoptr(GHashTable) by_place = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH (SheetCell, cell, cells)
        g_hash_table_insert(by_place, place_of(cell->row, cell->column), cell);
    Sheet sheet = {intern(name), by_place, blocks};
    ARRAY_FOREACH (const SheetCell, cell, cells)
        if (is_word(cell_at(&sheet, cell->row, cell->column)) &&
            !cell_at(&sheet, cell->row, cell->column - 1))
            take_table(&sheet, cell);
}

GPtrArray *blocks_in_workbook(Source *source) {
    g_autoptr(GPtrArray) blocks = blocks_new();
    return workbook_read(source, find_tables, blocks) ? g_steal_pointer(&blocks) : NULL;
}
