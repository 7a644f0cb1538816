/* A candidate against its reference, size by size and as a whole. */
#include "analyses/collectives/steps.h"
#include "base/number.h"
#include "base/text.h"
#include "stats/ratio.h"
#include "table/format.h"

#define MOST_DISAGREEMENT 0.15

enum { MOST_NAMED_SIZES = 12 };

static Measured bandwidth_of(const CollectiveCurve *at) {
    return (Measured){
        .value = at->busbw_gb_s, .low = at->busbw_low_gb_s, .high = at->busbw_high_gb_s};
}

static void compare_size(CollectiveComparison *row, const CollectiveCurve *reference,
                         const CollectiveCurve *candidate) {
    row->size_bytes = candidate->size_bytes;
    row->reference_time_us = reference->time_us;
    row->candidate_time_us = candidate->time_us;
    row->latency_ratio =
        stats_speedup(measured_value(reference->time_us), measured_value(candidate->time_us), false)
            .ratio;
    row->latency_improvement_pct = (row->latency_ratio - 1) * 100;
    row->reference_busbw_gb_s = reference->busbw_gb_s;
    row->candidate_busbw_gb_s = candidate->busbw_gb_s;
    Ratio bandwidth = stats_speedup(bandwidth_of(reference), bandwidth_of(candidate), true);
    row->bandwidth_ratio = bandwidth.ratio;
    row->bandwidth_ratio_low = bandwidth.low;
    row->bandwidth_ratio_high = bandwidth.high;
    row->bandwidth_improvement_pct = (row->bandwidth_ratio - 1) * 100;
    row->speedup = has_value(row->latency_ratio) ? row->latency_ratio : row->bandwidth_ratio;
    row->lanes = candidate->lanes;
    row->link_cap_gb_s = candidate->link_cap_gb_s;
    row->lane_cap_gb_s = candidate->lane_cap_gb_s;
    row->link_util_pct = candidate->link_util_pct;
}

/* Rounding moves it by at most 2.5%. */
static bool is_precise(const CollectiveCurve *at) {
    return at->busbw_gb_s >= 20 * at->busbw_step;
}

static bool ratios_disagree(const CollectiveComparison *row) {
    return fabs(row->latency_ratio - row->bandwidth_ratio) >
           MOST_DISAGREEMENT * fmax(row->latency_ratio, row->bandwidth_ratio);
}

static void note_unmatched_sizes(Diagnostics *diagnostics, const GPtrArray *sizes,
                                 const MeasuredSeries *owner, const MeasuredSeries *other) {
    if (sizes->len)
        diag_note(diagnostics, "collective-lone-sizes", (Place){owner->summary.source, 0},
                  "%s lacks %s of this file, not compared: %s", other->summary.label,
                  format_count(sizes->len, "size", "sizes"), text_list(sizes, MOST_NAMED_SIZES));
}

static void warn_of_disagreement(Diagnostics *diagnostics, SeriesPair pair, const Table *rows,
                                 const GArray *indices) {
    g_autoptr(GPtrArray) sizes = g_ptr_array_new();
    ARRAY_FOREACH (const size_t, index, indices) {
        const CollectiveComparison *row = table_row(rows, *index);
        g_ptr_array_add(sizes, (gpointer)exact_size(row->size_bytes));
    }
    if (!sizes->len)
        return;
    const CollectiveComparison *first = table_row(rows, g_array_index(indices, size_t, 0));
    diag_warn(diagnostics, "collective-ratios-disagree", (Place){pair.candidate->summary.source, 0},
              "against %s, the bandwidth ratio and the latency ratio disagree at %s: at %.0f B "
              "they are %.2f× and %.2f×",
              pair.reference->summary.label, text_list(sizes, 4), first->size_bytes,
              first->bandwidth_ratio, first->latency_ratio)
        ->hint = "the two sides may differ in ranks, or in how they define bus bandwidth";
}

