/* Tenstorrent's ops_perf_results CSV: a row for each op on each device, host op and signpost. */
#include "base/number.h"
#include "base/text.h"
#include "readers/ops/events.h"
#include "readers/ops/tenstorrent_matmul.h"
#include "readers/reader.h"
#include "stats/summary.h"
#include "table/format.h"

#include <string.h>

#define FIRMWARE "DEVICE FW DURATION [ns]"
#define KERNEL "DEVICE KERNEL DURATION [ns]"

/* A lost timestamp gives the time since the chip started. */
#define LONGEST_OP_NS 60e9
/* A wrap of the cycle counter's low word adds 2^32 cycles, over 3 s on every chip. */
#define LEAST_WRAP_NS 3e9

/* Ops of one device may overlap by this much without any counter being stale. */
#define LONGEST_OVERLAP_NS 1e6

enum { CLOCK_SAMPLES = 1000 };

/* The last op of a device that had a usable time. */
typedef struct {
    double duration_ns, end_cycle;
} LastOp;

static const char *const required[] = {"OP CODE", "OP TYPE", FIRMWARE "|" KERNEL, NULL};

typedef struct {
    Source *source;
    Csv *csv;
    OpCapture *capture;
    int name, type, device, firmware, kernel, start, end, gap, host, cores, chip, cache_hit, trace,
        replay;
    MatmulColumns matmul;
    Origin *origin;
    LastOp *last_ops; /* by device */
    const char *last_name;
} Sheet;

static bool probe(Source *source) {
    return csv_probe(source, required);
}

static Sheet find_columns(Source *source, Csv *csv, OpCapture *capture, Origin *origin,
                          LastOp *last_ops) {
    return (Sheet){.last_ops = last_ops,
                   .source = source,
                   .csv = csv,
                   .capture = capture,
                   .origin = origin,
                   .name = csv_column(csv, "OP CODE"),
                   .type = csv_column(csv, "OP TYPE"),
                   .device = csv_column(csv, "DEVICE ID"),
                   .firmware = csv_column(csv, FIRMWARE),
                   .kernel = csv_column(csv, KERNEL),
                   .start = csv_column(csv, "DEVICE FW START CYCLE"),
                   .end = csv_column(csv, "DEVICE FW END CYCLE"),
                   .gap = csv_column(csv, "OP TO OP LATENCY [ns]"),
                   .host = csv_column(csv, "HOST DURATION [ns]"),
                   .cores = csv_column(csv, "CORE COUNT"),
                   .chip = csv_column(csv, "DEVICE ARCH"),
                   .cache_hit = csv_column(csv, "PROGRAM CACHE HIT"),
                   .trace = csv_column(csv, "METAL TRACE ID"),
                   .replay = csv_column(csv, "METAL TRACE REPLAY SESSION ID"),
                   .matmul = matmul_columns_find(csv)};
}

static bool cell_is(const Sheet *sheet, int column, const char *choices) {
    return text_is_one_of_any_case(csv_cell(sheet->csv, column), choices);
}

/* Each device repeats the name, so the last one is kept at hand. */
static const char *read_name(Sheet *sheet) {
    if (!text_equal(sheet->last_name, csv_cell(sheet->csv, sheet->name)))
        sheet->last_name = csv_text(sheet->csv, sheet->name);
    if (!sheet->last_name)
        csv_reject(sheet->csv, "this row has no OP CODE");
    return sheet->last_name;
}

static int read_id(const Sheet *sheet, int column, int most, int fallback) {
    double id = csv_number(sheet->csv, column);
    if (id >= 0 && id <= most && id == floor(id))
        return (int)id;
    if (has_value(id))
        csv_reject(sheet->csv, "%s is not a possible %s", number_text(id),
                   csv_header(sheet->csv, column));
    return fallback;
}

static bool is_impossible(double duration_ns) {
    return duration_ns < 0 || duration_ns > LONGEST_OP_NS;
}

/* The op stays without its time, so that the devices stay aligned. */
static void read_durations(const Sheet *sheet, OpEvent *op) {
    double firmware = csv_number(sheet->csv, sheet->firmware),
           kernel = csv_number(sheet->csv, sheet->kernel);
    bool bad_firmware = is_impossible(firmware), bad_kernel = is_impossible(kernel);
    if (!bad_firmware && !bad_kernel) {
        bad_firmware = firmware - kernel > LEAST_WRAP_NS;
        bad_kernel = kernel - firmware > LEAST_WRAP_NS;
    }
    int column = bad_firmware ? sheet->firmware : sheet->kernel;
    if ((bad_firmware || bad_kernel) && csv_row_ok(sheet->csv))
        source_skip_row(sheet->source, op->line, "op-impossible-time",
                        "%s has the impossible %s %s, as from a wrapped counter",
                        text_shorten(op->name, 60), csv_header(sheet->csv, column),
                        text_shorten(csv_cell(sheet->csv, column), 40));
    op->duration_ns = bad_firmware || firmware == 0 ? NAN : firmware;
    op->kernel_ns = bad_kernel || kernel == 0 ? NAN : kernel;
}

