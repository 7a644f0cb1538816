#include "figure/compute.h"

#include "base/intern.h"
#include "base/keyed.h"
#include "base/number.h"
#include "base/text.h"
#include "figure/bins.h"
#include "figure/labels.h"
#include "figure/ratios.h"
#include "figure/titles.h"
#include "stats/order.h"
#include "table/format.h"

enum { FEWEST_FOR_PERCENTILE_WHISKERS = 100, MOST_NAMED = 4 };

typedef struct {
    const FigureSpec *spec;
    Points *points;
    const Schema *schema;
    const Column *x;                 /* NULL where x is no key */
    GPtrArray *keys;                 /* Column: those that tell points apart */
    GPtrArray *measures;             /* Column */
    const Column *reference_measure; /* or NULL */
    GArray *bin_edges;               /* of a histogram, while its points are added */
    unsigned outside_bins;
} Builder;

const char *failure_column_id(const char *id) {
    return intern_printf("%s as written", id);
}

static const Column *optional_column(const Schema *schema, const char *id) {
    return id ? schema_column(schema, id) : NULL;
}

/* The columns of `before`, `id` and `after`, any of which may be NULL. */
static GPtrArray *columns_of(const Schema *schema, const char *const *before, const char *id,
                             const char *const *after) {
    GPtrArray *columns = g_ptr_array_new();
    const char *const *const lists[] = {before, (const char *const[]){id, NULL}, after};
    for (size_t i = 0; i < G_N_ELEMENTS(lists) && id; i++)
        for (const char *const *each = lists[i]; each && *each; each++)
            g_ptr_array_add(columns, (gpointer)schema_column(schema, *each));
    return columns;
}

static Channel settle_channel(Channel channel, const Column *column, const Rows *rows) {
    if (!column)
        return channel;
    if (!channel.label)
        channel.label = column->title;
    if (!channel.unit && column->in_row_unit && rows_length(rows))
        channel.unit = cell_text(rows_at(rows, 0), schema_column(rows->schema, "unit"));
    if (!channel.unit)
        channel.unit = column->unit;
    if (channel.better == BETTER_NEITHER)
        channel.better = column->better;
    return channel;
}

static void set_spread(FigurePoint *point, const GArray *values, SpreadKind spread) {
    if (values->len < 2 || spread == SPREAD_NONE)
        return;
    if (spread == SPREAD_QUARTILES) {
        point->low = stats_quantile(doubles(values), values->len, 0.25);
        point->high = stats_quantile(doubles(values), values->len, 0.75);
        return;
    }
    Summary summary = stats_summarise(doubles(values), values->len);
    if (spread == SPREAD_RANGE) {
        point->low = summary.min;
        point->high = summary.max;
    } else if (spread == SPREAD_SD || spread == SPREAD_SEM) {
        double reach = spread == SPREAD_SD ? summary.sd : summary.sd / sqrt(values->len);
        point->low = summary.mean - reach;
        point->high = summary.mean + reach;
    } else {
        point->low = summary.ci_low;
        point->high = summary.ci_high;
    }
}

static void set_tukey_whiskers(FigurePoint *point, const GArray *values) {
    double reach = 1.5 * (point->high - point->low);
    point->whisker_low = point->low;
    point->whisker_high = point->high;
    ARRAY_FOREACH (const double, value, values) {
        if (*value < point->low - reach || *value > point->high + reach)
            continue;
        point->whisker_low = fmin(point->whisker_low, *value);
        point->whisker_high = fmax(point->whisker_high, *value);
    }
}

/* The cell's number, or the first of its samples. */
static double first_value(const void *row, const Column *column) {
    if (column->type != COLUMN_SAMPLES)
        return cell_number(row, column);
    return cell_samples(row, column) ? cell_samples(row, column)->values[0] : NAN;
}

