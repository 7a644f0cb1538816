#include "figure/tables.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/format.h"

typedef struct {
    const char *unit; /* as shown */
    double factor;    /* from the points' own */
    Better better;
    unsigned measure; /* only series of one measure are compared for the bold cell */
} SeriesFormat;

static GArray *series_formats(const Points *points, const FigureSpec *spec, const Schema *schema,
                              const char *unit) {
    unsigned measures = spec->y_columns ? g_strv_length((char **)spec->y_columns) : 1;
    GArray *formats = array_new(SeriesFormat);
    for (unsigned i = 0; i < levels_count(&points->series); i++) {
        SeriesFormat format = {.unit = points->value.unit,
                               .factor = 1,
                               .better = points->value.better,
                               .measure = spec->reference_column ? 0 : i % measures};
        if (spec->y_columns && !spec->relative_to) {
            const Column *column = schema_column(schema, spec->y_columns[i % measures]);
            format.unit = column->in_row_unit ? format.unit : column->unit;
            format.better = spec->y.better != BETTER_NEITHER ? spec->y.better : column->better;
        }
        if (has_value(unit_ratio(format.unit, unit))) {
            format.factor = unit_ratio(format.unit, unit);
            format.unit = unit;
        } else if (unit && !spec->y_columns && !spec->relative_to) {
            format.unit = unit;
        }
        array_push(formats, &format);
    }
    return formats;
}

static const char *with_unit(const char *title, const char *unit) {
    if (!unit || !*unit || text_equal(unit, "x"))
        return title;
    return intern_printf("%s (%s)", title, unit_symbol(unit));
}

static const char *value_text_in(double value, const char *unit, int decimals) {
    bool is_ratio = text_equal(unit, "x");
    if (decimals < 0 && is_ratio && value >= 0.1 && value < 10)
        decimals = 2;
    if (decimals >= 0)
        return format_with_symbol(format_fixed(value, decimals), is_ratio ? unit_symbol(unit) : "");
    if (is_ratio)
        return format_quantity(value, unit);
    return unit ? format_number(value) : quantity_of(value, NULL).number;
}

static const char *cell_of(const FigurePoint *point, const SeriesFormat *series,
                           CellFormat format) {
    if (!point)
        return MISSING_TEXT;
    if (!has_value(point->value))
        return point->failure ? point->failure : MISSING_TEXT;
    double value = point->value * series->factor;
    double low = point->low * series->factor, high = point->high * series->factor;
    const char *text = value_text_in(value, series->unit, format.decimals);
    if (format.spread == SPREAD_NONE || !has_value(low + high))
        return text;
    /* The spread has as many decimals as the value. */
    const char *decimal_point = strchr(text, '.');
    int decimals = decimal_point ? (int)strspn(decimal_point + 1, G_CSET_DIGITS) : 0;
    bool is_centred = fabs((low + high) / 2 - value) <= 1e-9 * fabs(value);
    if (is_centred && (format.spread == SPREAD_SD || format.spread == SPREAD_CI))
        return intern_printf("%s ± %s", text, format_fixed(high - value, decimals));
    return intern_printf("%s [%s, %s]", text, format_fixed(low, decimals),
                         format_fixed(high, decimals));
}

/* Whether the point has another value in its row, and none is better. */
static bool is_best(const FigurePoint *const *row, const GArray *formats, unsigned index) {
    const SeriesFormat *format = &g_array_index(formats, SeriesFormat, index);
    if (!row[index] || !has_value(row[index]->value) || format->better == BETTER_NEITHER)
        return false;
    double sign = format->better == BETTER_HIGHER ? 1 : -1;
    bool has_other = false;
    for (unsigned i = 0; i < formats->len; i++) {
        if (i == index || !row[i] ||
            g_array_index(formats, SeriesFormat, i).measure != format->measure)
            continue;
        if (sign * row[i]->value > sign * row[index]->value)
            return false;
        has_other |= has_value(row[i]->value);
    }
    return has_other;
}

static void add_headers(Grid *grid, const Points *points, const GArray *formats) {
    if (points->panels.column)
        grid_column(grid, points->panels.column->title, GRID_TEXT);
    const char *x_unit = text_equal(points->x.unit, "B") ? NULL : points->x.unit;
    grid_column(grid, with_unit(points->x.label, x_unit), GRID_TEXT);
    for (unsigned i = 0; i < formats->len; i++) {
        const char *name = level_title(&points->series, i);
        const char *unit = g_array_index(formats, SeriesFormat, i).unit;
        if (!name && strchr(points->value.label, '('))
            unit = NULL;
        grid_column(grid, with_unit(name ? name : points->value.label, unit), GRID_NUMBER);
    }
}