static double read_cycle(Sheet *sheet, int column) {
    return origin_subtract(sheet->origin, csv_cell(sheet->csv, column),
                           csv_try_number(sheet->csv, column));
}

/* A core that took no part in an op may keep the start of a much earlier one. The op then seems to
 * begin long before its device's previous op did, and most of its duration is that negative gap. */
static void drop_stale_times(const Sheet *sheet, OpEvent *op) {
    LastOp *last = &sheet->last_ops[op->device];
    double duration_ns = fmax(op->duration_ns, op->kernel_ns), overlap_ns = -op->gap_ns;
    if (!has_value(overlap_ns) && last->duration_ns > 0)
        overlap_ns = (last->end_cycle - op->start) * ratio(op->duration_ns, op->end - op->start);
    bool is_stale = overlap_ns > LONGEST_OVERLAP_NS + 2 * last->duration_ns &&
                    overlap_ns > duration_ns / 2 && overlap_ns < 1.01 * duration_ns;
    if (!is_stale) {
        if (has_value(duration_ns))
            *last = (LastOp){duration_ns, op->end};
        return;
    }
    if (csv_row_ok(sheet->csv))
        source_skip_row(sheet->source, op->line, "op-impossible-time",
                        "%s lasts %s but starts %s before the previous op ends, as from a stale "
                        "start counter",
                        text_shorten(op->name, 60), format_quantity(duration_ns, "ns"),
                        format_quantity(overlap_ns, "ns"));
    event_clear_times(op);
    op->kernel_ns = op->gap_ns = NAN;
}

static void read_device_op(Sheet *sheet, OpEvent *op) {
    Csv *csv = sheet->csv;
    op->device = (guint16)read_id(sheet, sheet->device, LARGEST_DEVICE_ID, 0);
    op->replay = read_id(sheet, sheet->replay, G_MAXINT32, NOT_REPLAYED);
    if (op->replay != NOT_REPLAYED)
        op->trace = read_id(sheet, sheet->trace, G_MAXINT32, 0);
    read_durations(sheet, op);
    if (has_value(op->duration_ns)) {
        op->start = read_cycle(sheet, sheet->start);
        op->end = read_cycle(sheet, sheet->end);
    }
    double gap_ns = csv_try_number(csv, sheet->gap), cores = csv_try_number(csv, sheet->cores);
    op->gap_ns = fabs(gap_ns) <= LONGEST_DURATION_NS ? gap_ns : NAN;
    drop_stale_times(sheet, op);
    op->cores = cores >= 1 && cores <= G_MAXUINT16 ? (guint16)cores : 0;
    op->compiled = cell_is(sheet, sheet->cache_hit, "false|0");
    op->matmul = matmul_work_read(csv, &sheet->matmul, op->name);
    if (!sheet->capture->chip && g_ascii_isalpha(*csv_cell(csv, sheet->chip)))
        sheet->capture->chip = csv_text(csv, sheet->chip);
}

static OpEvent read_row(Sheet *sheet) {
    Csv *csv = sheet->csv;
    OpEvent event =
        event_at(sheet->capture, EVENT_DEVICE_OP, read_name(sheet), csv_place(csv).line);
    if (!event.name)
        return event;
    if (cell_is(sheet, sheet->type, "tt_dnn_device")) {
        read_device_op(sheet, &event);
    } else if (cell_is(sheet, sheet->type, "signpost")) {
        event.kind = EVENT_SIGNPOST;
    } else if (cell_is(sheet, sheet->type, "python_fallback|tt_dnn_cpu")) {
        event.kind = EVENT_HOST_OP;
        event.duration_ns = csv_amount(csv, sheet->host);
    } else {
        csv_reject(csv, "'%s' is not a known OP TYPE",
                   text_shorten(csv_cell(csv, sheet->type), 40));
    }
    return event;
}

static double measure_clock(const Table *events) {
    double clocks[CLOCK_SAMPLES];
    size_t count = 0;
    TABLE_FOREACH (const OpEvent, event, events) {
        double clock = ratio(event->end - event->start, event->duration_ns);
        if (clock > 0)
            clocks[count++] = clock;
        if (count == CLOCK_SAMPLES)
            break;
    }
    return stats_median(clocks, count);
}

static void read_profile(Source *source, Dataset *records) {
    g_autoptr(Csv) csv = csv_open(source, required);
    OpCapture *capture = capture_new(source, "Tenstorrent");
    Table *events = dataset_table(records, &op_events_schema);
    Origin origin = {0};
    g_autofree LastOp *last_ops = g_new0(LastOp, LARGEST_DEVICE_ID + 1);
    do {
        Sheet sheet = find_columns(source, csv, capture, &origin, last_ops);
        while (csv_next(csv)) {
            OpEvent event = read_row(&sheet);
            if (csv_row_ok(csv))
                table_append_copy(events, &event);
        }
    } while (csv_next_table(csv));
    capture->in_lockstep = true;
    capture->ticks_per_ns = measure_clock(events);
}

const Reader tenstorrent_reader = {"tenstorrent", "Tenstorrent op profiles, ops_perf_results*.csv",
                                   probe, read_profile};
