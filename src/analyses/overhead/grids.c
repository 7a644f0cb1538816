#include "analyses/overhead/grids.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/format.h"
#include "table/remainder.h"

enum { MOST_SETS = 16, MOST_TESTS = 24, MOST_PROBES = 8 };

static const char *interval_text(double low, double high) {
    if (!has_value(low) || !has_value(high))
        return MISSING_TEXT;
    return intern_printf("%s to %s", format_fixed(low, 2), format_fixed(high, 2));
}

static const char *mean_and_sd(const OverheadSummary *set) {
    if (!set || !has_value(set->phases[DECODE].loss_mean_pct))
        return NULL;
    const char *mean = format_fixed(set->phases[DECODE].loss_mean_pct, 2);
    double sd = set->phases[DECODE].loss_sd_pct;
    return has_value(sd) ? intern_printf("%s ± %s", mean, format_fixed(sd, 2)) : mean;
}

static const char *pooled_models(const OverheadView *view) {
    g_autoptr(Rows) runs =
        rows_keep_number(rows_in(view->results, &overhead_runs_schema), "pooled", 1);
    g_autoptr(GPtrArray) models = rows_distinct(rows_sort(runs, "model"), "model");
    return models->len ? text_shorten(text_list(models, 4), 200) : "the pooled models";
}

void overhead_table_of_sets(const OverheadView *view) {
    const Schema *schema = &overhead_summary_schema;
    Rich *caption =
        rich_printf("Decode loss (mean ± sd) and probe load for each set of flags, over %s.",
                    pooled_models(view));
    Grid *grid = section_table(view->section, "flag sets", schema,
                               caption_say_if_cut(caption, rows_length(view->sets),
                                                  section_limit(view->section, MOST_SETS),
                                                  "rows; the CSV has all"))
                     ->grid;
    grid_columns_of(grid, schema, "tracing structure counters all_ops perf_buffer");
    grid_column(grid, "Decode loss (%)", GRID_NUMBER);
    grid_mark_main_column(grid);
    if (view->earlier)
        grid_column(grid, "Baseline run (%)", GRID_NUMBER);
    grid_columns_of(grid, schema, "probe_load_mean_pct");
    for (size_t i = 0; i < MIN(rows_length(view->sets), section_limit(view->section, MOST_SETS));
         i++) {
        const OverheadSummary *set = rows_at(view->sets, i);
        grid_text(grid, set->tracing.name);
        for (TraceFlag flag = 0; flag < FLAG_COUNT; flag++)
            grid_text(grid, set->tracing.flags[flag] == 1 ? "✓" : "");
        grid_text(grid, mean_and_sd(set));
        if (view->earlier)
            grid_text(grid, mean_and_sd(overhead_earlier_summary(view, set)))->tone = TONE_MUTED;
        grid_cells_of(grid, schema, set, "probe_load_mean_pct");
    }
}

static void add_test_row(Grid *grid, const OverheadSummary *row) {
    const Losses *decode = &row->phases[DECODE];
    bool too_few = text_equal(decode->verdict, VERDICT_TOO_FEW);
    grid_text(grid, row->tracing.name);
    grid_text(grid, row->model ? row->model : "Pooled")->tone =
        row->model ? TONE_PLAIN : TONE_STRONG;
    grid_cells_of(grid, &overhead_summary_schema, row, "n decode_loss_mean_pct");
    grid_text(grid, interval_text(decode->loss_ci_low_pct, decode->loss_ci_high_pct));
    grid_cells_of(grid, &overhead_summary_schema, row, "decode_p decode_p_holm");
    grid_text(grid, too_few ? intern_printf("needs %s runs", format_integer(row->runs_needed))
                            : decode->verdict)
        ->tone = too_few ? TONE_MUTED : TONE_PLAIN;
}

