/* Every chart but the timeline. */
#include "analyses/build_cost/view.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "figure/figure.h"
#include "table/format.h"

enum { MOST_BARS = 8, LONGEST_LABEL = 40 };

/* A lone series needs no name. */
static const char *line_name(const GPtrArray *views, const BuildView *view) {
    if (views->len > 1)
        return view->name;
    return view->baseline ? "this run" : NULL;
}

static const char *baseline_name(const GPtrArray *views, const BuildView *view) {
    return views->len > 1 ? intern_printf("%s, baseline", view->name) : "baseline";
}

/* The baselines of all views are grey, so only the first is named. */
static const char *grey_name(const Chart *chart) {
    POINTERS_FOREACH (const Series, series, chart->series)
        if (series->style == STYLE_QUIET)
            return NULL;
    return "baseline";
}

void add_operator_chart(Section *section, const GPtrArray *views, const Table *operators) {
    size_t count = table_length(operators), shown = MIN(count, section_limit(section, MOST_BARS));
    Rich *caption = shown < count
                        ? rich_printf("Compile time of the %s costliest of %s operators.",
                                      format_integer((double)shown), format_integer((double)count))
                        : rich_printf("Compile time of each operator, over all its variants.");
    Chart *chart = section_figure(section, "operators", &build_totals_schema, caption)->chart;
    chart_axis(&chart->x, "Compile time", "s", SCALE_LINEAR);
    chart->x.from_zero = true;
    chart->naming = NAMES_IN_LEGEND;
    chart->bars = BARS_GROUPED;
    for (size_t row = 0; row < shown; row++)
        chart_category(chart, ((const BuildTotal *)table_row(operators, row))->name, NULL);
    FigureSpec spec = {.mark = views->len > 2 ? FIGURE_POINT : FIGURE_BAR,
                       .x = {"name"},
                       .y = {"duration_s"},
                       .summary = {AGGREGATE_FIRST}};

    POINTERS_FOREACH (const BuildView, view, views) {
        if (view->baseline)
            figure_add(chart, view->baseline->parts, grey_name(chart), STYLE_QUIET, spec);
        spec.labels = views->len == 1 && !view->baseline;
        figure_add(chart, view->parts, line_name(views, view), view->style, spec);
    }
}

static void add_unit_points(Series *series, const BuildView *view, bool name_longest) {
    ROWS_FOREACH (const BuildCost, unit, view->units) {
        if (!(unit->size_bytes > 0))
            continue;
        Datum *point = series_add(series, unit->size_bytes, unit->duration_s);
        if (name_longest && unit == rows_at(view->units, 0))
            point->label = text_shorten(unit->unit, LONGEST_LABEL);
        if (rows_length(view->units) <= 1000) /* longer series get no tooltips */
            point->tip =
                intern_printf("%s: %s, %s", unit->unit, format_quantity(unit->duration_s, "s"),
                              format_quantity(unit->size_bytes, "B"));
    }
}

void add_size_chart(Section *section, const GPtrArray *views) {
    Rich *caption = rich_printf("Compile time against binary size; a point is a unit.");
    Chart *chart = section_figure(section, "size", &build_cost_schema, caption)->chart;
    chart_axis(&chart->x, "Binary size", "B", SCALE_AUTO);
    chart_axis(&chart->y, "Compile time", "s", SCALE_AUTO);
    chart->x.from_zero = chart->y.from_zero = true;
    chart->naming = NAMES_IN_LEGEND;

    const BuildView *slowest = view_at(views, 0);
    POINTERS_FOREACH (const BuildView, view, views) {
        const BuildCost *longest = rows_at(view->units, 0), *record = rows_at(slowest->units, 0);
        if (longest && (!record || longest->duration_s > record->duration_s))
            slowest = view;
        if (view->baseline)
            add_unit_points(chart_series_named(chart, "baseline", MARK_POINT, STYLE_QUIET),
                            view->baseline, false);
    }
    POINTERS_FOREACH (const BuildView, view, views)
        add_unit_points(chart_series(chart, line_name(views, view), MARK_POINT, view->style), view,
                        view == slowest);
}

