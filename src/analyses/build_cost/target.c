/* From a target's steps to its units, totals and summary. */
#include "analyses/build_cost/target.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "records/dimensions.h"
#include "records/metrics.h"
#include "table/format.h"

#include <string.h>

Target *target_new(const Computation *computation, const char *tool, const char *name,
                   const char *source) {
    Target *target = g_new0(Target, 1);
    target->computation = computation;
    target->steps = array_new(TargetStep);
    row_clear(&build_summary_schema, &target->summary);
    target->summary.target = name;
    target->summary.tool = tool;
    target->summary.source = source;
    return target;
}

void target_free(Target *target) {
    g_array_unref(target->steps);
    g_free(target);
}

TargetStep *target_add_step(Target *target, const char *unit, const char *part, double duration_s) {
    return array_push(target->steps, &(TargetStep){.unit = unit,
                                                   .part = part,
                                                   .duration_s = duration_s,
                                                   .size_bytes = NAN,
                                                   .failed = NAN,
                                                   .start_s = NAN,
                                                   .end_s = NAN,
                                                   .weighted_s = NAN,
                                                   .frontend_s = NAN,
                                                   .backend_s = NAN});
}

int chosen_build(const Computation *computation, const GPtrArray *builds) {
    if (setting_is(computation->settings, "build_cost.build", "latest"))
        return -1;
    bool wants_last = setting_is(computation->settings, "build_cost.build", "last");
    int chosen = -1;
    for (int i = 0; i < (int)builds->len; i++)
        if (chosen < 0 || wants_last ||
            rows_length(builds->pdata[i]) >= rows_length(builds->pdata[chosen]))
            chosen = i;
    return chosen;
}

void target_set_build(Target *target, int chosen, double known_steps) {
    const char *build =
        chosen < 0 ? "latest" : setting_text(target->computation->settings, "build_cost.build");
    const BuildTerms *terms = build_terms(&target->summary);
    target->summary.build = build;
    target->summary.known_steps = known_steps;
    target->summary.incremental = 2.0 * target->steps->len < known_steps;
    if (target->summary.incremental == 0)
        return;
    diag_warn(target->computation->diagnostics, intern_printf("%s-incremental", terms->tool),
              (Place){target->summary.source, 0},
              "the %s build is a small incremental one: it ran %s of the log's %s", build,
              format_integer(target->steps->len),
              format_count(known_steps, terms->step, terms->steps))
        ->hint = "set build_cost.build to latest for the cost of every output";
}

/* CMake keeps a directory's objects below CMakeFiles/TARGET.dir, and meson below TARGET.p. */
const char *output_directory(const char *output) {
    static const char *const markers[] = {"/CMakeFiles/", ".dir/", ".p/"};
    for (size_t i = 0; i < G_N_ELEMENTS(markers); i++) {
        const char *marker = strstr(output, markers[i]);
        if (marker)
            return intern_n(output, strchr(marker, '/') - output);
    }
    const char *slash = strrchr(output, '/');
    return slash ? intern_n(output, slash - output) : "(top level)";
}

static int compare_units(gconstpointer a, gconstpointer b) {
    return text_compare_natural(((const TargetStep *)a)->unit, ((const TargetStep *)b)->unit);
}

/* Returns the rows added, in natural order. */
static Rows *add_units(Target *target) {
    Table *table = dataset_table(target->computation->results, &build_cost_schema);
    size_t first = table_length(table);
    g_array_sort(target->steps, compare_units);
    BuildCost *unit = NULL;
    ARRAY_FOREACH (const TargetStep, step, target->steps) {
        if (!unit || unit->unit != step->unit || !target->summary.soc) {
            unit = table_append(table);
            unit->target = target->summary.target;
            unit->unit = step->unit;
            unit->part = step->part;
            unit->file_type = step->file_type;
            unit->frontend_s = step->frontend_s;
            unit->backend_s = step->backend_s;
        }
        unit->duration_s = add_present(unit->duration_s, step->duration_s);
        unit->weighted_s = add_present(unit->weighted_s, step->weighted_s);
        unit->size_bytes = add_present(unit->size_bytes, step->size_bytes);
        unit->failed = fmax(unit->failed, step->failed);
    }
    Rows *units = rows_new(&build_cost_schema);
    for (size_t i = first; i < table_length(table); i++)
        rows_add(units, table_row(table, i));
    return units;
}

