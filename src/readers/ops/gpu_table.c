#include "readers/ops/gpu_table.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "readers/ops/cells.h"
#include "readers/ops/events.h"

#include <string.h>

typedef struct {
    int index;
    double unit_ns;
} TimeColumn;

typedef struct {
    Csv *csv;
    const OpCapture *capture;
    int name, type, device, stream, bytes;
    double unit_bytes;
    TimeColumn start, end, duration;
    TimeOrigin origin;
    GHashTable *launches;
} CallTable;

static int find_column(const Csv *csv, const char *pattern) {
    return pattern ? csv_column(csv, pattern) : -1;
}

static TimeColumn find_time_column(Source *source, const Csv *csv, const char *pattern) {
    int index = find_column(csv, pattern);
    double unit_ns = header_unit_ns(csv_header(csv, index));
    if (!has_value(unit_ns) && !source->failed)
        source_error(source, source->line, "unknown-unit", "the column '%s' is in no known unit",
                     csv_header(csv, index))
            ->hint = "export the times in ns, us, ms or s";
    return (TimeColumn){.index = index, .unit_ns = unit_ns};
}

static const char *read_name(Csv *csv, int column) {
    const char *name = csv_text(csv, column);
    if (!name)
        csv_reject(csv, "this row has no name");
    else if (text_is_one_of(name, "Total|TOTAL|Grand Total")) /* as added in a spreadsheet */
        csv_reject(csv, "this row is a total, not an op");
    return name;
}

/* "hcom_allReduce__10_3_1" is a call of the type "hcom_allReduce_". */
static const char *without_call_numbers(const char *name) {
    size_t length = strlen(name);
    for (;;) {
        size_t digits = length;
        while (digits && g_ascii_isdigit(name[digits - 1]))
            digits--;
        if (digits == length || digits < 2 || name[digits - 1] != '_')
            return intern_n(name, length);
        length = digits - 1;
    }
}

/* Where calls have names of their own, the op is their type. */
static void name_by_type(const CallTable *table, OpEvent *call, OpLaunch *launch) {
    const char *type = csv_text(table->csv, table->type);
    if (!type || text_is_one_of(type, "N/A|0"))
        type = without_call_numbers(call->name);
    if (type != call->name) {
        launch->instance = call->name;
        call->name = type;
    }
}

static guint16 read_device(Csv *csv, int column) {
    const char *cell = csv_cell(csv, column);
    double id = csv_try_number(csv, column);
    if (!has_value(id))
        id = cell_device(cell);
    if (id >= 0 && id <= LARGEST_DEVICE_ID)
        return (guint16)id;
    csv_reject(csv, "'%s' names no device", text_shorten(cell, 40));
    return 0;
}

static double read_duration(Csv *csv, TimeColumn column) {
    double time_ns = cell_with_unit_ns(csv_cell(csv, column.index));
    return has_value(time_ns) ? time_ns : csv_amount(csv, column.index) * column.unit_ns;
}

static double read_bytes(const CallTable *table) {
    double bytes = cell_with_unit_bytes(csv_cell(table->csv, table->bytes));
    return has_value(bytes) ? bytes : csv_try_number(table->csv, table->bytes) * table->unit_bytes;
}

static double read_timestamp(CallTable *table, TimeColumn column) {
    double time_ns = cell_with_unit_ns(csv_cell(table->csv, column.index));
    if (has_value(time_ns))
        return time_ns;
    return column.unit_ns * origin_subtract(&table->origin, csv_cell(table->csv, column.index),
                                            csv_number(table->csv, column.index));
}

/* Profilers write zeros for a call that they failed to time. */
static bool was_not_timed(const CallTable *table) {
    return csv_try_number(table->csv, table->duration.index) == 0 ||
           csv_try_number(table->csv, table->end.index) == 0;
}

static OpEvent read_call(CallTable *table) {
    Csv *csv = table->csv;
    OpEvent call =
        event_at(table->capture, EVENT_DEVICE_OP, read_name(csv, table->name), csv_place(csv).line);
    OpLaunch launch = plain_launch;
    if (call.name && table->type >= 0)
        name_by_type(table, &call, &launch);
    launch.stream = stream_id(csv_try_number(csv, table->stream));
    launch.bytes = read_bytes(table);
    call.launch = launches_keep(table->launches, &launch);
    call.device = read_device(csv, table->device);
    if (was_not_timed(table))
        return call;
    call.start = read_timestamp(table, table->start);
    call.duration_ns = read_duration(csv, table->duration);
    if (!has_value(call.duration_ns))
        call.duration_ns = read_timestamp(table, table->end) - call.start;
    call.end = call.start + call.duration_ns;
    if (!has_value(call.duration_ns))
        csv_reject(csv, "this row has no duration");
    else if (call.duration_ns < 0 || call.duration_ns > LONGEST_DURATION_NS)
        csv_reject(csv, "a duration of %s ns is impossible", number_text(call.duration_ns));
    return call;
}

void gpu_table_read_calls(Source *source, const CallLayout *layout, Dataset *records) {
    g_autoptr(Csv) csv = csv_open(source, layout->required);
    g_autoptr(GHashTable) launches = launches_new();
    CallTable table = {
        .csv = csv, .launches = launches, .capture = capture_new(source, layout->profiler)};
    do {
        table.name = find_column(csv, layout->name);
        table.type = find_column(csv, layout->type);
        table.device = find_column(csv, layout->device);
        table.stream = find_column(csv, layout->stream);
        table.bytes = find_column(csv, layout->bytes);
        table.unit_bytes = header_unit_bytes(csv_header(csv, table.bytes));
        table.start = find_time_column(source, csv, layout->start);
        table.end = find_time_column(source, csv, layout->end);
        table.duration = find_time_column(source, csv, layout->duration);
        while (csv_next(csv)) {
            OpEvent call = read_call(&table);
            if (csv_row_ok(csv))
                dataset_append_copy(records, &op_events_schema, &call);
        }
    } while (csv_next_table(csv));
}

void gpu_table_read_totals(Source *source, const char *profiler, const char *const *required,
                           Dataset *records) {
    g_autoptr(Csv) csv = csv_open(source, required);
    const OpCapture *capture = capture_new(source, profiler);
    do {
        int name = csv_column(csv, required[0]), calls = csv_column(csv, required[1]);
        TimeColumn time = find_time_column(source, csv, required[2]);
        int category = csv_column(csv, "Category");
        while (csv_next(csv)) {
            if (is_host_category(csv_cell(csv, category)))
                continue;
            OpTotal total = {.capture = capture, .name = read_name(csv, name)};
            total.calls = csv_amount(csv, calls);
            total.total_ns = read_duration(csv, time);
            if (!has_value(total.calls) || !has_value(total.total_ns))
                csv_reject(csv, "this row lacks its number of calls or its total time");
            else if (total.total_ns > total.calls * LONGEST_DURATION_NS)
                csv_reject(csv, "a total of %s ns in %s calls is impossible",
                           number_text(total.total_ns), number_text(total.calls));
            if (csv_row_ok(csv))
                dataset_append_copy(records, &op_totals_schema, &total);
        }
    } while (csv_next_table(csv));
}
