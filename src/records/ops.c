#include "records/ops.h"

const OpLaunch plain_launch = {
    .bytes = NAN, .stream = NO_STREAM, .trace = NOT_REPLAYED, .replay = NOT_REPLAYED};

static const Column event_columns[] = {
    KEY_TEXT(OpEvent, name, "Op"),
    MEASURE(OpEvent, start, "Start"),
    MEASURE(OpEvent, end, "End"),
    MEASURE(OpEvent, duration_ns, "Duration", "ns"),
    MEASURE(OpEvent, kernel_ns, "Kernel duration", "ns"),
    MEASURE(OpEvent, gap_ns, "Gap", "ns"),
    {0},
};
const Schema op_events_schema = {"op_events", "Op events", "an op on one device, or a marker",
                                 sizeof(OpEvent), event_columns};

static const Column total_columns[] = {
    KEY_TEXT(OpTotal, name, "Op"),
    COUNT(OpTotal, calls, "Calls"),
    MEASURE(OpTotal, total_ns, "Total", "ns"),
    {0},
};
const Schema op_totals_schema = {"op_totals", "Op totals", "all calls of one name", sizeof(OpTotal),
                                 total_columns};

static const Column copy_columns[] = {
    KEY_TEXT(CopyTotal, name, "Copy"),
    COUNT(CopyTotal, calls, "Calls"),
    MEASURE(CopyTotal, total_ns, "Total", "ns"),
    MEASURE(CopyTotal, bytes, "Size", "B"),
    {0},
};
const Schema copy_totals_schema = {"copy_totals", "Copy totals", "all copies of one kind",
                                   sizeof(CopyTotal), copy_columns};
