/* The charts of one panel. */
#include "analyses/roofline/panels.h"

#include "analyses/roofline_chart.h"
#include "base/intern.h"
#include "base/number.h"
#include "figure/figure.h"
#include "records/kernels.h"
#include "table/format.h"

enum { MOST_CEILINGS = 6 /* of each kind */, MOST_SIZE_LABELS = 8, MOST_KERNELS_BY_LEVEL = 4 };

#define WIDE_ASPECT 0.46
#define EARLIER_NAME "baseline run"

static const Column *point_column(const char *id) {
    return schema_column(&roofline_points_schema, id);
}

static int style_of(const RooflinePanel *panel, const RooflinePoint *point) {
    guint index = 0;
    if (point->label)
        g_ptr_array_find_with_equal_func(panel->coloured, point->label, g_str_equal, &index);
    return (int)index;
}

static Node *add_figure(Section *section, const RooflinePanel *panel, const char *name,
                        Rich *caption) {
    const Schema *data =
        rows_length(panel->points) ? &roofline_points_schema : &roofline_roofs_schema;
    return section_figure(section, intern_printf("%s%s", panel->id, name), data, caption);
}

static Datum *add_datum(Series *series, const RooflinePoint *point) {
    bool has_range = series->style >= 0;
    Datum *datum = series_add_range(series, point->intensity, point->performance,
                                    has_range ? point->performance_low : NAN,
                                    has_range ? point->performance_high : NAN);
    datum->tip = intern_printf("%s: %s at %s", roofline_describe(point, point->label),
                               format_quantity(point->performance, point->unit),
                               format_quantity(point->intensity, "flop/byte"));
    return datum;
}

/* The whole baseline run is grey, and has one name. */
static void add_earlier(Chart *chart, const RooflinePanel *panel, const char *x, const char *y) {
    figure_add(chart, panel->earlier, EARLIER_NAME,
               panel->has_sizes ? STYLE_QUIET : STYLE_REFERENCE,
               (FigureSpec){.mark = panel->has_sizes ? FIGURE_LINE : FIGURE_POINT,
                            .x = {x},
                            .y = {y},
                            .by = panel->has_sizes ? "label" : NULL,
                            .order = panel->has_sizes ? "n" : NULL,
                            .keeps_repeats = true});
}

static Series *add_variant(Chart *chart, const RooflinePanel *panel, const Rows *points) {
    const RooflinePoint *first = rows_at(points, 0);
    bool is_drawn = rows_largest(points, "intensity") && rows_largest(points, "performance");
    Series *series =
        chart_series(chart, is_drawn ? first->label : NULL,
                     panel->has_sizes ? MARK_LINE : MARK_POINT, style_of(panel, first));
    ROWS_FOREACH (const RooflinePoint, point, points)
        add_datum(series, point);
    return series;
}

static void add_line_by_size(Chart *chart, const RooflinePanel *panel, const Rows *points,
                             const char *y) {
    const RooflinePoint *first = rows_at(points, 0);
    if (rows_largest(points, y))
        figure_add(chart, points, first->label, style_of(panel, first),
                   (FigureSpec){.mark = FIGURE_LINE,
                                .x = {"n"},
                                .y = {y},
                                .low = text_equal(y, "performance") ? "performance_low" : NULL,
                                .high = "performance_high",
                                .keeps_repeats = true});
}

static const char *short_size(double n) {
    if (n >= 0x1p20 && fmod(n, 0x1p20) == 0)
        return format_with_symbol(format_integer(n / 0x1p20), "Mi");
    if (n >= 0x1p14 && fmod(n, 0x1p10) == 0)
        return format_with_symbol(format_integer(n / 0x1p10), "Ki");
    return format_integer(n);
}

static bool is_close(const Datum *a, const Datum *b) {
    return fabs(log2(a->x / b->x)) < 0.5 && fabs(log2(a->y / b->y)) < 0.3;
}

/* Points that lie on one another share a label with their range of sizes. */
static void label_sizes(const Series *series, const Rows *points) {
    Datum *data = (Datum *)(void *)series->data->data;
    unsigned count = series->data->len;
    for (unsigned first = 0, last; first < count; first = last + 1) {
        for (last = first; last + 1 < count && is_close(&data[first], &data[last + 1]);)
            last++;
        const RooflinePoint *from = rows_at(points, first), *to = rows_at(points, last);
        if (count > MOST_SIZE_LABELS && first > 0 && last + 1 < count)
            continue;
        data[first].label = first == last
                                ? short_size(from->n)
                                : intern_printf("%s–%s", short_size(from->n), short_size(to->n));
    }
}

