/* The memory bandwidth that STREAM or BabelStream measured. */
#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "readers/benchmarks/failures.h"
#include "readers/reader.h"
#include "records/kernels.h"

#include <string.h>

typedef struct {
    const char *device; /* as BabelStream names it, or NULL */
    const char *processor;
    double threads;     /* 0 when not printed */
    double array_bytes; /* missing when not printed */
    double unit_gb_s;   /* the unit of the table's rates; missing until its heading */
    double triad_gb_s, best_gb_s;
    long failed_line; /* where validation failed, or 0 */
    bool is_csv;
} StreamRun;

/* One of the rate unit that a heading names, in GB/s: "Best Rate MB/s", "MiBytes/sec",
 * "max_mbytes_per_sec". Missing for any other line. */
static double heading_unit(const char *line) {
    static const struct {
        const char *spelling;
        double gb_s;
    } units[] = {
        {"mb/s", 1e-3}, {"mbytes", 1e-3}, {"mb_per", 1e-3}, {"mib", 0x1p20 / 1e9},
        {"gb/s", 1},    {"gbytes", 1},    {"gb_per", 1},    {"gib", 0x1p30 / 1e9},
        {"tb/s", 1e3},  {"tbytes", 1e3},  {"tb_per", 1e3},  {"tib", 0x1p40 / 1e9},
    };
    if (!g_str_has_prefix(line, "Function ") && !g_str_has_prefix(line, "function,num_times,") &&
        !g_str_has_prefix(line, "Bandwidth ("))
        return NAN;
    g_autofree char *lower = g_ascii_strdown(line, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
        if (strstr(lower, units[i].spelling))
            return units[i].gb_s;
    return NAN;
}

static bool has_line(const Source *source, const char *start) {
    g_autofree char *after_line_end = g_strconcat("\n", start, NULL);
    return source_head_has(source, after_line_end) || g_str_has_prefix(source_head(source), start);
}

static bool probe(Source *source) {
    if (!source_head_has(source, "Triad") && !source_head_has(source, "Running triad") &&
        !source_head_has(source, "Nstream"))
        return false;
    if (source_has_extension(source, "md|rst|c|cpp|cu|f|f90|py|sh|html|tex"))
        return false;
    bool has_table = has_line(source, "Function ") &&
                     (has_line(source, "Triad") || has_line(source, "Nstream")) &&
                     (source_head_has(source, "Min time") || source_head_has(source, "Min (sec)"));
    return has_table || has_line(source, "function,num_times,n_elements,") ||
           (has_line(source, "Running triad") && has_line(source, "Bandwidth ("));
}

static StreamRun *start_run(GArray *runs) {
    return array_push(
        runs,
        &(StreamRun){.array_bytes = NAN, .unit_gb_s = NAN, .triad_gb_s = NAN, .best_gb_s = NAN});
}

static const char *processor_of(const char *implementation) {
    if (text_equal(implementation, "CUDA"))
        return PROCESSOR_NVIDIA;
    return text_equal(implementation, "HC") ? PROCESSOR_AMD : NULL; /* the others are portable */
}

/* "Array size: 268.4 MB (=0.3 GB)", or "Memory per array = 3051.8 MiB (= 3.0 GiB)." */
static double array_bytes(const char *text) {
    char *unit;
    double size = g_ascii_strtod(text, &unit);
    unit += strspn(unit, " ");
    static const char prefixes[] = "KMGT";
    const char *prefix = *unit ? strchr(prefixes, *unit) : NULL;
    if (!prefix)
        return NAN;
    return size * pow(unit[1] == 'i' ? 1024 : 1000, (double)(prefix - prefixes + 1));
}

/* What follows `prefix` at the start of `line`, or NULL. */
static const char *after(const char *line, const char *prefix) {
    return g_str_has_prefix(line, prefix) ? line + strlen(prefix) : NULL;
}

static void read_description(StreamRun *run, const char *line, long number) {
    const char *rest;
    if (after(line, "STREAM version") || after(line, "STREAM Version"))
        run->processor = PROCESSOR_CPU;
    else if ((rest = after(line, "Implementation: ")))
        run->processor = processor_of(rest);
    else if ((rest = after(line, "Array size: ")) || (rest = after(line, "Memory per array = ")))
        run->array_bytes = array_bytes(rest);
    else if ((rest = after(line, "Number of Threads counted = ")))
        run->threads = fmax(0, number_parse(rest));
    else if (after(line, "Using ") && (rest = strstr(line, " device ")))
        run->device = intern(rest + strlen(" device "));
    else if (after(line, "Failed Validation") || after(line, "Validation failed") ||
             after(line, "FAILED validation"))
        run->failed_line = number;
}

/* A row has the rate and three times; in the CSV, three settings come before the rate. */
static void read_rate(Source *source, StreamRun *run, const char *line) {
    g_autofree char *copy = g_strdelimit(g_strdup(line), ",:", ' ');
    g_autoptr(GPtrArray) words = text_split_words(copy);
    if (!words->len || !text_is_one_of(words->pdata[0], "Copy|Scale|Mul|Add|Triad|Nstream"))
        return;
    unsigned rate_at = run->is_csv ? 4 : 1;
    double rate = words->len > rate_at + 1 ? number_parse(words->pdata[rate_at]) : NAN;
    if (!(rate > 0)) {
        source_skip_row(source, source->line, "bad-row", "this row has no usable rate");
        return;
    }
    if (run->is_csv)
        run->array_bytes = number_parse(words->pdata[2]) * number_parse(words->pdata[3]);
    run->best_gb_s = fmax(run->best_gb_s, rate * run->unit_gb_s);
    if (text_equal(words->pdata[0], "Triad"))
        run->triad_gb_s = rate * run->unit_gb_s;
}

static bool is_banner(const char *line) {
    return text_is_one_of(line, "BabelStream|GPU-STREAM") || after(line, "STREAM version") ||
           after(line, "STREAM Version");
}

static GArray *read_runs(Source *source) {
    GArray *runs = array_new(StreamRun);
    StreamRun *run = start_run(runs);
    for (char *line; (line = source_next_line(source));) {
        double unit = heading_unit(g_strstrip(line));
        if (is_banner(line) || (has_value(unit) && has_value(run->unit_gb_s)))
            run = start_run(runs);
        if (has_value(unit)) {
            run->unit_gb_s = unit;
            run->is_csv = after(line, "function,") != NULL;
        }
        if (after(line, "Bandwidth (") && strchr(line, ':')) /* all that --triad-only prints */
            run->triad_gb_s = number_parse(g_strchug(strchr(line, ':') + 1)) * unit;
        else if (has_value(run->unit_gb_s))
            read_rate(source, run, line);
        read_description(run, line, source->line);
    }
    return runs;
}

static double bandwidth_of(const StreamRun *run) {
    return has_value(run->triad_gb_s) ? run->triad_gb_s : run->best_gb_s;
}

/* Smaller arrays may have stayed in a cache. */
static bool has_largest_arrays(const StreamRun *run, const GArray *runs) {
    ARRAY_FOREACH (const StreamRun, other, runs)
        if (other->device == run->device && other->threads == run->threads &&
            other->array_bytes > run->array_bytes)
            return false;
    return true;
}

static void read_stream(Source *source, Dataset *records) {
    g_autoptr(GArray) runs = read_runs(source);
    g_autoptr(GArray) valid = array_new(StreamRun);
    ARRAY_FOREACH (const StreamRun, run, runs) {
        if (run->failed_line)
            run_failure_add(source, records, run->failed_line, TOOL_STREAM, NULL,
                            "its validation found wrong values, so it gives no ceiling");
        else if (bandwidth_of(run) > 0)
            array_push(valid, run);
    }
    ARRAY_FOREACH (const StreamRun, run, valid) {
        MachineCeiling ceiling = {.path = source->path,
                                  .kind = "memory",
                                  .name = "DRAM",
                                  .value = bandwidth_of(run),
                                  .measured = 1,
                                  .tool = TOOL_STREAM,
                                  .processor = run->processor,
                                  .device = run->device,
                                  .threads = run->threads};
        if (has_largest_arrays(run, valid))
            dataset_append_copy(records, &machine_ceilings_schema, &ceiling);
    }
}

const Reader stream_reader = {
    .name = "stream",
    .description = "The memory ceiling from STREAM's or BabelStream's output",
    .command = "./stream > FILE",
    .probe = probe,
    .read = read_stream,
    .anywhere = true,
};
