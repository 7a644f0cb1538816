/* The JSON and CSV of rccl-tests: a record for each size and placement. */
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/csv.h"
#include "input/json.h"
#include "input/json_paths.h"
#include "readers/collectives/test_run.h"
#include "readers/reader.h"

typedef struct {
    Dataset *records;
    TestRun run;
    double finished_runs;
    const char *spread; /* how the run's ranks lie over nodes and processes */
} RcclFile;

static RcclFile start_file(Source *source, Dataset *records) {
    RcclFile file = {.records = records};
    test_run_start(&file.run, source);
    source->keep_rows = true;
    return file;
}

static void finish_file(RcclFile *file) {
    test_run_finish(&file->run, ++file->finished_runs, file->records);
    test_run_clear(&file->run);
}

/* What rccl-tests calls ranks are MPI processes. Without MPI it gives only `gpus`. */
static double count_ranks(double processes, double gpus_per_process, double gpus) {
    return rank_count(has_value(processes) ? processes * fmax(gpus_per_process, 1) : gpus);
}

static const char *spread_of(double nodes, double processes) {
    return intern_printf("%g %g", nodes, processes);
}

/* Another collective, rank count or spread starts the next run. */
static void add_point(RcclFile *file, CollectivePoint *point, const char *name, double in_place,
                      const char *spread) {
    TestRun *run = &file->run;
    if (!point_is_sound(point) || !has_value(in_place)) {
        source_skip_row(run->source, (long)point->line, "bad-row",
                        "a result lacks its size, placement or time, or has an impossible one");
        return;
    }
    const char *collective = collective_from_name(name);
    bool same_ranks = has_value(point->ranks) ? point->ranks == run->ranks : !has_value(run->ranks);
    bool same_run = same_ranks && text_equal(collective, run->collective) && spread == file->spread;
    if (table_length(run->points) && !same_run) {
        test_run_finish(run, ++file->finished_runs, file->records);
        test_run_start(run, run->source);
    }
    run->collective = collective;
    run->ranks = point->ranks;
    file->spread = spread;
    point->placement = in_place == 1 ? IN_PLACE : OUT_OF_PLACE;
    table_append_copy(run->points, point);
}

static bool probe_json(Source *source) {
    return json_probe(source, "busBw") && json_probe(source, "inPlace") &&
           json_probe(source, "size");
}

static void read_json(Source *source, Dataset *records) {
    RcclFile file = start_file(source, records);
    g_autoptr(JsonItems) items = json_items_open(source, NULL);
    while (json_items_next_parsed(items)) {
        const Value *item = json_items_value(items);
        CollectivePoint point = collective_point_new(source, "nccl", json_items_place(items).line);
        const char *redop = value_get_text(item, "redop");
        point.ranks =
            count_ranks(value_get_number(item, "ranks"), value_get_number(item, "gpusPerRank"),
                        value_get_number(item, "gpus"));
        point.size_bytes = value_get_number(item, "size");
        point.dtype = value_get_text(item, "type");
        point.redop = redop && *redop ? redop : NULL;
        point.wrong = json_find_number(item, "wrong|#wrong");
        point_set_speeds(&point, value_get(item, "time"), value_get(item, "algBw"),
                         value_get(item, "busBw"));
        add_point(&file, &point, value_get_text(item, "name"),
                  value_flag(value_get(item, "inPlace")),
                  spread_of(value_get_number(item, "nodes"), value_get_number(item, "ranks")));
    }
    finish_file(&file);
}

static const char *const required[] = {"collective|name", "size", "inplace", "time", "busbw", NULL};

static bool probe_csv(Source *source) {
    return csv_probe(source, required);
}

static double amount_in(Csv *csv, const char *column) {
    return csv_amount(csv, csv_column(csv, column));
}

static const char *text_in(const Csv *csv, const char *column) {
    return csv_text(csv, csv_column(csv, column));
}

static void read_csv_row(RcclFile *file, Csv *csv) {
    CollectivePoint point = collective_point_new(file->run.source, "nccl", csv_place(csv).line);
    point.ranks =
        count_ranks(amount_in(csv, "ranks"), amount_in(csv, "gpusperrank"), amount_in(csv, "gpus"));
    point.size_bytes = amount_in(csv, "size");
    point.dtype = text_in(csv, "type");
    point.redop = text_in(csv, "redop");
    point.wrong = amount_in(csv, "#wrong|wrong");
    point.time_us = amount_in(csv, "time");
    point.algbw_gb_s = amount_in(csv, "algbw");
    point.busbw_gb_s = amount_in(csv, "busbw");
    /* Trailing zeros may have been dropped, so "25" is as exact as "25.00". */
    point.time_step = printed_step(text_in(csv, "time"));
    point.algbw_step = fmin(0.01, printed_step(text_in(csv, "algbw")));
    point.busbw_step = fmin(0.01, printed_step(text_in(csv, "busbw")));
    double in_place = amount_in(csv, "inplace");
    const char *spread =
        spread_of(csv_try_number(csv, csv_column(csv, "nodes")), amount_in(csv, "ranks"));
    if (csv_row_ok(csv))
        add_point(file, &point, text_in(csv, "collective|name"), in_place, spread);
}

static void read_csv(Source *source, Dataset *records) {
    RcclFile file = start_file(source, records);
    g_autoptr(Csv) csv = csv_open(source, required);
    do {
        /* Some versions write the number of nodes there, and leave it out of the header. */
        csv_allow_unnamed_field(csv, csv_column(csv, "nodes") < 0 ? csv_column(csv, "ranks") : -1);
        while (csv_next(csv))
            read_csv_row(&file, csv);
    } while (csv_next_table(csv));
    finish_file(&file);
}

const Reader rccl_json_reader = {
    .name = "rccl-json",
    .description = "The JSON of rccl-tests, as an array or as lines",
    .command = "all_reduce_perf --output_format json --output_file FILE",
    .probe = probe_json,
    .read = read_json,
};

const Reader rccl_csv_reader = {
    .name = "rccl-csv",
    .description = "The CSV of rccl-tests",
    .command = "all_reduce_perf --output_format csv --output_file FILE",
    .probe = probe_csv,
    .read = read_csv,
};