static void summarise(const Builder *builder, FigurePoint *point, const GArray *values) {
    const FigureSpec *spec = builder->spec;
    AggregateKind kind = spec->summary.kind;
    point->count = values->len;
    if ((spec->relative_to && spec->spread == SPREAD_CI) || spec->mark == FIGURE_VIOLIN)
        point->repeats = samples_new(doubles(values), values->len);
    point->value = aggregate_of(spec->summary, doubles(values), values->len);
    if (mark_has_quartiles(spec->mark)) {
        double tail = builder->points->whiskers_span_all ? 0 : 0.01;
        point->low = stats_quantile(doubles(values), values->len, 0.25);
        point->high = stats_quantile(doubles(values), values->len, 0.75);
        point->whisker_low = stats_quantile(doubles(values), values->len, tail);
        point->whisker_high = stats_quantile(doubles(values), values->len, 1 - tail);
        if (spec->has_tukey_whiskers)
            set_tukey_whiskers(point, values);
    } else if (spec->low && spec->high && values->len == 1) {
        point->low = first_value(point->source, schema_column(builder->schema, spec->low));
        point->high = first_value(point->source, schema_column(builder->schema, spec->high));
    } else if (spec->spread == SPREAD_CI && kind == AGGREGATE_MEDIAN) {
        Interval interval = stats_median_interval(doubles(values), values->len);
        point->low = interval.start;
        point->high = interval.end;
    } else if (kind == AGGREGATE_MEDIAN || kind == AGGREGATE_MEAN || kind == AGGREGATE_GEOMEAN) {
        set_spread(point, values, spec->spread); /* it says nothing of a sum or an extreme */
    }
}

/* One step for each distinct value, with the share of the values at or below it. */
static void add_distribution(Points *points, FigurePoint point, GArray *values) {
    double *sorted = doubles(values);
    stats_sort(sorted, values->len);
    point.count = 1;
    for (unsigned i = 0; i < values->len; i++) {
        if (i + 1 < values->len && sorted[i + 1] == sorted[i])
            continue;
        point.x = sorted[i];
        point.value = (i + 1.0) / values->len;
        array_push(points->items, &point);
    }
}

/* A number is summarised like the values, and a text is that of the first row. */
static const char *column_label(const Builder *builder, const Rows *group) {
    LabelFormat format = builder->spec->label_format;
    const Column *column = optional_column(builder->schema, format.column);
    if (!column)
        return NULL;
    if (column->type == COLUMN_TEXT)
        return cell_text(rows_at(group, 0), column);
    g_autoptr(GArray) values = query_values(group, column);
    bool is_key = g_ptr_array_find(builder->keys, column, NULL);
    double value = aggregate_of(is_key ? (Aggregate){0} : builder->spec->summary, doubles(values),
                                values->len);
    return has_value(value) ? value_label(value, &(Channel){.unit = column->unit}, format) : NULL;
}

static void add_group(Builder *builder, const Rows *group) {
    Points *points = builder->points;
    const void *row = rows_at(group, 0);
    double x = 0;
    if (points->has_categories)
        x = levels_index(&points->categories, row);
    else if (builder->x)
        x = cell_number(row, builder->x);
    for (unsigned i = 0; i < builder->measures->len && isfinite(x); i++) {
        FigurePoint point = {.panel = levels_index(&points->panels, row),
                             .series =
                                 levels_index(&points->series, row) * builder->measures->len + i,
                             .row = levels_index(&points->rows, row),
                             .x = x,
                             .low = NAN,
                             .high = NAN,
                             .whisker_low = NAN,
                             .whisker_high = NAN,
                             .label = column_label(builder, group),
                             .source = row};
        const Column *measure = builder->measures->pdata[i];
        g_autoptr(GArray) values = query_values(group, measure);
        const Column *failures =
            values->len ? NULL : schema_find(builder->schema, failure_column_id(measure->id));
        point.failure = failures ? cell_text(row, failures) : NULL;
        if (builder->spec->mark == FIGURE_CDF) {
            add_distribution(points, point, values);
        } else if (builder->spec->mark == FIGURE_HISTOGRAM) {
            builder->outside_bins += bins_count(points, point, builder->bin_edges, values);
        } else {
            summarise(builder, &point, values);
            array_push(points->items, &point);
        }
    }
}