void overhead_table_of_tests(const OverheadView *view) {
    g_autoptr(Rows) by_model = rows_sort(rows_copy(view->by_model), "model -decode_loss_mean_pct");
    g_autoptr(Rows) rows = rows_new(&overhead_summary_schema);
    if (view->models->len > 1) /* else the pooled rows would repeat the model's */
        rows_extend(rows, view->sets);
    rows_extend(rows, by_model);
    Rich *caption =
        rich_printf("Decode loss tested against zero. The verdict follows p after Holm's "
                    "correction over the sets, at 0.05.");
    Grid *grid = section_table(view->section, "tests", &overhead_summary_schema,
                               caption_say_if_cut(caption, rows_length(rows),
                                                  section_limit(view->section, MOST_TESTS),
                                                  "rows; the CSV has all"))
                     ->grid;
    grid_columns_of(grid, &overhead_summary_schema, "tracing model n");
    grid_column(grid, "Loss (%)", GRID_NUMBER);
    grid_mark_main_column(grid);
    grid_number_columns(grid, "95% interval|p|p, Holm");
    grid_column(grid, "Verdict", GRID_TEXT);
    rows_keep_first(rows, section_limit(view->section, MOST_TESTS));
    ROWS_FOREACH (const OverheadSummary, row, rows)
        add_test_row(grid, row);
}

void overhead_table_of_flags(const OverheadView *view) {
    g_autoptr(Rows) costs =
        rows_sort(rows_in(view->results, &overhead_flags_schema), "-decode_cost_pct");
    Grid *grid =
        section_table(view->section, "flags", &overhead_flags_schema,
                      rich_printf("The overhead that each flag adds, in percentage points, from "
                                  "pairs of configurations that differ only in that flag."))
            ->grid;
    grid_columns_of(grid, &overhead_flags_schema, "flag pairs");
    grid_column(grid, "Decode loss", GRID_NUMBER);
    grid_mark_main_column(grid);
    grid_number_columns(grid, "95% interval|Prefill loss|95% interval|Probe load");
    rows_keep_first(costs, FLAG_COUNT);
    ROWS_FOREACH (const FlagCost, cost, costs) {
        grid_text(grid, overhead_flag_title(cost->flag));
        grid_text(grid, format_integer(cost->pairs));
        for (int phase = DECODE; phase >= PREFILL; phase--) {
            grid_text(grid, format_fixed(cost->phases[phase].cost_pct, 2));
            grid_text(grid, interval_text(cost->phases[phase].cost_ci_low_pct,
                                          cost->phases[phase].cost_ci_high_pct));
        }
        grid_text(grid, format_fixed(cost->probe_load_cost_pct, 2));
    }
}

static void add_probe_row(Grid *grid, const ProbeCost *cost) {
    grid_text(grid, cost->probe);
    grid_text(grid, format_integer(cost->calls));
    grid_cells_of(grid, &overhead_probes_schema, cost, "ns_per_call share_pct");
    grid_bar(grid, cost->share_pct / 100);
}

void overhead_table_of_probes(const OverheadView *view) {
    const OverheadSummary *set = rows_largest(view->sets, "probe_load_mean_pct");
    set = set ? set : rows_at(view->sets, 0);
    if (!set || !set->tracing.name)
        return;
    const Schema *schema = &overhead_probes_schema;
    g_autoptr(Rows) costs =
        rows_sort(overhead_rows_of_set(view->results, schema, set->tracing.name), "-share_pct");
    Grid *grid = section_table(view->section, "probes", schema,
                               rich_printf("Probe time of %s, by probe.",
                                           text_shorten(set->tracing.name, 80)))
                     ->grid;
    grid_columns_of(grid, schema, "probe calls ns_per_call share_pct");
    grid_column(grid, "", GRID_BAR);
    for (size_t i = 0; i < MIN(rows_length(costs), MOST_PROBES); i++)
        add_probe_row(grid, rows_at(costs, i));
    ProbeCost others;
    size_t count = rows_sum_remainder(costs, MOST_PROBES, "calls share_pct", &others);
    others.probe = format_count((double)count, "other probe", "other probes");
    if (count) {
        add_probe_row(grid, &others);
        grid_mark_total(grid);
    }
}
