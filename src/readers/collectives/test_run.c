#include "readers/collectives/test_run.h"

#include "base/intern.h"
#include "base/number.h"

#include <string.h>

#define SLACK 0.01 /* relative, beyond what rounding explains */

void test_run_start(TestRun *run, Source *source) {
    Table *points = run->points ? run->points : table_new(&collective_points_schema);
    g_array_set_size(points->rows, 0);
    *run = (TestRun){
        .source = source, .points = points, .line = source->line, .ranks = NAN, .average = NAN};
}

void test_run_clear(TestRun *run) {
    table_free(run->points);
}

void test_run_add_device(TestRun *run, const char *description) {
    if (!description)
        return;
    /* Recent versions append "#" and the GPU's serial number. */
    const char *model = intern_take(g_strstrip(g_strndup(description, strcspn(description, "#"))));
    bool agrees = !run->lists_devices || run->device == model;
    run->device = agrees && *model ? model : NULL;
    run->lists_devices = true;
}

/* Whether a printed bandwidth is not `factor` × size / time. False if any of them is missing. */
static bool contradicts(const CollectivePoint *point, double bandwidth, double step,
                        double factor) {
    double work = factor * point->size_bytes / 1000;
    double least = ratio(work, point->time_us + point->time_step / 2);
    double most = ratio(work, fmax(0, point->time_us - point->time_step / 2));
    return bandwidth + step / 2 < least * (1 - SLACK) || bandwidth - step / 2 > most * (1 + SLACK);
}

static bool is_inconsistent(const CollectivePoint *point) {
    double factor = collective_bus_factor(point->collective, point->ranks);
    if (text_equal(point->collective, "hypercube"))
        factor = collective_bus_factor("all_gather", point->ranks);
    /* Hypercube, and early versions of all_gather and reduce_scatter, put it into algbw too. */
    bool has_factor = factor < 1 && point->algbw_gb_s == point->busbw_gb_s;
    bool alone = point->ranks == 1;
    return (!alone && contradicts(point, point->busbw_gb_s, point->busbw_step, factor)) ||
           (!has_factor && contradicts(point, point->algbw_gb_s, point->algbw_step, 1));
}

static void check_bandwidths(const TestRun *run) {
    const CollectivePoint *first = NULL;
    size_t count = 0;
    TABLE_FOREACH (const CollectivePoint, point, run->points)
        if (is_inconsistent(point) && !count++)
            first = point;
    if (!first)
        return;
    double algbw = ratio(first->size_bytes / 1000, first->time_us);
    double busbw = algbw * collective_bus_factor(first->collective, first->ranks);
    diag_warn(run->source->diagnostics, "bandwidth-mismatch",
              (Place){first->source, (long)first->line},
              "%zu of %zu bandwidths do not follow from size / time: here algbw is %g and busbw "
              "%g GB/s, where the time gives %.4g%s",
              count, table_length(run->points), first->algbw_gb_s, first->busbw_gb_s, algbw,
              has_value(busbw) ? intern_printf(" and, for %s, %.4g", first->collective, busbw) : "")
        ->hint = "the numbers are used as printed; check the log's units, collective and ranks";
}

static void check_average(const TestRun *run) {
    double sum = 0, rounding = 0, count = (double)table_length(run->points);
    TABLE_FOREACH (const CollectivePoint, point, run->points) {
        sum += point->busbw_gb_s;
        rounding += point->busbw_step / 2;
    }
    double mean = ratio(sum, count);
    double allowed = ratio(rounding, count) + run->average_step / 2 + 1e-5 * mean;
    if (!run->is_incomplete && fabs(mean - run->average) > allowed)
        diag_warn(run->source->diagnostics, "average-mismatch",
                  (Place){run->source->path, run->average_line},
                  "the footer's average bus bandwidth is %g GB/s, but the %.0f values above it "
                  "average %g",
                  run->average, count, mean)
            ->hint = "rows may be missing, edited or mixed with those of another run";
}

static void add_failure(const TestRun *run, double number, long line, const char *cause,
                        const char *detail, Dataset *records) {
    dataset_append_copy(records, &collective_failures_schema,
                        &(CollectiveFailure){.source = run->source->path,
                                             .run = number,
                                             .line = (double)line,
                                             .collective = run->collective,
                                             .ranks = run->ranks,
                                             .cause = cause,
                                             .detail = detail});
}

static void add_failures(const TestRun *run, double number, Dataset *records) {
    size_t wrong = 0;
    long line = run->out_of_bounds_line;
    TABLE_FOREACH (const CollectivePoint, point, run->points)
        if (point->wrong > 0 && !wrong++)
            line = (long)point->line;
    if (line)
        add_failure(run, number, line, "wrong-values",
                    wrong ? intern_printf("gave wrong values in %zu of %zu measurements", wrong,
                                          table_length(run->points))
                          : "gave wrong values: its own check says FAILED",
                    records);
    if (run->below_threshold_line)
        add_failure(run, number, run->below_threshold_line, "below-threshold",
                    "FAILED its own check of the average bus bandwidth", records);
    if (run->aborted_line)
        add_failure(run, number, run->aborted_line, "aborted",
                    intern_printf("was aborted (%s)", run->aborted_by), records);
}

void test_run_finish(TestRun *run, double number, Dataset *records) {
    test_run_identify(run);
    TABLE_FOREACH (CollectivePoint, point, run->points) {
        point->run = number;
        point->collective = run->collective;
        point->ranks = run->ranks;
        point->device = run->device;
        dataset_append_copy(records, &collective_points_schema, point);
    }
    check_bandwidths(run);
    check_average(run);
    add_failures(run, number, records);
}
