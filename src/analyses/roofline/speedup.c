/* Each variant's speed-up over a reference variant, at the same size. */
#include "analyses/roofline/roofline.h"

#include "base/number.h"
#include "stats/ratio.h"

/* "baseline"; else, in measurement logs, the slowest at the largest of the sizes that most variants
 * share. Other kernels may do unrelated work, so they have none. */
static const char *default_reference(const Rows *points) {
    ROWS_FOREACH (const RooflinePoint, point, points)
        if (text_equal(point->variant, "baseline"))
            return point->variant;
    g_autoptr(Rows) sized = rows_sort(rows_keep_present(rows_copy(points), "n_iter"), "-n");
    g_autoptr(GPtrArray) sizes = rows_group(sized, "n");
    const Rows *fullest = groups_largest(sizes);
    const RooflinePoint *slowest = fullest ? rows_largest(fullest, "time_per_iter") : NULL;
    return slowest ? slowest->variant : NULL;
}

static Measured time_of(const RooflinePoint *point) {
    Measured time = measured_value(point->time_per_iter);
    time.centre = CENTRE_MEAN;
    if (point->times) {
        time.repeats = point->times->values;
        time.count = point->times->count;
    }
    return time;
}

static void compare_with(const Rows *alike, const char *name) {
    g_autoptr(Rows) references = rows_keep_text(rows_copy(alike), "variant", name);
    if (rows_length(references) != 1)
        return;
    const RooflinePoint *reference = rows_at(references, 0);
    ROWS_FOREACH (RooflinePoint, point, alike) {
        Ratio speedup = stats_speedup(time_of(reference), time_of(point), false);
        point->speedup = speedup.ratio;
        if (point != reference) {
            point->speedup_ci_low = speedup.ci_low;
            point->speedup_ci_high = speedup.ci_high;
        }
        point->reference = has_value(point->speedup) ? name : NULL;
    }
}

void roofline_add_speedups(const Computation *computation, const Rows *points) {
    const char *chosen = setting_text(computation->settings, "roofline.reference");
    g_autoptr(GPtrArray) all = rows_distinct(points, "variant");
    if (chosen && !text_is_among(chosen, all))
        diag_warn(computation->diagnostics, "unknown-reference",
                  setting_place(computation->settings, "roofline.reference"),
                  "there are no speed-ups, because no variant is called %s; did you mean %s?",
                  chosen, text_nearest(chosen, all));
    g_autoptr(GPtrArray) groups = rows_group(points, "arch source unit");
    for (unsigned i = 0; i < groups->len; i++) {
        g_autoptr(GPtrArray) variants = rows_distinct(groups->pdata[i], "variant");
        const char *name = chosen ? chosen : default_reference(groups->pdata[i]);
        g_autoptr(GPtrArray) sizes = rows_group(groups->pdata[i], "n threads precision");
        for (unsigned k = 0; name && variants->len > 1 && k < sizes->len; k++)
            compare_with(sizes->pdata[k], name);
    }
}
