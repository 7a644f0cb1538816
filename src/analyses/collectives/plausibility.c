/* Measurements that cannot be right, and curves that a reader should look at twice. */
#include "analyses/collectives/steps.h"
#include "base/intern.h"
#include "base/number.h"
#include "table/format.h"

#define DROP_SHARE 0.5

enum { SMALLEST_DROP_BYTES = 64 * 1024 }; /* below this, time is mostly latency and its noise */

static double highest_bandwidth(const CollectivePoint *point) {
    return fmax(point->busbw_gb_s, ratio(point->size_bytes / 1000, point->time_us));
}

bool point_is_possible(const CollectivePoint *point) {
    bool is_instant = point->time_us == 0 && point->size_bytes > 0;
    return !is_instant && !(highest_bandwidth(point) > FASTEST_GB_S);
}

void warn_of_impossible(Diagnostics *diagnostics, const CollectiveSeries *series,
                        const Rows *points) {
    g_autoptr(Rows) impossible = rows_new(points->schema);
    ROWS_FOREACH (const CollectivePoint, point, points)
        if (!point_is_possible(point))
            rows_add(impossible, point);
    const CollectivePoint *first = rows_at(impossible, 0);
    if (first)
        diag_warn(diagnostics, "collective-impossible", (Place){first->source, (long)first->line},
                  "no hardware moves %s %s; %zu of %zu measurements are left out as impossible",
                  exact_size(first->size_bytes),
                  first->time_us == 0 ? "in no time"
                                      : intern_printf("at %.3g GB/s", highest_bandwidth(first)),
                  rows_length(impossible), rows_length(points))
            ->hint = series->ranks == 1 ? "with one rank, an in-place collective moves nothing"
                                        : "check the units, and that the transfer took place";
    if (series->link_share_pct >= 100.5)
        diag_warn(diagnostics, "collective-above-link", (Place){series->source, 0},
                  "the peak of %s is %s of the link's speed, %s",
                  format_quantity(series->peak_busbw_gb_s, "GB/s"),
                  format_quantity(series->link_share_pct, "%"),
                  format_round(series->link_gb_s, "GB/s"))
            ->hint = "check collectives.link_gb_s; only a reduction in the switch (NVLS, SHARP) "
                     "can pass the link's speed";
}

/* In any unit that is the same for the whole curve. */
static double bandwidth_at(const CollectiveCurve *at, bool has_times) {
    if (has_times)
        return ratio(at->size_bytes, at->time_us);
    return at->busbw_gb_s > 0 ? at->busbw_gb_s : NAN;
}

void find_bandwidth_drop(Diagnostics *diagnostics, CollectiveSeries *series, const Rows *curve) {
    bool has_times = rows_smallest(curve, "time_us") != NULL;
    double best = 0, best_size = NAN, lowest_share = DROP_SHARE;
    ROWS_FOREACH (const CollectiveCurve, at, curve) {
        double bandwidth = bandwidth_at(at, has_times), share = ratio(bandwidth, best);
        if (bandwidth > best) {
            best = bandwidth;
            best_size = at->size_bytes;
        } else if (share < lowest_share && at->size_bytes >= SMALLEST_DROP_BYTES) {
            lowest_share = share;
            series->drop_size_bytes = at->size_bytes;
            series->drop_from_bytes = best_size;
            series->drop_to_pct = 100 * share;
        }
    }
    if (has_value(series->drop_to_pct))
        diag_note(diagnostics, "collective-bandwidth-drop", (Place){series->source, 0},
                  "%s: the bandwidth falls as the size grows; at %s it is %s of that at %s",
                  series->setup, exact_size(series->drop_size_bytes),
                  format_quantity(series->drop_to_pct, "%"), exact_size(series->drop_from_bytes));
}
