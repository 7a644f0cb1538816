#include "figure/tables.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "figure/ideal.h"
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
    if (is_centred &&
        (format.spread == SPREAD_SD || format.spread == SPREAD_SEM || format.spread == SPREAD_CI))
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

/* The same within its column and panel. A total takes no part. */
static bool is_best_of_column(const Points *points, const FigurePoint *point, Better better) {
    if (!point || !point->source || !has_value(point->value) || better == BETTER_NEITHER)
        return false;
    double sign = better == BETTER_HIGHER ? 1 : -1;
    bool has_other = false;
    ARRAY_FOREACH (const FigurePoint, other, points->items) {
        if (other->series != point->series || other->panel != point->panel || !other->source ||
            other->x == point->x)
            continue;
        if (sign * other->value > sign * point->value)
            return false;
        has_other |= has_value(other->value);
    }
    return has_other;
}

/* For the first `count` of the columns. */
static void add_key_header(Grid *grid, const Levels *levels, unsigned count) {
    g_autoptr(GString) title = g_string_new(NULL);
    for (unsigned i = 0; i < count; i++)
        g_string_append_printf(title, "%s%s", i ? ", " : "",
                               ((const Column *)levels->columns->pdata[i])->title);
    if (count)
        grid_column(grid, intern(title->str), GRID_TEXT);
}

static void add_headers(Grid *grid, const Points *points, const GArray *formats) {
    add_key_header(grid, &points->panels, points->panels.columns->len);
    add_key_header(grid, &points->categories, points->categories.columns->len - 1);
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
    const char *last_head = NULL;
    ARRAY_FOREACH (const FigurePoint, point, sorted) {
        row[point->series] = point;
        if (point + 1 < ARRAY_END(FigurePoint, sorted) && compare_by_row(point, point + 1) == 0)
            continue;
        if (points->panels.column)
            grid_text(grid, point->panel == last_panel
                                ? ""
                                : level_at(&points->panels, point->panel)->name);
        const Level *category = level_at(&points->categories, (unsigned)point->x);
        bool repeats_head = point->panel == last_panel && text_equal(category->head, last_head);
        if (spec->x_outer)
            grid_text(grid, repeats_head || !category->head ? "" : category->head);
        last_panel = point->panel;
        last_head = category->head;
        grid_text(grid, category->tail ? category->tail : category->name);
        for (unsigned i = 0; i < formats->len; i++) {
            const SeriesFormat *series = &g_array_index(formats, SeriesFormat, i);
            Cell *cell = grid_text(grid, cell_of(row[i], series, format));
            if ((format.bold == BOLD_ROW && is_best(row, formats, i)) ||
                (format.bold == BOLD_COLUMN && is_best_of_column(points, row[i], series->better))) {
                cell->tone = TONE_STRONG;
                has_bold = true;
            }
        }
        memset((void *)row, 0, formats->len * sizeof(const FigurePoint *));
    }
    return has_bold;
}

/* ---- The CSV ---- */

enum { PANEL, SERIES, X, Y, LOW, HIGH, COLOR, LAYER, UNIT, COLUMN_COUNT };

static Column number_column(const char *id, const char *unit) {
    return (Column){
        .id = id, .type = COLUMN_NUMBER, .role = ROLE_MEASURE, .title = id, .unit = unit};
}

static Column level_column(const char *id, const Levels *levels, bool has_text) {
    Column column = {.id = id, .type = COLUMN_NUMBER, .role = ROLE_KEY, .title = id};
    ARRAY_FOREACH (const Level, level, levels->items)
        has_text |= !has_value(level->number);
    if (has_text)
        column.type = COLUMN_TEXT;
    else if (levels->column)
        column.unit = levels->column->unit;
    return column;
}

static const char *unit_of(const FigurePart *part) {
    const FigureSpec *spec = &part->spec;
    if (spec->mark == FIGURE_TABLE && spec->y_columns && !spec->relative_to)
        return NULL; /* each series has its own */
    return part->points->value.unit;
}

/* A column that the part has no use for has no id. */
static void describe_columns(const FigurePart *part, Column columns[COLUMN_COUNT]) {
    const Points *points = part->points;
    bool is_heatmap = part->spec.mark == FIGURE_HEATMAP;
    const char *unit = unit_of(part);
    columns[PANEL] = level_column("panel", &points->panels, part->title);
    columns[SERIES] = level_column("series", &points->series, part->spec.ideal_series);
    columns[X] = points->has_categories ? level_column("x", &points->categories, false)
                                        : number_column("x", points->x.unit);
    columns[Y] = is_heatmap ? level_column("y", &points->rows, false) : number_column("y", unit);
    columns[LOW] = number_column("low", unit);
    columns[HIGH] = number_column("high", unit);
    columns[COLOR] = number_column(is_heatmap ? "color" : NULL, unit);
    columns[LAYER] =
        (Column){part->layer ? "layer" : NULL, .type = COLUMN_INTEGER, .title = "layer"};
    columns[UNIT] = (Column){.type = COLUMN_TEXT, .role = ROLE_NOTE, .title = "unit"};
}

