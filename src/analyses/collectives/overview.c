/* Charts over many setups: their peaks side by side, and scaling with the number of ranks. */
#include "analyses/collectives/parts.h"
#include "base/intern.h"
#include "base/text.h"
#include "figure/figure.h"
#include "table/format.h"

enum { MOST_BARS = 20, MOST_FAMILIES = 6 };

/* The best series of each setup, the highest peak first. */
static Rows *best_of_each_setup(const CollectivesView *view) {
    g_autoptr(Rows) ranked = rows_keep_present(rows_copy(view->series), "peak_busbw_gb_s");
    g_autoptr(GPtrArray) setups = rows_group(rows_sort(ranked, "failed -peak_busbw_gb_s"), "setup");
    Rows *best = rows_new(&collective_series_schema);
    for (unsigned i = 0; i < setups->len; i++)
        rows_add(best, rows_at(setups->pdata[i], 0));
    return rows_sort(best, "-peak_busbw_gb_s");
}

void add_peak_chart(const CollectivesView *view) {
    g_autoptr(Rows) best = best_of_each_setup(view);
    if (rows_length(best) < 2)
        return;
    bool has_labels = rows_vary(view->series, "label");
    Rich *caption =
        rich_printf("The highest bus bandwidth for each collective, rank count and type%s.",
                    has_labels ? ", and the series that reached it" : "");
    section_cut(view->section, best, MOST_BARS, NULL, caption);
    Node *figure = section_figure(view->section, "peaks", &collective_series_schema, caption);
    figure->wide = true;
    chart_axis(&figure->chart->x, "Peak bus bandwidth", "GB/s", SCALE_LINEAR);
    Series *bars = chart_series(figure->chart, NULL, MARK_BAR, 0);
    Series *before = view->baseline
                         ? chart_series(figure->chart, "baseline", MARK_POINT, STYLE_REFERENCE)
                         : NULL;

    ROWS_FOREACH (const CollectiveSeries, series, best) {
        double row = chart_category(figure->chart, short_label(series->setup), NULL);
        const char *who = has_labels ? intern_printf(" · %s", short_label(series->label)) : "";
        series_add(bars, series->peak_busbw_gb_s, row)->label =
            intern_printf("%s%s%s", format_number(series->peak_busbw_gb_s), who,
                          series->failed == 1 ? " (failed)" : "");
        const CollectiveSeries *earlier = view_earlier(view, series);
        if (earlier)
            series_add(before, earlier->peak_busbw_gb_s, row);
    }
}

static const char *family_name(const Rows *all, const CollectiveScaling *row) {
    const struct {
        const char *column, *text;
    } parts[] = {{"collective", row->collective}, {"dtype", row->dtype}, {"family", row->family}};
    const char *name = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autoptr(GPtrArray) distinct = rows_distinct(all, parts[i].column);
        if (distinct->len > 1)
            name = text_join(name, parts[i].text);
    }
    return name ? name : row->collective;
}

/* A family's rows follow each other, by rising rank count. */
static GPtrArray *split_families(const Rows *all) {
    GPtrArray *families = g_ptr_array_new_with_free_func((GDestroyNotify)rows_free);
    const CollectiveScaling *above = NULL;
    ROWS_FOREACH (const CollectiveScaling, row, all) {
        if (!above || !(row->ranks > above->ranks) || !text_equal(row->family, above->family) ||
            !text_equal(row->collective, above->collective))
            g_ptr_array_add(families, rows_new(all->schema));
        rows_add(families->pdata[families->len - 1], row);
        above = row;
    }
    return families;
}

/* Copies the rows, with the name that tells each from the rest of `all` as its family. */
static void add_named_family(Table *named, const Rows *rows, const Rows *all) {
    ROWS_FOREACH (const CollectiveScaling, row, rows)
        ((CollectiveScaling *)table_append_copy(named, row))->family = family_name(all, row);
}

static Node *add_scaling_chart(const CollectivesView *view, const Rows *all, const char *name,
                               const char *id) {
    g_autoptr(Rows) measured = rows_keep_present(rows_copy(all), id);
    g_autoptr(GPtrArray) families = split_families(measured);
    const CollectiveScaling *first = rows_at(measured, 0);
    Rich *caption = rich_printf("%s by the number of ranks", name);
    if (families->len == 1)
        rich_add(caption, ", in %s", short_label(first->family));
    rich_add(caption, ". %s",
             rows_sum(all, "count") > (double)rows_length(all)
                 ? "A point is the median of its series."
                 : "A point is one series.");
    if (text_equal(id, "peak_busbw_gb_s") && rows_largest(measured, "limit_bytes"))
        rich_add(caption, " A line's peaks are over the sizes that all of its points reach.");
    caption_say_if_cut(caption, families->len, MOST_FAMILIES, "lines");
    Node *figure =
        section_figure(view->section, intern_printf("scaling %s", name), all->schema, caption);
    g_autoptr(Table) named = table_new(all->schema);
    for (unsigned i = 0; i < MIN(families->len, MOST_FAMILIES); i++)
        add_named_family(named, families->pdata[i], all);
    g_autoptr(Table) earlier = table_new(all->schema);
    if (view->baseline && families->len <= MOST_FAMILIES) {
        g_autoptr(Rows) before = rows_in(view->baseline->results, all->schema);
        add_named_family(earlier, rows_keep_present(before, id), before);
    }
    g_autoptr(Rows) rows = rows_of(named);
    g_autoptr(Rows) baseline = rows_of(earlier);
    figure_draw(figure->chart, rows,
                &(FigureSpec){.mark = FIGURE_LINE,
                              .x = {"ranks", .scale = SCALE_AUTO},
                              .y = {id, .label = name},
                              .by = "family",
                              .baseline = baseline});
    return figure;
}

void add_scaling_charts(const CollectivesView *view) {
    g_autoptr(Rows) all = rows_in(view->results, &collective_scaling_schema);
    if (!rows_length(all))
        return;
    section_heading(view->section, "Scaling");
    Node *peaks = add_scaling_chart(view, all, "Peak bus bandwidth", "peak_busbw_gb_s");
    g_autoptr(GArray) latencies = rows_numbers(all, "latency_us");
    if (latencies->len > 1)
        add_scaling_chart(view, all, "Small-message latency", "latency_us");
    else
        peaks->chart->aspect = 0.3;
    section_table_of(view->section, "scaling", all,
                     "collective dtype family ranks peak_busbw_gb_s latency_us of_fewest_pct",
                     MOST_BARS, rich_printf("Scaling with the number of ranks."))
        ->outputs = IN_TERMINAL;
}
