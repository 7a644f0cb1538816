/* The section: one profile in full, or an overview of several and the longest in full. */
#include "analyses/ops/view.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "table/format.h"

enum {
    MOST_OVERVIEW_ROWS = 30,
    MOST_OVERVIEW_BARS = 12,
    USUAL_DETAILS = 3,
    LONGEST_NAME = 60,
    LONGEST_TILE_NAME = 24
};

/* Whether the ops of some device run at once, so that their sum exceeds its busy time. */
static bool ops_overlap(const Dataset *results, const OpSummary *summary) {
    g_autoptr(Rows) devices = rows_with(results, &op_devices_schema, "source", summary->source);
    ROWS_FOREACH (const OpDevice, device, devices)
        if (device->total_us > OVERLAP_TOLERANCE * device->busy_us)
            return true;
    return false;
}

static void describe_change(const OpView *view, Rich *text) {
    const CauseTotal *total = view->change;
    if (total->change == 0 && !view_has_changed(view)) {
        rich_add(text, ", as in %s.", causes_reference(total));
        return;
    }
    rich_add(text, ", %s against %s in %s: ",
             format_change(percent_change(total->baseline, total->current)),
             format_us(total->baseline), causes_reference(total));
    rich_add(causes_describe(text, view->presentation->results, total), ".");
}

/* "26 ops from *decode* on 8 devices". */
static Rich *counted_ops(const OpSummary *summary) {
    Rich *text = rich_printf("%s", format_count(summary->ops, "op", "ops"));
    if (summary->signpost)
        rich_add(text, " from *%s*", format_name(summary->signpost, LONGEST_NAME));
    if (summary->devices > 1)
        rich_add(text, " on %s devices", format_integer(summary->devices));
    return text;
}

/* A sum of ops that run at once is no time that passed, so they are not said to take it. */
static Rich *describe_time(const OpView *view) {
    const OpSummary *summary = view->summary;
    const char *time = format_us(op_summary_time(summary));
    if (has_value(summary->inference_us))
        return rich_printf("After the warm-up, the ops of an inference add up to *%s*", time);
    Rich *text = counted_ops(summary);
    bool overlaps = ops_overlap(view->presentation->results, summary);
    if (overlaps && summary->duration && has_value(summary->busy_us))
        rich_add(text, " keep %s busy for *%s*; their %s spans overlap, and add up to %s",
                 summary->devices > 1 ? "the busiest" : "the device", format_us(summary->busy_us),
                 text_equal(summary->duration, "fw") ? "firmware" : "kernel", time);
    else if (overlaps)
        rich_add(text, " overlap, and their times add up to *%s*", time);
    else if (summary->devices > 1 && !summary->duration)
        rich_add(text, " add up to *%s*", time);
    else
        rich_add(text, " %s *%s*", summary->ops == 1 ? "takes" : "take", time);
    if (summary->replays > 1)
        rich_add(text, " in the mean of %s trace replays", format_integer(summary->replays));
    return text;
}

static Rich *finding(const OpView *view) {
    const OpSummary *summary = view->summary;
    if (!has_value(summary->total_us))
        return rich_add(counted_ops(summary), " %s no measured time.",
                        summary->ops == 1 ? "has" : "have");
    Rich *text = describe_time(view);
    if (view->change)
        describe_change(view, text);
    else if (table_length(view->names) > 1)
        rich_add(text, ", %s of it in *%s*.", format_quantity(summary->top_pct, "%"),
                 format_name(summary->top_op, LONGEST_NAME));
    else
        rich_add(text, ", all in *%s*.", format_name(summary->top_op, LONGEST_NAME));
    return text;
}

static void describe_total(const OpSummary *summary, bool overlaps, Rich *text) {
    if (has_value(summary->inference_us)) {
        rich_add(text,
                 "An inference is the mean of the %s after the warm-up. The whole profile has %s, "
                 "which add up to %s.",
                 format_count(summary->inferences, "run", "runs"),
                 format_count(summary->ops, "op", "ops"), format_us(summary->total_us));
        return;
    }
    if (!summary->duration) {
        rich_add(text, "This is the sum of the times that %s recorded.",
                 format_name(summary->profiler, LONGEST_NAME));
        return;
    }
    bool on_kernel_time = text_equal(summary->duration, "kernel");
    double other_us = on_kernel_time ? summary->total_fw_us : summary->total_kernel_us;
    rich_add(text, "%s is %s time", overlaps ? "The sum" : "This",
             on_kernel_time ? "kernel" : "firmware");
    if (has_value(other_us))
        rich_add(text, "; %s time is %s", on_kernel_time ? "firmware" : "kernel",
                 format_us(other_us));
    rich_add(text, ".");
}