/* Columns that can hold the points of every part. */
static const Schema *schema_of(const GPtrArray *parts, const char *name) {
    Column all[COLUMN_COUNT], own[COLUMN_COUNT];
    describe_columns(part_at(parts, 0), all);
    for (unsigned i = 1; i < parts->len; i++) {
        describe_columns(part_at(parts, i), own);
        if (!text_equal(unit_of(part_at(parts, i)), unit_of(part_at(parts, 0))))
            all[UNIT].id = "unit";
        for (int k = 0; k < UNIT; k++) {
            all[k].id = all[k].id ? all[k].id : own[k].id;
            if (own[k].type == COLUMN_TEXT)
                all[k].type = COLUMN_TEXT;
            if (all[k].type == COLUMN_TEXT || !text_equal(all[k].unit, own[k].unit))
                all[k].unit = NULL;
        }
    }
    size_t count = 0;
    for (int k = 0; k < COLUMN_COUNT; k++) {
        all[k].in_row_unit = all[UNIT].id && k >= Y && k <= COLOR && all[k].type != COLUMN_TEXT;
        if (all[k].id)
            all[count++] = all[k];
    }
    return schema_new(name, name, "a point", all, count);
}

static void set_cell(void *row, const Column *column, const char *text, double number) {
    if (column && column->type == COLUMN_TEXT)
        cell_set_text(row, column, text || !has_value(number) ? text : number_text(number));
    else if (column)
        cell_set_number(row, column, number);
}

static void set_level(void *row, const Column *column, const Levels *levels, unsigned index) {
    set_cell(row, column, level_at(levels, index)->value, level_at(levels, index)->number);
}

static void *add_row(Table *table, const Column *const *columns, const FigurePart *part,
                     const FigurePoint *point) {
    const Points *points = part->points;
    void *row = table_append(table);
    const char *panel = level_at(&points->panels, point->panel)->value;
    set_level(row, columns[PANEL], &points->panels, point->panel);
    if (part->title)
        cell_set_text(row, columns[PANEL],
                      panel ? intern_printf("%s, %s", part->title, panel) : part->title);
    set_level(row, columns[SERIES], &points->series, point->series);
    if (points->has_categories)
        set_level(row, columns[X], &points->categories, (unsigned)point->x);
    else
        set_cell(row, columns[X], NULL, point->x);
    bool is_heatmap = part->spec.mark == FIGURE_HEATMAP;
    if (is_heatmap)
        set_level(row, columns[Y], &points->rows, point->row);
    set_cell(row, columns[is_heatmap ? COLOR : Y], NULL, point->value);
    set_cell(row, columns[LOW], NULL, point->low);
    set_cell(row, columns[HIGH], NULL, point->high);
    set_cell(row, columns[LAYER], NULL, MAX(1, part->layer));
    set_cell(row, columns[UNIT], unit_of(part), NAN);
    return row;
}

/* At each x of the series that the line starts from. */
static void add_ideal_rows(Table *table, const Column *const *columns, const FigurePart *part) {
    for (unsigned panel = 0; panel < levels_count(&part->points->panels); panel++) {
        const FigurePoint *start = ideal_start(part->points, &part->spec, panel);
        ARRAY_FOREACH (const FigurePoint, point, part->points->items) {
            if (!start || point->panel != panel || point->series != start->series ||
                !(point->x > 0))
                continue;
            FigurePoint ideal = *point;
            ideal.value = ideal_value(part->points, &part->spec, start, point->x);
            ideal.low = ideal.high = NAN;
            cell_set_text(add_row(table, columns, part, &ideal), columns[SERIES], IDEAL_SERIES);
        }
    }
}

Table *parts_table(const GPtrArray *parts, const char *name) {
    static const char *const ids[] = {"panel", "series", "x",     "y",   "low",
                                      "high",  "color",  "layer", "unit"};
    Table *table = table_new(schema_of(parts, name));
    const Column *columns[COLUMN_COUNT];
    for (int k = 0; k < COLUMN_COUNT; k++)
        columns[k] = schema_find(table->schema, ids[k]);
    POINTERS_FOREACH (const FigurePart, part, parts) {
        ARRAY_FOREACH (const FigurePoint, point, part->points->items)
            add_row(table, columns, part, point);
        if (part->spec.ideal_series)
            add_ideal_rows(table, columns, part);
    }
    return table;
}
