/* Nsight Compute's text or CSV. The launches of one kernel add up to one run. */
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "readers/benchmarks/failures.h"
#include "readers/benchmarks/measurement.h"
#include "readers/ops/events.h"
#include "readers/reader.h"
#include "readers/roofline/ncu_counters.h"
#include "records/kernels.h"
#include "records/pipes.h"

#include <string.h>

#define COLLECT_HINT                                                                               \
    "run ncu with --set roofline --page raw, or with --metrics gpu__time_duration.sum,"            \
    "dram__bytes.sum and sm__sass_thread_inst_executed_op_{d,f,h}{add,mul,fma}_pred_on.sum"

typedef struct {
    const char *name, *arch;
    Place place;
    unsigned most_metrics; /* of any of its launches */
    double launches, seconds;
    GArray *usages; /* NcuUsage: the sum of the amounts, and the highest peak */
    bool has_uncounted_tensor_work;
} Kernel;

/* The kernels that each warning is about. */
typedef struct {
    GPtrArray *no_time, *no_flops, *no_bytes, *some_flops, *no_tensor_flops;
} MissingMetrics;

static bool probe(Source *source) {
    if (may_hold_console_output(source) && ncu_has_text(source))
        return true;
    return ncu_has_header(source) && !source_has_extension(source, "md|rst|py|ipynb");
}

/* "gemm<float>" for "void gemm<float>(float *, int)". */
static const char *without_parameters(const char *signature) {
    const char *start = signature + (g_str_has_prefix(signature, "void ") ? strlen("void ") : 0);
    if (!g_str_has_suffix(start, ")"))
        return intern(start);
    int depth = 0;
    for (const char *at = start + strlen(start) - 1; at > start; at--) {
        depth += (*at == ')') - (*at == '(');
        if (depth == 0)
            return intern_n(start, at - start);
    }
    return intern(start);
}

/* The same without namespaces. */
static const char *short_name(const char *signature) {
    g_autoptr(GRegex) qualifier =
        g_regex_new("(?:\\b\\w++|<unnamed>|\\(anonymous namespace\\))::", 0, 0, NULL);
    g_autofree char *name =
        g_regex_replace_literal(qualifier, without_parameters(signature), -1, 0, "", 0, NULL);
    return name && *name ? intern(name) : signature;
}

static void kernel_free(gpointer data) {
    Kernel *kernel = data;
    g_array_unref(kernel->usages);
    g_free(kernel);
}

static Kernel *kernel_of(GPtrArray *kernels, GHashTable *by_key, const NcuLaunch *launch) {
    const char *key = intern_printf("%s %s", launch->arch ? launch->arch : "", launch->kernel);
    Kernel *kernel = g_hash_table_lookup(by_key, key);
    if (kernel)
        return kernel;
    kernel = g_new(Kernel, 1);
    *kernel = (Kernel){.name = launch->kernel,
                       .arch = launch->arch,
                       .place = launch->place,
                       .usages = array_new(NcuUsage)};
    g_hash_table_insert(by_key, (gpointer)key, kernel);
    g_ptr_array_add(kernels, kernel);
    return kernel;
}

static NcuUsage *find_usage(const GArray *usages, const char *name) {
    ARRAY_FOREACH (NcuUsage, usage, usages)
        if (text_equal(usage->name, name))
            return usage;
    return NULL;
}

static void add_launch(Kernel *kernel, const NcuLaunch *launch) {
    double seconds = ncu_seconds(launch) * launch->count, tensor_flops = 0;
    kernel->launches += launch->count;
    kernel->seconds += seconds;
    g_autoptr(GArray) usages = ncu_usage(launch);
    ARRAY_FOREACH (NcuUsage, usage, usages) {
        usage->amount *= launch->count;
        tensor_flops += pipe_is_tensor(usage->name) ? usage->amount : 0;
        NcuUsage *sum = find_usage(kernel->usages, usage->name);
        if (!sum) {
            array_push(kernel->usages, usage);
            continue;
        }
        sum->amount += usage->amount;
        sum->peak = fmax(sum->peak, usage->peak);
    }
    kernel->has_uncounted_tensor_work |= tensor_flops == 0 && ncu_used_tensor_cores(launch);
}

