#include "figure/ratios.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "figure/titles.h"
#include "stats/ratio.h"

enum { MOST_NAMED = 4 };

static Measured measured_of(const FigurePoint *point, const FigureSpec *spec) {
    Measured measured = {.value = point->value,
                         .low = point->low,
                         .high = point->high,
                         .repeats = point->repeats ? point->repeats->values : NULL,
                         .count = point->repeats ? point->repeats->count : 0,
                         .spans_extremes = spec->spread == SPREAD_RANGE && !spec->low};
    if (spec->summary.kind == AGGREGATE_MEAN)
        measured.centre = CENTRE_MEAN;
    else if (spec->summary.kind == AGGREGATE_GEOMEAN)
        measured.centre = CENTRE_GEOMETRIC_MEAN;
    else if (spec->summary.kind != AGGREGATE_MEDIAN)
        measured.count = 0; /* a sum or an extreme has no interval */
    return measured;
}

/* Each of the point's numbers over the reference's value, or the inverse. */
static void divide_by_value(FigurePoint *point, double reference, bool inverts) {
    FigurePoint before = *point;
    double *const values[] = {&point->value, &point->low, &point->high, &point->whisker_low,
                              &point->whisker_high};
    const double inverted[] = {before.value, before.high, before.low, before.whisker_high,
                               before.whisker_low};
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        if (inverts)
            *values[i] = inverted[i] > 0 ? ratio(reference, inverted[i]) : NAN;
        else
            *values[i] = ratio(*values[i], reference);
    }
}

void point_divide(FigurePoint *point, const FigurePoint *reference, bool is_itself,
                  const Points *points, const FigureSpec *spec) {
    bool inverts = spec->ratio != RATIO_NORMALIZED && points->value.better == BETTER_LOWER;
    Ratio both = stats_speedup(measured_of(reference, spec), measured_of(point, spec), !inverts);
    if (is_itself || mark_has_quartiles(spec->mark) || !has_value(both.ratio)) {
        divide_by_value(point, reference->value, inverts);
    } else {
        bool is_interval = spec->spread == SPREAD_CI && !spec->low;
        point->value = both.ratio;
        point->low = is_interval ? both.ci_low : both.low;
        point->high = is_interval ? both.ci_high : both.high;
    }
    if (spec->ratio != RATIO_EFFICIENCY)
        return;
    double x = points->has_categories ? level_at(&points->categories, (unsigned)point->x)->number
                                      : point->x;
    divide_by_value(point, x / points->reference_x / 100, false); /* in percent */
}

static const char *reference_name(const Schema *schema, const Filter *filter, Renames renames) {
    const Column *column = schema_column(schema, filter->column);
    if (renames_find(renames, filter->values[0]))
        return renames_find(renames, filter->values[0]);
    if (column->type == COLUMN_TEXT)
        return filter->values[0];
    return label_in_sentence(number_with_title(column, filter->values[0]));
}

void points_name_ratio(Points *points, const Schema *schema, const FigureSpec *spec) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const Filter *filter = spec->relative_to; filter->column; filter++)
        g_ptr_array_add(names, (gpointer)reference_name(schema, filter, spec->renames));
    if (spec->reference_column)
        g_ptr_array_add(names, (gpointer)schema_column(schema, spec->reference_column)->title);
    g_ptr_array_add(names, NULL);
    const char *reference = intern_take(g_strjoinv(", ", (char **)names->pdata));

    Channel *value = &points->value;
    value->unit = spec->ratio == RATIO_EFFICIENCY ? "%" : "x";
    if (spec->ratio != RATIO_NORMALIZED)
        value->better = BETTER_HIGHER;
    value->tick_unit = NULL;
    if (spec_values(spec)->label)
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
