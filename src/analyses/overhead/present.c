/* The section's finding, its caveats and the order of its parts. */
#include "analyses/overhead/view.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/format.h"

enum { MOST_ROWS = 16, LONGEST_NAME = 80, LONGEST_TILE_NAME = 24 };

static const char *name_of(const OverheadSummary *set) {
    return format_name(set->tracing.name, LONGEST_NAME);
}

static const char *percent(double value) {
    return has_value(value) ? format_with_symbol(format_fixed(value, 1), "%") : MISSING_TEXT;
}

/* Claims a cost only where the test shows one. */
static void describe_set(Rich *text, const OverheadSummary *set, bool in_full) {
    const Losses *decode = &set->phases[DECODE];
    const char *mean = percent(decode->loss_mean_pct);
    const char *interval = "";
    if (in_full && has_value(decode->loss_ci_low_pct))
        interval = intern_printf(" (95%% interval %s to %s)", percent(decode->loss_ci_low_pct),
                                 percent(decode->loss_ci_high_pct));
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
        rich_add(text, "*%s* has no significant overhead: it loses %s%s%s", name_of(set), mean,
                 of_speed, interval);
}

static Rich *finding_without_losses(const OverheadView *view) {
    const OverheadSummary *heaviest = rows_largest(view->sets, "probe_load_mean_pct");
    if (!rows_length(view->by_model))
        return rich_printf("There are untraced speeds, but no traced run to compare with them.");
    if (!rows_length(view->sets))
        return rich_printf("No model is pooled, so each is shown separately below.");
    Rich *text = rich_printf("Without a baseline, the loss of decode speed is unknown.");
    if (heaviest)
        rich_add(text, " The probes of *%s* take *%s%%* of the threads' time.", name_of(heaviest),
                 format_fixed(heaviest->probe_load_mean_pct, 2));
    return text;
}

static Rich *finding(const OverheadView *view) {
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
        rich_add(
            text,
            " Of the flags that were varied one at a time, *%s* costs most: %s percentage points.",
            overhead_flag_title(flag->flag), format_fixed(flag->phases[DECODE].cost_pct, 1));
    return text;
}

/* The tiles are those of the costliest set, which they name. */
static void add_tiles(const OverheadView *view) {
    const OverheadSummary *set = rows_at(view->sets, 0);
    if (!set)
        return;
    const Losses *decode = &set->phases[DECODE];
    const char *name = text_shorten(name_of(set), LONGEST_TILE_NAME);
    const char *detail = "of decode speed";
    if (text_equal(decode->verdict, VERDICT_NOISE))
        detail = VERDICT_NOISE;
    else if (text_equal(decode->verdict, VERDICT_TOO_FEW))
        detail = "too few runs to test";
    section_tile(view->section, "Tracing overhead", decode->loss_mean_pct, "%",
                 intern_printf("%s (%s)", detail, name));
    section_tile(view->section, "Probe load", set->probe_load_mean_pct, "%",
                 intern_printf("of thread time (%s)", name));
}

static void add_baseline_caveat(const OverheadView *view) {
    g_autoptr(Rows) baselines = rows_in(view->results, &overhead_baselines_schema);
    bool has_single = false, has_repeated = false;
    ROWS_FOREACH (const Baseline, baseline, baselines) {
        for (Phase phase = 0; phase < PHASE_COUNT && baseline->runs > 0; phase++) {
            has_repeated |= baseline->phases[phase].sd_tok_s > 0;
            has_single |= baseline->phases[phase].n > 0 && !(baseline->phases[phase].sd_tok_s > 0);
        }
    }
    if (has_single)
        section_callout(view->section, TONE_WARNING,
                        rich_printf("*%s a single number.* Any error in it shifts the losses, and "
                                    "the intervals and tests here do not include it. Repeat the "
                                    "untraced measurement to include it.",
                                    has_repeated ? "At least one baseline is" : "Each baseline is"))
            ->outputs |= IN_SUMMARY;
}

/* With no losses to show, the speeds themselves. */
static void add_speeds(const OverheadView *view) {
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
    g_auto(OverheadView) view = overhead_view_of(presentation);
    section_paragraph(view.section, finding(&view));
    add_tiles(&view);
    add_baseline_caveat(&view);
    overhead_chart_losses(&view, DECODE);
    overhead_chart_losses(&view, PREFILL);
    overhead_table_of_sets(&view);
    add_speeds(&view);
    if (rows_largest(view.by_model, "decode_loss_mean_pct")) {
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
