/* The section's tables. */
#include "analyses/collectives/parts.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/format.h"

enum { LONGEST_TITLE = 20 };
enum { MOST_SIZES = 40, MOST_SLOW = 10, MOST_SUMMARIES = 24, MOST_CROSSOVERS = 2 };

/* A side's columns have its label for a title: "nccl (µs)". */
static void put_sides(const CollectivesView *view, Grid *grid, const CollectiveSpeedup *speedup,
                      const CollectiveComparison *row, const char *ids) {
    g_auto(GStrv) names = g_strsplit(ids, " ", -1);
    for (char **id = names; *id; id++) {
        const Column *column = schema_column(&collective_comparison_schema, *id);
        const char *label =
            g_str_has_prefix(*id, "reference") ? speedup->reference : speedup->candidate;
        const char *title = intern_printf("%s (%s)", view_name(view, label, LONGEST_TITLE),
                                          unit_symbol(column->unit));
        grid_put_number(grid, title, format_cell(row, column));
    }
}

static const char *speedup_text(const CollectiveComparison *row) {
    double gain_pct = has_value(row->latency_ratio) ? row->latency_improvement_pct
                                                    : row->bandwidth_improvement_pct;
    if (!has_value(row->speedup))
        return NULL;
    return intern_printf("%s× (%s)", format_fixed(row->speedup, 2), format_change(gain_pct));
}

void add_comparison_table(const CollectivesView *view, const CollectiveSpeedup *speedup) {
    g_autoptr(Rows) rows = rows_copy(view_comparison(view, speedup->comparison));
    if (!rows_length(rows))
        return;
    Rich *caption = rich_printf("Candidate *%s* against reference *%s*, size by size.",
                                view_name(view, speedup->candidate, LONGEST_NAME),
                                view_name(view, speedup->reference, LONGEST_NAME));
    rich_add(caption, " Speed-up is %s.",
             rows_largest(rows, "latency_ratio")
                 ? "the reference's time over the candidate's"
                 : "the candidate's bandwidth over the reference's");
    section_cut(view->section, rows, MOST_SIZES, "rows", caption);
    const char *name = intern_printf("%s %s", speedup->setup, short_label(speedup->candidate));
    Grid *grid = section_table(view->section, name, rows->schema, caption)->grid;
    const char *sides = rows_filled_columns(rows, "reference_time_us candidate_time_us "
                                                  "reference_busbw_gb_s candidate_busbw_gb_s");
    const char *after = rows_filled_columns(rows, "lanes link_util_pct");
    ROWS_FOREACH (const CollectiveComparison, row, rows) {
        grid_put_cells(grid, rows->schema, row, "size_bytes");
        put_sides(view, grid, speedup, row, sides);
        grid_put_main(grid, "Speed-up", speedup_text(row))->tone =
            row->tied == 1 ? TONE_MUTED : TONE_PLAIN;
        grid_put_cells(grid, rows->schema, row, after);
        grid_end_row(grid);
    }
}

void add_slow_table(const CollectivesView *view, const Rows *group) {
    g_autoptr(Rows) slow = slow_members(group);
    if (rows_length(slow))
        section_table_of(
            view->section, intern_printf("%s slow", group_setup(group)), slow,
            "label of_median_pct worst_of_median_pct worst_size_bytes", MOST_SLOW,
            rich_printf("The slow series: their speed over the largest quarter of "
                        "the sizes, as a share of the median's; if most are slow, of the median of "
                        "the others."));
}

static const char *speedup_at(double speedup, double bytes) {
    if (!has_value(speedup))
        return NULL;
    return intern_printf("%s at %s", format_quantity(speedup, "x"), format_quantity(bytes, "B"));
}

static const char *crossovers(const CollectiveSpeedup *speedup) {
    const Samples *changes = speedup->lead_changes_bytes;
    g_autoptr(GPtrArray) sizes = g_ptr_array_new();
    for (size_t i = 0; changes && i < changes->count; i++)
        g_ptr_array_add(sizes, (gpointer)format_quantity(changes->values[i], "B"));
    return sizes->len ? text_list(sizes, MOST_CROSSOVERS) : "none";
}

/* What all rows have in common goes into the caption, and what differs into columns. */
static const char *varying(const Rows *rows, const char *id, const char *phrase, Rich *caption) {
    g_autoptr(GPtrArray) values = rows_distinct(rows, id);
    if (values->len == 1)
        rich_add(caption, " %s %s", phrase, short_label(values->pdata[0]));
    return values->len > 1 ? intern_printf(" %s", id) : "";
}

