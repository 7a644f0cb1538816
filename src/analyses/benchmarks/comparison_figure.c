/* A comparison as curves over a swept dimension, or as bars. */
#include "analyses/benchmarks/comparison_view.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "figure/figure.h"
#include "records/name_words.h"
#include "table/format.h"

enum { MOST_CURVES = 8, MOST_PANELS = 6, MOST_BARS = 40, MOST_CASES = 16, FEWEST_POINTS = 3 };

static bool is_sweep(const ComparisonView *view) {
    g_autoptr(Rows) points = rows_keep_present(rows_copy(view->values), "x");
    g_autoptr(GPtrArray) panels = rows_group(points, "panel");
    g_autoptr(GPtrArray) positions = rows_group(points, "x");
    return rows_length(points) == rows_length(view->values) && !rows_vary(points, "parameter") &&
           panels->len <= MOST_PANELS && positions->len >= FEWEST_POINTS &&
           view->variants->len <= MOST_CURVES;
}

static Rich *caption_of_values(const ComparisonView *view, const char *by) {
    const VariantValue *first = rows_at(view->values, 0);
    Rich *caption = rich_printf("%s by %s", metric_title(first->metric), by);
    rich_add(caption, "; %s is better.", first->better ? first->better : "neither");
    if (rows_largest(view->values, "low"))
        rich_add(caption, " Error bars show the spread of the repeats.");
    return caption;
}

static Channel value_channel(const VariantValue *value, Scale scale) {
    return (Channel){.column = "value",
                     .label = metric_title(value->metric),
                     .unit = value->unit,
                     .scale = scale};
}

static void draw_curves(const ComparisonView *view) {
    const VariantValue *first = rows_at(view->values, 0);
    const char *parameter = first->parameter ? first->parameter : "argument";
    Rich *caption = caption_of_values(view, parameter);
    bool has_panels = rows_vary(view->values, "panel");
    if (!has_panels && first->panel)
        rich_add(caption, " The case is %s.", text_shorten(name_in_sentence(first->panel), 80));
    Node *figure = section_figure(view->section, view->name, &benchmark_variants_schema, caption);
    figure->wide = true;
    figure_draw(
        figure->chart, view->values,
        &(FigureSpec){
            .mark = FIGURE_LINE,
            .x = {.column = "x", .label = parameter, .scale = parameter_scale(view->values)},
            .y = value_channel(first, SCALE_AUTO),
            .by = "variant",
            .panel = has_panels ? "panel" : NULL,
            .low = "low",
            .high = "high",
            .reference = view->variants->pdata[0]});
    POINTERS_FOREACH (Chart, panel, figure->chart->panels)
        if (panel->title)
            panel->title = name_in_sentence(panel->title);
    figure->chart->y.from_zero = true;
}

static void draw_single_case(const ComparisonView *view) {
    const VariantValue *first = rows_at(view->values, 0);
    g_autoptr(Rows) sorted = rows_keep_present(rows_copy(view->values), "value");
    rows_keep_first(rows_sort(sorted, text_equal(first->better, "higher") ? "-value" : "value"),
                    MOST_CASES);
    const char *by = dimension_is_unnamed(first->dimension) ? "argument" : first->dimension;
    Node *figure = section_figure(view->section, view->name, &benchmark_variants_schema,
                                  caption_of_values(view, by));
    figure->wide = true;
    figure_draw(figure->chart, sorted,
                &(FigureSpec){.mark = FIGURE_BAR,
                              .x = {.column = "variant", .label = ""},
                              .y = value_channel(first, SCALE_LINEAR),
                              .low = "low",
                              .high = "high",
                              .horizontal = true,
                              .labels = true});
}

static double distance_from_one(const Rows *speedups) {
    double most = 0;
    ROWS_FOREACH (const CaseSpeedup, row, speedups)
        most = fmax(most, fabs(log(row->speedup)));
    return most;
}

static int compare_distances(gconstpointer a, gconstpointer b) {
    return number_compare_falling(distance_from_one(*(const Rows *const *)a),
                                  distance_from_one(*(const Rows *const *)b));
}

/* The speed-ups of the best candidates, in the cases that differ most if not all fit. */
static Rows *choose_speedups(const ComparisonView *view, size_t *case_count, size_t *shown_count) {
    g_autoptr(Rows) wanted = rows_new(&benchmark_comparison_schema);
    g_autoptr(Rows) means = rows_keep_first(rows_copy(view->means), MOST_CURVES);
    g_autoptr(GPtrArray) candidates = rows_distinct(means, "candidate");
    ROWS_FOREACH (const CaseSpeedup, row, view->speedups)
        if (row->speedup > 0 && row->case_name && text_is_among(row->candidate, candidates))
            rows_add(wanted, row);
    g_autoptr(GPtrArray) cases = rows_group(wanted, "case");
    *case_count = cases->len;
    size_t room = MIN(MOST_CASES, MOST_BARS / MAX(1, candidates->len));
    *shown_count = MIN(cases->len, section_limit(view->section, room));
    if (*shown_count == cases->len)
        return g_steal_pointer(&wanted);
    g_ptr_array_sort(cases, compare_distances);
    Rows *chosen = rows_new(&benchmark_comparison_schema);
    for (size_t i = 0; i < *shown_count; i++)
        rows_extend(chosen, cases->pdata[i]);
    return rows_sort(chosen, "-speedup");
}

static void draw_speedups(const ComparisonView *view) {
    const VariantValue *first = rows_at(view->values, 0);
    const char *reference = text_shorten(view->variants->pdata[0], 40);
    size_t cases, shown;
    g_autoptr(Rows) speedups = choose_speedups(view, &cases, &shown);
    /* One bar would say no more than the sentence above it. */
    if (rows_length(speedups) < 2)
        return;
    bool has_candidates = rows_vary(speedups, "candidate");
    Rich *caption = rich_printf("%s", speedup_title(first));
    if (!has_candidates)
        rich_add(caption, " of %s",
                 text_shorten(((const CaseSpeedup *)rows_at(speedups, 0))->candidate, 40));
    rich_add(caption, " over %s in %s", reference, metric_in_words(first->metric));
    if (shown < cases)
        rich_add(caption, ", in the %s of %s cases that differ most", format_integer((double)shown),
                 format_integer((double)cases));
    rich_add(caption, "; higher is better.");
    if (rows_largest(speedups, "ci_low"))
        rich_add(caption, " Error bars are 95%% intervals.");
    Node *figure = section_figure(view->section, view->name, &benchmark_comparison_schema, caption);
    figure->wide = true;
    figure_draw(figure->chart, speedups,
                &(FigureSpec){.mark = FIGURE_BAR,
                              .x = {.column = "case", .label = ""},
                              .y = {.column = "speedup", .label = speedup_title(first)},
                              .by = has_candidates ? "candidate" : NULL,
                              .low = "ci_low",
                              .high = "ci_high",
                              .total = shown == cases && cases > 1 ? TOTAL_GEOMEAN : TOTAL_NONE});
    ARRAY_FOREACH (Category, category, figure->chart->categories)
        category->name = name_in_words(category->name);
    chart_rule(figure->chart, (Rule){.on_x = chart_is_horizontal(figure->chart),
                                     .from = 1,
                                     .to = NAN,
                                     .label = text_shorten(reference, 20),
                                     .style = STYLE_REFERENCE});
}

void comparison_add_figure(const ComparisonView *view) {
    if (is_sweep(view))
        draw_curves(view);
    else if (rows_vary(view->values, "case"))
        draw_speedups(view);
    else
        draw_single_case(view);
}
