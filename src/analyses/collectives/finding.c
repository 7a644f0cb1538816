/* What the data says, in words and headline numbers. */
#include "analyses/collectives/parts.h"
#include "analyses/collectives/setup.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "records/findings.h"
#include "table/format.h"

enum { MOST_NAMED_SLOW = 3 };

static const char *size_text(double bytes) {
    return format_quantity(bytes, "B");
}

static const char *failure_remark(const CollectiveSeries *series) {
    return series->failed == 1 ? ", in a run that failed" : "";
}

/* The highest peak, else the lowest latency. A failed run counts only if all have failed. */
static const CollectiveSeries *best_series(const Rows *series) {
    g_autoptr(Rows) ranked = rows_sort(rows_copy(series), "failed -peak_busbw_gb_s latency_us");
    return rows_at(ranked, 0);
}

static void describe_series(const CollectiveSeries *series, Rich *text) {
    if (has_value(series->peak_busbw_gb_s)) {
        rich_add(text, " reaches *%s* at %s", format_quantity(series->peak_busbw_gb_s, "GB/s"),
                 size_text(series->peak_size_bytes));
        if (has_value(series->link_share_pct))
            rich_add(text, ", %s of the link's speed",
                     format_quantity(series->link_share_pct, "%"));
    }
    if (has_value(series->latency_us))
        rich_add(text, "%s takes *%s* for %s", has_value(series->peak_busbw_gb_s) ? ", and" : "",
                 format_quantity(series->latency_us, "us"), size_text(series->latency_size_bytes));
    if (!has_value(series->peak_busbw_gb_s) && !has_value(series->latency_us))
        rich_add(text, " was measured at %s", format_count(series->sizes, "size", "sizes"));
    rich_add(text, "%s.", failure_remark(series));
}

static const char *share_of_sizes(double some, double all) {
    if (some < all)
        return intern_printf("%s of %s sizes", format_integer(some), format_integer(all));
    return all == 1 ? "their one common size" : intern_printf("all %s sizes", format_integer(all));
}

static void describe_speedup(const CollectivesView *view, const CollectiveSpeedup *speedup,
                             Rich *text) {
    const char *reference = view_name(view, speedup->reference, LONGEST_NAME);
    const char *gain = format_quantity(speedup->best_speedup, "x");
    const char *loss = format_quantity(speedup->worst_speedup, "x");
    if (speedup->faster > 0)
        rich_add(text, "faster than *%s* at %s, by up to %s (%s)", reference,
                 share_of_sizes(speedup->faster, speedup->sizes), gain,
                 size_text(speedup->best_size_bytes));
    if (speedup->faster > 0 && speedup->slower > 0)
        rich_add(text, ", and slower at %s, down to %s (%s)", format_integer(speedup->slower), loss,
                 size_text(speedup->worst_size_bytes));
    else if (speedup->slower > 0)
        rich_add(text, "slower than *%s* at %s, down to %s (%s)", reference,
                 share_of_sizes(speedup->slower, speedup->sizes), loss,
                 size_text(speedup->worst_size_bytes));
    else if (!(speedup->faster > 0))
        rich_add(text, "within %s of *%s* at %s",
                 format_round(setting_number(view->settings, "collectives.tie_pct"), "%"),
                 reference, share_of_sizes(speedup->sizes, speedup->sizes));
    const CollectiveSeries *candidate = view_series(view, speedup->candidate_series);
    rich_add(text, ".");
    if (candidate && (has_value(candidate->peak_busbw_gb_s) || candidate->failed == 1))
        describe_series(candidate, rich_add(text, " It"));
}

static void describe_band(const CollectivesView *view, const Rows *group, Rich *text) {
    g_autoptr(Rows) slow = slow_members(group);
    g_autoptr(GArray) peers = rows_numbers(group, "of_median_pct");
    const CollectiveMember *slowest = rows_smallest(group, "of_median_pct");
    const CollectiveMember *fastest = rows_largest(group, "of_median_pct");
    if (!rows_length(slow) &&
        slowest->of_median_pct < 100 - setting_number(view->settings, "collectives.slow_pct")) {
        rich_add(text,
                 "the %s series *spread from %s to %s* of their median speed for large messages. "
                 "The slowest is *%s*.",
                 format_integer(peers->len), format_quantity(slowest->of_median_pct, "%"),
                 format_quantity(fastest->of_median_pct, "%"),
                 view_name(view, slowest->label, LONGEST_NAME));
        return;
    }
    if (!rows_length(slow)) {
        rich_add(text, "*none* of %s series stands out as slow", format_integer(peers->len));
    } else {
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        ROWS_FOREACH (const CollectiveMember, member, slow)
            g_ptr_array_add(names, (gpointer)view_name(view, member->label, LONGEST_NAME));
        rich_add(text, "*%s of %s* series %s slow: %s", format_integer(names->len),
                 format_integer(peers->len), names->len == 1 ? "is" : "are",
                 text_list(names, MOST_NAMED_SLOW));
    }
    rich_add(text, ". For large messages the slowest has %s of the median speed.",
             format_quantity(slowest->of_median_pct, "%"));
}

