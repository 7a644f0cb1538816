#include "report/finding_figure.h"

#include "base/number.h"
#include "base/text.h"
#include "figure/figure.h"

#include <string.h>

/* Doubling parameters give straight lines on a log axis, if the values span this factor. */
#define SPAN_FOR_LOG_VALUES 8

static double span_of(const Rows *points) {
    const FindingPoint *least = rows_smallest(points, "value"),
                       *most = rows_largest(points, "value");
    return least && least->value > 0 ? most->value / least->value : 1;
}

static void draw_lines(Chart *chart, const Rows *points, const FindingChart *about,
                       FigureSpec spec) {
    bool is_of_dates = text_equal(about->x_unit, "date");
    spec.mark = FIGURE_LINE;
    spec.x = (Channel){.column = "x",
                       .label = about->x_label ? about->x_label : "",
                       .unit = is_of_dates ? NULL : about->x_unit,
                       .scale = is_of_dates ? SCALE_DATE : parameter_scale(points)};
    spec.order = "position";
    spec.reference = about->reference;
    if (spec.x.scale == SCALE_LOG2 && span_of(points) >= SPAN_FOR_LOG_VALUES)
        spec.y.scale = text_equal(about->y_unit, "x") ? SCALE_LOG2 : SCALE_LOG;
    figure_draw(chart, points, &spec);
    chart->y.from_zero = true;
}

static void draw_categories(Chart *chart, const Rows *points, const FindingChart *about,
                            FigureSpec spec) {
    bool has_bars = text_equal(about->mark, "bar");
    spec.mark = has_bars ? FIGURE_BAR : FIGURE_POINT;
    spec.x = (Channel){.column = "category", .label = ""};
    spec.y.scale = has_bars ? SCALE_LINEAR : SCALE_AUTO;
    spec.horizontal = true;
    spec.labels = has_bars;
    figure_draw(chart, points, &spec);
    chart->x.from_zero = true;
    if (about->reference)
        chart_rule(chart, (Rule){.on_x = true,
                                 .from = 1,
                                 .to = NAN,

                                 .style = STYLE_REFERENCE});
}

Node *finding_figure_add(Section *section, const Dataset *results, const Finding *finding) {
    if (!finding->chart)
        return NULL;
    g_autoptr(Rows) charts =
        rows_keep_text(rows_in(results, &finding_charts_schema), "chart", finding->chart);
    g_autoptr(Rows) points =
        rows_keep_text(rows_in(results, &finding_points_schema), "chart", finding->chart);
    const FindingChart *about = rows_at(charts, 0);
    if (!about || !about->caption || !rows_largest(points, "value"))
        return NULL;
    Rich *caption = rich_printf("%s", about->caption);
    if (rows_largest(points, "low"))
        rich_add(caption, " Error bars show the spread of the repeats.");
    /* The section adds its own name to the id. */
    const char *dash = strchr(finding->chart, '-');
    Node *figure =
        section_figure(section, dash ? dash + 1 : finding->chart, &finding_points_schema, caption);
    figure->wide = true;
    FigureSpec spec = {.y = {.column = "value",
                             .label = about->y_label ? about->y_label : "",
                             .unit = about->y_unit,
                             .scale = SCALE_AUTO},
                       .by = rows_vary(points, "series") ? "series" : NULL,
                       .panel = rows_vary(points, "panel") ? "panel" : NULL,
                       .low = "low",
                       .high = "high"};
    if (text_equal(about->mark, "line"))
        draw_lines(figure->chart, points, about, spec);
    else
        draw_categories(figure->chart, points, about, spec);
    return figure;
}