static void describe_left_out(const OpSummary *summary, Rich *text) {
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    if (summary->unreplayed_ops > 0)
        g_ptr_array_add(parts,
                        (gpointer)format_count(summary->unreplayed_ops, "op outside the trace",
                                               "ops outside the trace"));
    if (summary->skipped_ops > 0)
        g_ptr_array_add(parts, (gpointer)intern_printf(
                                   "%s (%s)",
                                   format_count(summary->skipped_ops, "skipped op", "skipped ops"),
                                   format_us(summary->skipped_us)));
    if (parts->len)
        rich_add(text, " It leaves out %s.", text_list(parts, 2));
}

/* Results stored without the flag have only their settings to go by. */
static bool gives_tokens(const OpSummary *summary) {
    if (has_value(summary->language_model))
        return summary->language_model == 1;
    return has_value(summary->seqlen) || has_value(summary->layers);
}

/* A sum of overlapping ops is too high, so the rates that follow from it are lower bounds. */
static void describe_rates(const OpSummary *summary, bool overlaps, Rich *text) {
    const char *unit = has_value(summary->seqlen) ? "tokens/s" : "tokens/s/user";
    const char *at_least = overlaps ? "at least " : "";
    if (has_value(summary->seqlen))
        rich_add(text, " As the prefill of %s, it gives %s%s sequences/s and %s %s.",
                 format_count(summary->seqlen, "token", "tokens"), at_least,
                 format_number(summary->sequences_per_s), format_number(summary->tokens_per_s),
                 unit);
    else if (has_value(summary->tokens_per_s) && !has_value(summary->full_model_us))
        rich_add(text, " As one decode step, it gives %s%s %s.", at_least,
                 format_number(summary->tokens_per_s), unit);
    if (has_value(summary->full_model_us))
        rich_add(text, " A full model of %s would take %s%s, or %s*%s %s*.",
                 format_count(summary->layers, "layer", "layers"), overlaps ? "at most " : "",
                 format_us(summary->full_model_us), at_least,
                 format_number(summary->full_model_tokens_per_s), unit);
}

static void add_basis(const OpView *view) {
    const OpSummary *summary = view->summary;
    if (!has_value(summary->total_us))
        return;
    Rich *text = section_paragraph(view->section, rich_new());
    bool overlaps = ops_overlap(view->presentation->results, summary);
    describe_total(summary, overlaps, text);
    describe_left_out(summary, text);
    view_describe_activity(view, text);
    if (summary->gap_us <= summary->total_us)
        rich_add(text, " Gaps between the ops take another %s.", format_us(summary->gap_us));
    if (gives_tokens(summary))
        describe_rates(summary, overlaps, text);
}

static void add_gap_callout(const OpView *view) {
    const OpSummary *summary = view->summary;
    if (!(summary->gap_us > summary->total_us))
        return;
    Rich *text = rich_printf("*Gaps between ops total %s*, in addition to the op time.",
                             format_us(summary->gap_us));
    if (summary->compiled_ops > 0)
        rich_add(text,
                 " %s missed the program cache, so this run includes compilation. Profile a second "
                 "iteration for the gaps of a steady run.",
                 summary->compiled_ops >= summary->ops
                     ? "Every op"
                     : format_count(summary->compiled_ops, "op", "ops"));
    else
        rich_add(text, " The device mostly waits for the host, which may be compiling.");
    section_callout(view->section, TONE_WARNING, text);
}

static void add_advice(const OpView *view) {
    g_autoptr(Rows) advice = view_rows(view, &op_advice_schema);
    rows_keep_present(rows_keep_present(advice, "subject"), "evidence");
    if (rows_length(advice) < 2) /* the finding names the first */
        return;
    section_paragraph(view->section, rich_printf("*Where to look first*, ranked by time:"));
    Node *list = section_list(view->section, true);
    ROWS_FOREACH (const OpAdvice, item, advice)
        list_add(list, rich_printf("*%s*: %s", format_name(item->subject, LONGEST_NAME),
                                   text_shorten(item->evidence, 400)));
}

static void add_profile(const Presentation *presentation, const OpSummary *summary,
                        const char *label) {
    g_auto(OpView) view = view_of(presentation, summary, label);
    if (label)
        section_heading(view.section, text_shorten(label, LONGEST_NAME));
    section_paragraph(view.section, finding(&view));
    view_add_change(&view);
    add_basis(&view);
    add_gap_callout(&view);
    view_add_idle_callout(&view);
    view_add_charts(&view);
    view_add_timelines(&view);
    add_advice(&view);
    view_add_tables(&view);
}

