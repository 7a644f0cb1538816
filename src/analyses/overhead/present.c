/* The section's finding, its caveats and the order of its parts. */
#include "analyses/overhead/present.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/format.h"

enum { MOST_ROWS = 16, LONGEST_NAME = 80 };

Rows *overhead_rows_of_set(const Dataset *results, const Schema *schema, const char *tracing) {
    return results ? rows_keep_text(rows_in(results, schema), "tracing", tracing)
                   : rows_new(schema);
}

const char *overhead_interval_text(double low, double high) {
    if (!has_value(low) || !has_value(high))
        return MISSING_TEXT;
    return intern_printf("%s to %s", format_fixed(low, 2), format_fixed(high, 2));
}

const char *overhead_flag_title(const char *id) {
    for (TraceFlag flag = 0; flag < FLAG_COUNT; flag++)
        if (text_equal(flag_column(flag)->id, id))
            return flag_column(flag)->title;
    return MISSING_TEXT;
}

static const char *name_of(const OverheadSummary *set) {
    return text_shorten(set->tracing.name ? set->tracing.name : MISSING_TEXT, LONGEST_NAME);
}

static const char *percent(double value) {
    return has_value(value) ? format_with_symbol(format_fixed(value, 1), "%") : MISSING_TEXT;
}

/* Claims a cost only where the test shows one. */
static void describe_set(Rich *text, const OverheadSummary *set, bool in_full) {
    const Losses *decode = &set->phases[DECODE];
    const char *mean = percent(decode->loss_mean_pct);
    const char *interval =
        has_value(decode->loss_ci_low_pct) && in_full
            ? intern_printf(" (95%% interval %s to %s)", percent(decode->loss_ci_low_pct),
                            percent(decode->loss_ci_high_pct))
            : "";
    const char *of_speed = in_full ? " of decode speed" : "";
    if (text_equal(decode->verdict, VERDICT_SLOWER))
        rich_add(text, "*%s* costs *%s*%s%s", name_of(set), mean, of_speed, interval);
    else if (text_equal(decode->verdict, VERDICT_FASTER))
        rich_add(text,
                 "*%s* mostly decodes faster than its baseline, which casts doubt on that baseline",
                 name_of(set));
    else if (text_equal(decode->verdict, VERDICT_TOO_FEW))
        rich_add(text, "*%s* loses %s%s in %s, but the test needs at least %s", name_of(set), mean,
                 of_speed, format_count(decode->n, "run", "runs"),
                 format_integer(set->runs_needed));
    else
        rich_add(text, "*%s* cannot be told from no tracing: it loses %s%s%s", name_of(set), mean,
                 of_speed, interval);
}

static Rich *finding_without_losses(const View *view) {
    const OverheadSummary *heaviest = rows_largest(view->sets, "probe_load_mean_pct");
    if (!rows_length(view->by_model))
        return rich_printf("There are untraced speeds, but no traced run to compare with them.");
    if (!rows_length(view->sets))
        return rich_printf("No model is pooled, so each stands alone below.");
    Rich *text = rich_printf("Without a baseline, the loss of decode speed is unknown.");
    if (heaviest)
        rich_add(text, " The probes of *%s* take *%s%%* of the threads' time.", name_of(heaviest),
                 format_fixed(heaviest->probe_load_mean_pct, 2));
    return text;
}

static Rich *finding(const View *view) {
    const OverheadSummary *costliest = rows_largest(view->sets, "decode_loss_mean_pct");
    const OverheadSummary *lightest = rows_smallest(view->sets, "decode_loss_mean_pct");
    if (!costliest)
        return finding_without_losses(view);
    Rich *text = rich_new();
    describe_set(text, costliest, true);
    if (lightest != costliest)
        describe_set(rich_add(text, "; "), lightest, false);
    rich_add(text, ".");
    g_autoptr(Rows) flags = rows_in(view->results, &overhead_flags_schema);
    const FlagCost *flag = rows_largest(flags, "decode_cost_pct");
    if (flag && flag->phases[DECODE].cost_ci_low_pct > 0)
        rich_add(text, " The costliest flag that was tried alone is *%s*, which adds %s points.",
                 overhead_flag_title(flag->flag), format_fixed(flag->phases[DECODE].cost_pct, 1));
    return text;
}