static void add_loads(Chart *chart, const char *name, int style, const BuildView *view) {
    if (!rows_length(view->loads))
        return;
    Series *series = chart_series(chart, name, MARK_STEP, style);
    ROWS_FOREACH (const BuildLoad, load, view->loads)
        series_add(series, load->time_s, load->running);
}

void add_parallelism_chart(Section *section, const GPtrArray *views, const char *id) {
    const BuildSummary *first = view_at(views, 0)->summary;
    Rich *caption = rich_printf("Steps running at once.");
    if (views->len == 1 && has_value(first->serial_pct))
        rich_add(caption, " A single step runs alone for %s, %s%% of the busy time.",
                 format_quantity(first->serial_s, "s"), format_fixed(first->serial_pct, 1));
    else
        rich_add(caption, " Where the count drops, workers are idle.");
    Chart *chart = section_figure(section, intern_printf("%s parallelism", id),
                                  &build_parallelism_schema, caption)
                       ->chart;
    chart_axis(&chart->x, "Time since the first step", "s", SCALE_LINEAR);
    chart_axis(&chart->y, "Steps running", NULL, SCALE_LINEAR);
    chart->y.whole = true;
    chart->naming = NAMES_IN_LEGEND;
    POINTERS_FOREACH (const BuildView, view, views)
        if (view->baseline)
            add_loads(chart, grey_name(chart), STYLE_QUIET, view->baseline);
    POINTERS_FOREACH (const BuildView, view, views)
        add_loads(chart, line_name(views, view), view->style, view);
}

static Rich *scaling_caption(const GPtrArray *views) {
    g_autoptr(GPtrArray) limits = g_ptr_array_new();
    POINTERS_FOREACH (const BuildView, view, views) {
        g_autoptr(Rows) level = rows_keep_number(rows_copy(view->scaling), "at_limit", 1);
        const BuildScaling *first = rows_smallest(level, "workers");
        if (!first)
            continue;
        const char *workers = format_count(first->workers, "worker", "workers");
        if (views->len > 1)
            workers = intern_printf("%s for %s", workers, view->name);
        g_ptr_array_add(limits, (gpointer)workers);
    }
    Rich *caption = rich_printf("Finishing time with the units split evenly.");
    if (limits->len)
        rich_add(caption, " From %s, the longest unit decides the time.", text_list(limits, 4));
    if (!view_at(views, 0)->summary->soc)
        rich_add(caption, " Dependencies are ignored.");
    return caption;
}

void add_scaling_chart(Section *section, const GPtrArray *views, const char *id) {
    Chart *chart = section_figure(section, intern_printf("%s workers", id), &build_scaling_schema,
                                  scaling_caption(views))
                       ->chart;
    chart_axis(&chart->x, "Workers", NULL, SCALE_AUTO);
    chart_axis(&chart->y, "Finishing time", "s", SCALE_AUTO);
    chart->x.whole = chart->y.from_zero = true;
    chart->naming = NAMES_IN_LEGEND;
    FigureSpec spec = {.mark = FIGURE_LINE, .x = {"workers"}, .y = {"finish_s"}};
    POINTERS_FOREACH (const BuildView, view, views) {
        if (view->baseline)
            figure_add(chart, view->baseline->scaling, baseline_name(views, view), STYLE_REFERENCE,
                       spec);
        figure_add(chart, view->scaling, line_name(views, view), view->style, spec);
    }
    size_t chosen = rows_length(view_at(views, 0)->groups);
    if (chosen)
        chart_rule(chart, (Rule){.on_x = true,
                                 .from = (double)chosen,
                                 .to = NAN,
                                 .label = format_count((double)chosen, "group", "groups")});
}