static void add_points(Builder *builder, const Rows *rows) {
    if (builder->spec->keeps_repeats) {
        g_autoptr(Rows) single = rows_new(rows->schema);
        ROWS_FOREACH (const void, row, rows) {
            rows_add(rows_keep_first(single, 0), row);
            add_group(builder, single);
        }
        return;
    }
    g_autoptr(GPtrArray) groups =
        rows_group_by(rows, (const Column *const *)builder->keys->pdata, builder->keys->len);
    builder->points->whiskers_span_all =
        builder->spec->spread == SPREAD_RANGE || builder->spec->mark == FIGURE_VIOLIN;
    for (unsigned i = 0; i < groups->len && builder->spec->mark == FIGURE_BOX; i++) {
        g_autoptr(GArray) values = query_values(groups->pdata[i], builder->measures->pdata[0]);
        builder->points->whiskers_span_all |= values->len < FEWEST_FOR_PERCENTILE_WHISKERS;
    }
    if (builder->spec->mark == FIGURE_HISTOGRAM) {
        g_autoptr(GArray) values = query_values(rows, builder->measures->pdata[0]);
        builder->bin_edges = bins_choose(values, builder->spec);
    }
    for (unsigned i = 0; i < groups->len; i++)
        add_group(builder, groups->pdata[i]);
    g_clear_pointer(&builder->bin_edges, g_array_unref);
    if (builder->outside_bins)
        g_ptr_array_add(builder->points->notes,
                        (gpointer)intern_printf(
                            "%s outside the bins.",
                            format_count(builder->outside_bins, "value lies", "values lie")));
}

/* With several measures, each level of `by` becomes one series for each of them. */
static void name_series_by_measure(const Builder *builder) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const char *given = builder->spec->y_columns ? NULL : builder->spec->series_name;
    POINTERS_FOREACH (const Column, column, builder->measures)
        g_ptr_array_add(names, (gpointer)(given ? given : column->title));
    levels_multiply(&builder->points->series, names, given != NULL);
}

/* The cells by which a row finds its reference: its keys, except those that `relative_to` fixes. */
static const char *match_key(const Builder *builder, const void *row) {
    const char *key = NULL;
    POINTERS_FOREACH (const Column, column, builder->keys) {
        if (filters_find(builder->spec->relative_to, column->id))
            continue;
        key = TEXT_KEY(key, column->type == COLUMN_TEXT ? cell_text(row, column)
                                                        : number_key(cell_number(row, column)));
    }
    return key;
}

static double summary_of(const Builder *builder, const Rows *rows, const Column *measure) {
    g_autoptr(GArray) values = query_values(rows, measure);
    return aggregate_of(builder->spec->summary, doubles(values), values->len);
}

/* The parts of a stack are all set against the whole of the reference's stack. */
static double stack_height(const Builder *builder, const Rows *rows) {
    const GPtrArray *measures = builder->measures;
    const GPtrArray *by = builder->points->series.columns;
    g_autoptr(GPtrArray) parts = rows_group_by(rows, (const Column *const *)by->pdata, by->len);
    double whole = NAN;
    for (unsigned part = 0; part < parts->len; part++)
        for (unsigned measure = 0; measure < measures->len; measure++)
            whole = add_present(whole,
                                summary_of(builder, parts->pdata[part], measures->pdata[measure]));
    return whole;
}

/* `rows` are those of the point's reference, or NULL. */
static void divide_point(const Builder *builder, FigurePoint *point, const Rows *rows) {
    const GPtrArray *measures = builder->measures;
    const Column *own = measures->pdata[point->series % measures->len];
    const Column *measure = builder->reference_measure ? builder->reference_measure : own;
    FigurePoint reference = {.value = NAN, .low = NAN, .high = NAN};
    if (rows && builder->spec->mark == FIGURE_STACKED) {
        reference.value = stack_height(builder, rows);
    } else if (rows) {
        g_autoptr(GArray) values = query_values(rows, measure);
        reference.source = rows_at(rows, 0);
        summarise(builder, &reference, values);
    }
    LabelFormat format = builder->spec->label_format;
    const Channel *value = &builder->points->value;
    if (format.of_reference && format.column)
        point->label = rows ? column_label(builder, rows) : NULL;
    else if (format.of_reference && has_value(reference.value))
        point->label = value_label(
            reference.value,
            &(Channel){.unit = value->unit, .tick_unit = format.unit ? NULL : value->unit}, format);
    bool is_itself = reference.source == point->source && measure == own;
    point_divide(point, &reference, is_itself, builder->points, builder->spec);
}