static void add_speedup_table(const CollectivesView *view) {
    g_autoptr(Rows) rows = rows_sort(rows_copy(view->speedups), "setup mean_speedup");
    if (!rows_length(rows))
        return;
    Rich *caption = rich_printf("Speed-up of each candidate");
    const char *reference = varying(rows, "reference", "over", caption);
    const char *setup = varying(rows, "setup", "in", caption);
    const char *before = intern_printf("candidate%s%s mean_speedup", reference, setup);
    const char *after = rows_filled_columns(rows, "lanes link_util_pct");
    rich_add(caption, "; the mean over sizes is geometric.");
    section_cut(view->section, rows, MOST_SUMMARIES, "rows", caption);
    Grid *grid = section_table(view->section, "comparisons", rows->schema, caption)->grid;
    ROWS_FOREACH (const CollectiveSpeedup, row, rows) {
        grid_put_cells(grid, rows->schema, row, before);
        grid_put_number(grid, "Best", speedup_at(row->best_speedup, row->best_size_bytes));
        grid_put_number(grid, "Worst", speedup_at(row->worst_speedup, row->worst_size_bytes));
        grid_put_number(grid, "Crossover", crossovers(row));
        grid_put_cells(grid, rows->schema, row, after);
        grid_end_row(grid);
    }
}

/* Of a band, only its reference and the ends of its range. */
static Rows *series_to_list(const CollectivesView *view) {
    Rows *listed = rows_new(&collective_series_schema);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    POINTERS_FOREACH (const Rows, group, view->groups) {
        bool has_band = group_has_band(group);
        const void *fastest = rows_largest(group, "of_median_pct");
        const void *slowest = rows_smallest(group, "of_median_pct");
        ROWS_FOREACH (const CollectiveMember, member, group) {
            const CollectiveSeries *series = view_series(view, member->series);
            bool is_wanted = !has_band || member->is_reference == 1 || member == fastest ||
                             member == slowest || (series && series->failed == 1);
            if (series && is_wanted && g_hash_table_add(seen, (gpointer)series))
                rows_add(listed, series);
        }
    }
    return rows_sort(rows_keep_first(listed, section_limit(view->section, MOST_SUMMARIES)),
                     "setup");
}

static void add_series_table(const CollectivesView *view) {
    g_autoptr(Rows) rows = series_to_list(view);
    Rich *caption = rich_printf("Each series");
    const char *label = varying(rows, "label", "in", caption);
    const char *setup = varying(rows, "setup", "of", caption);
    rich_add(caption, ": peak bus bandwidth, the size that reaches half of it, the time for the "
                      "smallest message, and the fit of time = latency + size / bandwidth where "
                      "the data supports one.");
    if (rows_length(rows) < rows_length(view->series))
        rich_add(caption, " %s of %s series are listed; the CSV has all.",
                 format_integer((double)rows_length(rows)),
                 format_integer((double)rows_length(view->series)));
    bool shows_label = *label || !*setup;
    const char *ids = intern_printf("%s%s peak_busbw_gb_s link_share_pct half_peak_size_bytes "
                                    "latency_us",
                                    shows_label ? " label" : "", setup);
    Grid *grid = section_table(view->section, "series", rows->schema, caption)->grid;
    const char *before = rows_filled_columns(rows, ids + 1);
    bool has_fit = rows_largest(rows, "fit_latency_us") || rows_largest(rows, "fit_busbw_gb_s");
    ROWS_FOREACH (const CollectiveSeries, series, rows) {
        CollectiveSeries shown = *series;
        const char **name = shows_label ? &shown.label : &shown.setup;
        if (series->failed == 1)
            *name = intern_printf("%s (failed)", short_label(*name));
        grid_put_cells(grid, rows->schema, &shown, before);
        if (has_fit) {
            grid_put_number(grid, "Fit (µs)", format_number(series->fit_latency_us));
            grid_put_number(grid, "Fit (GB/s)", format_number(series->fit_busbw_gb_s));
            grid_put_cells(grid, rows->schema, series, "fit_error_pct");
        }
        grid_end_row(grid);
    }
}

/* A terminal has no charts, so a lone series is listed size by size. */
static void add_curve_table(const CollectivesView *view) {
    const CollectiveSeries *series = rows_at(view->series, 0);
    if (rows_length(view->series) == 1)
        section_table_of(view->section, "sizes", view_curve(view, series->series),
                         "size_bytes time_us busbw_gb_s lanes link_util_pct", 2 * MOST_SIZES,
                         rich_printf("The best row at each size."))
            ->outputs = IN_TERMINAL;
}

void add_series_tables(const CollectivesView *view) {
    g_autoptr(Rows) failures = rows_in(view->results, &collective_failures_schema);
    add_speedup_table(view);
    add_curve_table(view);
    if (rows_length(view->series))
        add_series_table(view);
    if (rows_length(failures))
        section_table_of(view->section, "failures", failures, "source line collective ranks detail",
                         MOST_SUMMARIES, rich_printf("The runs that failed."));
}
