/* What the data says, in words and headline numbers. */
#include "analyses/collectives/parts.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/format.h"

enum { MOST_NAMED_SLOW = 3 };

static const char *size_text(double bytes) {
    return format_quantity(bytes, "B");
}

/* A failed run sets no record while there is a sound one. */
static const CollectiveSeries *leading_series(const Rows *series) {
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
    rich_add(text, "%s.", series->failed == 1 ? ", in a run that failed" : "");
}

static const char *share_of_sizes(double some, double all) {
    if (some < all)
        return intern_printf("%s of %s sizes", format_integer(some), format_integer(all));
    return all == 1 ? "their one common size" : intern_printf("all %s sizes", format_integer(all));
}

static void describe_speedup(const View *view, const CollectiveSpeedup *speedup, Rich *text) {
    const char *reference = short_label(speedup->reference);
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

static void describe_band(const Rows *group, Rich *text) {
    g_autoptr(Rows) slow = slow_members(group);
    g_autoptr(GArray) peers = rows_numbers(group, "of_median_pct");
    const CollectiveMember *slowest = rows_smallest(group, "of_median_pct");
    if (!rows_length(slow)) {
        rich_add(text, "*none* of %s series stands out as slow", format_integer(peers->len));
    } else {
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        ROWS_FOREACH (const CollectiveMember, member, slow)
            g_ptr_array_add(names, (gpointer)short_label(member->label));
        rich_add(text, "*%s of %s* series %s slow: %s", format_integer(names->len),
                 format_integer(peers->len), names->len == 1 ? "is" : "are",
                 text_list(names, MOST_NAMED_SLOW));
    }
    rich_add(text, ". For large messages the slowest has %s of the median speed.",
             format_quantity(slowest->of_median_pct, "%"));
}

static const CollectiveSpeedup *best_speedup(const View *view, const Rows *group, size_t *count) {
    g_autoptr(Rows) speedups =
        view_setup_rows(view, &collective_speedups_schema, group_setup(group));
    *count = rows_length(speedups);
    return rows_largest(speedups, "mean_speedup");
}

Rich *describe_group(const View *view, const Rows *group, Rich *text) {
    size_t candidates;
    const CollectiveSpeedup *speedup = best_speedup(view, group, &candidates);
    g_autoptr(Rows) series = series_of_group(view, group);
    const CollectiveSeries *leader = leading_series(series);
    rich_add(text, "In %s, ", shared_phrase(series));
    if (group_has_band(group)) {
        describe_band(group, text);
    } else if (speedup) {
        if (candidates > 1)
            rich_add(text, "of %s candidates the best on average is *%s*, which is ",
                     format_integer((double)candidates), short_label(speedup->candidate));
        else
            rich_add(text, "*%s* is ", short_label(speedup->candidate));
        describe_speedup(view, speedup, text);
    } else if (leader && rows_length(series) > 1) {
        rich_add(text, "*%s* has the %s of %s series. It", short_label(leader->label),
                 has_value(leader->peak_busbw_gb_s) ? "highest peak" : "lowest latency",
                 format_integer((double)rows_length(series)));
        describe_series(leader, text);
    } else if (leader) {
        describe_series(leader, rich_add(text, "*%s*", short_label(leader->label)));
    }
    return text;
}

static void add_peak_tile(Section *section, const CollectiveSeries *series) {
    const char *collective = text_shorten(short_label(series->collective), 14);
    const char *who = short_label(series->label);
    section_tile(section, intern_printf("%s peak", collective), series->peak_busbw_gb_s, "GB/s",
                 series->failed == 1 ? "in a run that failed"
                                     : intern_printf("%s, %s", text_shorten(who, 16),
                                                     size_text(series->peak_size_bytes)));
}

static void add_tiles(const View *view, const Rows *group) {
    size_t candidates;
    const CollectiveSpeedup *speedup = best_speedup(view, group, &candidates);
    g_autoptr(Rows) series = series_of_group(view, group);
    const CollectiveSeries *leader =
        speedup ? view_series(view, speedup->candidate_series) : leading_series(series);
    g_autoptr(GArray) peers = rows_numbers(group, "slow");
    const CollectiveMember *slowest = rows_smallest(group, "of_median_pct");
    if (slowest)
        section_tile(view->section, "Slowest series", slowest->of_median_pct, "%",
                     intern_printf("of the median of %s", format_integer(peers->len)));
    if (leader)
        add_peak_tile(view->section, leader);
    if (speedup && !group_has_band(group))
        section_tile(view->section, "Mean speed-up", speedup->mean_speedup, "x",
                     intern_printf("over %s", text_shorten(short_label(speedup->reference), 20)));
    if (leader)
        section_tile(view->section, "Collective latency", leader->latency_us, "us",
                     intern_printf("for %s", size_text(leader->latency_size_bytes)));
}

void add_collectives_finding(const View *view) {
    g_autoptr(Rows) failures = rows_in(view->results, &collective_failures_schema);
    g_autoptr(GPtrArray) failed_runs = rows_group(failures, "source run");
    Rich *text = section_paragraph(view->section, rich_new());
    if (view->groups->len) {
        describe_group(view, view->groups->pdata[0], text);
        add_tiles(view, view->groups->pdata[0]);
    } else {
        rich_add(text, "No run gave a result.");
    }
    if (failed_runs->len)
        rich_add_span(rich_add(text, " "),
                      intern_printf("%s failed.", format_count(failed_runs->len, "run", "runs")),
                      TONE_BAD, NULL);
}
