#include "readers/roofline/ncu_counters.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "readers/roofline/ncu_names.h"
#include "records/pipes.h"

#include <string.h>

double ncu_seconds(const NcuLaunch *launch) {
    double seconds = ncu_metric(launch, "gpu__time_duration", ".sum");
    if (!has_value(seconds))
        seconds = ncu_metric(launch, "gpu__time_duration", ".avg");
    if (!has_value(seconds))
        seconds = ratio(ncu_metric(launch, "sm__cycles_elapsed", ".avg"),
                        ncu_metric(launch, "sm__cycles_elapsed", ".avg.per_second"));
    return seconds;
}

/* The clock rate of the unit, such as "dram", with which the counter's name starts. */
static double clock_rate(const NcuLaunch *launch, const char *counter) {
    g_autofree char *unit = g_strndup(counter, strcspn(counter, "_"));
    return ncu_metric(launch, unit, "__cycles_elapsed.avg.per_second");
}

/* A counter's total, from whichever of its forms was collected. */
static double total_of(const NcuLaunch *launch, const char *counter) {
    double total = ncu_metric(launch, counter, ".sum");
    if (has_value(total))
        return total;
    double rate = ncu_metric(launch, counter, ".sum.per_second");
    if (!has_value(rate))
        rate = ncu_metric(launch, counter, ".sum.per_cycle_elapsed") * clock_rate(launch, counter);
    return rate * ncu_seconds(launch);
}

static double peak_of(const NcuLaunch *launch, const char *counter) {
    double peak = ncu_metric(launch, counter, ".sum.peak_sustained_elapsed.per_second");
    if (has_value(peak))
        return peak;
    return ncu_metric(launch, counter, ".sum.peak_sustained") * clock_rate(launch, counter);
}

static void add_usage(GArray *usages, NcuUsage usage) {
    usage.name = intern(usage.name);
    if (has_value(usage.amount) || has_value(usage.peak))
        array_push(usages, &usage);
}

/* `letter` starts the names of the pipe's instructions: dadd, fmul, hfma. */
static void add_vector_pipe(GArray *usages, const NcuLaunch *launch, const char *pipe,
                            char letter) {
    static const struct {
        const char *name;
        double flops;
        bool is_on_every_gpu;
    } instructions[] = {
        {"add", 1, true},   {"mul", 1, true},   {"fma", 2, true},
        {"add2", 2, false}, {"mul2", 2, false}, {"fma2", 4, false},
    };
    NcuUsage usage = {.kind = "compute", .name = pipe, .amount = NAN};
    for (size_t i = 0; i < G_N_ELEMENTS(instructions); i++) {
        g_autofree char *counter =
            g_strdup_printf(NCU_INSTRUCTIONS "%c%s_pred_on", letter, instructions[i].name);
        double count = total_of(launch, counter);
        usage.amount = add_present(usage.amount, count * instructions[i].flops);
        usage.is_partial |= instructions[i].is_on_every_gpu && !has_value(count);
        if (text_equal(instructions[i].name, "fma"))
            usage.peak = 2 * peak_of(launch, counter);
    }
    usage.is_partial &= has_value(usage.amount);
    add_usage(usages, usage);
}

/* sm__ops_path_tensor_[op_OP_]src_SOURCE[_dst_RESULT][_sparsity_SPARSITY]. A counter without one
 * of the parts includes all those that have it. */
typedef struct {
    const char *op, *source, *result, *sparsity;
    double flops, peak;
} TensorCounter;

/* Cuts `name` at `marker`, and returns what followed; or NULL. */
static const char *cut_at(char *name, const char *marker) {
    char *at = strstr(name, marker);
    if (!at)
        return NULL;
    *at = '\0';
    return intern(at + strlen(marker));
}

static int specific_parts(const TensorCounter *counter) {
    return (counter->op != NULL) + (counter->result != NULL) + (counter->sparsity != NULL) +
           (strchr(counter->source, '_') == NULL);
}

/* The largest first; among equals the most specific, whose peak is that of the path in use. */
static int compare_counters(gconstpointer first, gconstpointer second) {
    const TensorCounter *a = first, *b = second;
    if (fabs(a->flops - b->flops) > 1e-3 * a->flops)
        return number_compare_falling(a->flops, b->flops);
    return specific_parts(b) - specific_parts(a);
}