/* A launch with fewer metrics than its kernel's others would distort their sums. So would the last
 * launch of a file that was cut short, even if it is its kernel's only one. */
static GPtrArray *add_up_launches(Source *source, const GPtrArray *launches) {
    GPtrArray *kernels = g_ptr_array_new_with_free_func(kernel_free);
    g_autoptr(GHashTable) by_key = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < launches->len; i++) {
        const NcuLaunch *launch = launches->pdata[i];
        Kernel *kernel = kernel_of(kernels, by_key, launch);
        kernel->most_metrics = MAX(kernel->most_metrics, g_hash_table_size(launch->metrics));
    }
    for (unsigned i = 0; i < launches->len; i++) {
        const NcuLaunch *launch = launches->pdata[i];
        Kernel *kernel = kernel_of(kernels, by_key, launch);
        unsigned expected = kernel->most_metrics, found = g_hash_table_size(launch->metrics);
        const NcuLaunch *previous = i > 0 ? launches->pdata[i - 1] : NULL;
        if (i + 1 == launches->len && previous && previous->arch == launch->arch)
            expected = MAX(expected, g_hash_table_size(previous->metrics));
        if (found == expected)
            add_launch(kernel, launch);
        else
            source_skip_row(source, launch->place.line, "ncu-incomplete-launch",
                            "this launch of %s has %u of the %u metrics that others have",
                            text_shorten(short_name(launch->kernel), 60), found, expected);
    }
    return kernels;
}

static void add_usages(const Kernel *kernel, Dataset *records) {
    ARRAY_FOREACH (const NcuUsage, usage, kernel->usages) {
        KernelUsage row = {.variant = kernel->name,
                           .arch = kernel->arch,
                           .scope = kernel->place.path,
                           .kind = usage->kind,
                           .name = usage->name,
                           .amount = usage->amount};
        if (usage->amount > 0)
            dataset_append_copy(records, &kernel_usages_schema, &row);
    }
}

/* The peaks that the kernel saw; the analysis keeps the highest of each. Without DRAM's, a cache
 * would pass for the slowest memory. */
static void add_ceilings(const Kernel *kernel, Dataset *records) {
    const NcuUsage *dram = find_usage(kernel->usages, "DRAM");
    ARRAY_FOREACH (const NcuUsage, usage, kernel->usages) {
        bool is_compute = text_equal(usage->kind, "compute");
        MachineCeiling ceiling = {.path = kernel->place.path,
                                  .kind = usage->kind,
                                  .name = usage->name,
                                  .value = usage->peak / 1e9,
                                  .tool = TOOL_NSIGHT_COMPUTE,
                                  .processor = PROCESSOR_NVIDIA,
                                  .arch = kernel->arch,
                                  .pipe = is_compute ? usage->name : NULL};
        if (usage->peak > 0 && (is_compute || (dram && dram->peak > 0)))
            dataset_append_copy(records, &machine_ceilings_schema, &ceiling);
    }
}

static KernelRun run_of(const Kernel *kernel) {
    KernelRun run;
    row_clear(&kernel_runs_schema, &run);
    run.variant = kernel->name;
    run.label = short_name(kernel->name);
    run.arch = kernel->arch;
    run.scope = kernel->place.path;
    run.processor = PROCESSOR_NVIDIA;
    run.launches = kernel->launches;
    run.seconds = kernel->seconds;
    run.place = kernel->place;
    double most_flops = 0;
    ARRAY_FOREACH (const NcuUsage, usage, kernel->usages) {
        if (text_equal(usage->name, "DRAM"))
            run.bytes = usage->amount;
        if (!text_equal(usage->kind, "compute"))
            continue;
        run.flops = add_present(run.flops, usage->amount);
        if (usage->amount > most_flops) {
            most_flops = usage->amount;
            run.pipe = usage->name;
        }
    }
    return run;
}

static bool has_partial_counts(const Kernel *kernel) {
    ARRAY_FOREACH (const NcuUsage, usage, kernel->usages)
        if (usage->is_partial)
            return true;
    return false;
}