static void add_tiles(const View *view) {
    const OverheadSummary *set = rows_at(view->sets, 0);
    if (!set)
        return;
    const Losses *decode = &set->phases[DECODE];
    const char *detail = text_equal(decode->verdict, VERDICT_NOISE)     ? VERDICT_NOISE
                         : text_equal(decode->verdict, VERDICT_TOO_FEW) ? "too few runs to test"
                                                                        : "of decode speed";
    section_tile(view->section, "Tracing overhead", decode->loss_mean_pct, "%", detail);
    section_tile(view->section, "Probe load", set->probe_load_mean_pct, "%",
                 "of the threads' time");
}

static void add_baseline_caveat(const View *view) {
    double single = fmax(rows_sum(view->by_model, "decode_single_baseline_runs"),
                         rows_sum(view->by_model, "prefill_single_baseline_runs"));
    if (!(single > 0))
        return;
    const char *which =
        single >= rows_sum(view->by_model, "n")
            ? "Each baseline is"
            : intern_printf("For %s the baseline is", format_count(single, "run", "runs"));
    section_callout(view->section, TONE_WARNING,
                    rich_printf("*%s a single number.* Its own error shifts the losses, and no "
                                "interval or test here sees it. Repeat the untraced measurement to "
                                "include it.",
                                which))
        ->outputs |= IN_SUMMARY;
}

/* With no losses to show, the speeds themselves. */
static void add_speeds(const View *view) {
    g_autoptr(Rows) runs = rows_in(view->results, &overhead_runs_schema);
    g_autoptr(Rows) baselines = rows_in(view->results, &overhead_baselines_schema);
    if (!rows_length(runs))
        section_table_of(view->section, "baselines", baselines,
                         "model threads origin decode_n decode_tok_s decode_sd_tok_s prefill_tok_s",
                         MOST_ROWS, rich_printf("Untraced speeds."));
    else if (rows_length(rows_keep_number(runs, "decode_loss_pct", NAN)))
        section_table_of(view->section, "speeds", runs,
                         "tracing model threads decode_tok_s prefill_tok_s probe_load_pct",
                         MOST_ROWS, rich_printf("The runs that have no decode baseline."));
}

void overhead_present(const Presentation *presentation) {
    const Dataset *results = presentation->results;
    g_autoptr(Rows) sets =
        rows_sort(rows_keep_text(rows_in(results, &overhead_summary_schema), "model", NULL),
                  "-decode_loss_mean_pct -probe_load_mean_pct");
    g_autoptr(Rows) by_model =
        rows_keep_present(rows_in(results, &overhead_summary_schema), "model");
    g_autoptr(Rows) all = rows_copy(sets);
    rows_extend(all, by_model);
    g_autoptr(GPtrArray) names = rows_distinct(all, "tracing");
    g_autoptr(GPtrArray) models = rows_distinct(by_model, "model");
    View view = {
        presentation->section, results, presentation->baseline, sets, by_model, names, models};

    section_paragraph(view.section, finding(&view));
    add_tiles(&view);
    add_baseline_caveat(&view);
    overhead_chart_losses(&view, DECODE);
    overhead_chart_losses(&view, PREFILL);
    overhead_table_for_papers(&view);
    add_speeds(&view);
    if (rows_sum(by_model, "n") > 0) {
        section_heading(view.section, "Models and threads");
        overhead_chart_threads(&view);
        overhead_table_of_tests(&view);
    }
    bool has_flags = dataset_find(results, &overhead_flags_schema);
    if (has_flags || dataset_find(results, &overhead_probes_schema)) {
        section_heading(view.section, has_flags ? "Flags and probes" : "Probes");
        overhead_chart_flags(&view);
        overhead_chart_probes(&view);
        overhead_table_of_flags(&view);
        overhead_table_of_probes(&view);
    }
}
