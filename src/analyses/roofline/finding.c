/* What the section says first. */
#include "analyses/roofline/panels.h"

#include "base/intern.h"
#include "base/number.h"
#include "table/format.h"

static const char *short_name(const char *name) {
    return format_name(name, 48);
}

static size_t count_bound_by(const Rows *points, const char *bound) {
    g_autoptr(Rows) bounded = rows_keep_text(rows_copy(points), "bound", bound);
    return rows_length(bounded);
}

/* Units cannot be compared, so the best is taken in the one that most points have. */
static const RooflinePoint *best_point(const Rows *points) {
    g_autoptr(Rows) by_cycle = rows_keep_present(rows_copy(points), "performance");
    g_autoptr(Rows) by_second = rows_keep_text(rows_copy(by_cycle), "unit", BY_SECOND);
    rows_keep_text(by_cycle, "unit", BY_CYCLE);
    return rows_largest(rows_length(by_cycle) > rows_length(by_second) ? by_cycle : by_second,
                        "performance");
}

static const RooflinePoint *best_speedup(const Rows *points) {
    const RooflinePoint *best = NULL;
    ROWS_FOREACH (const RooflinePoint, point, points)
        if (has_value(point->speedup) && !text_equal(point->variant, point->reference) &&
            (!best || point->speedup > best->speedup))
            best = point;
    return best;
}

static void describe_best(Section *section, Rich *text, const RooflinePoint *best,
                          const Rows *points) {
    g_autoptr(GPtrArray) archs = rows_distinct(points, "arch");
    g_autoptr(Rows) rated = rows_keep_present(rows_copy(points), "performance");
    g_autoptr(GPtrArray) units = rows_distinct(rated, "unit");
    if (units->len > 1)
        rich_add(text, "Of the kernels timed in %s, ", is_by_cycle(best) ? "cycles" : "seconds");
    rich_add(text, "*%s*", short_name(best->label));
    if (archs->len > 1 && best->arch)
        rich_add(text, " on %s", short_name(best->arch));
    rich_add(text, rows_length(points) > 1 ? " performs best, with %s" : " reaches %s",
             format_quantity(best->performance, best->unit));
    if (has_value(best->n))
        rich_add(text, " at n\u00a0=\u00a0%s", format_integer(best->n));
    const char *share = has_value(best->roof_pct)
                            ? intern_printf("%s%% of its roof", format_fixed(best->roof_pct, 0))
                            : NULL;
    if (share)
        rich_add(text, ", which is %s", share);
    section_tile(section, "Best kernel", best->performance, best->unit,
                 share ? share : format_name(best->label, 24));
}

static void describe_speedup(Section *section, Rich *text, const RooflinePoint *fastest,
                             const RooflinePoint *best) {
    if (best && text_equal(best->label, fastest->label) && text_equal(best->arch, fastest->arch))
        rich_add(text, ", and runs");
    else
        rich_add(text, "%s*%s* runs", best ? "; " : "", short_name(fastest->label));
    rich_add(text, " %s %s as fast as *%s*", fastest->speedup > 1 ? "up to" : "at best",
             format_quantity(fastest->speedup, "x"), short_name(fastest->reference));
    const char *low = format_quantity(fastest->speedup_ci_low, "x");
    const char *high = format_quantity(fastest->speedup_ci_high, "x");
    if (!text_equal(low, high))
        rich_add(text, " (95%% interval: %s to %s)", low, high);
    section_tile(section, "Best speed-up", fastest->speedup, "x",
                 intern_printf("over %s", format_name(fastest->reference, 20)));
}

static void describe_bounds(Rich *text, const Rows *points) {
    size_t memory = count_bound_by(points, "memory"), compute = count_bound_by(points, "compute");
    if (memory && compute)
        rich_add(text, " %s memory-bound and %s compute-bound.",
                 format_count((double)memory, "point is", "points are"),
                 format_integer((double)compute));
    if ((memory && compute) || memory + compute == 0)
        return;
    const char *bound = memory ? "memory" : "compute";
    if (rows_length(points) == 1)
        rich_add(text, " It is %s-bound.", bound);
    else if (memory + compute == rows_length(points))
        rich_add(text, " Every point is %s-bound.", bound);
    else
        rich_add(text, " Every point with a roof is %s-bound.", bound);
}

