/* Tables of kernels, and of flop counts. */
#include "base/number.h"
#include "input/csv.h"
#include "readers/reader.h"
#include "records/kernels.h"

#define NAME "name|kernel|variant"
#define ARCH "arch|architecture"
#define SIZE "n|n_p"

static const char *const kernel_columns[] = {NAME, "flops", "bytes", "seconds|cycles", NULL};
static const char *const count_columns[] = {"variant", SIZE, "flops", NULL};

static bool probe_kernels(Source *source) {
    return csv_probe(source, kernel_columns);
}

static void read_kernel_table(const Source *source, Csv *csv, Dataset *records) {
    int name = csv_column(csv, NAME), arch = csv_column(csv, ARCH), n = csv_column(csv, SIZE);
    int flops = csv_column(csv, "flops"), bytes = csv_column(csv, "bytes");
    int seconds = csv_column(csv, "seconds"), cycles = csv_column(csv, "cycles");
    int threads = csv_column(csv, "threads");
    while (csv_next(csv)) {
        KernelRun run;
        row_clear(&kernel_runs_schema, &run);
        run.variant = csv_text(csv, name);
        run.arch = csv_text(csv, arch);
        run.scope = source->path;
        run.threads = csv_amount(csv, threads);
        run.n = csv_amount(csv, n);
        run.flops = csv_amount(csv, flops);
        run.bytes = csv_amount(csv, bytes);
        run.seconds = csv_amount(csv, seconds);
        run.cycles = csv_amount(csv, cycles);
        run.place = csv_place(csv);
        if (!run.variant || !present(run.flops))
            csv_reject(csv, "a kernel needs a name and its flops");
        if (run.seconds == 0 || run.cycles == 0 || (!present(run.seconds) && !present(run.cycles)))
            csv_reject(csv, "a kernel needs seconds or cycles above 0");
        if (csv_row_ok(csv))
            dataset_append_copy(records, &kernel_runs_schema, &run);
    }
}

static void read_kernels(Source *source, Dataset *records) {
    g_autoptr(Csv) csv = csv_open(source, kernel_columns);
    do {
        read_kernel_table(source, csv, records);
    } while (csv_next_table(csv));
}

const Reader kernel_csv_reader = {"kernel-csv",
                                  "A CSV of kernels: name, flops, bytes, and seconds or cycles",
                                  probe_kernels, read_kernels};

static bool probe_counts(Source *source) {
    return csv_probe(source, count_columns);
}

static void read_count_table(Csv *csv, Dataset *records) {
    int variant = csv_column(csv, "variant"), arch = csv_column(csv, ARCH);
    int n = csv_column(csv, SIZE), flops = csv_column(csv, "flops");
    while (csv_next(csv)) {
        FlopCount count = {csv_text(csv, variant), csv_text(csv, arch), .place = csv_place(csv)};
        count.n = csv_amount(csv, n);
        count.flops = csv_amount(csv, flops);
        if (!count.variant || !present(count.n) || !present(count.flops))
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

const Reader flop_csv_reader = {"flop-csv", "A CSV of flops an iteration: variant, n, flops",
                                probe_counts, read_counts};