/* Those of floating-point operations. */
static GArray *tensor_counters(const NcuLaunch *launch) {
    GArray *counters = array_new(TensorCounter);
    g_autoptr(GList) names = ncu_metric_names(launch);
    const char *previous = NULL;
    for (const GList *item = names; item; item = item->next) {
        if (!g_str_has_prefix(item->data, NCU_TENSOR_OPS) || strstr(item->data, "_src_int"))
            continue;
        const char *name = intern_n(item->data, strcspn(item->data, "."));
        if (name == previous)
            continue;
        previous = name;
        g_autofree char *rest = g_strdup(name);
        TensorCounter counter = {.flops = total_of(launch, name), .peak = peak_of(launch, name)};
        counter.sparsity = cut_at(rest, "_sparsity_");
        counter.result = cut_at(rest, "_dst_");
        counter.source = cut_at(rest, "_src_");
        counter.op = cut_at(rest, "_op_");
        if (counter.source && has_value(counter.flops))
            array_push(counters, &counter);
    }
    g_array_sort(counters, compare_counters);
    return counters;
}

static bool parts_overlap(const char *a, const char *b) {
    return !a || !b || a == b;
}

/* A source may list several precisions, as in "fp4_fp6_fp8". */
static bool counters_overlap(const TensorCounter *a, const TensorCounter *b) {
    return (strstr(a->source, b->source) || strstr(b->source, a->source)) &&
           parts_overlap(a->op, b->op) && parts_overlap(a->result, b->result) &&
           parts_overlap(a->sparsity, b->sparsity);
}

static const char *pipe_of_counter(const TensorCounter *counter) {
    g_autofree char *precision = g_strdelimit(g_ascii_strup(counter->source, -1), "_", '/');
    return intern_printf("%s %s" TENSOR_PIPE, precision,
                         text_equal(counter->sparsity, "on") ? "sparse " : "");
}

static void add_tensor_pipes(GArray *usages, const NcuLaunch *launch) {
    g_autoptr(GArray) counters = tensor_counters(launch);
    g_autoptr(GArray) counted = array_new(TensorCounter);
    ARRAY_FOREACH (const TensorCounter, counter, counters) {
        bool is_counted = false;
        ARRAY_FOREACH (const TensorCounter, other, counted)
            is_counted |= counters_overlap(counter, other);
        if (is_counted)
            continue;
        array_push(counted, counter);
        add_usage(usages, (NcuUsage){.kind = "compute",
                                     .name = pipe_of_counter(counter),
                                     .amount = counter->flops,
                                     .peak = counter->flops > 0 ? counter->peak : NAN});
    }
}

static void add_dram(GArray *usages, const NcuLaunch *launch) {
    double bytes = ncu_metric(launch, "dram__bytes", ".sum");
    if (!has_value(bytes))
        bytes = total_of(launch, "dram__bytes_read") + total_of(launch, "dram__bytes_write");
    if (!has_value(bytes))
        bytes = total_of(launch, "dram__bytes_op_read") + total_of(launch, "dram__bytes_op_write");
    if (!has_value(bytes))
        bytes = total_of(launch, "dram__bytes");
    add_usage(usages, (NcuUsage){.kind = "memory",
                                 .name = "DRAM",
                                 .amount = bytes,
                                 .peak = peak_of(launch, "dram__bytes")});
}

/* A cache's traffic and its peak come from the same counter: the first that was collected. */
static void add_cache(GArray *usages, const NcuLaunch *launch, const char *level) {
    static const struct {
        const char *level, *counter;
        double bytes;
    } counters[] = {
        {"L2", "lts__t_bytes", 1},
        {"L2", "lts__lts2xbar_cycles_active", 32},
        {"L1", "l1tex__t_bytes", 1},
        {"L1", "l1tex__lsu_writeback_active_mem_lgds", 128},
        {"L1", "l1tex__lsu_writeback_active_mem_lg", 128},
        {"L1", "l1tex__lsu_writeback_active", 128},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(counters); i++) {
        if (!text_equal(counters[i].level, level))
            continue;
        NcuUsage usage = {
            .kind = "memory",
            .name = level,
            .amount = total_of(launch, counters[i].counter) * counters[i].bytes,
            .peak = peak_of(launch, counters[i].counter) * counters[i].bytes,
        };
        if (has_value(usage.amount)) {
            add_usage(usages, usage);
            return;
        }
    }
}

GArray *ncu_usage(const NcuLaunch *launch) {
    GArray *usages = array_new(NcuUsage);
    add_vector_pipe(usages, launch, "FP64", 'd');
    add_vector_pipe(usages, launch, "FP32", 'f');
    add_vector_pipe(usages, launch, "FP16", 'h');
    add_tensor_pipes(usages, launch);
    add_dram(usages, launch);
    add_cache(usages, launch, "L2");
    add_cache(usages, launch, "L1");
    return usages;
}

bool ncu_used_tensor_cores(const NcuLaunch *launch) {
    g_autoptr(GList) names = ncu_metric_names(launch);
    for (const GList *item = names; item; item = item->next) {
        const char *name = item->data;
        bool counts_tensor_work = strstr(name, "_tensor") && !strstr(name, "peak_sustained");
        if (counts_tensor_work && ncu_metric(launch, name, "") > 0)
            return true;
    }
    return false;
}
