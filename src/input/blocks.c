#include "input/blocks.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/text.h"

static void block_free(gpointer data) {
    TableBlock *block = data;
    g_ptr_array_unref(block->headers);
    g_ptr_array_unref(block->rows);
    g_array_unref(block->lines);
    g_array_unref(block->ragged);
    g_free(block);
}

GPtrArray *blocks_new(void) {
    return g_ptr_array_new_with_free_func(block_free);
}

TableBlock *blocks_add(GPtrArray *blocks, const char *title, const GPtrArray *headers) {
    TableBlock *block = g_new(TableBlock, 1);
    *block = (TableBlock){.title = title,
                          .headers = g_ptr_array_new(),
                          .rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
                          .lines = array_new(long),
                          .ragged = array_new(long)};
    for (unsigned i = 0; i < headers->len; i++)
        g_ptr_array_add(block->headers, (gpointer)intern(headers->pdata[i]));
    g_ptr_array_add(blocks, block);
    return block;
}

void block_add_row(TableBlock *block, GPtrArray *row, long line) {
    g_ptr_array_add(block->rows, row);
    array_push(block->lines, &line);
}

/* People leave out a label that is the same as in the row above, as a merged cell does. */
static void fill_labels_down(const TableBlock *block) {
    for (unsigned i = 1; i < block->rows->len; i++) {
        GPtrArray *row = block->rows->pdata[i];
        const GPtrArray *above = block->rows->pdata[i - 1];
        for (unsigned k = 0; k + 2 < row->len && !*(const char *)row->pdata[k]; k++) {
            g_free(row->pdata[k]);
            row->pdata[k] = g_strdup(above->pdata[k]);
        }
    }
}

/* What tells a block's rows from those of the others; NULL where nothing needs to. */
typedef struct {
    const char *sheet, *section;
} Origin;

static void add_rows(Cells *cells, const TableBlock *block, Origin origin) {
    CellColumn *sheet = origin.sheet ? cells_column(cells, "sheet") : NULL;
    CellColumn *section = origin.section ? cells_column(cells, "section") : NULL;
    g_autoptr(GPtrArray) headers = g_ptr_array_copy(block->headers, NULL, NULL);
    for (unsigned i = 0; i < headers->len; i++) {
        const char *header = headers->pdata[i];
        if ((sheet && text_is_one_of_any_case(header, "sheet")) ||
            (section && text_is_one_of_any_case(header, "section")))
            headers->pdata[i] = (gpointer)intern_printf("%s #%u", header, i + 1);
    }
    g_autoptr(GPtrArray) columns = cells_add_columns(cells, headers);
    fill_labels_down(block);
    for (unsigned i = 0; i < block->rows->len; i++) {
        cells_add_fields(cells, columns, block->rows->pdata[i],
                         g_array_index(block->lines, long, i));
        if (sheet)
            cells_set(cells, sheet, origin.sheet);
        if (section)
            cells_set(cells, section, origin.section);
    }
    ARRAY_FOREACH (const long, line, block->ragged)
        source_skip_row(cells->source, *line, "csv-field-count",
                        "this row does not have the header's %u cells", columns->len);
}

/* Whether a title recurs under another heading. */
static bool needs_chapters(const GPtrArray *blocks) {
    g_autoptr(GHashTable) firsts = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < blocks->len; i++) {
        const TableBlock *block = blocks->pdata[i],
                         *first = g_hash_table_lookup(firsts, block->title);
        if (first && first->chapter != block->chapter)
            return true;
        g_hash_table_insert(firsts, (gpointer)block->title, (gpointer)block);
    }
    return false;
}

/* Tables of one title may still be of different things, so they are numbered. */
static const char *section_of(const TableBlock *block, bool with_chapter, GHashTable *seen) {
    const char *title = block->title ? text_shorten(block->title, 120) : "table";
    if (with_chapter && block->chapter)
        title = intern_printf("%s: %s", text_shorten(block->chapter, 120), title);
    unsigned number = count_up(seen, (gpointer)TEXT_KEY(block->sheet, title));
    return number > 1 ? intern_printf("%s #%u", title, number) : title;
}

Cells *blocks_to_cells(const GPtrArray *blocks, Source *source, const char *form,
                       CsvHeaderTest *is_header, const void *data) {
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    g_autoptr(GHashTable) by_sheet = g_hash_table_new(NULL, NULL);
    POINTERS_FOREACH (TableBlock, block, blocks) {
        if (block->rows->len && (!is_header || is_header(block->headers, data))) {
            g_ptr_array_add(kept, block);
            count_up(by_sheet, (gpointer)block->sheet);
        }
    }
    if (!kept->len)
        return NULL;
    Cells *cells = cells_new(source, form);
    bool with_chapters = needs_chapters(kept);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    POINTERS_FOREACH (const TableBlock, block, kept) {
        Origin origin = {0};
        if (g_hash_table_size(by_sheet) > 1)
            origin.sheet = block->sheet;
        if (count_of(by_sheet, block->sheet) > 1)
            origin.section = section_of(block, with_chapters, seen);
        add_rows(cells, block, origin);
    }
    cells_settle_decimal_mark(cells);
    return cells;
}
