/* What to look at first: the things that take much of a profile's time, ranked by that time. */
#include "analyses/ops/profile.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "table/format.h"

#define LEAST_SHARE 0.02

enum { MOST_ITEMS = 5, FEW_CORES_DIVISOR = 4 };

typedef struct {
    const OpProfile *profile;
    const OpSummary *summary;
    Table *items; /* OpAdvice */
} AdviceList;

/* "983 µs (8.44%)". */
static const char *cost_text(const AdviceList *list, double time_us) {
    return intern_printf("%s (%s)", format_us(time_us),
                         format_quantity(100 * ratio(time_us, list->summary->total_us), "%"));
}

static const char *calls_text(double count) {
    return format_count(round(count), "call", "calls");
}

static void add_item(const AdviceList *list, const char *subject, double time_us,
                     const char *evidence) {
    if (time_us >= LEAST_SHARE * list->summary->total_us)
        table_append_copy(list->items, &(OpAdvice){.source = list->summary->source,
                                                   .rank = NAN,
                                                   .subject = subject,
                                                   .time_us = time_us,
                                                   .evidence = evidence});
}

static void advise_on_top_name(const AdviceList *list, const Rows *groups) {
    g_autoptr(Rows) top = rows_keep_text(rows_copy(groups), "name", list->summary->top_op);
    double time_us = rows_sum(top, "total_us");
    add_item(list, list->summary->top_op, time_us,
             intern_printf("%s in %s, more than any other op.", cost_text(list, time_us),
                           calls_text(rows_sum(top, "count"))));
}

static void advise_on_role(const AdviceList *list, const Rows *groups, OpRole role,
                           const char *subject) {
    g_autoptr(Rows) members = rows_new(groups->schema);
    ROWS_FOREACH (const OpGroup, group, groups) {
        OpRole its_role = profile_name(list->profile, group->op)->role;
        if (its_role == role || (its_role == OP_COPIES && role == OP_MOVES_DATA))
            rows_add(members, group);
    }
    g_autoptr(GPtrArray) names = rows_distinct(members, "name");
    double time_us = rows_sum(members, "total_us");
    if (names->len > 1 || (names->len && names->pdata[0] != list->summary->top_op))
        add_item(list, subject, time_us,
                 intern_printf("%s in %s of %s.", cost_text(list, time_us),
                               calls_text(rows_sum(members, "count")), text_list(names, 3)));
}

static void advise_on_matmuls(const AdviceList *list) {
    g_autoptr(Rows) unbound =
        rows_keep_text(profile_rows(list->profile, &op_matmuls_schema), "bound", "neither");
    g_autoptr(Rows) slow = rows_new(unbound->schema);
    ROWS_FOREACH (const OpMatmul, matmul, unbound) {
        double peak =
            matmul_least_dram_peak(list->profile->computation->settings, list->summary, matmul);
        if (!(100 * matmul->dram_gb_s / peak >= BOUND_PCT))
            rows_add(slow, matmul);
    }
    const OpMatmul *worst = rows_largest(slow, "kernel_us");
    double time_us = rows_sum(slow, "kernel_us");
    if (worst)
        add_item(
            list, "Matmuls far from both peaks", time_us,
            intern_printf("%s in %s. The costliest, %s at %s, reaches %s of the peak of its %s.",
                          cost_text(list, time_us), calls_text(rows_sum(slow, "count")),
                          worst->shape, worst->fidelity, format_quantity(worst->flops_pct, "%"),
                          format_count(worst->cores, "core", "cores")));
}

/* Collectives and DRAM-sharded matmuls use few cores by design. */
static bool could_use_more_cores(const OpProfile *profile, const OpEvent *event, int most_cores) {
    return event->launch->cores && event->launch->cores * FEW_CORES_DIVISOR <= most_cores &&
           !event->launch->matmul.dram_sharded &&
           profile_name(profile, event->name)->role != OP_COLLECTIVE;
}