/* "Ours at BFS": which point it is, for a note. */
static const char *point_name(const Points *points, const FigurePoint *point) {
    const char *series = level_title(&points->series, point->series);
    const char *panel = level_title(&points->panels, point->panel);
    const char *x = points->has_categories ? level_at(&points->categories, (unsigned)point->x)->name
                                           : number_text(point->x);
    GString *name = g_string_new(series);
    if (x)
        g_string_append_printf(name, "%s%s", series ? " at " : "", x);
    if (panel)
        g_string_append_printf(name, " in %s", panel);
    return intern_take_string(name);
}

static void divide_by_references(const Builder *builder, const Rows *references) {
    Points *points = builder->points;
    for (unsigned i = 0; i < points->series.columns->len; i++)
        if (builder->spec->mark == FIGURE_STACKED)
            g_ptr_array_remove(builder->keys, points->series.columns->pdata[i]);
    g_autoptr(Keyed) by_key = keyed_new((GDestroyNotify)rows_free);
    ROWS_FOREACH (const void, row, references) {
        const char *key = match_key(builder, row);
        Rows *alike = keyed_find(by_key, key);
        rows_add(alike ? alike : keyed_add(by_key, key, rows_new(builder->schema)), row);
    }
    LabelFormat format = builder->spec->label_format;
    const char *unit = format.unit || format.column ? NULL : points->value.unit;
    if (format.of_reference)
        g_ptr_array_add(points->notes,
                        (gpointer)intern_printf("The numbers are the reference's own values%s%s.",
                                                unit ? ", in " : "", unit_symbol(unit)));
    g_autoptr(GPtrArray) lost = g_ptr_array_new();
    ARRAY_FOREACH (FigurePoint, point, points->items) {
        const Rows *rows = keyed_find(by_key, match_key(builder, point->source));
        bool had_value = has_value(point->value);
        divide_point(builder, point, rows);
        if (had_value && !has_value(point->value))
            g_ptr_array_add(lost, (gpointer)point_name(points, point));
    }
    if (lost->len && builder->spec->total == TOTAL_NONE) /* else the total's notes name them */
        g_ptr_array_add(points->notes,
                        (gpointer)intern_printf("There is no ratio for %s: the reference is "
                                                "missing, or a value is not positive.",
                                                text_list(lost, MOST_NAMED)));
}

/* The reference rows are points too, unless nothing would tell them from the others, or they would
 * only be bars of height 1. */
static bool shows_references(const Builder *builder) {
    const FigureSpec *spec = builder->spec;
    if (spec->reference_column)
        return true;
    for (const Filter *filter = spec->relative_to; filter->column; filter++)
        if (!g_ptr_array_find(builder->keys, schema_column(builder->schema, filter->column), NULL))
            return false;
    const char *fixed = spec->relative_to->column;
    bool is_a_series =
        !spec->relative_to[1].column &&
        (text_equal(fixed, spec->by) || (spec->by_inner && g_strv_contains(spec->by_inner, fixed)));
    return !(is_a_series && spec->mark == FIGURE_BAR);
}

static int compare_points(gconstpointer a, gconstpointer b, gpointer order) {
    const FigurePoint *first = a, *second = b;
    if (first->panel != second->panel)
        return number_compare(first->panel, second->panel);
    if (first->series != second->series)
        return number_compare(first->series, second->series);
    if (order)
        return number_compare(cell_number(first->source, order),
                              cell_number(second->source, order));
    if (first->x != second->x)
        return number_compare(first->x, second->x);
    return number_compare(first->row, second->row);
}

static bool has_categories(const FigureSpec *spec, const Column *x) {
    if (spec_has_positions(spec))
        return !x || x->type == COLUMN_TEXT || x->type == COLUMN_FLAG;
    return !mark_has_values_on_x(spec->mark);
}

static void find_columns(Builder *builder) {
    const FigureSpec *spec = builder->spec;
    const Schema *schema = builder->schema;
    const char *row = spec->mark == FIGURE_HEATMAP ? spec->y.column : NULL;
    if (!mark_has_values_on_x(spec->mark))
        builder->x = optional_column(schema, spec->x.column);
    for (const char *const *id = spec->y_columns; id && *id; id++)
        g_ptr_array_add(builder->measures, (gpointer)schema_column(schema, *id));
    if (!builder->measures->len)
        g_ptr_array_add(builder->measures,
                        (gpointer)schema_column(schema, spec_values(spec)->column));
    builder->reference_measure = optional_column(schema, spec->reference_column);
    if (spec->mark == FIGURE_BAR && builder->measures->len > 1) /* its bars would all be 1 */
        g_ptr_array_remove(builder->measures, (gpointer)builder->reference_measure);
    GPtrArray *const keys[] = {
        columns_of(schema, NULL, spec->panel, spec->panel_inner),
        columns_of(schema, NULL, spec->by, spec->by_inner),
        columns_of(schema, spec->x_outer, builder->x ? builder->x->id : NULL, NULL),
        columns_of(schema, NULL, row, NULL), columns_of(schema, NULL, spec->order, NULL)};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        g_ptr_array_extend_and_steal(builder->keys, keys[i]);
}

