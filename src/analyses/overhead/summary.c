/* The mean, interval and test of each set's losses. */
#include "analyses/overhead/overhead.h"

#include "base/number.h"
#include "records/metrics.h"
#include "stats/errors.h"
#include "stats/ranks.h"
#include "stats/summary.h"
#include "table/format.h"

#define ALPHA 0.05

/* What the baselines' own errors add to the mean loss, to first order. Runs that share a baseline
 * share its error, so more of them do not shrink it. Counts the runs whose baseline has none. */
static ErrorPart baseline_error(const Table *baselines, const Rows *runs, Phase phase,
                                double *single_baseline_runs) {
    g_autoptr(GPtrArray) groups = rows_group(runs, "baseline");
    ErrorPart total = {0};
    *single_baseline_runs = 0;
    POINTERS_FOREACH (const Rows, sharing, groups) {
        const OverheadRun *first = rows_at(sharing, 0);
        const Baseline *baseline = table_row(baselines, (size_t)first->baseline - 1);
        double untraced = baseline->phases[phase].tok_s, sd = baseline->phases[phase].sd_tok_s;
        double slope = 100 * rows_sum(sharing, phase_column(phase, "tok_s")) /
                       (untraced * untraced * (double)rows_length(runs));
        if (sd > 0)
            total =
                stats_error_sum(total, stats_error_of_mean(slope * sd, baseline->phases[phase].n));
        else
            *single_baseline_runs += (double)rows_length(sharing);
    }
    return total;
}

static double clamped_mean(const GArray *losses) {
    double sum = 0;
    ARRAY_FOREACH (const double, loss, losses)
        sum += fmax(0, *loss);
    return ratio(sum, losses->len);
}

/* Losses that differ only by floating-point error must rank as ties, or drop out as zeros. */
static double wilcoxon_p(const GArray *losses) {
    g_autoptr(GArray) rounded = array_new(double);
    ARRAY_FOREACH (const double, loss, losses)
        array_push(rounded, &(double){round(*loss * 1e9)});
    return stats_wilcoxon_p(doubles(rounded), rounded->len);
}

static Losses summarise_losses(const Table *baselines, const Rows *all, Phase phase, bool tested) {
    const char *column = phase_column(phase, "loss_pct");
    g_autoptr(Rows) runs = rows_keep_present(rows_copy(all), column);
    g_autoptr(GArray) values = rows_numbers(runs, column);
    Summary loss = stats_summarise(doubles(values), values->len);
    Summary drop = rows_summarise(runs, phase_column(phase, "drop_tok_s"));
    Losses losses = {.n = values->len,
                     .loss_mean_pct = loss.mean,
                     .loss_sd_pct = loss.sd,
                     .loss_min_pct = loss.min,
                     .loss_median_pct = stats_median(doubles(values), values->len),
                     .loss_max_pct = loss.max,
                     .loss_clamped_mean_pct = clamped_mean(values),
                     .drop_mean_tok_s = drop.mean,
                     .drop_sd_tok_s = drop.sd};
    ErrorPart of_runs = stats_error_of_mean(loss.sd, losses.n);
    ErrorPart of_baselines = baseline_error(baselines, runs, phase, &losses.single_baseline_runs);
    double margin = stats_error_margin(of_runs, of_baselines);
    losses.loss_ci_low_pct = loss.mean - margin;
    losses.loss_ci_high_pct = loss.mean + margin;
    losses.p = losses.p_wilcoxon = tested ? wilcoxon_p(values) : NAN;
    if (tested && of_baselines.variance > 0)
        losses.p = fmax(losses.p, stats_error_p(loss.mean, of_runs, of_baselines));
    return losses;
}

static OverheadSummary *add_row(Dataset *results, const Schema *schema, const Rows *runs) {
    const OverheadRun *first = rows_at(runs, 0);
    const Table *baselines = dataset_table(results, &overhead_baselines_schema);
    OverheadSummary *summary = dataset_append(results, schema);
    summary->tracing = first->tracing;
    summary->model = first->model;
    summary->threads = first->threads;
    summary->runs = (double)rows_length(runs);
    for (Phase phase = 0; phase < PHASE_COUNT; phase++)
        summary->phases[phase] =
            summarise_losses(baselines, runs, phase, schema == &overhead_summary_schema);
    summary->probe_load_mean_pct = rows_summarise(runs, "probe_load_pct").mean;
    return summary;
}

