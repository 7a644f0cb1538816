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
    int name, type, device, firmware, kernel, start, end, gap, host, cores, chip, cache_hit, trace,
        replay;
    MatmulColumns matmul;
} Columns;

typedef struct {
    Source *source;
    Csv *csv;
    OpCapture *capture;
    Columns columns;
    TimeOrigin origin;
    GHashTable *launches;
    LastOp *last_ops; /* by device */
    const char *last_name;
    bool last_is_matmul;
} TenstorrentFile;

static bool probe(Source *source) {
    return csv_probe(source, required);
}

static Columns find_columns(const Csv *csv) {
    return (Columns){.name = csv_column(csv, "OP CODE"),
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

static bool cell_is(const TenstorrentFile *file, int column, const char *choices) {
    return text_is_one_of_any_case(csv_cell(file->csv, column), choices);
}

/* Each device repeats the name, so the last one is cached. */
static const char *read_name(TenstorrentFile *file) {
    if (!text_equal(file->last_name, csv_cell(file->csv, file->columns.name))) {
        file->last_name = csv_text(file->csv, file->columns.name);
        file->last_is_matmul = file->last_name && is_plain_matmul(file->last_name);
    }
    if (!file->last_name)
        csv_reject(file->csv, "this row has no OP CODE");
    return file->last_name;
}

static int read_id(const TenstorrentFile *file, int column, int most, int fallback) {
    double id = csv_number(file->csv, column);
    if (id >= 0 && id <= most && id == floor(id))
        return (int)id;
    if (has_value(id))
        csv_reject(file->csv, "%s is not a possible %s", number_text(id),
                   csv_header(file->csv, column));
    return fallback;
}

static bool is_impossible(double duration_ns) {
    return duration_ns < 0 || duration_ns > LONGEST_OP_NS;
}

/* The op stays without its time, so that the devices stay aligned. */
static void read_durations(const TenstorrentFile *file, OpEvent *op) {
    double firmware = csv_number(file->csv, file->columns.firmware),
           kernel = csv_number(file->csv, file->columns.kernel);
    bool bad_firmware = is_impossible(firmware), bad_kernel = is_impossible(kernel);
    if (!bad_firmware && !bad_kernel) {
        bad_firmware = firmware - kernel > LEAST_WRAP_NS;
        bad_kernel = kernel - firmware > LEAST_WRAP_NS;
    }
    int column = bad_firmware ? file->columns.firmware : file->columns.kernel;
    if ((bad_firmware || bad_kernel) && csv_row_ok(file->csv))
        source_skip_row(file->source, op->line, "op-impossible-time",
                        "%s has the impossible %s %s, as from a wrapped counter",
                        text_shorten(op->name, 60), csv_header(file->csv, column),
                        text_shorten(csv_cell(file->csv, column), 40));
    op->duration_ns = bad_firmware || firmware == 0 ? NAN : firmware;
    op->kernel_ns = bad_kernel || kernel == 0 ? NAN : kernel;
}

static double read_cycle(TenstorrentFile *file, int column) {
    return origin_subtract(&file->origin, csv_cell(file->csv, column),
                           csv_try_number(file->csv, column));
}

/* A core that took no part in an op may keep the start of a much earlier one. The op then seems to
 * begin long before its device's previous op did, and most of its duration is that negative gap. */
static void drop_stale_times(const TenstorrentFile *file, OpEvent *op) {
    LastOp *last = &file->last_ops[op->device];
    double duration_ns = fmax(op->duration_ns, op->kernel_ns), overlap_ns = -op->gap_ns;
    if (!has_value(overlap_ns) && last->duration_ns > 0)
        overlap_ns = (last->end_cycle - op->start) * ratio(op->duration_ns, op->end - op->start);
    bool is_stale = overlap_ns > LONGEST_OVERLAP_NS + 2 * last->duration_ns &&
                    overlap_ns > duration_ns / 2 && overlap_ns < 1.01 * duration_ns;
    if (!is_stale) {
        if (has_value(duration_ns))
            *last = (LastOp){.duration_ns = duration_ns, .end_cycle = op->end};
        return;
    }
    if (csv_row_ok(file->csv))
        source_skip_row(file->source, op->line, "op-impossible-time",
                        "%s lasts %s but starts %s before the previous op ends, as from a stale "
                        "start counter",
                        text_shorten(op->name, 60), format_quantity(duration_ns, "ns"),
                        format_quantity(overlap_ns, "ns"));
    event_clear_times(op);
    op->kernel_ns = op->gap_ns = NAN;
}

static const OpLaunch *read_launch(const TenstorrentFile *file) {
    OpLaunch launch = plain_launch;
    launch.replay = read_id(file, file->columns.replay, G_MAXINT32, NOT_REPLAYED);
    if (launch.replay != NOT_REPLAYED)
        launch.trace = read_id(file, file->columns.trace, G_MAXINT32, 0);
    double cores = csv_try_number(file->csv, file->columns.cores);
    launch.cores = cores >= 1 && cores <= G_MAXUINT16 ? (int)cores : 0;
    launch.compiled = cell_is(file, file->columns.cache_hit, "false|0");
    if (file->last_is_matmul)
        launch.matmul = matmul_work_read(file->csv, &file->columns.matmul);
    return launches_keep(file->launches, &launch);
}

static void read_device_op(TenstorrentFile *file, OpEvent *op) {
    Csv *csv = file->csv;
    op->device = (guint16)read_id(file, file->columns.device, LARGEST_DEVICE_ID, 0);
    op->launch = read_launch(file);
    read_durations(file, op);
    if (has_value(op->duration_ns)) {
        op->start = read_cycle(file, file->columns.start);
        op->end = read_cycle(file, file->columns.end);
    }
    double gap_ns = csv_try_number(csv, file->columns.gap);
    op->gap_ns = fabs(gap_ns) <= LONGEST_DURATION_NS ? gap_ns : NAN;
    drop_stale_times(file, op);
    if (!file->capture->chip && g_ascii_isalpha(*csv_cell(csv, file->columns.chip)))
        file->capture->chip = csv_text(csv, file->columns.chip);
}

static OpEvent read_row(TenstorrentFile *file) {
    Csv *csv = file->csv;
    OpEvent event = event_at(file->capture, EVENT_DEVICE_OP, read_name(file), csv_place(csv).line);
    if (!event.name)
        return event;
    if (cell_is(file, file->columns.type, "tt_dnn_device")) {
        read_device_op(file, &event);
    } else if (cell_is(file, file->columns.type, "signpost")) {
        event.kind = EVENT_SIGNPOST;
    } else if (cell_is(file, file->columns.type, "python_fallback|tt_dnn_cpu")) {
        event.kind = EVENT_HOST_OP;
        event.duration_ns = csv_amount(csv, file->columns.host);
    } else {
        csv_reject(csv, "'%s' is not a known OP TYPE",
                   text_shorten(csv_cell(csv, file->columns.type), 40));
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
    g_autoptr(GHashTable) launches = launches_new();
    g_autofree LastOp *last_ops = g_new0(LastOp, LARGEST_DEVICE_ID + 1);
    TenstorrentFile file = {.source = source,
                            .csv = csv,
                            .capture = capture,
                            .launches = launches,
                            .last_ops = last_ops};
    do {
        file.columns = find_columns(csv);
        while (csv_next(csv)) {
            OpEvent event = read_row(&file);
            if (csv_row_ok(csv))
                table_append_copy(events, &event);
        }
    } while (csv_next_table(csv));
    capture->in_lockstep = true;
    capture->ticks_per_ns = measure_clock(events);
}

const Reader tenstorrent_reader = {
    .name = "tenstorrent",
    .description = "Tenstorrent's op profile",
    .command = "python -m tracy -r SCRIPT, which writes ops_perf_results*.csv",
    .probe = probe,
    .read = read_profile,
};
