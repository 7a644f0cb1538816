#include "analyses/build_cost/build_cost.h"

#include "base/intern.h"
#include "table/format.h"

enum { MOST_OPERATORS = 10 };

static void add_operator_chart(Section *section, const char *target, const Rows *totals) {
    Chart *chart =
        section_figure(section, intern_printf("%s operators", target), &build_totals_schema,
                       rich_printf("The costliest operators of %s.", target))
            ->chart;
    chart_axis(&chart->x, "Compile time", "s", SCALE_LINEAR);
    Series *bars = chart_series(chart, NULL, MARK_BAR, 0);
    ROWS_FOREACH (const BuildTotal, total, totals)
        if (bars->data->len < MOST_OPERATORS)
            series_add(bars, total->duration_s, chart_category(chart, total->group, NULL))->label =
                format_quantity(total->duration_s, "s");
}

static void add_size_chart(Section *section, const char *target, const Dataset *results) {
    g_autoptr(Rows) units = rows_sort(
        rows_keep_text(rows_in(results, &build_cost_schema), "target", target), "-duration_s");
    Chart *chart =
        section_figure(section, intern_printf("%s size", target), &build_cost_schema,
                       rich_printf("Compile time against binary size; a point is a unit."))
            ->chart;
    chart_axis(&chart->x, "Binary size", "B", SCALE_AUTO);
    chart_axis(&chart->y, "Compile time", "s", SCALE_AUTO);
    Series *points = chart_series(chart, NULL, MARK_POINT, 0);
    ROWS_FOREACH (const BuildCost, unit, units)
        series_add(points, unit->size_bytes, unit->duration_s)->label =
            points->data->len < 2 ? unit->unit : NULL;
}

void build_cost_present(const Presentation *presentation) {
    Section *section = presentation->section;
    g_autoptr(Rows) summaries = rows_in(presentation->results, &build_summary_schema);
    ROWS_FOREACH (const BuildSummary, summary, summaries) {
        g_autoptr(Rows) totals = rows_in(presentation->results, &build_totals_schema);
        const BuildTotal *top =
            rows_at(rows_sort(rows_keep_text(totals, "target", summary->target), "-duration_s"), 0);
        section_paragraph(section,
                          rich_printf("*%s* takes %s of compile time in %s; *%s* is %s of that.",
                                      summary->target, format_quantity(summary->sum_s, "s"),
                                      format_count(summary->steps, "step", "steps"), top->group,
                                      format_quantity(top->share_pct, "%")));
        section_tile(section, "Kernel builds", summary->sum_s, "s",
                     intern_printf("%s parallel", format_quantity(summary->parallelism, "x")));
        add_operator_chart(section, summary->target, totals);
        add_size_chart(section, summary->target, presentation->results);
    }
    section_table_of(section, "targets", summaries, "target steps failed sum_s busy_s parallelism",
                     20, rich_printf("Each target's build."));
}
