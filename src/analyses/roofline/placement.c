/* Places each point under the roof of its machine and its precision. */
#include "analyses/roofline/machines.h"

#include "base/intern.h"
#include "base/number.h"
#include "records/pipes.h"
#include "table/format.h"

static const RooflineRoof *roof_forming(const Rows *roofs) {
    ROWS_FOREACH (const RooflineRoof, roof, roofs)
        if (roof->forms_roof == 1)
            return roof;
    return NULL;
}

static const RooflineRoof *highest_for_pipe(const RooflineMachine *machine, const char *pipe,
                                            const RooflinePoint *point) {
    const RooflineRoof *highest = NULL;
    ROWS_FOREACH (const RooflineRoof, roof, machine->compute) {
        bool is_higher =
            !highest || ceiling_for_point(roof, point) > ceiling_for_point(highest, point);
        if (text_equal(roof->pipe, pipe) && is_higher)
            highest = roof;
    }
    return highest;
}

/* The highest ceiling for the pipe; failing that, the highest that states no precision. */
static const RooflineRoof *compute_ceiling(const RooflineMachine *machine, const char *pipe,
                                           const RooflinePoint *point) {
    if (!machine)
        return NULL;
    if (!pipe)
        return roof_forming(machine->compute);
    const RooflineRoof *own = highest_for_pipe(machine, pipe, point);
    if (own)
        return own;
    return highest_for_pipe(machine, pipe_is_tensor(pipe) ? TENSOR_PIPE : NULL, point);
}

/* A cache's ceiling is the one with its name. */
static const RooflineRoof *memory_ceiling(const RooflineMachine *machine, const char *level) {
    if (!machine)
        return NULL;
    if (text_equal(level, "DRAM"))
        return roof_forming(machine->memory);
    ROWS_FOREACH (const RooflineRoof, roof, machine->memory) {
        g_auto(GStrv) words = g_strsplit_set(roof->name, " /_", 2);
        if (words[0] && g_ascii_strcasecmp(words[0], level) == 0)
            return roof;
    }
    return NULL;
}

/* Pipes work side by side, so the one that needs longest at its ceiling limits the kernel. */
static void place_usage(Table *usages, RooflinePoint *point, MachineChoice machines) {
    for (size_t i = 0; i < point->usage_count; i++) {
        RooflineUsage *usage = table_row(usages, point->first_usage + i);
        bool is_pipe = text_equal(usage->kind, "compute");
        const RooflineRoof *roof = is_pipe ? compute_ceiling(machines.compute, usage->name, point)
                                           : memory_ceiling(machines.memory, usage->name);
        usage->ceiling = ceiling_for_point(roof, point);
        usage->ceiling_pct = 100 * ratio(usage->rate, usage->ceiling);
    }
    if (!has_value(point->peak))
        return;
    double lowest = NAN;
    for (size_t i = 0; i < point->usage_count; i++) {
        const RooflineUsage *usage = table_row(usages, point->first_usage + i);
        double peak = 100 * ratio(usage->ceiling, usage->flops_pct);
        if (has_value(peak) && !(peak >= lowest)) {
            lowest = peak;
            point->peak = peak;
            point->ceiling = compute_ceiling(machines.compute, usage->name, point)->name;
        }
    }
}