static const CollectiveSpeedup *best_speedup(const CollectivesView *view, const Rows *group,
                                             size_t *count) {
    g_autoptr(Rows) speedups =
        view_setup_rows(view, &collective_speedups_schema, group_setup(group));
    *count = rows_length(speedups);
    return rows_largest(speedups, "mean_speedup");
}

static void describe_best(const CollectivesView *view, const Rows *series, Rich *text) {
    const CollectiveSeries *best = best_series(series);
    const char *count = format_integer((double)rows_length(series));
    const char *name = view_name(view, best->label, LONGEST_NAME);
    const char *failure = failure_remark(best);
    if (has_value(best->peak_busbw_gb_s))
        rich_add(text, "the highest peak of %s series is *%s* at %s, for *%s*%s.", count,
                 format_quantity(best->peak_busbw_gb_s, "GB/s"), size_text(best->peak_size_bytes),
                 name, failure);
    else if (has_value(best->latency_us))
        rich_add(text, "the lowest latency of %s series is *%s* at %s, for *%s*%s.", count,
                 format_quantity(best->latency_us, "us"), size_text(best->latency_size_bytes), name,
                 failure);
    else
        rich_add(text, "%s series were measured.", count);
    if (has_value(best->link_share_pct))
        rich_add(text, " That is %s of the link's speed.",
                 format_quantity(best->link_share_pct, "%"));
}

/* Whether a finding above the section's paragraph names the group's slow series. */
static bool has_slow_finding(const CollectivesView *view, const Rows *group) {
    g_autoptr(Rows) findings =
        rows_with(view->results, &findings_schema, "analysis", "collectives");
    const CollectiveMember *slowest = rows_smallest(group, "of_median_pct");
    const CollectiveSeries *series = view_series(view, slowest->series);
    rows_keep_text(findings, "kind", FINDING_SUMMARY);
    return series && rows_length(rows_keep_text(findings, "source", series->source));
}

Rich *describe_group(const CollectivesView *view, const Rows *group, Rich *text) {
    size_t candidates;
    const CollectiveSpeedup *speedup = best_speedup(view, group, &candidates);
    g_autoptr(Rows) series = series_of_group(view, group);
    const CollectiveSeries *best = best_series(series);
    rich_add(text, "In %s, ", group_phrase(view, group));
    if (group_has_band(group) && !has_slow_finding(view, group)) {
        describe_band(view, group, text);
    } else if (speedup) {
        if (candidates > 1)
            rich_add(text, "of %s candidates the best on average is *%s*, which is ",
                     format_integer((double)candidates),
                     view_name(view, speedup->candidate, LONGEST_NAME));
        else
            rich_add(text, "*%s* is ", view_name(view, speedup->candidate, LONGEST_NAME));
        describe_speedup(view, speedup, text);
    } else if (best && rows_length(series) > 1) {
        describe_best(view, series, text);
    } else if (best) {
        describe_series(best, rich_add(text, "*%s*", short_label(best->label)));
    }
    return rich_add(text, "%s", devices_remark(series));
}

/* Every series of the collective that a group measures, whatever its ranks and type. */
static Rows *series_of_same_collective(const CollectivesView *view, const Rows *group) {
    g_autoptr(Rows) members = series_of_group(view, group);
    const CollectiveSeries *best = best_series(members);
    return rows_keep_text(rows_copy(view->series), "collective", best ? best->collective : NULL);
}

/* "float, 8 ranks, at 1 GiB": what sets a series apart from `all`, and a size. */
static const char *tile_detail(const CollectivesView *view, const Rows *all,
                               const CollectiveSeries *series, double bytes) {
    const char *label = rows_vary(all, "label") ? view_name(view, series->label, 24) : NULL;
    const char *size = intern_printf("at %s%s", size_text(bytes), failure_remark(series));
    return text_join(text_join(label, setup_differences(all, series)), size);
}