/* Walks both curves, which rise in size. */
static Table *compare_sizes(Diagnostics *diagnostics, SeriesPair pair) {
    Table *rows = table_new(&collective_comparison_schema);
    g_autoptr(Rows) references = rows_of(pair.reference->curve);
    g_autoptr(Rows) candidates = rows_of(pair.candidate->curve);
    g_autoptr(GPtrArray) reference_only = g_ptr_array_new();
    g_autoptr(GPtrArray) candidate_only = g_ptr_array_new();
    g_autoptr(GArray) disagreeing = array_new(size_t);
    for (size_t r = 0, c = 0; r < rows_length(references) || c < rows_length(candidates);) {
        const CollectiveCurve *reference = rows_at(references, r);
        const CollectiveCurve *candidate = rows_at(candidates, c);
        double size =
            fmin(reference ? reference->size_bytes : NAN, candidate ? candidate->size_bytes : NAN);
        bool in_reference = reference && reference->size_bytes == size;
        bool in_candidate = candidate && candidate->size_bytes == size;
        r += in_reference;
        c += in_candidate;
        if (!in_reference || !in_candidate) {
            g_ptr_array_add(in_reference ? reference_only : candidate_only,
                            (gpointer)exact_size(size));
            continue;
        }
        CollectiveComparison *row = table_append(rows);
        compare_size(row, reference, candidate);
        if (ratios_disagree(row) && is_precise(reference) && is_precise(candidate))
            array_push(disagreeing, &(size_t){table_length(rows) - 1});
    }
    note_unmatched_sizes(diagnostics, reference_only, pair.reference, pair.candidate);
    note_unmatched_sizes(diagnostics, candidate_only, pair.candidate, pair.reference);
    warn_of_disagreement(diagnostics, pair, rows, disagreeing);
    return rows;
}

/* A crossover is a size at which the other side is faster than at the last size without a tie. */
static void count_crossovers(CollectiveSpeedup *summary, const Rows *rows) {
    g_autoptr(GArray) crossovers = array_new(double);
    const CollectiveComparison *previous = NULL;
    summary->faster = summary->slower = 0;
    ROWS_FOREACH (const CollectiveComparison, row, rows) {
        if (row->tied != 0)
            continue;
        bool is_faster = row->speedup > 1;
        summary->faster += is_faster;
        summary->slower += !is_faster;
        if (previous && is_faster != (previous->speedup > 1))
            array_push(crossovers, &row->size_bytes);
        previous = row;
    }
    summary->lead_changes_bytes = samples_new(doubles(crossovers), crossovers->len);
}

/* A tie goes to the lane count that is best at the largest size. */
static double most_often_best_lanes(const Rows *rows) {
    g_autoptr(Rows) swept = rows_sort(rows_keep_present(rows_copy(rows), "lanes"), "-size_bytes");
    g_autoptr(GPtrArray) groups = rows_group(swept, "lanes");
    const Rows *best = groups_largest(groups);
    return best ? ((const CollectiveComparison *)rows_at(best, 0))->lanes : NAN;
}

static void summarise(CollectiveSpeedup *summary, const Rows *rows) {
    g_autoptr(GArray) speedups = rows_numbers(rows, "speedup");
    const CollectiveComparison *best = rows_largest(rows, "speedup");
    const CollectiveComparison *worst = rows_smallest(rows, "speedup");
    const CollectiveComparison *busiest = rows_largest(rows, "link_util_pct");
    summary->sizes = speedups->len;
    count_crossovers(summary, rows);
    summary->lanes = most_often_best_lanes(rows);
    summary->link_util_pct = busiest ? busiest->link_util_pct : NAN;
    if (!best || !worst)
        return;
    summary->mean_speedup = stats_geometric_mean(doubles(speedups), speedups->len);
    summary->best_speedup = best->speedup;
    summary->best_size_bytes = best->size_bytes;
    summary->worst_speedup = worst->speedup;
    summary->worst_size_bytes = worst->size_bytes;
}

void compare_pair(const Computation *computation, SeriesPair pair) {
    const CollectiveSeries *reference = &pair.reference->summary;
    const CollectiveSeries *candidate = &pair.candidate->summary;
    Table *summaries = dataset_table(computation->results, &collective_speedups_schema);
    CollectiveSpeedup *summary = table_append(summaries);
    summary->comparison = (double)table_length(summaries);
    summary->setup = setup_title(setups_join(setup_of(reference), setup_of(candidate)));
    summary->reference = reference->label;
    summary->candidate = candidate->label;
    summary->reference_series = reference->series;
    summary->candidate_series = candidate->series;
    g_autoptr(Table) sizes = compare_sizes(computation->diagnostics, pair);
    g_autoptr(Rows) rows = rows_of(sizes);
    double tie_ratio = 1 + setting_number(computation->settings, "collectives.tie_pct") / 100;
    ROWS_FOREACH (CollectiveComparison, row, rows) {
        if (has_value(row->speedup))
            row->tied = fmax(row->speedup, 1 / row->speedup) <= tie_ratio;
        row->comparison = summary->comparison;
        row->setup = summary->setup;
        row->reference = reference->source;
        row->candidate = candidate->source;
        dataset_append_copy(computation->results, &collective_comparison_schema, row);
    }
    summarise(summary, rows);
    if (summary->sizes == 0)
        diag_warn(computation->diagnostics, "collective-no-common-size",
                  (Place){candidate->source, 0},
                  "has no size with a time or a bandwidth in common with its reference, %s",
                  reference->label);
}
