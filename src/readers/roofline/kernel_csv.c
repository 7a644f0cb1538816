/* Tables of kernels, and of flop counts. */
#include "base/number.h"
#include "base/text.h"
#include "input/csv.h"
#include "readers/reader.h"
#include "records/kernels.h"
#include "records/pipes.h"

#define NAME "name|kernel|variant"
#define ARCH "arch|architecture"
#define SIZE "n|n_p"

static const char *const kernel_columns[] = {NAME, "flops", "bytes", "seconds|cycles", NULL};
static const char *const count_columns[] = {"variant", SIZE, "flops", NULL};

static bool probe_kernels(Source *source) {
    return csv_probe(source, kernel_columns);
}

/* The flops of some rows. */
typedef struct {
    double flops;
    unsigned rows;
} Tally;

static bool names_total(const char *name) {
    return name && text_is_one_of_any_case(
                       name, "total|total:|totals|grand total|subtotal|sum|sum:|all|overall");
}

static bool names_mean(const char *name) {
    return name && text_is_one_of_any_case(name, "mean|average|avg");
}

/* A kernel may well be called "sum", so the flops must agree with the name too. */
static bool summarises(const KernelRun *run, Tally tally) {
    if (tally.rows < 2 || !(names_total(run->variant) || names_mean(run->variant)))
        return false;
    double expected = names_mean(run->variant) ? tally.flops / tally.rows : tally.flops;
    return fabs(run->flops - expected) <= 0.005 * expected;
}

static void tally_add(Tally *tally, const KernelRun *run) {
    tally->flops += run->flops;
    tally->rows++;
}

static void note_summary_row(Source *source, const KernelRun *run) {
    diag_note(source->diagnostics, "total-row", run->place,
              "the row '%s' summarises other rows, so it is not counted as a kernel", run->variant);
}

/* Adds the runs, except those that summarise the rows above them or the rest of the file. */
static void add_kernels(Source *source, const GArray *runs, Dataset *records) {
    Tally file = {0}, above = {0}, block = {0};
    ARRAY_FOREACH (const KernelRun, run, runs)
        if (!names_total(run->variant) && !names_mean(run->variant))
            tally_add(&file, run);
    ARRAY_FOREACH (const KernelRun, run, runs) {
        if (summarises(run, file) || summarises(run, above) || summarises(run, block)) {
            note_summary_row(source, run);
            block = (Tally){0};
            continue;
        }
        tally_add(&above, run);
        tally_add(&block, run);
        dataset_append_copy(records, &kernel_runs_schema, run);
    }
}

static void read_kernel_table(Source *source, Csv *csv, Dataset *records) {
    int name = csv_column(csv, NAME), arch = csv_column(csv, ARCH), n = csv_column(csv, SIZE);
    int flops = csv_column(csv, "flops"), bytes = csv_column(csv, "bytes");
    int seconds = csv_column(csv, "seconds"), cycles = csv_column(csv, "cycles");
    int threads = csv_column(csv, "threads"), pipe = csv_column(csv, "pipe|precision|dtype");
    g_autoptr(GArray) runs = array_new(KernelRun);
    while (csv_next(csv)) {
        KernelRun run;
        row_clear(&kernel_runs_schema, &run);
        run.variant = csv_text(csv, name);
        run.arch = csv_text(csv, arch);
        run.scope = source->path;
        run.pipe = pipe_from_name(csv_cell(csv, pipe));
        run.threads = csv_amount(csv, threads);
        run.n = csv_amount(csv, n);
        run.flops = csv_amount(csv, flops);
        run.bytes = csv_amount(csv, bytes);
        run.seconds = csv_amount(csv, seconds);
        run.cycles = csv_amount(csv, cycles);
        run.place = csv_place(csv);
        if (!run.variant || !has_value(run.flops))
            csv_reject(csv, "a kernel needs a name and its flops");
        if (run.seconds == 0 || run.cycles == 0 ||
            (!has_value(run.seconds) && !has_value(run.cycles)))
            csv_reject(csv, "a kernel needs seconds or cycles above 0");
        if (csv_row_ok(csv))
            array_push(runs, &run);
    }
    add_kernels(source, runs, records);
}

static void read_kernels(Source *source, Dataset *records) {
    g_autoptr(Csv) csv = csv_open(source, kernel_columns);
    do {
        read_kernel_table(source, csv, records);
    } while (csv_next_table(csv));
}

const Reader kernel_csv_reader = {
    .name = "kernel-csv",
    .description = "A CSV of kernels: name, flops, bytes, and seconds or cycles",
    .command = "any program or spreadsheet",
    .probe = probe_kernels,
    .read = read_kernels,
};

/* Whether a column holds times or rates: "mean_ms", "Time (s)", "kernelTime", "GFLOP/s". */
static bool is_timing(const char *header) {
    return g_regex_match_simple(
        "(?:^|[^A-Za-z]|(?<=[a-z])(?=[A-Z]))"
        "(?i:(?:run|wall|cpu|gpu)?time|latency|duration|elapsed|cycles|[mnuµμ]?s(?:ec|ecs)?|"
        "(?:milli|micro|nano)?seconds|[mgt]flops?|throughput|bandwidth|speedup)(?![a-z])",
        header, 0, 0);
}

/* A table that also has timings holds results, and is left to the reader of those. */
static bool probe_counts(Source *source) {
    if (!csv_probe(source, count_columns))
        return false;
    bool has_timings = false;
    Csv *csv = csv_open(source, count_columns);
    for (int i = 0; i < csv_column_count(csv); i++)
        has_timings |= is_timing(csv_header(csv, i));
    csv_close(csv);
    source_rewind(source);
    return !has_timings;
}

static void read_count_table(Csv *csv, Dataset *records) {
    int variant = csv_column(csv, "variant"), arch = csv_column(csv, ARCH);
    int n = csv_column(csv, SIZE), flops = csv_column(csv, "flops");
    while (csv_next(csv)) {
        FlopCount count = {.variant = csv_text(csv, variant),
                           .arch = csv_text(csv, arch),
                           .place = csv_place(csv)};
        count.n = csv_amount(csv, n);
        count.flops = csv_amount(csv, flops);
        if (!count.variant || !has_value(count.n) || !has_value(count.flops))
            csv_reject(csv, "a flop count needs its variant, n and flops");
        if (csv_row_ok(csv))
            dataset_append_copy(records, &flop_counts_schema, &count);
    }
}

static void read_counts(Source *source, Dataset *records) {
    g_autoptr(Csv) csv = csv_open(source, count_columns);
    do {
        read_count_table(csv, records);
    } while (csv_next_table(csv));
}

const Reader flop_csv_reader = {
    .name = "flop-csv",
    .description = "A CSV of flops per iteration: variant, n, flops",
    .command = "any program or spreadsheet",
    .probe = probe_counts,
    .read = read_counts,
};
