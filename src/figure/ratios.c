#include "figure/ratios.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "figure/caption.h"

enum { MOST_NAMED = 4 };

void point_divide(FigurePoint *point, double reference, const Points *points,
                  const FigureSpec *spec) {
    bool inverts = spec->ratio != RATIO_NORMALIZED && points->value.better == BETTER_LOWER;
    double resources = 1;
    if (spec->ratio == RATIO_EFFICIENCY) {
        double x = points->has_categories
                       ? level_at(&points->categories, (unsigned)point->x)->number
                       : point->x;
        resources = x / points->reference_x / 100; /* in percent */
    }
    double *const values[] = {&point->value, &point->low, &point->high, &point->whisker_low,
                              &point->whisker_high};
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        if (inverts)
            *values[i] = *values[i] > 0 ? ratio(reference / resources, *values[i]) : NAN;
        else
            *values[i] = ratio(*values[i] / resources, reference);
    }
    if (inverts) {
        FigurePoint before = *point;
        point->low = before.high;
        point->high = before.low;
        point->whisker_low = before.whisker_high;
        point->whisker_high = before.whisker_low;
    }
}

static const char *reference_name(const Schema *schema, const Filter *filter) {
    const Column *column = schema_column(schema, filter->column);
    if (column->type == COLUMN_TEXT)
        return filter->values[0];
    return label_in_sentence(number_with_title(column, filter->values[0]));
}

void points_name_ratio(Points *points, const Schema *schema, const FigureSpec *spec) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const Filter *filter = spec->relative_to; filter->column; filter++)
        g_ptr_array_add(names, (gpointer)reference_name(schema, filter));
    if (spec->reference_column)
        g_ptr_array_add(names, (gpointer)schema_column(schema, spec->reference_column)->title);
    g_ptr_array_add(names, NULL);
    const char *reference = intern_take(g_strjoinv(", ", (char **)names->pdata));
    const Channel *given = spec->mark == FIGURE_HEATMAP ? &spec->color : &spec->y;
    Channel *value = &points->value;
    value->unit = spec->ratio == RATIO_EFFICIENCY ? "%" : "x";
    if (spec->ratio != RATIO_NORMALIZED)
        value->better = BETTER_HIGHER;
    value->tick_unit = NULL;
    if (given->label)
        return;
    if (spec->ratio == RATIO_SPEEDUP)
        value->label = intern_printf("Speed-up over %s", reference);
    else if (spec->ratio == RATIO_EFFICIENCY)
        value->label = intern_printf("Efficiency relative to %s", reference);
    else
        value->label = intern_printf("%s relative to %s", value->label, reference);
}

/* Names the categories of the panel in which the series has no value. */
static void note_gaps(Points *points, const FigurePoint *first, const FigurePoint *end,
                      const char *total) {
    unsigned count = levels_count(&points->categories);
    g_autofree bool *lacks = g_new0(bool, count);
    ARRAY_FOREACH (const FigurePoint, point, points->items)
        lacks[(unsigned)point->x] |= point->panel == first->panel;
    for (const FigurePoint *point = first; point < end; point++)
        lacks[(unsigned)point->x] = !has_value(point->value);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (unsigned i = 0; i < count; i++)
        if (lacks[i])
            g_ptr_array_add(names, (gpointer)level_at(&points->categories, i)->name);
    if (names->len)
        g_ptr_array_add(points->notes,
                        (gpointer)intern_printf("%s leaves out %s, which %s no value.", total,
                                                text_list(names, MOST_NAMED),
                                                names->len == 1 ? "has" : "have"));
}

/* The total of one series in one panel, whose points run from `first` to before `end`. */
static double total_of(Points *points, const FigurePoint *first, const FigurePoint *end,
                       TotalKind kind) {
    g_autoptr(GArray) values = array_new(double);
    for (const FigurePoint *point = first; point < end; point++)
        if (has_value(point->value))
            array_push(values, &point->value);
    const char *series = level_title(&points->series, first->series);
    const char *panel = level_title(&points->panels, first->panel);
    g_autoptr(GString) name = g_string_new(kind == TOTAL_MEAN ? "The mean" : "The geometric mean");
    if (series)
        g_string_append_printf(name, " of %s", series);
    if (panel)
        g_string_append_printf(name, " in %s", panel);
    double total =
        aggregate_of((Aggregate){kind == TOTAL_MEAN ? AGGREGATE_MEAN : AGGREGATE_GEOMEAN},
                     doubles(values), values->len);
    if (values->len && !has_value(total))
        g_ptr_array_add(points->notes, (gpointer)intern_printf(
                                           "%s is not shown: a value is not positive.", name->str));
    else
        note_gaps(points, first, end, name->str);
    return total;
}

void points_add_totals(Points *points, TotalKind kind) {
    unsigned category = levels_add(&points->categories, kind == TOTAL_MEAN ? "Mean" : "Geomean");
    GArray *closed = array_new(FigurePoint);
    const FigurePoint *first = (const FigurePoint *)(void *)points->items->data;
    ARRAY_FOREACH (const FigurePoint, point, points->items) {
        const FigurePoint *next = point + 1;
        array_push(closed, point);
        if (next < ARRAY_END(FigurePoint, points->items) && next->panel == point->panel &&
            next->series == point->series)
            continue;
        array_push(closed, &(FigurePoint){.panel = point->panel,
                                          .series = point->series,
                                          .x = category,
                                          .value = total_of(points, first, next, kind),
                                          .low = NAN,
                                          .high = NAN,
                                          .whisker_low = NAN,
                                          .whisker_high = NAN});
        first = next;
    }
    g_array_unref(points->items);
    points->items = closed;
}