static void place(Dataset *results, RooflinePoint *point, MachineChoice machines) {
    const RooflineRoof *compute = compute_ceiling(machines.compute, point->pipe, point);
    point->machine = machines.compute ? machines.compute->name : machines.memory->name;
    point->memory_machine = machines.memory ? machines.memory->name : NULL;
    point->ceiling = compute && point->flops != 0 ? compute->name : NULL;
    point->peak = ceiling_for_point(compute, point);
    if (point->usage_count)
        place_usage(dataset_table(results, &roofline_usage_schema), point, machines);

    double bandwidth = ceiling_for_point(memory_ceiling(machines.memory, "DRAM"), point);
    double memory_limit = point->intensity * bandwidth;
    double limit = fmin(point->peak, memory_limit);
    point->peak_pct = 100 * ratio(point->performance, point->peak);
    point->ridge = ratio(point->peak, bandwidth);
    if (has_value(point->performance) && has_value(limit))
        point->above_roof = point->performance > limit * (1 + 1e-9);
    if (!has_value(point->peak) || !has_value(memory_limit))
        return;
    point->roof = limit;
    point->roof_pct = 100 * ratio(point->performance, point->roof);
    point->bound = memory_limit < point->peak ? "memory" : "compute";
    if (point->flops == 0 && has_value(point->launches)) /* a copy: its share of the bandwidth */
        point->roof_pct = 100 * ratio(point->bytes / point->seconds / 1e9, bandwidth);
}

static void check_precisions(const Computation *computation, const Rows *points,
                             const RooflineMachine *machine) {
    g_autoptr(GPtrArray) ceilings = rows_distinct(machine->compute, "name");
    g_autoptr(GPtrArray) pipes = rows_group(points, "pipe");
    for (unsigned i = 0; i < pipes->len; i++) {
        const RooflinePoint *first = rows_at(pipes->pdata[i], 0);
        Place place = {first->source, 0};
        if (first->pipe && !first->ceiling)
            diag_warn(computation->diagnostics, "no-ceiling-for-precision", place,
                      "%s kernels have no roof, as the compute ceilings of %s are %s", first->pipe,
                      machine->name, text_list(ceilings, 6))
                ->hint = "give a ceiling with that precision in its name";
        else if (!first->pipe && first->ceiling && rows_vary(machine->compute, "pipe"))
            diag_note(computation->diagnostics, "no-precision", place,
                      "kernels that state no precision are compared with the ceiling %s",
                      first->ceiling)
                ->hint = "a CSV of kernels can have a column 'precision'";
    }
}

static void warn_of_points_above(const Computation *computation, const Rows *points) {
    g_autoptr(Rows) above = rows_keep_number(rows_copy(points), "above_roof", 1);
    g_autoptr(GPtrArray) variants = rows_group(rows_sort(above, "-roof_pct"), "arch label");
    for (unsigned i = 0; i < variants->len; i++) {
        const RooflinePoint *highest = rows_at(variants->pdata[i], 0);
        double others = (double)rows_length(variants->pdata[i]) - 1;
        const char *share = "", *other_sizes = "";
        if (has_value(highest->roof_pct))
            share = intern_printf(", at %s of it", format_quantity(highest->roof_pct, "%"));
        if (others > 0)
            other_sizes =
                intern_printf(", like %s", format_count(others, "other size", "other sizes"));
        diag_warn(computation->diagnostics, "above-roof", highest->place,
                  "%s is above its roof%s%s: %s", roofline_describe(highest, highest->label), share,
                  other_sizes,
                  highest->peak_pct > 100 ? "a count or the compute ceiling is wrong"
                                          : "it ran from cache, or a count is wrong");
    }
}

void roofline_place_points(const Computation *computation, const Rows *points) {
    g_autoptr(GPtrArray) machines = machines_new(computation, points);
    g_autoptr(Rows) rated = rows_keep_present(rows_copy(points), "performance");
    g_autoptr(GPtrArray) groups = rows_group(rated, "arch source unit threads");
    POINTERS_FOREACH (const Rows, group, groups) {
        MachineChoice choice = machines_choose(computation, machines, rows_at(group, 0));
        if (!choice.compute && !choice.memory)
            continue;
        ROWS_FOREACH (RooflinePoint, point, group)
            place(computation->results, point, choice);
        if (choice.compute)
            check_precisions(computation, group, choice.compute);
    }
    if (!machines->len && rows_length(rated))
        diag_note(computation->diagnostics, "no-ceilings", NOWHERE,
                  "there are no ceilings, so the points are drawn without a roof")
            ->hint = "set roofline.roofs, or add ceilings from ERT, STREAM or rocprof-compute";
    warn_of_points_above(computation, points);
}