static int compare_by_row(gconstpointer a, gconstpointer b) {
    const FigurePoint *first = a, *second = b;
    if (first->panel != second->panel)
        return number_compare(first->panel, second->panel);
    return number_compare(first->x, second->x);
}

bool points_fill_grid(Grid *grid, const Points *points, const FigureSpec *spec,
                      const Schema *schema, CellFormat format) {
    g_autoptr(GArray) formats = series_formats(points, spec, schema, format.unit);
    g_autoptr(GArray) sorted = g_array_copy(points->items);
    g_array_sort(sorted, compare_by_row);
    add_headers(grid, points, formats);
    g_autofree const FigurePoint **row = g_new0(const FigurePoint *, formats->len + 1);
    bool has_bold = false;
    unsigned last_panel = G_MAXUINT;
    ARRAY_FOREACH (const FigurePoint, point, sorted) {
        row[point->series] = point;
        if (point + 1 < ARRAY_END(FigurePoint, sorted) && compare_by_row(point, point + 1) == 0)
            continue;
        if (points->panels.column)
            grid_text(grid, point->panel == last_panel
                                ? ""
                                : level_at(&points->panels, point->panel)->name);
        last_panel = point->panel;
        grid_text(grid, level_at(&points->categories, (unsigned)point->x)->name);
        for (unsigned i = 0; i < formats->len; i++) {
            Cell *cell =
                grid_text(grid, cell_of(row[i], &g_array_index(formats, SeriesFormat, i), format));
            if (is_best(row, formats, i)) {
                cell->tone = TONE_STRONG;
                has_bold = true;
            }
        }
        memset((void *)row, 0, formats->len * sizeof(const FigurePoint *));
    }
    return has_bold;
}

static Column level_column(const char *id, const Levels *levels) {
    Column column = {.id = id, .type = COLUMN_NUMBER, .role = ROLE_KEY, .title = id};
    ARRAY_FOREACH (const Level, level, levels->items)
        if (!has_value(level->number))
            column.type = COLUMN_TEXT;
    if (column.type == COLUMN_NUMBER && levels->column)
        column.unit = levels->column->unit;
    return column;
}

static void set_level(void *row, const Column *column, const Levels *levels, unsigned index) {
    if (column->type == COLUMN_TEXT)
        cell_set_text(row, column, level_at(levels, index)->value);
    else
        cell_set_number(row, column, level_at(levels, index)->number);
}

static Column number_column(const char *id, const char *unit) {
    return (Column){
        .id = id, .type = COLUMN_NUMBER, .role = ROLE_MEASURE, .title = id, .unit = unit};
}

Table *points_table(const Points *points, const FigureSpec *spec, const char *name) {
    enum { PANEL, SERIES, X, Y, LOW, HIGH, COLOR };
    bool is_heatmap = spec->mark == FIGURE_HEATMAP;
    const char *unit = points->value.unit;
    if (spec->mark == FIGURE_TABLE && spec->y_columns && !spec->relative_to)
        unit = NULL; /* each series has its own */
    const Column described[] = {level_column("panel", &points->panels),
                                level_column("series", &points->series),
                                points->has_categories ? level_column("x", &points->categories)
                                                       : number_column("x", points->x.unit),
                                is_heatmap ? level_column("y", &points->rows)
                                           : number_column("y", unit),
                                number_column("low", unit),
                                number_column("high", unit),
                                number_column("color", unit)};
    Table *table =
        table_new(schema_new(name, name, "a point", described, is_heatmap ? COLOR + 1 : COLOR));
    const Column *columns = table->schema->columns;
    ARRAY_FOREACH (const FigurePoint, point, points->items) {
        void *row = table_append(table);
        set_level(row, &columns[PANEL], &points->panels, point->panel);
        set_level(row, &columns[SERIES], &points->series, point->series);
        if (points->has_categories)
            set_level(row, &columns[X], &points->categories, (unsigned)point->x);
        else
            cell_set_number(row, &columns[X], point->x);
        if (is_heatmap)
            set_level(row, &columns[Y], &points->rows, point->row);
        cell_set_number(row, &columns[is_heatmap ? COLOR : Y], point->value);
        cell_set_number(row, &columns[LOW], point->low);
        cell_set_number(row, &columns[HIGH], point->high);
    }
    return table;
}