static void list_if(bool condition, GPtrArray *list, const KernelRun *run) {
    if (condition)
        g_ptr_array_add(list, (gpointer)text_shorten(run->label, 40));
}

static void add_kernel(const Kernel *kernel, const MissingMetrics *missing, Dataset *records) {
    KernelRun run = run_of(kernel);
    list_if(!(run.seconds > 0), missing->no_time, &run);
    if (!(run.seconds > 0))
        return;
    list_if(!has_value(run.flops), missing->no_flops, &run);
    if (!has_value(run.flops))
        return;
    list_if(!has_value(run.bytes), missing->no_bytes, &run);
    list_if(has_partial_counts(kernel), missing->some_flops, &run);
    list_if(kernel->has_uncounted_tensor_work, missing->no_tensor_flops, &run);
    dataset_append_copy(records, &kernel_runs_schema, &run);
    add_usages(kernel, records);
    add_ceilings(kernel, records);
}

static void add_op_profile(const Source *source, const GPtrArray *kernels, Dataset *records) {
    const OpCapture *capture = capture_new(source, "Nsight Compute");
    for (unsigned i = 0; i < kernels->len; i++) {
        const Kernel *kernel = kernels->pdata[i];
        OpTotal total = {.capture = capture,
                         .name = kernel->name,
                         .calls = kernel->launches,
                         .total_ns = kernel->seconds * 1e9};
        if (kernel->seconds > 0)
            dataset_append_copy(records, &op_totals_schema, &total);
    }
}

static void warn_of_missing(const Source *source, const GPtrArray *names, const char *problem,
                            const char *hint) {
    if (names->len)
        diag_warn(source->diagnostics, "ncu-missing-metrics", (Place){source->path, 0}, "%s: %s",
                  problem, text_list(names, 3))
            ->hint = hint;
}

static void read_ncu(Source *source, Dataset *records) {
    long error_line;
    g_autoptr(GPtrArray) launches = ncu_read_launches(source, &error_line);
    if (error_line && launches->len)
        run_failure_add(source, records, error_line, TOOL_NSIGHT_COMPUTE, NULL,
                        "ncu reported an error, so kernels may be missing");
    g_autoptr(GPtrArray) kernels = add_up_launches(source, launches);
    g_autoptr(GPtrArray) no_time = g_ptr_array_new();
    g_autoptr(GPtrArray) no_flops = g_ptr_array_new();
    g_autoptr(GPtrArray) no_bytes = g_ptr_array_new();
    g_autoptr(GPtrArray) some_flops = g_ptr_array_new();
    g_autoptr(GPtrArray) no_tensor_flops = g_ptr_array_new();
    MissingMetrics missing = {.no_time = no_time,
                              .no_flops = no_flops,
                              .no_bytes = no_bytes,
                              .some_flops = some_flops,
                              .no_tensor_flops = no_tensor_flops};
    for (unsigned i = 0; i < kernels->len; i++) {
        const Kernel *kernel = kernels->pdata[i];
        if (kernel->launches > 0)
            add_kernel(kernel, &missing, records);
    }
    if (no_flops->len || no_bytes->len)
        add_op_profile(source, kernels, records);
    warn_of_missing(source, no_time, "kernels without a duration are left out", COLLECT_HINT);
    warn_of_missing(source, no_flops,
                    "kernels without flop counts are in the op profile, not on a roofline",
                    COLLECT_HINT);
    warn_of_missing(source, no_bytes, "kernels without DRAM traffic have no intensity",
                    COLLECT_HINT);
    warn_of_missing(source, some_flops,
                    "flops may be too low, as only some of add, mul and fma were counted",
                    COLLECT_HINT);
    warn_of_missing(source, no_tensor_flops, "flops leave out the work done on tensor cores",
                    "add --metrics 'regex:sm__ops_path_tensor_.*'; integer operations never count");
}

const Reader ncu_reader = {
    .name = "ncu",
    .description = "Nsight Compute's text, or its CSV, long or raw",
    .command = "ncu --set roofline --csv --page raw --print-units base --log-file FILE COMMAND",
    .probe = probe,
    .read = read_ncu,
    .anywhere = true,
};