static void add_token_tile(Section *section, const OpSummary *summary, bool overlaps) {
    bool is_prefill = has_value(summary->seqlen);
    const char *unit = is_prefill ? "tok/s" : "tok/s/user";
    const char *phase = is_prefill ? "Prefill" : "Decode";
    if (summary->devices > 1)
        phase = intern_printf("%s, %s devices", phase, format_integer(summary->devices));
    double rate = summary->tokens_per_s;
    const char *detail = intern_printf("%s per %s", format_us(op_summary_time(summary)),
                                       is_prefill ? "sequence" : "token");
    if (has_value(summary->full_model_us)) {
        rate = summary->full_model_tokens_per_s;
        detail = intern_printf("%s-layer estimate", format_integer(summary->layers));
    }
    if (overlaps)
        detail = "at least, since ops overlap";
    if (gives_tokens(summary))
        section_tile(section, phase, rate, unit, detail);
    else
        section_macro(section, phase, rate, unit, detail);
}

/* Among several profiles, a tile names the one that it covers. */
static const char *tile_detail(const char *detail, const char *label) {
    return label ? intern_printf("%s (%s)", detail, text_shorten(label, LONGEST_TILE_NAME))
                 : detail;
}

static void add_tiles(const Presentation *presentation, const OpSummary *summary,
                      const char *label) {
    Section *section = presentation->section;
    bool overlaps = ops_overlap(presentation->results, summary);
    if (!label || summary->signpost || has_value(summary->full_model_us))
        add_token_tile(section, summary, overlaps);
    const char *counted = format_count(summary->ops, "op", "ops");
    if (has_value(summary->inference_us))
        counted = "an inference, after the warm-up";
    else if (overlaps)
        counted = intern_printf("sum of %s that overlap", counted);
    section_tile(section, "Op time", op_summary_time(summary), "us", tile_detail(counted, label));
    if (summary->duration && overlaps)
        section_tile(section, "Busy time", summary->busy_us, "us",
                     tile_detail("overlaps counted once", label));
    if (!summary->duration && summary->on_host != 1 && summary->ops > 1)
        section_tile(section, "Device busy", summary->busy_pct, "%",
                     tile_detail(intern_printf("of %s", format_us(summary->span_us)), label));
    if (!summary->top_op)
        return;
    const char *top_op = tile_detail(text_shorten(summary->top_op, LONGEST_TILE_NAME), label);
    if (summary->ops > 1)
        section_tile(section, "Costliest op", summary->top_pct, "%", top_op);
    else
        section_macro(section, "Costliest op", summary->top_pct, "%", top_op);
}

/* A source to the shortest label that tells it from the others. */
static GHashTable *label_profiles(const Rows *summaries) {
    g_autoptr(GPtrArray) sources = rows_distinct(summaries, "source");
    GHashTable *labels = paths_labelled(sources);
    POINTERS_FOREACH (char, source, sources)
        g_hash_table_insert(labels, source,
                            (gpointer)label_with_commas(g_hash_table_lookup(labels, source)));
    return labels;
}

static void add_overview_chart(Section *section, const Rows *summaries, GHashTable *labels) {
    g_autoptr(Rows) timed = rows_keep_present(rows_copy(summaries), "total_us");
    if (rows_length(timed) < 2)
        return;
    Rich *caption = rich_printf(
        "Op time of each profile, with the part of its costliest op. They may do different work.");
    section_cut(section, timed, MOST_OVERVIEW_BARS, NULL, caption);
    Node *figure = section_figure(section, "time by profile", &op_summary_schema, caption);
    figure->wide = true;
    Chart *chart = figure->chart;
    chart_axis(&chart->x, "Op time", "us", SCALE_LINEAR);
    chart->bars = BARS_STACKED;
    chart->naming = NAMES_IN_LEGEND;
    Series *top = chart_series(chart, "costliest op", MARK_BAR, 0);
    Series *rest = chart_series(chart, "other ops", MARK_BAR, STYLE_QUIET);

    ROWS_FOREACH (const OpSummary, summary, timed) {
        double y = chart_category(chart, g_hash_table_lookup(labels, summary->source), NULL);
        double top_us = op_summary_time(summary) * summary->top_pct / 100;
        series_add(top, top_us, y);
        series_add(rest, op_summary_time(summary) - top_us, y);
    }
}

static void add_overview(const Presentation *presentation, const Rows *summaries,
                         GHashTable *labels) {
    const char *ids = rows_largest(summaries, "inference_us")
                          ? "profiler devices ops total_us inference_us"
                          : "profiler devices ops total_us";
    g_autoptr(Rows) shown = rows_copy(summaries);
    Rich *caption = section_cut(presentation->section, shown, MOST_OVERVIEW_ROWS, NULL,
                                rich_printf("The profiles, the longest first."));
    Grid *grid = section_table(presentation->section, "profiles", shown->schema, caption)->grid;
    ROWS_FOREACH (const OpSummary, summary, shown) {
        const OpSummary *before = baseline_of(presentation, summary);
        grid_put(grid, "Profile", GRID_TEXT, g_hash_table_lookup(labels, summary->source))->whole =
            text_printable(summary->source);
        grid_put_cells(grid, shown->schema, summary, ids);
        if (presentation->baseline)
            grid_put_number(grid, "Baseline (µs)",
                            format_number(before ? op_summary_time(before) : NAN));
        grid_put_cells(grid, shown->schema, summary, "top_op top_pct");
        grid_end_row(grid);
    }
}

