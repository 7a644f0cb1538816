#include "doc/grid.h"

#include "base/intern.h"
#include "base/text.h"
#include "table/format.h"

#include <math.h>
#include <string.h>

enum { LONGEST_NAME = 64, LONGEST_PROSE = 600, LONGEST_TOOLTIP = 1000 };

Grid *grid_new(void) {
    Grid *grid = g_new0(Grid, 1);
    grid->columns = array_new(GridColumn);
    grid->cells = array_new(Cell);
    return grid;
}

void grid_free(Grid *grid) {
    if (!grid)
        return;
    g_array_unref(grid->columns);
    g_array_unref(grid->cells);
    g_free(grid);
}

void grid_column(Grid *grid, const char *title, GridKind kind) {
    if (grid->has_all_columns)
        return;
    array_push(grid->columns,
               &(GridColumn){text_shorten(intern(text_printable(title)), LONGEST_NAME), kind});
}

void grid_mark_main_column(Grid *grid) {
    ARRAY_FOREACH (GridColumn, column, grid->columns)
        column->is_main = column == grid_column_at(grid, grid_width(grid) - 1);
}

static bool has_main_column(const Grid *grid) {
    ARRAY_FOREACH (const GridColumn, column, grid->columns)
        if (column->is_main)
            return true;
    return false;
}

size_t grid_name_column(const Grid *grid) {
    for (size_t i = 0; i < MIN(grid_width(grid), 2); i++)
        if (grid_column_at(grid, i)->kind == GRID_TEXT ||
            grid_column_at(grid, i)->kind == GRID_PROSE)
            return i;
    return 0;
}

size_t grid_main_column(const Grid *grid) {
    size_t width = grid_width(grid), first = width, before_bar = width;
    for (size_t i = grid_name_column(grid) + 1; i < width; i++) {
        const GridColumn *column = grid_column_at(grid, i);
        if (column->is_main)
            return i;
        if (column->kind == GRID_NUMBER)
            first = MIN(first, i);
        if (column->kind == GRID_BAR && column[-1].kind == GRID_NUMBER)
            before_bar = MIN(before_bar, i - 1);
    }
    return before_bar < width ? before_bar : first;
}

void grid_number_columns(Grid *grid, const char *titles) {
    g_auto(GStrv) list = g_strsplit(titles, "|", -1);
    for (char **title = list; *title; title++)
        grid_column(grid, *title, GRID_NUMBER);
}

Cell *grid_text(Grid *grid, const char *text) {
    g_assert(grid_width(grid) > 0);
    GridKind kind = grid_column_at(grid, grid->cells->len % grid_width(grid))->kind;
    const char *whole = intern(text_printable(text ? text : MISSING_TEXT));
    const char *shown = text_shorten(whole, kind == GRID_PROSE ? LONGEST_PROSE : LONGEST_NAME);
    return array_push(grid->cells,
                      &(Cell){shown, shown == whole ? NULL : text_shorten(whole, LONGEST_TOOLTIP)});
}

Cell *grid_number(Grid *grid, double value) {
    return grid_text(grid, format_number(value));
}

Cell *grid_bar(Grid *grid, double fraction) {
    Cell *cell = grid_text(grid, "");
    cell->fraction = isfinite(fraction) ? CLAMP(fraction, 0, 1) : 0;
    return cell;
}

Cell *grid_put(Grid *grid, const char *title, GridKind kind, const char *text) {
    grid_column(grid, title, kind);
    return grid_text(grid, text);
}

Cell *grid_put_number(Grid *grid, const char *title, const char *text) {
    return grid_put(grid, title, GRID_NUMBER, text);
}

Cell *grid_put_main(Grid *grid, const char *title, const char *text) {
    Cell *cell = grid_put_number(grid, title, text);
    if (!grid->has_all_columns)
        grid_mark_main_column(grid);
    return cell;
}

Cell *grid_put_bar(Grid *grid, double fraction) {
    grid_column(grid, "", GRID_BAR);
    return grid_bar(grid, fraction);
}

void grid_put_cells(Grid *grid, const Schema *schema, const void *row, const char *ids) {
    if (!grid->has_all_columns)
        grid_columns_of(grid, schema, ids);
    grid_cells_of(grid, schema, row, ids);
}

void grid_end_row(Grid *grid) {
    grid->has_all_columns = true;
}

void grid_mark_total(Grid *grid) {
    size_t row = (grid->cells->len - 1) / grid_width(grid);
    g_array_index(grid->cells, Cell, row * grid_width(grid)).is_total = true;
}

void grid_columns_of(Grid *grid, const Schema *schema, const char *ids) {
    g_auto(GStrv) list = g_strsplit(ids, " ", -1);
    for (char **id = list; *id; id++) {
        const Column *column = schema_column(schema, *id);
        bool is_text = column->type == COLUMN_TEXT || column->type == COLUMN_FLAG;
        grid_column(grid, format_header(column), is_text ? GRID_TEXT : GRID_NUMBER);
        if (column->better != BETTER_NEITHER && column->type == COLUMN_NUMBER &&
            !has_main_column(grid))
            grid_mark_main_column(grid);
    }
}

void grid_cells_of(Grid *grid, const Schema *schema, const void *row, const char *ids) {
    g_auto(GStrv) list = g_strsplit(ids, " ", -1);
    for (char **id = list; *id; id++) {
        const Column *column = schema_column(schema, *id);
        grid_text(grid, column->in_row_unit
                            ? format_quantity(cell_number(row, column),
                                              cell_text(row, schema_column(schema, "unit")))
                            : format_cell(row, column));
    }
}

void grid_fill(Grid *grid, const Rows *rows, const char *ids, size_t most) {
    g_autoptr(Rows) shown = rows_keep_first(rows_copy(rows), most);
    const char *filled = rows_filled_columns(shown, ids);
    grid_columns_of(grid, rows->schema, filled);
    ROWS_FOREACH (const void, row, shown)
        grid_cells_of(grid, rows->schema, row, filled);
}

static void finish_names(Grid *grid, size_t column) {
    enum { SURELY_FITS = 12 }; /* characters, in any output */
    size_t height = grid_height(grid);
    Cell *cells = &g_array_index(grid->cells, Cell, column);
    g_autofree const char **names = g_new(const char *, height);
    bool any_long = false;
    for (size_t row = 0; row < height; row++) {
        names[row] = cell_full_text(&cells[row * grid_width(grid)]);
        any_long |= strlen(names[row]) > SURELY_FITS;
    }
    g_autofree long *places = any_long ? texts_distinct_at(names, height) : NULL;
    for (size_t row = 0; places && row < height; row++) {
        Cell *cell = &cells[row * grid_width(grid)];
        cell->distinct_at = places[row];
        if (names[row] != cell->text)
            cell->text =
                text_shorten_keeping(names[row], g_utf8_strlen(cell->text, -1), places[row]);
    }
}

void grid_finish(Grid *grid) {
    for (size_t column = 0; grid_height(grid) && column < grid_width(grid); column++)
        if (grid_column_at(grid, column)->kind == GRID_TEXT)
            finish_names(grid, column);
}

const char *cell_full_text(const Cell *cell) {
    return cell->whole && strstr(cell->text, "…") ? cell->whole : cell->text;
}