static void advise_on_cores(const AdviceList *list) {
    const OpProfile *profile = list->profile;
    int most_cores = 0;
    ARRAY_FOREACH (const Op, op, profile->ops)
        most_cores = MAX(most_cores, op->first->launch->cores);
    const Op *longest = NULL;
    double time_us = 0, count = 0;
    ARRAY_FOREACH (const Pass, pass, profile->passes) {
        for (guint i = 0; pass->weight > 0 && i < pass->ops->len; i++) {
            const Op *op = pass->ops->pdata[i];
            if (!has_value(op->time_ns) || !could_use_more_cores(profile, op->first, most_cores))
                continue;
            time_us += pass->weight * op->time_ns / 1e3;
            count += pass->weight;
            if (!longest || op->time_ns > longest->time_ns)
                longest = op;
        }
    }
    if (longest)
        add_item(list, "Ops on few cores", time_us,
                 intern_printf(
                     "%s in %s on at most %d cores, where other ops use %d. The longest is "
                     "%s, on %d.",
                     cost_text(list, time_us), calls_text(count), most_cores / FEW_CORES_DIVISOR,
                     most_cores, profile_name(profile, longest->first->name)->short_name,
                     longest->first->launch->cores));
}

static void advise_on_skew(const AdviceList *list) {
    enum { MOST_NAMED = 2 };
    g_autoptr(Rows) ops = rows_keep_first(profile_rows(list->profile, &op_skew_schema), MOST_NAMED);
    double time_us = list->summary->skew_us;
    if (!rows_length(ops))
        return;
    GString *evidence = g_string_new(NULL);
    g_string_printf(evidence, "%s is spent waiting for the slowest device.",
                    cost_text(list, time_us));
    ROWS_FOREACH (const OpSkew, op, ops)
        if (op == rows_at(ops, 0) || op->skew_us >= time_us / 10)
            g_string_append_printf(evidence, " %s accounts for %s, of which %s on device %.0f.",
                                   text_shorten(op->name, 60), format_us(op->skew_us),
                                   format_us(op->device_lag_us), op->device);
    add_item(list, "Skew between devices", time_us, intern_take_string(evidence));
}

/* Gaps longer than the ops, or with compilation in them, say nothing about a steady run. */
static void advise_on_host(const AdviceList *list) {
    const OpSummary *summary = list->summary;
    if (summary->gap_us <= summary->total_us && !has_value(summary->compiled_ops))
        add_item(list, "Gaps between ops", summary->gap_us,
                 intern_printf("%s in which the device waits, in addition to the op time.",
                               format_us(summary->gap_us)));
    g_autoptr(Rows) host = profile_rows(list->profile, &op_host_schema);
    const OpGroup *top = rows_largest(host, "total_us");
    if (top && !has_value(summary->replays))
        add_item(list, "Ops on the host", summary->host_us,
                 intern_printf("%s in %s, in addition to the op time; %s takes %s.",
                               format_us(summary->host_us), calls_text(summary->host_ops),
                               top->name, format_us(top->total_us)));
}

/* A device that is mostly idle gets a callout instead. */
static void advise_on_idle_time(const AdviceList *list) {
    const OpSummary *summary = list->summary;
    g_autoptr(Rows) gaps = profile_rows(list->profile, &op_gaps_schema);
    const OpGap *longest = rows_at(gaps, 0);
    if (longest && !list->profile->capture->in_lockstep && summary->busy_pct >= MOSTLY_IDLE_PCT)
        add_item(list, "Idle time", summary->idle_us,
                 intern_printf("%s in which no op runs. The longest gap is %s, before %s.",
                               format_us(summary->idle_us), format_us(longest->gap_us),
                               text_shorten(longest->after, 60)));
}

void profile_add_advice(OpProfile *profile) {
    /* The tables hold a warm-up too, which says nothing of what to improve. */
    if (!(profile->summary.total_us > 0) || profile->warm_up_end)
        return;
    g_autoptr(Table) items = table_new(&op_advice_schema);
    g_autoptr(Rows) groups = profile_rows(profile, &op_groups_schema);
    AdviceList list = {.profile = profile, .summary = &profile->summary, .items = items};
    advise_on_top_name(&list, groups);
    advise_on_role(&list, groups, OP_COLLECTIVE, "Collectives");
    advise_on_role(&list, groups, OP_MOVES_DATA, "Copies and layout changes");
    advise_on_matmuls(&list);
    advise_on_cores(&list);
    advise_on_skew(&list);
    advise_on_host(&list);
    advise_on_idle_time(&list);
    table_sort(items, "-time_us");
    Table *advice = dataset_table(profile->computation->results, &op_advice_schema);
    for (size_t i = 0; i < MIN(table_length(items), MOST_ITEMS); i++)
        ((OpAdvice *)table_append_copy(advice, table_row(items, i)))->rank = (double)i + 1;
}
