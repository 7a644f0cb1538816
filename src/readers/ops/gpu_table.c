#include "readers/ops/gpu_table.h"

#include "base/number.h"
#include "base/text.h"
#include "readers/ops/events.h"
#include "table/format.h"

#include <string.h>

typedef struct {
    int index;
    double unit_ns;
} TimeColumn;

typedef struct {
    Csv *csv;
    const OpCapture *capture;
    int name, type, device;
    TimeColumn start, end, duration;
    Origin origin;
} CallTable;

static int find_column(const Csv *csv, const char *pattern) {
    return pattern ? csv_column(csv, pattern) : -1;
}

/* The last run of letters, in lower case; `*is_bracketed` says whether anything follows it. */
static char *last_word(const char *header, bool *is_bracketed) {
    const char *start = header, *end = header;
    for (const char *p = header; *p; p = g_utf8_next_char(p)) {
        if (g_unichar_isalpha(g_utf8_get_char(p))) {
            start = p == end ? start : p;
            end = g_utf8_next_char(p);
        }
    }
    *is_bracketed = *end != '\0';
    return g_utf8_strdown(start, end - start);
}

static TimeColumn find_time_column(Source *source, const Csv *csv, const char *pattern) {
    int index = find_column(csv, pattern);
    bool is_bracketed;
    g_autofree char *unit = last_word(csv_header(csv, index), &is_bracketed);
    double unit_ns = round(unit_seconds(unit) * 1e9);
    if (!has_value(unit_ns) && !is_bracketed)
        return (TimeColumn){index, 1};
    if (!(unit_ns > 0) && !source->failed)
        source_error(source, source->line, "unknown-unit", "the column '%s' is in no known unit",
                     csv_header(csv, index))
            ->hint = "export the times in ns, us, ms or s";
    return (TimeColumn){index, unit_ns};
}

static const char *read_name(Csv *csv, int column) {
    const char *name = csv_text(csv, column);
    if (!name)
        csv_reject(csv, "this row has no name");
    else if (text_is_one_of(name, "Total|TOTAL|Grand Total")) /* as added in a spreadsheet */
        csv_reject(csv, "this row is a total, not an op");
    return name;
}

/* The last number in the cell: "2", "Agent 2" and "NVIDIA H100 (2)" are all device 2. */
static guint16 read_device(Csv *csv, int column) {
    double id = csv_try_number(csv, column);
    const char *cell = csv_cell(csv, column), *digits = cell + strlen(cell);
    if (!has_value(id)) {
        while (digits > cell && !g_ascii_isdigit(digits[-1]))
            digits--;
        while (digits > cell && g_ascii_isdigit(digits[-1]))
            digits--;
        id = (double)g_ascii_strtoull(digits, NULL, 10);
    }
    if (id >= 0 && id <= LARGEST_DEVICE_ID)
        return (guint16)id;
    csv_reject(csv, "'%s' names no device", text_shorten(cell, 40));
    return 0;
}

static double read_timestamp(CallTable *table, TimeColumn column) {
    return column.unit_ns * origin_subtract(&table->origin, csv_cell(table->csv, column.index),
                                            csv_number(table->csv, column.index));
}

static OpEvent read_call(CallTable *table) {
    Csv *csv = table->csv;
    OpEvent call =
        event_at(table->capture, EVENT_DEVICE_OP, read_name(csv, table->name), csv_place(csv).line);
    const char *type = csv_text(csv, table->type);
    if (type && type != call.name && !text_is_one_of(type, "N/A|0")) {
        call.instance = call.name;
        call.name = type;
    }
    call.device = read_device(csv, table->device);
    call.start = read_timestamp(table, table->start);
    call.duration_ns = csv_amount(csv, table->duration.index) * table->duration.unit_ns;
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
    CallTable table = {.csv = csv, .capture = capture_new(source, layout->profiler)};
    do {
        table.name = find_column(csv, layout->name);
        table.type = find_column(csv, layout->type);
        table.device = find_column(csv, layout->device);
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
        while (csv_next(csv)) {
            OpTotal total = {capture, read_name(csv, name)};
            total.calls = csv_amount(csv, calls);
            total.total_ns = csv_amount(csv, time.index) * time.unit_ns;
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
