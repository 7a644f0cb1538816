/* Warns of rates that no machine reaches, whether or not there are ceilings to compare with. */
#include "analyses/roofline/roofline.h"

#include "base/number.h"

typedef struct {
    double most;
    const char *unit;
} Limit;

/* Each is several times what the largest single machine does. */
static const Limit gflop_s_limit = {1e8, "GFLOP/s"};
static const Limit gb_s_limit = {1e6, "GB/s"};
static const Limit flops_per_cycle_limit = {1e7, "flop/cycle"};
static const Limit bytes_per_cycle_limit = {1e6, "B/cycle"};

/* Returns whether it warned. */
static bool warn_if_beyond(const Computation *computation, Place place, const char *subject,
                           double value, Limit limit) {
    if (!(value > limit.most))
        return false;
    diag_warn(computation->diagnostics, "impossible", place,
              "%s comes to %.3g %s, which no single machine reaches", subject, value, limit.unit)
        ->hint = "check the units and counters, and that the compiler did not remove the work";
    return true;
}

static bool check_point(const Computation *computation, const RooflinePoint *point) {
    bool by_cycle = is_by_cycle(point);
    Limit compute = by_cycle ? flops_per_cycle_limit : gflop_s_limit;
    Limit memory = by_cycle ? bytes_per_cycle_limit : gb_s_limit;
    double bandwidth = ratio(point->bytes, by_cycle ? point->cycles : point->seconds * 1e9);
    if (!(point->performance > compute.most) && !(bandwidth > memory.most))
        return false;
    const char *subject = roofline_describe(point, point->label);
    return warn_if_beyond(computation, point->place, subject, point->performance, compute) ||
           warn_if_beyond(computation, point->place, subject, bandwidth, memory);
}

void roofline_check_plausibility(const Computation *computation, const Rows *points) {
    g_autoptr(GPtrArray) variants = rows_group(points, "arch label");
    POINTERS_FOREACH (const Rows, sizes, variants)
        ROWS_FOREACH (const RooflinePoint, point, sizes)
            if (check_point(computation, point))
                break;
    g_autoptr(Rows) roofs = rows_in(computation->results, &roofline_roofs_schema);
    ROWS_FOREACH (const RooflineRoof, roof, roofs)
        warn_if_beyond(computation, (Place){roof->source, 0}, roof->name, roof->per_second,
                       is_compute(roof) ? gflop_s_limit : gb_s_limit);
}