/* How many of the steps have each file name. */
static GHashTable *count_file_names(const Rows *steps) {
    GHashTable *counts = g_hash_table_new(NULL, NULL);
    ROWS_FOREACH (const BuildCost, step, steps)
        count_up(counts, path_part(step->unit, 0));
    return counts;
}

/* The output's own name, after its directory's where another step has that name too. */
static const char *short_name(const BuildCost *step, GHashTable *file_names) {
    const char *file = path_part(step->unit, 0);
    const char *folder = step->part ? path_part(step->part, 0) : NULL;
    if (file && folder && count_of(file_names, file) > 1)
        return intern_printf("%s/%s", folder, file);
    return file ? file : step->unit;
}

void add_step_chart(Section *section, const BuildView *view) {
    bool is_weighted = has_value(view->summary->busy_s);
    const char *value = is_weighted ? "weighted_s" : "duration_s";
    g_autoptr(Rows) steps = rows_keep_present(rows_copy(view->units), value);
    rows_keep_first(rows_sort(steps, intern_printf("-%s", value)),
                    section_limit(section, MOST_BARS));
    Rich *caption =
        is_weighted
            ? rich_printf("Weighted time of the costliest steps: a step's duration, divided "
                          "among the steps that ran at the same time.")
            : rich_printf("The longest steps.");
    Node *figure =
        section_figure(section, intern_printf("%s steps", view->id), &build_cost_schema, caption);
    figure->wide = !is_weighted;
    Chart *chart = figure->chart;
    chart_axis(&chart->x, is_weighted ? "Weighted time" : "Duration", "s", SCALE_LINEAR);
    chart->naming = NAMES_IN_LEGEND;
    ROWS_FOREACH (const BuildCost, step, steps)
        chart_category(chart, step->unit, NULL);
    FigureSpec spec = {
        .x = {"unit"}, .y = {value}, .summary = {AGGREGATE_FIRST}, .labels = !view->baseline};
    figure_add(chart, steps, view->baseline ? "this run" : NULL, view->style, spec);
    spec.mark = FIGURE_POINT;
    if (view->baseline)
        figure_add(chart, view->baseline->units, "baseline", STYLE_REFERENCE, spec);
    if (!is_weighted || !rows_length(steps))
        return;
    g_autoptr(GHashTable) file_names = count_file_names(steps);
    ARRAY_FOREACH (Datum, bar, chart_series_at(chart, 0)->data) {
        const BuildCost *step = rows_at(steps, (size_t)bar->y);
        chart_category_at(chart, (unsigned)bar->y)->name = short_name(step, file_names);
        bar->tip = intern_printf("%s takes %s", step->unit, format_quantity(step->duration_s, "s"));
    }
}

void add_phase_chart(Section *section, const BuildView *view) {
    Rich *caption = rich_printf("The longest compiles: parsing and templates (front end), and "
                                "optimisation and code generation (back end).");
    Node *figure =
        section_figure(section, intern_printf("%s phases", view->id), &build_cost_schema, caption);
    figure->wide = !rows_length(view->loads);
    Chart *chart = figure->chart;
    chart_axis(&chart->x, "Compile time", "s", SCALE_LINEAR);
    chart->naming = NAMES_IN_LEGEND;
    chart->bars = BARS_STACKED;
    Series *frontend = chart_series(chart, "front end", MARK_BAR, 0);
    Series *backend = chart_series(chart, "back end", MARK_BAR, 1);
    g_autoptr(Rows) longest =
        rows_keep_first(rows_copy(view->units), section_limit(section, MOST_BARS));
    g_autoptr(GHashTable) file_names = count_file_names(longest);
    ROWS_FOREACH (const BuildCost, unit, longest) {
        double row = chart_category(chart, short_name(unit, file_names), NULL);
        series_add(frontend, unit->frontend_s, row);
        series_add(backend, unit->backend_s, row);
    }
}
