#include "doc/grid.h"

#include "base/intern.h"
#include "base/text.h"
#include "table/format.h"

#include <math.h>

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
    array_push(grid->columns,
               &(GridColumn){text_shorten(intern(text_printable(title)), LONGEST_NAME), kind});
}

void grid_number_columns(Grid *grid, const char *titles) {
    g_auto(GStrv) list = g_strsplit(titles, "|", -1);
    for (char **title = list; *title; title++)
        grid_column(grid, *title, GRID_NUMBER);
}

Cell *grid_text(Grid *grid, const char *text) {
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

void grid_columns_of(Grid *grid, const Schema *schema, const char *ids) {
    g_auto(GStrv) list = g_strsplit(ids, " ", -1);
    for (char **id = list; *id; id++) {
        const Column *column = schema_column(schema, *id);
        bool is_text = column->type == COLUMN_TEXT || column->type == COLUMN_FLAG;
        grid_column(grid, format_header(column), is_text ? GRID_TEXT : GRID_NUMBER);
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
