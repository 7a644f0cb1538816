#include "analyses/build_cost/build_cost.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "records/build.h"
#include "records/metrics.h"
#include "stats/summary.h"

#include <string.h>

static const char *operator_of(const char *op) {
    return g_str_has_suffix(op, "_apt") ? intern_n(op, strlen(op) - strlen("_apt")) : op;
}

static bool is_listed(const Computation *computation, const char *key, const char *op) {
    const char *const *globs = setting_list(computation->settings, key);
    return text_glob_any(globs, operator_of(op)) ||
           text_glob_any(globs, intern_printf("%s_apt", operator_of(op)));
}

/* The last record of each variant that is not excluded. */
static Rows *latest_builds(const Computation *computation) {
    g_autoptr(Rows) all =
        rows_sort(rows_in(computation->records, &kernel_builds_schema), "soc op index");
    g_autoptr(GPtrArray) variants = rows_group(all, "soc op index");
    Rows *latest = rows_new(&kernel_builds_schema);
    for (unsigned i = 0; i < variants->len; i++) {
        const KernelBuild *last = rows_at(variants->pdata[i], rows_length(variants->pdata[i]) - 1);
        if (!is_listed(computation, "build_cost.exclude", last->op))
            rows_add(latest, last);
    }
    return latest;
}

static void add_units(const Computation *computation, const Rows *builds) {
    const KernelBuild *first = rows_at(builds, 0);
    const char *name = operator_of(first->op);
    Table *units = dataset_table(computation->results, &build_cost_schema);
    if (is_listed(computation, "build_cost.merge", first->op)) {
        table_append_copy(units, &(BuildCost){first->soc, intern_printf("%s,1-0", name), name,
                                              rows_sum(builds, "duration_s"),
                                              rows_sum(builds, "size_bytes")});
        return;
    }
    g_autoptr(Rows) scripts = rows_in(computation->records, &kernel_scripts_schema);
    rows_keep_text(rows_keep_text(scripts, "soc", first->soc), "op", first->op);
    size_t count = rows_length(rows_length(scripts) ? scripts : builds);
    ROWS_FOREACH (const KernelBuild, build, builds)
        table_append_copy(
            units, &(BuildCost){build->soc, intern_printf("%s,%zu-%.0f", name, count, build->index),
                                name, build->duration_s, build->size_bytes});
}

static void add_summary(Dataset *results, const Rows *builds) {
    g_autoptr(GArray) spans = array_new(Interval);
    BuildSummary *summary = dataset_append(results, &build_summary_schema);
    summary->failed = 0;
    ROWS_FOREACH (const KernelBuild, build, builds) {
        summary->target = build->soc;
        summary->failed += !present(build->size_bytes);
        if (build->end_s >= build->start_s)
            array_push(spans, &(Interval){build->start_s, build->end_s});
    }
    summary->steps = (double)rows_length(builds);
    summary->sum_s = rows_sum(builds, "duration_s");
    summary->busy_s = stats_union_length((Interval *)(void *)spans->data, spans->len);
    summary->parallelism = ratio(summary->sum_s, summary->busy_s);
    metrics_track(results, summary->target, "sum_s", summary,
                  schema_column(&build_summary_schema, "sum_s"));
}

static void add_totals(Dataset *results, const char *target) {
    g_autoptr(Rows) units = rows_keep_text(rows_in(results, &build_cost_schema), "target", target);
    g_autoptr(GPtrArray) groups = rows_group(units, "group");
    double sum_s = rows_sum(units, "duration_s");
    for (unsigned i = 0; i < groups->len; i++) {
        const Rows *members = groups->pdata[i];
        BuildTotal *total = dataset_append(results, &build_totals_schema);
        total->target = target;
        total->group = ((const BuildCost *)rows_at(members, 0))->group;
        total->units = (double)rows_length(members);
        total->duration_s = rows_sum(members, "duration_s");
        total->share_pct = 100 * ratio(total->duration_s, sum_s);
        total->size_bytes = rows_sum(members, "size_bytes");
        metrics_track(results, intern_printf("%s, %s", total->group, target), "build_time", total,
                      schema_column(&build_totals_schema, "duration_s"));
    }
}

void build_cost_compute(const Computation *computation) {
    g_autoptr(Rows) builds = latest_builds(computation);
    g_autoptr(GPtrArray) targets = rows_group(builds, "soc");
    for (unsigned i = 0; i < targets->len; i++) {
        g_autoptr(GPtrArray) operators = rows_group(targets->pdata[i], "op");
        for (unsigned k = 0; k < operators->len; k++)
            add_units(computation, operators->pdata[k]);
        add_summary(computation->results, targets->pdata[i]);
        add_totals(computation->results, ((const KernelBuild *)rows_at(targets->pdata[i], 0))->soc);
    }
}