static void add_numbered_points(Chart *chart, const RooflinePanel *panel) {
    if (rows_length(panel->points) > rows_length(panel->listed))
        figure_add(
            chart, panel->points, NULL, STYLE_QUIET,
            (FigureSpec){FIGURE_POINT, {"intensity"}, {"performance"}, .keeps_repeats = true});
    Series *numbered = chart_series(chart, NULL, MARK_POINT, 0);
    for (size_t i = 0; i < rows_length(panel->listed); i++)
        add_datum(numbered, rows_at(panel->listed, i))->label = format_integer((double)i + 1);
}

static bool is_in_use(const RooflinePanel *panel, const RooflineRoof *roof) {
    ROWS_FOREACH (const RooflinePoint, point, panel->points)
        if (is_compute(roof) && text_equal(point->ceiling, roof->name))
            return true;
    return false;
}

/* Those in use come first, so that a long list never loses them. */
static GArray *ceilings_of(const RooflinePanel *panel, const char *kind, bool only_in_use) {
    g_autoptr(Rows) rows =
        rows_sort(rows_keep_text(rows_copy(panel->roofs), "kind", kind), "-forms_roof");
    bool points_name_theirs =
        text_equal(kind, "compute") && *rows_filled_columns(panel->points, "ceiling");
    GArray *roofs = array_new(Roof);
    ROWS_FOREACH (const RooflineRoof, row, rows) {
        Roof roof = {
            .name = row->name,
            .value = text_equal(panel->unit, BY_CYCLE) ? row->per_cycle : row->per_second,
            .in_use = points_name_theirs ? is_in_use(panel, row) : row->forms_roof == 1,
        };
        if (roof.in_use)
            g_array_prepend_val(roofs, roof);
        else if (!only_in_use)
            g_array_append_val(roofs, roof);
    }
    return g_array_set_size(roofs, MIN(roofs->len, MOST_CEILINGS));
}

/* A GPU has many ceilings, far apart, so only those that bear on the points are drawn. */
static void add_ceilings(Chart *chart, const RooflinePanel *panel, bool with_caches) {
    g_autoptr(GArray) compute = ceilings_of(panel, "compute", panel_is_gpu_profile(panel));
    g_autoptr(GArray) memory = ceilings_of(panel, "memory", !with_caches);
    roofline_chart_finish(chart,
                          &(Roofs){
                              .compute = (const Roof *)(void *)compute->data,
                              .compute_count = compute->len,
                              .compute_unit = panel->unit,
                              .memory = (const Roof *)(void *)memory->data,
                              .memory_count = memory->len,
                              .memory_unit = text_equal(panel->unit, BY_CYCLE) ? "B/cycle" : "GB/s",
                          });
}

/* Takes points with almost no flops, such as a set-up region, off the chart: they would stretch
 * the axes until the others could not be told apart. */
static void drop_negligible_points(const Chart *chart, const RooflinePanel *panel) {
    POINTERS_FOREACH (Series, series, chart->series) {
        bool any_left = false;
        ARRAY_FOREACH (Datum, datum, series->data) {
            if (panel_is_negligible(panel, datum->x, datum->y))
                datum->x = NAN;
            any_left |= has_value(datum->x);
        }
        if (!any_left)
            series->name = NULL;
    }
}

static void describe_undrawn_points(Rich *caption, const RooflinePanel *panel) {
    double incomplete = 0;
    g_autoptr(GPtrArray) negligible = g_ptr_array_new();
    ROWS_FOREACH (const RooflinePoint, point, panel->points) {
        if (!(point->intensity > 0 && point->performance > 0))
            incomplete++;
        else if (panel_is_negligible(panel, point->intensity, point->performance))
            g_ptr_array_add(negligible,
                            (gpointer)text_shorten(roofline_describe(point, point->label), 40));
    }
    if (incomplete > 0)
        rich_add(caption, "%s not drawn, for lack of flops or bytes. ",
                 format_count(incomplete, "point is", "points are"));
    if (negligible->len)
        rich_add(caption, "Not drawn, having almost no flops: %s. ", text_list(negligible, 3));
}

/* Results stored without their points' ridges have only the machine's. */
static double ridge_of(const RooflinePanel *panel) {
    if (rows_largest(panel->points, "ridge"))
        return rows_median(panel->points, "ridge");
    g_autoptr(Rows) roof = rows_keep_number(rows_copy(panel->roofs), "forms_roof", 1);
    return rows_median(roof, "ridge");
}

