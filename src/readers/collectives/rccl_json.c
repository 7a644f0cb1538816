/* The JSON of rccl-tests: an object for each size and placement, in an array or one a line. */
#include "base/number.h"
#include "base/text.h"
#include "input/json.h"
#include "readers/collectives/test_run.h"
#include "readers/reader.h"

static bool probe(Source *source) {
    return json_probe(source, "busBw") && json_probe(source, "inPlace") &&
           json_probe(source, "size");
}

static double ranks_of(const Value *item) {
    double ranks = value_get_number(item, value_get(item, "ranks") ? "ranks" : "gpus");
    return is_whole_amount(ranks) && ranks > 0 ? ranks : NAN;
}

static void read_item(TestRun *run, const Value *item, long line) {
    CollectivePoint point = collective_point_new(run->source, "nccl", line);
    const char *redop = value_get_text(item, "redop");
    double in_place = value_flag(value_get(item, "inPlace"));
    point.size_bytes = value_get_number(item, "size");
    point.dtype = value_get_text(item, "type");
    point.redop = redop && *redop ? redop : NULL;
    point.placement = in_place == 1 ? IN_PLACE : OUT_OF_PLACE;
    point.wrong = value_get_number(item, value_get(item, "wrong") ? "wrong" : "#wrong");
    point_set_speeds(&point, value_get(item, "time"), value_get(item, "algBw"),
                     value_get(item, "busBw"));
    if (point_is_sound(&point) && has_value(in_place))
        table_append_copy(run->points, &point);
    else
        source_skip_row(run->source, line, "bad-row",
                        "a result lacks its size, placement or time, or has an impossible one");
}

static void read_json(Source *source, Dataset *records) {
    g_auto(TestRun) run = {0};
    test_run_start(&run, source);
    source->keep_rows = true;
    double finished_runs = 0;
    g_autoptr(JsonItems) items = json_items_open(source, NULL);
    while (json_items_next_parsed(items)) {
        const Value *item = json_items_value(items);
        const char *name = value_get_text(item, "name"), *known = collective_named_in(name);
        const char *collective = known || !name ? known : text_slug(name);
        double ranks = ranks_of(item);
        bool same_ranks = ranks == run.ranks || (!has_value(ranks) && !has_value(run.ranks));
        if (table_length(run.points) && !(same_ranks && text_equal(collective, run.collective))) {
            test_run_finish(&run, ++finished_runs, records);
            test_run_start(&run, source);
        }
        run.collective = collective;
        run.ranks = ranks;
        read_item(&run, item, json_items_place(items).line);
    }
    test_run_finish(&run, ++finished_runs, records);
}

const Reader rccl_json_reader = {"rccl-json", "The JSON of rccl-tests, as an array or as lines",
                                 probe, read_json};
