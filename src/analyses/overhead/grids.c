#include "analyses/overhead/view.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/format.h"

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
    g_autoptr(Rows) sets = rows_copy(view->sets);
    section_cut(view->section, sets, MOST_SETS, "rows; the CSV has all", caption);
    Grid *grid = section_table(view->section, "flag sets", schema, caption)->grid;
    ROWS_FOREACH (const OverheadSummary, set, sets) {
        grid_put_cells(grid, schema, set, "tracing");
        for (TraceFlag flag = 0; flag < FLAG_COUNT; flag++)
            grid_put(grid, flag_column(flag)->title, GRID_TEXT,
                     set->tracing.flags[flag] == 1 ? "✓" : "");
        grid_put_main(grid, "Decode loss (%)", mean_and_sd(set));
        if (view->earlier)
            grid_put_number(grid, "Baseline run (%)",
                            mean_and_sd(overhead_earlier_summary(view, set)))
                ->tone = TONE_MUTED;
        grid_put_cells(grid, schema, set, "probe_load_mean_pct");
        grid_end_row(grid);
    }
}

static void add_test_row(Grid *grid, const OverheadSummary *row) {
    const Losses *decode = &row->phases[DECODE];
    bool too_few = text_equal(decode->verdict, VERDICT_TOO_FEW);
    const char *verdict = too_few ? intern_printf("needs %s runs", format_integer(row->runs_needed))
                                  : decode->verdict;
    grid_put_cells(grid, &overhead_summary_schema, row, "tracing");
    grid_put(grid, "Model", GRID_TEXT, row->model ? row->model : "Pooled")->tone =
        row->model ? TONE_PLAIN : TONE_STRONG;
    grid_put_cells(grid, &overhead_summary_schema, row, "n");
    grid_put_main(
        grid, "Loss (%)",
        format_cell(row, schema_column(&overhead_summary_schema, "decode_loss_mean_pct")));
    grid_put_number(grid, "95% interval",
                    interval_text(decode->loss_ci_low_pct, decode->loss_ci_high_pct));
    grid_put_number(grid, "p", format_p(decode->p));
    grid_put_number(grid, "p, Holm", format_p(decode->p_holm));
    grid_put(grid, "Verdict", GRID_TEXT, verdict)->tone = too_few ? TONE_MUTED : TONE_PLAIN;
    grid_end_row(grid);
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
    section_cut(view->section, rows, MOST_TESTS, "rows; the CSV has all", caption);
    Grid *grid = section_table(view->section, "tests", &overhead_summary_schema, caption)->grid;
    ROWS_FOREACH (const OverheadSummary, row, rows)
        add_test_row(grid, row);
}

static const char *cost_interval(const FlagCost *cost, Phase phase) {
    return interval_text(cost->phases[phase].cost_ci_low_pct, cost->phases[phase].cost_ci_high_pct);
}

void overhead_table_of_flags(const OverheadView *view) {
    g_autoptr(Rows) costs =
        rows_sort(rows_in(view->results, &overhead_flags_schema), "-decode_cost_pct");
    Grid *grid =
        section_table(view->section, "flags", &overhead_flags_schema,
                      rich_printf("The overhead that each flag adds, in percentage points, from "
                                  "pairs of configurations that differ only in that flag."))
            ->grid;
    rows_keep_first(costs, FLAG_COUNT);
    ROWS_FOREACH (const FlagCost, cost, costs) {
        grid_put(grid, "Flag", GRID_TEXT, overhead_flag_title(cost->flag));
        grid_put_cells(grid, costs->schema, cost, "pairs");
        grid_put_main(grid, "Decode loss", format_fixed(cost->phases[DECODE].cost_pct, 2));
        grid_put_number(grid, "95% interval", cost_interval(cost, DECODE));
        grid_put_number(grid, "Prefill loss", format_fixed(cost->phases[PREFILL].cost_pct, 2));
        grid_put_number(grid, "95% interval", cost_interval(cost, PREFILL));
        grid_put_number(grid, "Probe load", format_fixed(cost->probe_load_cost_pct, 2));
        grid_end_row(grid);
    }
}

void overhead_table_of_probes(const OverheadView *view) {
    const OverheadSummary *set = rows_largest(view->sets, "probe_load_mean_pct");
    set = set ? set : rows_at(view->sets, 0);
    if (!set || !set->tracing.name)
        return;
    const Schema *schema = &overhead_probes_schema;
    g_autoptr(Rows) costs =
        rows_sort(rows_with(view->results, schema, "tracing", set->tracing.name), "-share_pct");
    Grid *grid = section_table(view->section, "probes", schema,
                               rich_printf("Probe time of %s, by probe.",
                                           text_shorten(set->tracing.name, 80)))
                     ->grid;
    ProbeCost rest;
    size_t others =
        rows_fold_rest(costs, section_limit(view->section, MOST_PROBES), "calls share_pct", &rest);
    rest.probe = format_count((double)others, "other probe", "other probes");
    ROWS_FOREACH (const ProbeCost, cost, costs) {
        grid_put(grid, "Probe", GRID_TEXT, cost->probe)->is_total = cost == &rest;
        grid_put_number(grid, "Calls per run", format_integer(cost->calls));
        grid_put_cells(grid, schema, cost, "ns_per_call share_pct");
        grid_put_bar(grid, cost->share_pct / 100);
        grid_end_row(grid);
    }
}