static double units_for_share(const Rows *longest_first, double sum_s, double share) {
    size_t count = 0;
    for (double sum = 0; count < rows_length(longest_first) && sum < share * sum_s * (1 - 1e-12);)
        sum += ((const BuildCost *)rows_at(longest_first, count++))->duration_s;
    return sum_s > 0 ? (double)count : NAN;
}

static void summarise(Target *target, const Rows *longest_first) {
    BuildSummary *summary = &target->summary;
    summary->steps = target->steps->len;
    summary->failed = 0;
    ARRAY_FOREACH (const TargetStep, step, target->steps)
        summary->failed += step->failed == 1;
    summary->sum_s = rows_sum(longest_first, "duration_s");
    summary->size_bytes = rows_sum(longest_first, "size_bytes");
    summary->parallelism = ratio(summary->sum_s, summary->busy_s);
    summary->serial_pct = 100 * ratio(summary->serial_s, summary->busy_s);
    const BuildCost *top_weighted = rows_largest(longest_first, "weighted_s");
    if (top_weighted) {
        summary->top_weighted_unit = top_weighted->unit;
        summary->top_weighted_pct = 100 * ratio(top_weighted->weighted_s, summary->busy_s);
    }
    summary->units = (double)rows_length(longest_first);
    summary->units_80 = units_for_share(longest_first, summary->sum_s, 0.8);
    dataset_append_copy(target->computation->results, &build_summary_schema, summary);
}

static const char *dimensions_of(const Target *target) {
    if (target->summary.soc)
        return dimensions_add(NULL, "target", target->summary.soc);
    return dimensions_add(dimensions_add(NULL, "tool", target->summary.tool), "profile",
                          target->summary.profile);
}

static void track_total(const Target *target, const char *id, const Rows *units) {
    const Column *column = schema_column(&build_summary_schema, id);
    if (cell_is_missing(&target->summary, column))
        return;
    Metric *metric =
        metrics_track(target->computation->results, build_tracked_name(&target->summary), id,
                      &target->summary, column);
    metric->source = target->summary.source;
    metric->dimensions = dimensions_of(target);
    if (target->is_incomplete)
        metric->failed = 1;
    else if (text_equal(id, "sum_s"))
        track_steps(metric, &target->summary, units);
    else if (text_equal(id, "frontend_s") && target->details)
        track_front_end(metric, target->details);
}

static void track_operator(const Target *target, const BuildTotal *total) {
    Metric *metric = metrics_track(
        target->computation->results, intern_printf("%s, %s", total->name, target->summary.soc),
        "build_time", total, schema_column(&build_totals_schema, "duration_s"));
    metric->source = target->summary.source;
    metric->dimensions =
        dimensions_join(dimensions_add(NULL, "op", total->name), dimensions_of(target));
    metric->failed = total->failed > 0;
}

/* Adds up the units by `column`, costliest first. */
static void add_totals(const Target *target, const Rows *units, const char *column,
                       const char *by) {
    g_autoptr(GPtrArray) groups = rows_group(units, column);
    g_autoptr(Table) totals = table_new(&build_totals_schema);
    POINTERS_FOREACH (const Rows, members, groups) {
        BuildTotal *total = table_append(totals);
        total->target = target->summary.target;
        total->by = by;
        total->name = cell_text(rows_at(members, 0), schema_column(&build_cost_schema, column));
        total->units = (double)rows_length(members);
        total->failed = rows_sum(members, "failed");
        total->duration_s = rows_sum(members, "duration_s");
        total->share_pct = 100 * ratio(total->duration_s, target->summary.sum_s);
        total->weighted_s = rows_sum(members, "weighted_s");
        total->size_bytes = rows_sum(members, "size_bytes");
    }
    table_sort(totals, "-duration_s name");
    dataset_append_table(target->computation->results, totals);
    if (target->summary.soc)
        TABLE_FOREACH (const BuildTotal, total, totals)
            track_operator(target, total);
}

void target_finish(Target *target) {
    if (!target->steps->len)
        return;
    target_schedule(target);
    g_autoptr(Rows) units = rows_sort(add_units(target), "-duration_s");
    summarise(target, units);
    track_total(target, "sum_s", units);
    track_total(target, "frontend_s", units);
    track_total(target, "backend_s", units);
    const BuildTerms *terms = build_terms(&target->summary);
    add_totals(target, units, "part", terms->part);
    if (terms->type)
        add_totals(target, units, "file_type", terms->type);
    target_plan_workers(target, units);
}