static Rich *roofline_caption(const RooflinePanel *panel) {
    Rich *caption = rich_printf("Roofline model. ");
    if (panel_is_numbered(panel) && rows_length(panel->listed) < rows_length(panel->points))
        rich_add(caption, "Numbers are rows of the table below; small dots are the rest. ");
    else if (panel_is_numbered(panel))
        rich_add(caption, "Points carry the numbers of their rows in the table below. ");
    else if (panel->has_sizes)
        rich_add(caption, "Each line joins one variant’s sizes, n. ");
    else if (rows_length(panel->points))
        rich_add(caption, "A point is a kernel. ");
    describe_undrawn_points(caption, panel);
    g_autoptr(Rows) from_stream = rows_keep_text(rows_copy(panel->roofs), "tool", TOOL_STREAM);
    const RooflineRoof *bandwidth = rows_at(from_stream, 0);
    if (bandwidth && bandwidth->machine)
        rich_add(caption, "The bandwidth is from %s. ", text_shorten(bandwidth->machine, 48));
    g_autoptr(GPtrArray) in_use = rows_distinct(panel->points, "ceiling");
    if (in_use->len > 1)
        return rich_add(caption, "Each is compared with the compute ceiling of its own precision.");
    if (has_value(ridge_of(panel)))
        return rich_add(caption, "Points left of the roof’s ridge, at %s, are memory-bound.",
                        format_quantity(ridge_of(panel), "flop/byte"));
    return rich_add(caption, rows_length(panel->roofs)
                                 ? "A roof needs both a compute and a memory ceiling."
                                 : "No ceilings apply, so there is no roof.");
}

static void add_roofline(Section *section, const RooflinePanel *panel) {
    if (rows_length(panel->points) && !rows_largest(panel->points, "intensity"))
        return;
    Node *figure = add_figure(section, panel, "model", roofline_caption(panel));
    Chart *chart = figure->chart;
    /* It has a row to itself unless exactly one chart follows. */
    figure->wide = panel->has_sizes ? rows_largest(panel->points, "speedup") != NULL
                                    : panel_is_numbered(panel) || !panel->series->len;
    chart->naming = NAMES_BESIDE;
    chart->aspect = figure->wide ? WIDE_ASPECT : 0.8;
    add_earlier(chart, panel, "intensity", "performance");
    if (panel_is_numbered(panel))
        add_numbered_points(chart, panel);
    for (unsigned i = 0; !panel_is_numbered(panel) && i < panel->series->len; i++) {
        const Rows *points = panel->series->pdata[i];
        const Series *series = add_variant(chart, panel, points);
        if (panel->has_sizes)
            label_sizes(series, points);
    }
    drop_negligible_points(chart, panel);
    add_ceilings(chart, panel, !panel_is_gpu_profile(panel));
}

/* Returns whether the kernel has traffic at several levels, and so was drawn. */
static bool add_levels_of(Chart *chart, const RooflinePanel *panel, const RooflinePoint *point) {
    g_autoptr(Rows) levels = rows_keep_present(panel_usage_of(panel, point), "intensity");
    if (rows_length(levels) < 2 || panel_is_negligible(panel, point->intensity, point->performance))
        return false;
    int style = panel_is_numbered(panel) ? (int)chart->series->len : style_of(panel, point);
    Series *series = chart_series(chart, point->label, MARK_LINE, style);
    rows_sort(levels, "intensity");
    ROWS_FOREACH (const RooflineUsage, level, levels) {
        Datum *datum = series_add(series, level->intensity, point->performance);
        datum->label = level->name;
        datum->tip = intern_printf("%s: %s from %s, at %s", point->label,
                                   format_quantity(level->rate, level->unit), level->name,
                                   format_quantity(level->intensity, "flop/byte"));
    }
    return true;
}

static void add_hierarchical_roofline(Section *section, const RooflinePanel *panel) {
    Rich *caption = rich_printf(
        "Hierarchical roofline%s: the same flops over the traffic at each level of memory. "
        "Points that lie close together mean little reuse in the caches.",
        rows_length(panel->points) > MOST_KERNELS_BY_LEVEL ? " of the longest kernels" : "");
    Node *figure = add_figure(section, panel, "levels", caption);
    figure->data = &roofline_usage_schema;
    figure->wide = true;
    figure->chart->naming = NAMES_IN_LEGEND;
    figure->chart->aspect = WIDE_ASPECT;
    unsigned drawn = 0;
    ROWS_FOREACH (const RooflinePoint, point, panel->listed)
        if (drawn < MOST_KERNELS_BY_LEVEL)
            drawn += add_levels_of(figure->chart, panel, point);
    if (drawn)
        add_ceilings(figure->chart, panel, true);
}

