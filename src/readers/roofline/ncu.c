/* Nsight Compute's text or CSV. The launches of one kernel add up to one run. */
#include "base/intern.h"
#include "base/keyed.h"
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

/* What a kernel may lack; one warning names all the kernels that do. */
typedef enum { NO_TIME, NO_FLOPS, NO_BYTES, SOME_FLOPS, NO_TENSOR_FLOPS, LACK_COUNT } Lack;

static const struct {
    const char *problem, *hint;
} lack_texts[LACK_COUNT] = {
    {"kernels without a duration are left out", COLLECT_HINT},
    {"kernels without flop counts are in the op profile, not on a roofline", COLLECT_HINT},
    {"kernels without DRAM traffic have no intensity", COLLECT_HINT},
    {"flops may be too low, as only some of add, mul and fma were counted", COLLECT_HINT},
    {"flops leave out the work done on tensor cores",
     "add --metrics 'regex:sm__ops_path_tensor_.*'; integer operations never count"},
};

typedef struct {
    const char *name, *arch;
    Place place;
    unsigned most_metrics; /* of any of its launches */
    double launches, seconds;
    GArray *usages; /* NcuUsage: the sum of the amounts, and the highest peak */
    bool lacks[LACK_COUNT];
} Kernel;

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

static Kernel *kernel_of(Keyed *kernels, const NcuLaunch *launch) {
    Kernel *kernel = KEYED_GET(kernels, TEXT_KEY(launch->arch, launch->kernel), Kernel,
                               launch->kernel, launch->arch, launch->place);
    if (!kernel->usages)
        kernel->usages = array_new(NcuUsage);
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
    kernel->lacks[NO_TENSOR_FLOPS] |= tensor_flops == 0 && ncu_used_tensor_cores(launch);
}

/* A launch with fewer metrics than its kernel's others would distort their sums. So would the last
 * launch of a file that was cut short, even if it is its kernel's only one. */
static GPtrArray *add_up_launches(Source *source, const GPtrArray *launches) {
    g_autoptr(Keyed) kernels = keyed_new(kernel_free);
    POINTERS_FOREACH (const NcuLaunch, launch, launches) {
        Kernel *kernel = kernel_of(kernels, launch);
        kernel->most_metrics = MAX(kernel->most_metrics, g_hash_table_size(launch->metrics));
    }
    for (unsigned i = 0; i < launches->len; i++) {
        const NcuLaunch *launch = launches->pdata[i];
        Kernel *kernel = kernel_of(kernels, launch);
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
    return g_ptr_array_ref(kernels->items);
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

static void add_kernel(Kernel *kernel, Dataset *records) {
    KernelRun run = run_of(kernel);
    if (!(run.seconds > 0) || !has_value(run.flops)) {
        kernel->lacks[run.seconds > 0 ? NO_FLOPS : NO_TIME] = true;
        kernel->lacks[NO_TENSOR_FLOPS] = false;
        return;
    }
    kernel->lacks[NO_BYTES] = !has_value(run.bytes);
    ARRAY_FOREACH (const NcuUsage, usage, kernel->usages)
        kernel->lacks[SOME_FLOPS] |= usage->is_partial;
    dataset_append_copy(records, &kernel_runs_schema, &run);
    add_usages(kernel, records);
    add_ceilings(kernel, records);
}

static void add_op_profile(const Source *source, const GPtrArray *kernels, Dataset *records) {
    const OpCapture *capture = capture_new(source, "Nsight Compute");
    POINTERS_FOREACH (const Kernel, kernel, kernels) {
        OpTotal total = {.capture = capture,
                         .name = kernel->name,
                         .calls = kernel->launches,
                         .total_ns = kernel->seconds * 1e9};
        if (kernel->seconds > 0)
            dataset_append_copy(records, &op_totals_schema, &total);
    }
}

static void warn_of_lack(const Source *source, const GPtrArray *kernels, Lack lack) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    POINTERS_FOREACH (const Kernel, kernel, kernels)
        if (kernel->lacks[lack])
            g_ptr_array_add(names, (gpointer)text_shorten(short_name(kernel->name), 40));
    if (names->len)
        diag_warn(source->diagnostics, "ncu-missing-metrics", (Place){source->path, 0}, "%s: %s",
                  lack_texts[lack].problem, text_list(names, 3))
            ->hint = lack_texts[lack].hint;
}

static void read_ncu(Source *source, Dataset *records) {
    long error_line;
    g_autoptr(GPtrArray) launches = ncu_read_launches(source, &error_line);
    if (error_line && launches->len)
        run_failure_add(source, records, error_line, TOOL_NSIGHT_COMPUTE, NULL,
                        "ncu reported an error, so kernels may be missing");
    g_autoptr(GPtrArray) kernels = add_up_launches(source, launches);
    bool needs_op_profile = false;
    POINTERS_FOREACH (Kernel, kernel, kernels) {
        if (kernel->launches > 0)
            add_kernel(kernel, records);
        needs_op_profile |= kernel->lacks[NO_FLOPS] || kernel->lacks[NO_BYTES];
    }
    if (needs_op_profile)
        add_op_profile(source, kernels, records);
    for (Lack lack = 0; lack < LACK_COUNT; lack++)
        warn_of_lack(source, kernels, lack);
}

const Reader ncu_reader = {
    .name = "ncu",
    .description = "Nsight Compute's text, or its CSV, long or raw",
    .command = "ncu --set roofline --csv --page raw --print-units base --log-file FILE COMMAND",
    .probe = probe,
    .read = read_ncu,
    .anywhere = true,
};
