#include "report/table_settings.h"

#include "base/intern.h"
#include "base/text.h"

#include <string.h>

int glob_rank(const Value *globs, const char *name) {
    for (size_t i = 0; name && i < value_length(globs); i++)
        if (text_glob(value_text(value_at(globs, i)), name))
            return (int)i;
    return -1;
}

/* The whole text of a cell that is a name; else NULL. */
static const char *cell_name(const Grid *grid, size_t row, size_t column) {
    GridKind kind = grid_column_at(grid, column)->kind;
    const Cell *cell = grid_cell_at(grid, row, column);
    if (kind != GRID_TEXT && kind != GRID_PROSE && column > 0)
        return NULL;
    return cell->whole ? cell->whole : cell->text;
}

/* The same with plain spaces, as a user types them. */
static const char *typed(const char *text) {
    if (!text || !strstr(text, "\u00a0"))
        return text;
    GString *plain = g_string_new(text);
    g_string_replace(plain, "\u00a0", " ", 0);
    return intern_take_string(plain);
}

static bool row_matches(const Grid *grid, size_t row, const char *glob) {
    for (size_t column = 0; column < grid_width(grid); column++) {
        const char *name = typed(cell_name(grid, row, column));
        if (name && text_glob(glob, name))
            return true;
    }
    return false;
}

/* "Time" of "Time (ms)". */
static const char *without_unit(const char *title) {
    const char *bracket = g_strrstr(title, " (");
    return bracket ? intern_n(title, (size_t)(bracket - title)) : title;
}

static bool column_matches(const Grid *grid, size_t column, const char *glob) {
    const char *title = grid_column_at(grid, column)->title;
    return text_glob(glob, title) || text_glob(glob, without_unit(title));
}

typedef bool Matches(const Grid *grid, size_t index, const char *glob);

static bool any_matches(const Grid *grid, size_t count, Matches *matches, const char *glob) {
    for (size_t i = 0; i < count; i++)
        if (matches(grid, i, glob))
            return true;
    return false;
}

bool grid_has_row(const Grid *grid, const char *glob) {
    return any_matches(grid, grid_height(grid), row_matches, glob);
}

bool grid_has_column(const Grid *grid, const char *glob) {
    return any_matches(grid, grid_width(grid), column_matches, glob);
}

/* The indexes that the globs match, each once. */
static GArray *chosen_indexes(const Grid *grid, size_t count, Matches *matches,
                              const Value *globs) {
    GArray *chosen = array_new(size_t);
    g_autofree bool *taken = g_new0(bool, count + 1);
    for (size_t glob = 0; glob < value_length(globs); glob++) {
        for (size_t i = 0; i < count; i++) {
            if (!taken[i] && matches(grid, i, value_text(value_at(globs, glob)))) {
                taken[i] = true;
                array_push(chosen, &i);
            }
        }
    }
    return chosen;
}

void grid_choose_rows(Grid *grid, const Value *globs) {
    g_autoptr(GArray) rows = chosen_indexes(grid, grid_height(grid), row_matches, globs);
    if (!rows->len)
        return;
    GArray *cells = array_new(Cell);
    ARRAY_FOREACH (const size_t, row, rows)
        g_array_append_vals(cells, grid_cell_at(grid, *row, 0), (guint)grid_width(grid));
    g_array_unref(grid->cells);
    grid->cells = cells;
}

void grid_choose_columns(Grid *grid, const Value *globs) {
    g_autoptr(GArray) chosen = chosen_indexes(grid, grid_width(grid), column_matches, globs);
    if (!chosen->len)
        return;
    GArray *columns = array_new(GridColumn), *cells = array_new(Cell);
    ARRAY_FOREACH (const size_t, column, chosen)
        array_push(columns, grid_column_at(grid, *column));
    for (size_t row = 0; row < grid_height(grid); row++)
        ARRAY_FOREACH (const size_t, column, chosen)
            array_push(cells, grid_cell_at(grid, row, *column));
    g_array_unref(grid->columns);
    g_array_unref(grid->cells);
    grid->columns = columns;
    grid->cells = cells;
}

static const char *new_name(const Value *renames, const char *name) {
    const char *given = name ? value_text(json_object_object_get(renames, typed(name))) : NULL;
    return given ? intern(text_printable(given)) : NULL;
}

void grid_rename(Grid *grid, const Value *renames) {
    ARRAY_FOREACH (GridColumn, column, grid->columns) {
        const char *bare = without_unit(column->title);
        if (new_name(renames, column->title))
            column->title = new_name(renames, column->title);
        else if (new_name(renames, bare))
            column->title =
                intern_printf("%s%s", new_name(renames, bare), column->title + strlen(bare));
    }
    for (size_t row = 0; row < grid_height(grid); row++) {
        for (size_t column = 0; column < grid_width(grid); column++) {
            const char *name = new_name(renames, cell_name(grid, row, column));
            Cell *cell = &g_array_index(grid->cells, Cell, row * grid_width(grid) + column);
            if (name) {
                cell->text = name;
                cell->whole = NULL;
            }
        }
    }
}