static void track(Dataset *results, const OverheadSummary *summary, const Rows *runs) {
    static const struct {
        const char *metric, *mean, *of_run;
    } tracked[] = {{"decode_loss", "decode_loss_mean_pct", "decode_loss_pct"},
                   {"prefill_loss", "prefill_loss_mean_pct", "prefill_loss_pct"},
                   {"probe_load", "probe_load_mean_pct", "probe_load_pct"}};
    const char *dimensions = overhead_dimensions_of(&summary->tracing);
    for (size_t i = 0; i < G_N_ELEMENTS(tracked); i++) {
        g_autoptr(GArray) values = rows_numbers(runs, tracked[i].of_run);
        Metric *metric = metrics_track(results, summary->tracing.name, tracked[i].metric, summary,
                                       schema_column(&overhead_summary_schema, tracked[i].mean));
        metric->samples = samples_new(doubles(values), values->len);
        metric->dimensions = dimensions;
        metric->source = ((const OverheadRun *)rows_at(runs, 0))->run;
    }
}

/* The least p of n runs is 2 / 2^n, and Holm multiplies the smallest by the number of tests. */
static double runs_needed(double tests) {
    int runs = 1;
    while (tests * ldexp(2, -runs) >= ALPHA)
        runs++;
    return runs;
}

static const char *verdict_of(const Losses *losses, double needed) {
    if (!has_value(losses->p_holm))
        return NULL;
    if (losses->p_holm < ALPHA)
        return losses->loss_median_pct > 0 ? VERDICT_SLOWER : VERDICT_FASTER;
    return losses->n < needed ? VERDICT_TOO_FEW : VERDICT_NOISE;
}

/* `sets` are the sets of one model, or the pooled ones. */
static void correct_and_judge(const Rows *sets, Phase phase) {
    g_autoptr(GArray) p = rows_numbers(sets, phase_column(phase, "p"));
    stats_holm(doubles(p), p->len);
    double needed = runs_needed(MAX(p->len, 1));
    size_t next = 0;
    ROWS_FOREACH (OverheadSummary, summary, sets) {
        Losses *losses = &summary->phases[phase];
        losses->p_holm = has_value(losses->p) ? doubles(p)[next++] : NAN;
        losses->verdict = verdict_of(losses, needed);
        summary->runs_needed = fmax(summary->runs_needed, needed);
    }
}

static void add_set(Dataset *results, const Rows *runs) {
    g_autoptr(Rows) pooled = rows_keep_number(rows_copy(runs), "pooled", 1);
    if (rows_length(pooled)) {
        OverheadSummary *summary = add_row(results, &overhead_summary_schema, pooled);
        summary->model = NULL;
        track(results, summary, pooled);
    }
    g_autoptr(GPtrArray) models = rows_group(runs, "model");
    for (unsigned i = 0; i < models->len; i++)
        add_row(results, &overhead_summary_schema, models->pdata[i]);
    g_autoptr(GPtrArray) threads = rows_group(runs, "model threads");
    for (unsigned i = 0; i < threads->len; i++)
        add_row(results, &overhead_threads_schema, threads->pdata[i]);
}

static void note_single_baselines(const Computation *computation) {
    g_autoptr(Rows) cells = rows_in(computation->results, &overhead_threads_schema);
    double count = 0;
    ROWS_FOREACH (const OverheadSummary, cell, cells)
        count += cell->phases[DECODE].single_baseline_runs;
    if (count > 0)
        diag_note(
            computation->diagnostics, "single-baseline", NOWHERE,
            "%s measured against a baseline without repeats, so the tests leave out its error",
            format_count(count, "run is", "runs are"))
            ->hint = "repeat the untraced measurement";
}

void overhead_add_summaries(const Computation *computation) {
    g_autoptr(Rows) runs =
        rows_sort(rows_in(computation->results, &overhead_runs_schema),
                  "-structure -counters -all_ops -perf_buffer group model threads");
    g_autoptr(GPtrArray) sets = rows_group(runs, "tracing");
    for (unsigned i = 0; i < sets->len; i++)
        add_set(computation->results, sets->pdata[i]);
    g_autoptr(Rows) summaries = rows_in(computation->results, &overhead_summary_schema);
    g_autoptr(GPtrArray) models = rows_group(summaries, "model");
    for (unsigned i = 0; i < models->len; i++)
        for (Phase phase = 0; phase < PHASE_COUNT; phase++)
            correct_and_judge(models->pdata[i], phase);
    note_single_baselines(computation);
}
