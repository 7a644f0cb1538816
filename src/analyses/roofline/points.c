/* Merges repeated runs into points, and labels them. */
#include "analyses/roofline/roofline.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "records/kernels.h"
#include "stats/summary.h"
#include "table/format.h"

const char *roofline_describe(const RooflinePoint *point, const char *start) {
    const char *size =
        has_value(point->n) ? intern_printf("n = %s", format_integer(point->n)) : NULL;
    return intern(text_join(text_join(start ? start : MISSING_TEXT, point->arch), size));
}

static double mean_of(const GArray *values) {
    return stats_summarise(doubles(values), values->len).mean;
}

/* Each run's cycles or seconds, had it made `n_iter` iterations. */
static GArray *scaled_times(const Rows *runs, bool cycles, double n_iter) {
    GArray *times = array_new(double);
    ROWS_FOREACH (const KernelRun, run, runs) {
        double time = cycles ? run->cycles : run->seconds;
        if (has_value(run->n_iter) && run->n_iter != n_iter)
            time = time / run->n_iter * n_iter;
        if (has_value(time))
            array_push(times, &time);
    }
    return times;
}

static void warn_if_unequal(const Computation *computation, const RooflinePoint *point,
                            const Rows *runs, const char *id) {
    const Column *column = schema_column(&kernel_runs_schema, id);
    const KernelRun *least = rows_smallest(runs, id), *most = rows_largest(runs, id);
    if (!least || cell_number(least, column) == cell_number(most, column))
        return;
    bool is_bytes = text_equal(id, "bytes");
    diag_warn(computation->diagnostics, is_bytes ? "unequal-bytes" : "unequal-iterations",
              most->place, "the repeats of %s differ in %s, from %s to %s; %s",
              roofline_describe(point, point->variant), is_bytes ? "Q, the bytes moved" : "N_ITER",
              number_text(cell_number(least, column)), number_text(cell_number(most, column)),
              is_bytes ? "their mean is used" : "their times per iteration are averaged");
}

static void set_times(RooflinePoint *point, const Rows *runs) {
    double iterations = has_value(point->n_iter) ? point->n_iter : 1;
    g_autoptr(GArray) cycles = scaled_times(runs, true, iterations);
    g_autoptr(GArray) seconds = scaled_times(runs, false, iterations);
    g_autoptr(GArray) each = scaled_times(runs, cycles->len > seconds->len, 1);
    point->unit = cycles->len > seconds->len ? BY_CYCLE : BY_SECOND;
    point->cycles = mean_of(cycles);
    point->seconds = mean_of(seconds);
    point->times = samples_new(doubles(each), each->len);
    Summary summary = stats_summarise(doubles(each), each->len);
    point->time_per_iter = summary.mean;
    point->spread_pct = 100 * ratio(summary.sd, summary.mean);
}

static void add_point(const Computation *computation, const Rows *runs) {
    const KernelRun *first = rows_at(runs, 0), *longest = rows_largest(runs, "n_iter");
    RooflinePoint *point = dataset_append(computation->results, &roofline_points_schema);
    point->variant = first->variant;
    point->label = first->label ? first->label : first->variant;
    point->pipe = first->pipe;
    point->processor = first->processor;
    point->launches = first->launches;
    point->arch = first->arch;
    point->source = first->scope;
    point->precision = first->precision;
    point->threads = first->threads;
    point->n = first->n;
    point->n_iter = longest ? longest->n_iter : NAN;
    point->repeats = (double)rows_length(runs);
    point->flops = first->flops;
    point->bytes_per_iter = rows_summarise(runs, "bytes").mean;
    point->bytes = point->bytes_per_iter * (longest ? point->n_iter : 1);
    point->gflop_s = first->gflop_s;
    point->intensity = first->intensity;
    point->place = first->place;
    set_times(point, runs);
    warn_if_unequal(computation, point, runs, "n_iter");
    warn_if_unequal(computation, point, runs, "bytes");
}

static void label_by_setup(const Rows *namesakes) {
    bool by_precision = rows_vary(namesakes, "precision");
    bool by_threads = rows_vary(namesakes, "threads");
    bool by_pipe = !by_precision && rows_vary(namesakes, "pipe");
    ROWS_FOREACH (RooflinePoint, point, namesakes) {
        if (by_precision)
            point->label = text_join(point->label, point->precision);
        if (by_pipe)
            point->label = text_join(point->label, point->pipe);
        if (by_threads && has_value(point->threads))
            point->label =
                text_join(point->label, format_count(point->threads, "thread", "threads"));
    }
}

static void label_by_file(const Rows *namesakes) {
    if (!rows_vary(namesakes, "source"))
        return;
    g_autoptr(GPtrArray) sources = rows_distinct(namesakes, "source");
    g_autoptr(GHashTable) labels = paths_labelled(sources);
    ROWS_FOREACH (RooflinePoint, point, namesakes)
        point->label = text_join(point->label, g_hash_table_lookup(labels, point->source));
}

static void label_by_number(const Rows *namesakes) {
    unsigned number = 0;
    ROWS_FOREACH (RooflinePoint, point, namesakes)
        point->label = intern_printf("%s, no. %u", point->label, ++number);
}

static void label_groups(const Rows *points, const char *columns, void (*label)(const Rows *)) {
    g_autoptr(GPtrArray) groups = rows_group(points, columns);
    for (unsigned i = 0; i < groups->len; i++)
        if (rows_length(groups->pdata[i]) > 1)
            label(groups->pdata[i]);
}

void roofline_add_points(const Computation *computation) {
    g_autoptr(Rows) runs = rows_in(computation->records, &kernel_runs_schema);
    /* Runs of one name that do different work are different points. */
    g_autoptr(GPtrArray) repeats =
        rows_group(rows_sort(runs, "arch variant precision threads n"),
                   "arch variant precision pipe threads n scope flops gflop_s");
    for (unsigned i = 0; i < repeats->len; i++)
        add_point(computation, repeats->pdata[i]);
    g_autoptr(Rows) points = rows_in(computation->results, &roofline_points_schema);
    label_groups(points, "arch variant", label_by_setup);
    label_groups(points, "arch label", label_by_file);
    label_groups(points, "arch label n", label_by_number);
}