static void add_peak_tile(const CollectivesView *view, const Rows *series) {
    const CollectiveSeries *best = best_series(series);
    if (best)
        section_tile(view->section,
                     intern_printf("%s peak", text_shorten(short_label(best->collective), 14)),
                     best->peak_busbw_gb_s, "GB/s",
                     tile_detail(view, series, best, best->peak_size_bytes));
}

static void add_tiles(const CollectivesView *view, const Rows *group) {
    size_t candidates;
    const CollectiveSpeedup *speedup = best_speedup(view, group, &candidates);
    g_autoptr(Rows) series = series_of_same_collective(view, group);
    const CollectiveSeries *best =
        speedup ? view_series(view, speedup->candidate_series) : best_series(series);
    g_autoptr(GArray) peers = rows_numbers(group, "slow");
    const CollectiveMember *slowest = rows_smallest(group, "of_median_pct");
    if (slowest && group_has_band(group))
        section_tile(view->section, "Slowest series", slowest->of_median_pct, "%",
                     2 * rows_sum(group, "slow") >= peers->len
                         ? "of the median of those that are not slow"
                         : intern_printf("of the median of %s", format_integer(peers->len)));
    add_peak_tile(view, series);
    if (speedup && !group_has_band(group))
        section_tile(view->section, "Mean speed-up", speedup->mean_speedup, "x",
                     intern_printf("%s over %s", view_name(view, speedup->candidate, 20),
                                   view_name(view, speedup->reference, 20)));
    if (best)
        section_tile(view->section, "Collective latency", best->latency_us, "us",
                     tile_detail(view, view->series, best, best->latency_size_bytes));
}

/* Where nothing is compared, the finding is about the best series of the collective. */
static const Rows *headline_group(const CollectivesView *view) {
    const Rows *first = view->groups->pdata[0];
    g_autoptr(Rows) series = series_of_same_collective(view, first);
    const CollectiveSeries *best = best_series(series);
    for (unsigned i = 0; best && rows_length(first) == 1 && i < view->groups->len; i++) {
        const CollectiveMember *member = rows_at(view->groups->pdata[i], 0);
        if (member->series == best->series)
            return view->groups->pdata[i];
    }
    return first;
}

static void describe_drops(const CollectivesView *view, Rich *text) {
    g_autoptr(Rows) drops = rows_keep_present(rows_copy(view->series), "drop_to_pct");
    const CollectiveSeries *worst = rows_smallest(drops, "drop_to_pct");
    if (!worst)
        return;
    rich_add(text, " *Bandwidth falls as the size grows*");
    if (rows_length(drops) > 1)
        rich_add(text, " in %s series, most of all", format_integer((double)rows_length(drops)));
    if (rows_length(view->series) > 1)
        rich_add(text, " in %s (%s)", short_label(worst->label), short_label(worst->setup));
    rich_add(text, ": at %s it is %s of that at %s.", size_text(worst->drop_size_bytes),
             format_quantity(worst->drop_to_pct, "%"), size_text(worst->drop_from_bytes));
}

/* The tiles cover one comparison; a paper may quote any. */
static void add_comparison_macros(const CollectivesView *view) {
    ROWS_FOREACH (const CollectiveSpeedup, speedup, view->speedups) {
        const char *name =
            intern_printf("%s %s", short_label(speedup->candidate), short_label(speedup->setup));
        const char *over = intern_printf("over %s", short_label(speedup->reference));
        section_macro(view->section, intern_printf("mean speed-up %s", name), speedup->mean_speedup,
                      "x", over);
        section_macro(view->section, intern_printf("best speed-up %s", name), speedup->best_speedup,
                      "x", over);
        section_macro(view->section, intern_printf("worst speed-up %s", name),
                      speedup->worst_speedup, "x", over);
    }
}

void add_collectives_finding(const CollectivesView *view) {
    g_autoptr(Rows) failures = rows_in(view->results, &collective_failures_schema);
    g_autoptr(GPtrArray) failed_runs = rows_group(failures, "source run");
    Rich *text = section_paragraph(view->section, rich_new());
    if (view->groups->len) {
        const Rows *group = headline_group(view);
        describe_group(view, group, text);
        describe_drops(view, text);
        add_tiles(view, group);
        add_comparison_macros(view);
    } else {
        rich_add(text, "No run gave a result.");
    }
    if (failed_runs->len)
        rich_add_span(rich_add(text, " "),
                      intern_printf("%s failed.", format_count(failed_runs->len, "run", "runs")),
                      TONE_BAD, NULL);
}