static void find_levels(const Builder *builder, const Rows *rows) {
    const FigureSpec *spec = builder->spec;
    const Schema *schema = builder->schema;
    Points *points = builder->points;
    const Column *row = spec->mark == FIGURE_HEATMAP ? schema_column(schema, spec->y.column) : NULL;
    points->has_categories = has_categories(spec, builder->x);
    const char *x = points->has_categories && builder->x ? builder->x->id : NULL;
    points->panels =
        levels_of(rows, columns_of(schema, NULL, spec->panel, spec->panel_inner), false, spec);
    points->series =
        levels_of(rows, columns_of(schema, NULL, spec->by, spec->by_inner), false, spec);
    points->categories = levels_of(rows, columns_of(schema, spec->x_outer, x, NULL), true, spec);
    points->rows =
        levels_of(rows, columns_of(schema, NULL, row ? row->id : NULL, NULL), false, spec);
    points->x = settle_channel(spec->x, optional_column(schema, spec->x.column), rows);
    points->y = settle_channel(spec->y, row, rows);
    points->value = spec->y;
    if (spec->mark == FIGURE_HISTOGRAM && !spec->y.label)
        points->value.label = "Count";
    if (!mark_has_values_on_x(spec->mark))
        points->value = settle_channel(*spec_values(spec), builder->measures->pdata[0], rows);
    if (spec->y_columns && !spec->y.label)
        points->value.label = unit_title(points->value.unit);
}

/* `where` need not list the reference for it to count. */
static Rows *reference_rows(const Rows *rows, const FigureSpec *spec) {
    g_autoptr(GArray) others = g_array_new(TRUE, TRUE, sizeof(Filter));
    for (const Filter *filter = spec->where; filter && filter->column; filter++)
        if (!filters_find(spec->relative_to, filter->column))
            array_push(others, filter);
    g_autoptr(Rows) candidates = query_filter(rows, (const Filter *)(void *)others->data, true);
    return query_filter(candidates, spec->relative_to, true);
}

Points *points_of(const Rows *rows, const FigureSpec *spec) {
    Points *points = g_new0(Points, 1);
    const Filter *fixed_series = filters_find(spec->relative_to, spec->by);
    const Filter *fixed_x = filters_find(spec->relative_to, spec->x.column);
    *points = (Points){.items = array_new(FigurePoint),
                       .reference = fixed_series ? fixed_series->values[0] : spec->reference,
                       .reference_x = fixed_x ? number_parse(fixed_x->values[0]) : NAN,
                       .notes = g_ptr_array_new()};
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    g_autoptr(GPtrArray) measures = g_ptr_array_new();
    Builder builder = {
        .spec = spec, .points = points, .schema = rows->schema, .keys = keys, .measures = measures};
    find_columns(&builder);

    g_autoptr(Rows) chosen = query_filter(rows, spec->where, true);
    g_autoptr(Rows) shown = spec->relative_to && !shows_references(&builder)
                                ? query_filter(chosen, spec->relative_to, false)
                                : rows_copy(chosen);
    find_levels(&builder, shown);
    add_points(&builder, shown);
    if (spec->y_columns || spec->series_name)
        name_series_by_measure(&builder);
    g_array_sort_with_data(points->items, compare_points,
                           (gpointer)optional_column(rows->schema, spec->order));
    if (spec->relative_to) {
        g_autoptr(Rows) references = reference_rows(rows, spec);
        divide_by_references(&builder, references);
        points_name_ratio(points, rows->schema, spec);
    }
    if (spec->total != TOTAL_NONE && points->has_categories)
        points_add_totals(points, spec->total);
    return points;
}