/* Fills `ordered`, and returns how many of the profiles explain a verdict. They are in the order
 * of their causes, which has the most urgent first. */
static size_t changed_first(const Presentation *presentation, const Rows *summaries,
                            Rows *ordered) {
    g_autoptr(Rows) totals = rows_in(presentation->results, &cause_totals_schema);
    rows_keep_present(rows_keep_text(totals, "analysis", "ops"), "explains");
    g_autoptr(Rows) others = rows_copy(summaries);
    ROWS_FOREACH (const CauseTotal, total, totals)
        ROWS_FOREACH (OpSummary, summary, summaries)
            if (summary->source == total->source && g_ptr_array_remove(others->items, summary))
                rows_add(ordered, summary);
    rows_extend(ordered, others);
    return rows_length(ordered) - rows_length(others);
}

static void say_which_details(Section *section, size_t detailed, size_t count, bool have_changed,
                              unsigned outputs) {
    if (!detailed || detailed == count)
        return;
    const char *profiles = format_count((double)detailed, "profile", "profiles");
    Rich *text = rich_printf("Details follow for ");
    if (have_changed)
        rich_add(text, "%s, beginning with what changed", profiles);
    else
        rich_add(text, "the longest %s", detailed == 1 ? "profile" : profiles);
    rich_add(text, "; ops.details sets how many, and the data files have them all.");
    section_add(section, NODE_PARAGRAPH, text)->outputs &= outputs;
}

static void add_several(const Presentation *presentation, const Rows *summaries) {
    g_autoptr(GHashTable) labels = label_profiles(summaries);
    const OpSummary *longest = rows_at(summaries, 0);
    g_autoptr(Rows) in_detail = rows_new(&op_summary_schema);
    size_t changed = changed_first(presentation, summaries, in_detail);
    const char *label = g_hash_table_lookup(labels, longest->source);
    size_t count = rows_length(summaries);
    double wanted = setting_number(presentation->settings, "ops.details");
    size_t detailed = MIN(count, has_value(wanted) ? (size_t)wanted : USUAL_DETAILS);
    size_t printed = has_value(wanted) ? detailed : 1;
    Rich *text = section_paragraph(presentation->section, rich_new());
    if (has_value(longest->total_us))
        rich_add(text, "Of %s profiles, *%s* has the most op time, %s, %s of it in *%s*.",
                 format_integer((double)count), format_name(label, LONGEST_NAME),
                 format_us(op_summary_time(longest)), format_quantity(longest->top_pct, "%"),
                 format_name(longest->top_op, LONGEST_NAME));
    else
        rich_add(text, "None of the %s profiles has a measured time.",
                 format_integer((double)count));
    if (changed) {
        const OpSummary *first = rows_at(in_detail, 0);
        rich_add(text, " In *%s*: ",
                 format_name(g_hash_table_lookup(labels, first->source), LONGEST_NAME));
        rich_add(causes_describe(text, presentation->results, change_of(presentation, first)), ".");
    }
    add_tiles(presentation, longest, label);
    add_overview_chart(presentation->section, summaries, labels);
    add_overview(presentation, summaries, labels);
    say_which_details(presentation->section, detailed, count, changed > 0,
                      printed < detailed ? ~(unsigned)IN_PDF : ~0U);
    if (printed < detailed)
        say_which_details(presentation->section, printed, count, changed > 0, IN_PDF);

    for (size_t i = 0; i < detailed; i++) {
        const OpSummary *summary = rows_at(in_detail, i);
        unsigned first = presentation->section->nodes->len;
        add_profile(presentation, summary, g_hash_table_lookup(labels, summary->source));
        if (i >= printed)
            section_restrict(presentation->section, first, ~(unsigned)IN_PDF);
    }
}

static int compare_times(gconstpointer a, gconstpointer b) {
    return number_compare_falling(op_summary_time(*(const OpSummary *const *)a),
                                  op_summary_time(*(const OpSummary *const *)b));
}

void ops_present(const Presentation *presentation) {
    g_autoptr(Rows) summaries = rows_in(presentation->results, &op_summary_schema);
    g_ptr_array_sort(rows_keep_present(summaries, "source")->items, compare_times);
    if (rows_length(summaries) > 1) {
        add_several(presentation, summaries);
    } else if (rows_length(summaries)) {
        add_tiles(presentation, rows_at(summaries, 0), NULL);
        add_profile(presentation, rows_at(summaries, 0), NULL);
    }
}