/* In a GPU profile, the kernel that runs longest is the one to improve. */
static void describe_longest_kernel(Rich *text, const Dataset *results, const Rows *points) {
    g_autoptr(Rows) kernels = rows_keep_present(rows_copy(points), "launches");
    const RooflinePoint *longest = rows_largest(kernels, "seconds");
    if (!longest || !has_value(longest->roof))
        return;
    g_autoptr(Rows) usage = rows_in(results, &roofline_usage_schema);
    rows_keep_text(rows_keep_text(usage, "label", longest->label), "arch", longest->arch);
    const RooflineUsage *busiest = rows_largest(usage, "ceiling_pct");
    if (busiest)
        rich_add(text, " The longest kernel, *%s*, is closest to the %s ceiling, at %s%% of it.",
                 short_name(longest->label), busiest->name, format_fixed(busiest->ceiling_pct, 0));
}

static void describe_points(Section *section, Rich *text, const Rows *points) {
    const RooflinePoint *best = best_point(points), *fastest = best_speedup(points);
    if (best)
        describe_best(section, text, best, points);
    if (fastest)
        describe_speedup(section, text, fastest, best);
    if (!best && !fastest)
        rich_add(text, "%s timed",
                 format_count((double)rows_length(points), "point was", "points were"));
    rich_add(text, best ? "." : ". Without flop counts there is no roofline.");
    describe_bounds(text, points);
    g_autoptr(Rows) placed =
        rows_keep_present(rows_keep_present(rows_copy(points), "roof"), "threads");
    if (rows_vary(placed, "threads") && !rows_vary(placed, "machine memory_machine"))
        rich_add(text, " All counts of threads share one roof, which fewer threads may not reach.");
}

static void describe_bandwidth(Section *section, Rich *text, const Rows *roofs) {
    g_autoptr(Rows) slowest = rows_keep_number(rows_copy(roofs), "forms_roof", 1);
    const RooflineRoof *best = rows_largest(slowest, "per_second");
    if (!best) {
        rich_add(text, "There are ceilings, but no kernels to place under them.");
        return;
    }
    rich_add(
        text,
        "*%s* gives a %s bandwidth of %s. A roofline also needs kernels and a compute ceiling.",
        short_name(best->machine), short_name(best->name),
        format_quantity(best->per_second, "GB/s"));
    section_tile(section, "Memory bandwidth", best->per_second, "GB/s",
                 format_name(best->machine, 24));
}

static void describe_machines(Section *section, Rich *text, Rows *roofs) {
    g_autoptr(GPtrArray) machines = rows_distinct(roofs, "machine");
    g_autoptr(Rows) compute = rows_keep_text(rows_copy(roofs), "kind", "compute");
    const RooflineRoof *peak =
        rows_largest(rows_keep_number(compute, "forms_roof", 1), "per_second");
    if (!peak) {
        describe_bandwidth(section, text, roofs);
        return;
    }
    rows_keep_text(rows_keep_text(roofs, "machine", peak->machine), "kind", "memory");
    const RooflineRoof *slowest = rows_smallest(roofs, "per_second");
    if (machines->len > 1)
        rich_add(text, "Of %s machines, ", format_integer(machines->len));
    rich_add(text, "*%s* %s %s", short_name(peak->machine),
             machines->len > 1 ? "peaks highest, at" : "peaks at",
             format_quantity(peak->per_second, BY_SECOND));
    if (peak->pipe)
        rich_add(text, " in %s", peak->pipe);
    if (slowest)
        rich_add(text, "; with %s from %s, kernels below %s are memory-bound",
                 format_quantity(slowest->per_second, "GB/s"), short_name(slowest->name),
                 format_quantity(slowest->ridge, "flop/byte"));
    rich_add(text, ".");
    section_tile(section, "Peak compute", peak->per_second, BY_SECOND,
                 format_name(peak->machine, 24));
}

void roofline_add_finding(Section *section, const Dataset *results) {
    g_autoptr(Rows) points = rows_in(results, &roofline_points_schema);
    g_autoptr(Rows) roofs = rows_in(results, &roofline_roofs_schema);
    Rich *text = section_paragraph(section, rich_new());
    if (rows_length(points))
        describe_points(section, text, points);
    else
        describe_machines(section, text, roofs);
    describe_longest_kernel(text, results, points);
}