static Chart *add_size_chart(Section *section, const RooflinePanel *panel, const char *name,
                             Rich *caption) {
    Chart *chart = add_figure(section, panel, name, caption)->chart;
    bool binary = true;
    ROWS_FOREACH (const RooflinePoint, point, panel->points)
        binary &= is_power_of_two(point->n);
    chart_axis(&chart->x, "Problem size, n", NULL, binary ? SCALE_LOG2 : SCALE_AUTO);
    chart->x.whole = true;
    return chart;
}

/* Without a flop count, the time itself. */
static void add_performance_by_size(Section *section, const RooflinePanel *panel) {
    bool has_rates = rows_largest(panel->points, "performance") != NULL;
    bool by_cycle = text_equal(panel->unit, BY_CYCLE);
    const char *y = has_rates ? "performance" : "time_per_iter";
    Rich *caption = rich_printf(
        "%s by problem size%s.", has_rates ? "Performance" : "Time",
        rows_largest(panel->points, "performance_low") ? "; error bars span the repeats" : "");
    Chart *chart = add_size_chart(section, panel, "by size", caption);
    if (has_rates)
        chart_axis(&chart->y, "Performance", panel->unit, SCALE_LINEAR);
    else
        chart_axis(&chart->y, "Time per iteration", by_cycle ? "cycles" : "s", SCALE_AUTO);
    chart->y.from_zero = true;
    add_earlier(chart, panel, "n", y);
    for (unsigned i = 0; i < panel->series->len; i++)
        add_line_by_size(chart, panel, panel->series->pdata[i], y);
}

static void add_speedup_by_size(Section *section, const RooflinePanel *panel) {
    g_autoptr(GPtrArray) references = rows_distinct(panel->points, "reference");
    if (references->len != 1)
        return;
    const char *reference = references->pdata[0], *shown = text_shorten(reference, 30);
    Chart *chart = add_size_chart(
        section, panel, "speed-up",
        rich_printf("Time of %s divided by each variant’s. Above 1× the variant is faster.",
                    shown));
    chart_axis(&chart->y, intern_printf("Speed-up over %s", shown), "x", SCALE_LOG);
    chart_rule(chart, (Rule){.from = 1, .to = 1});
    for (unsigned i = 0; i < panel->series->len; i++) {
        const RooflinePoint *first = rows_at(panel->series->pdata[i], 0);
        if (!text_equal(first->variant, reference))
            add_line_by_size(chart, panel, panel->series->pdata[i], "speedup");
    }
}

static void add_kernel_bars(Section *section, const RooflinePanel *panel) {
    bool has_roofs = rows_largest(panel->listed, "roof_pct") != NULL;
    const char *id = has_roofs ? "roof_pct" : "performance", *unit = has_roofs ? "%" : panel->unit;
    Rich *caption = rich_printf(has_roofs ? "The share of its roof that each kernel reaches."
                                          : "The performance of each kernel.");
    Chart *chart = add_figure(section, panel, "kernels", caption)->chart;
    chart_axis(&chart->x, has_roofs ? "Share of the roof" : "Performance", unit, SCALE_LINEAR);
    if (has_roofs)
        chart_rule(chart, (Rule){.on_x = true, .from = 100, .to = 100});
    ROWS_FOREACH (const RooflinePoint, point, panel->listed) {
        double value = cell_number(point, point_column(id));
        if (!has_value(value) || !point->label)
            continue;
        double row = chart_category(chart, point->label,
                                    point->bound ? intern_printf("%s-bound", point->bound) : NULL);
        series_add(chart_series(chart, NULL, MARK_BAR, style_of(panel, point)), value, row)->label =
            has_roofs ? format_quantity(value, "%") : format_number(value);
    }
}

void roofline_add_charts(Section *section, const RooflinePanel *panel) {
    add_roofline(section, panel);
    if (panel->has_sizes) {
        add_performance_by_size(section, panel);
        add_speedup_by_size(section, panel);
    } else if (!panel_is_numbered(panel)) {
        add_kernel_bars(section, panel);
    }
    if (rows_length(panel->usage))
        add_hierarchical_roofline(section, panel);
}
