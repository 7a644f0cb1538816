/* What nccl-tests writes with -J. Its environment, arguments and host names are never kept. */
#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "input/json.h"
#include "readers/collectives/test_run.h"
#include "readers/reader.h"

static bool probe(Source *source) {
    if (source_first_char(source) != '{')
        return false;
    if (json_probe(source, "bus_bw"))
        return json_probe(source, "results") &&
               (json_probe(source, "out_of_place") || json_probe(source, "in_place"));
    /* A large environment or many ranks can push the results out of sight. */
    return json_probe(source, "args") && json_probe(source, "env") &&
           json_probe(source, "start_time") && source_head_has(source, "_perf\"");
}

static const char *trimmed(const char *text) {
    const char *bare = text ? intern_take(g_strstrip(g_strdup(text))) : NULL;
    return bare && *bare ? bare : NULL;
}

static bool read_placement(TestRun *run, CollectivePoint point, const Value *result,
                           const char *key) {
    const Value *group = value_get(result, key);
    const Value *iterations = value_get(result, intern_printf("%s_per_iter", key));
    point.placement = text_equal(key, "in_place") ? IN_PLACE : OUT_OF_PLACE;
    point_set_speeds(&point, value_get(group, "time"), value_get(group, "alg_bw"),
                     value_get(group, "bus_bw"));
    point.cpu_time_us = value_get_number(group, "cpu_time");
    point.wrong = value_get_number(group, "nwrong");
    point.min_time_us = value_get_number(iterations, "min_us");
    point.max_time_us = value_get_number(iterations, "max_us");
    point.p99_time_us = value_get_number(iterations, "p99_us");
    point.time_cv_pct = value_get_number(iterations, "cv_pct");
    if (point_is_sound(&point))
        table_append_copy(run->points, &point);
    return !group || point_is_sound(&point);
}

static void read_result(TestRun *run, const Value *result, long line) {
    CollectivePoint point = collective_point_new(run->source, "nccl", line);
    point.size_bytes = value_get_number(result, "size");
    point.dtype = trimmed(value_get_text(result, "type"));
    point.redop = trimmed(value_get_text(result, "redop"));
    point.root = number_parse(trimmed(value_get_text(result, "root")));
    size_t before = table_length(run->points);
    bool ok = read_placement(run, point, result, "out_of_place");
    ok &= read_placement(run, point, result, "in_place");
    if (ok && table_length(run->points) > before)
        return;
    run->is_incomplete = true;
    source_skip_row(run->source, line, "bad-row",
                    "a result lacks its size, time and bandwidth, or has an impossible one");
}

/* The list has an entry for each process, or in later versions for each GPU. Either way a process
 * has one entry whose rank is a multiple of its number of GPUs. */
static double count_ranks(const Value *document) {
    double threads = value_get_number(document, "config.nthreads");
    double gpus = value_get_number(document, "config.ngpus");
    double per_process = fmax(threads, 1) * fmax(gpus, 1);
    const Value *devices = value_get(document, "config.devices");
    /* Without the list, one GPU is that of one MPI process among an unknown number. */
    if (!value_length(devices))
        return per_process > 1 ? per_process : NAN;
    const char *first_group = value_get_text(value_at(devices, 0), "group");
    double processes = 0;
    for (size_t i = 0; i < value_length(devices); i++) {
        const Value *device = value_at(devices, i);
        bool is_further_gpu = fmod(value_get_number(device, "rank"), per_process) > 0;
        if (!is_further_gpu && text_equal(value_get_text(device, "group"), first_group))
            processes++;
    }
    return processes * per_process;
}

static void read_configuration(TestRun *run, const Value *document) {
    const char *program = value_text(value_at(value_get(document, "args"), 0));
    run->collective = program ? collective_named_in(path_part(program, 0)) : NULL;
    const Value *devices = value_get(document, "config.devices");
    for (size_t i = 0; i < value_length(devices); i++)
        test_run_add_device(run, value_get_text(value_at(devices, i), "device_info"));
    run->ranks = rank_count(count_ranks(document));
}

static void read_footer(TestRun *run, const Value *document) {
    long line = run->source->line + 1;
    const Value *average = value_get(document, "average_bus_bandwidth.bandwidth");
    run->average = value_number(average);
    run->average_step = printed_step(value_text(average));
    run->average_line = line;
    if (value_get_number(document, "out_of_bounds.count") > 0)
        run->out_of_bounds_line = line;
    if (value_flag(value_get(document, "average_bus_bandwidth.okay")) == 0)
        run->below_threshold_line = line;
    if (value_get(document, "end_time") && !value_get(document, "out_of_bounds")) {
        run->aborted_line = line;
        run->aborted_by = "it has an end time but no verdict";
    }
}

static void read_json(Source *source, Dataset *records) {
    g_auto(TestRun) run = {0};
    test_run_start(&run, source);
    source->keep_rows = true;
    g_autoptr(JsonItems) results = json_items_open(source, "results");
    while (json_items_next_parsed(results))
        read_result(&run, json_items_value(results), json_items_place(results).line);
    read_configuration(&run, json_items_members(results));
    read_footer(&run, json_items_members(results));
    test_run_finish(&run, 1, records);
}

const Reader nccl_json_reader = {
    .name = "nccl-json",
    .description = "The JSON of nccl-tests",
    .command = "all_reduce_perf -b 8 -e 8G -f 2 -g GPUS -J FILE.json",
    .probe = probe,
    .read = read_json,
};
