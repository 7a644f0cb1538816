/* What `nsys stats` and `nsys profile --stats=true` print: many reports on one run, most of them
 * about the host. Those of the GPU repeat each other, so only a run's most detailed one is kept.
 * Another database, or a report that comes again with other rows, starts another run, which is a
 * profile of its own. */
#include "base/array.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/csv.h"
#include "readers/ops/cells.h"
#include "readers/ops/events.h"
#include "readers/ops/nsys_tables.h"
#include "readers/reader.h"

#include <string.h>

/* The most detailed first. */
static const char *const gpu_reports[] = {"cuda_gpu_trace", "cuda_gpu_sum", "cuda_api_gpu_sum",
                                          "cuda_gpu_kern_sum", "cuda_gpu_kern_gb_sum"};
enum { TRACE_REPORT = 0, FIRST_WITHOUT_COPIES = 3, GPU_REPORTS = G_N_ELEMENTS(gpu_reports) };

typedef struct {
    const OpCapture *capture;
    const char *database; /* or NULL, if no table of the run names it */
    unsigned reports;     /* a bit for each of gpu_reports that the run has */
    int best_report;      /* the most detailed of those, or GPU_REPORTS */
    Dataset *ops;         /* its rows */
    Table *copies;        /* CopyTotal */
} ProfiledRun;

typedef struct {
    NsysTables *tables;
    GPtrArray *runs;          /* ProfiledRun */
    const OpCapture *capture; /* of the current table */
    GChecksum *checksum;      /* of the current table */
    GHashTable *seen;         /* the checksums of the tables that were read */
} Output;

static bool probe(Source *source) {
    const char *head = source_head(source);
    if (!strstr(head, "Total Time") && !strstr(head, "Strm"))
        return false;
    g_auto(GStrv) lines = g_strsplit(head, "\n", -1);
    int titles = 0;
    bool names_cuda = false;
    for (char **line = lines; *line; line++) {
        const char *report = nsys_report_of(*line);
        titles += report != NULL;
        names_cuda |=
            report && (g_str_has_prefix(report, "cuda_") || text_equal(report, "nvtx_sum"));
    }
    /* One CSV table may have been through a spreadsheet, which the CSV readers allow for. */
    static const char *const kernel_columns[] = {"Name", "Instances|Strm", NULL};
    return names_cuda &&
           !(titles == 1 && source_head_is_all(source) && csv_probe(source, kernel_columns));
}

/* nsys prints numbers in its user's locale. Until one of them shows the mark, it is a point. */
static double read_number(const NsysTables *tables, const char *cell) {
    return number_parse_grouped(cell, tables->decimal.mark ? tables->decimal.mark : '.');
}

/* A count, or a time in nanoseconds: whatever stands between its digits groups thousands. */
static double read_whole_number(const char *cell) {
    double with_points = number_parse_grouped(cell, ',');
    return strchr(cell, '.') && has_value(with_points) ? with_points
                                                       : number_parse_grouped(cell, '.');
}

typedef struct {
    int index;
    double unit; /* in nanoseconds or bytes */
} UnitColumn;

static UnitColumn time_column(const NsysTables *tables, const char *pattern) {
    int index = nsys_column(tables, pattern);
    return (UnitColumn){.index = index, .unit = header_unit_ns(nsys_header(tables, index))};
}

static UnitColumn size_column(const NsysTables *tables, const char *pattern) {
    int index = nsys_column(tables, pattern);
    return (UnitColumn){.index = index, .unit = header_unit_bytes(nsys_header(tables, index))};
}

static double read_ns(const NsysTables *tables, UnitColumn column) {
    const char *cell = nsys_cell(tables, column.index);
    double time_ns = cell_with_unit_ns(cell);
    if (has_value(time_ns))
        return time_ns;
    return column.unit == 1 ? read_whole_number(cell) : read_number(tables, cell) * column.unit;
}

static double read_bytes(const NsysTables *tables, UnitColumn column) {
    const char *cell = nsys_cell(tables, column.index);
    double bytes = cell_with_unit_bytes(cell);
    return has_value(bytes) ? bytes : read_number(tables, cell) * column.unit;
}

/* Warns of a row that cannot be used. */
static bool accept_row(const Output *output, int name, bool has_numbers) {
    const NsysTables *tables = output->tables;
    if (tables->cells->len == tables->headers->len && *nsys_cell(tables, name) && has_numbers) {
        for (guint i = 0; i < tables->cells->len; i++)
            g_checksum_update(output->checksum, tables->cells->pdata[i], -1);
        return true;
    }
    source_skip_row(tables->source, tables->source->line, "bad-row",
                    "this row of %s lacks a cell, or a usable number", tables->report);
    return false;
}

static void read_calls(const Output *output, Dataset *records) {
    NsysTables *tables = output->tables;
    UnitColumn start = time_column(tables, "Start*"), duration = time_column(tables, "Duration*");
    UnitColumn bytes = size_column(tables, "Bytes*");
    int name = nsys_column(tables, "Name"), device = nsys_column(tables, "Device");
    int stream = nsys_column(tables, "Strm");
    g_autoptr(GHashTable) launches = launches_new();
    while (nsys_next_row(tables)) {
        OpEvent call = event_at(output->capture, EVENT_DEVICE_OP, intern(nsys_cell(tables, name)),
                                tables->source->line);
        call.start = read_ns(tables, start);
        call.duration_ns = read_ns(tables, duration);
        call.end = call.start + call.duration_ns;
        OpLaunch launch = plain_launch;
        launch.bytes = read_bytes(tables, bytes);
        launch.stream = stream_id(read_whole_number(nsys_cell(tables, stream)));
        call.launch = launches_keep(launches, &launch);
        call.device = (guint16)fmin(cell_device(nsys_cell(tables, device)), LARGEST_DEVICE_ID);
        bool is_possible = call.duration_ns >= 0 && call.duration_ns <= LONGEST_DURATION_NS;
        if (call.duration_ns == 0)
            event_clear_times(&call);
        if (accept_row(output, name, is_possible))
            dataset_append_copy(records, &op_events_schema, &call);
    }
}

/* A table has one row for a kernel, so two long names that were cut alike are two kernels. */
static const char *distinct_name(const NsysTables *tables, GHashTable *uses, const char *name) {
    bool is_cut = g_str_has_suffix(name, "…") || g_str_has_suffix(name, "...");
    if (!is_cut || text_equal(tables->report, "cuda_gpu_kern_gb_sum"))
        return name;
    unsigned number = count_up(uses, (gpointer)name);
    return number > 1 ? intern_printf("%s #%u", name, number) : name;
}

static void read_totals(const Output *output, Dataset *records) {
    NsysTables *tables = output->tables;
    UnitColumn time = time_column(tables, "Total Time*");
    int name = nsys_column(tables, "Name|Operation"), calls = nsys_column(tables, "Instances");
    int category = nsys_column(tables, "Category");
    g_autoptr(GHashTable) uses = g_hash_table_new(NULL, NULL);
    while (nsys_next_row(tables)) {
        OpTotal total = {.capture = output->capture,
                         .name = intern(nsys_cell(tables, name)),
                         .calls = read_whole_number(nsys_cell(tables, calls)),
                         .total_ns = read_ns(tables, time)};
        total.name = distinct_name(tables, uses, total.name);
        bool is_possible = total.total_ns >= 0 && total.calls > 0 &&
                           total.total_ns <= total.calls * LONGEST_DURATION_NS;
        if (accept_row(output, name, is_possible) && !is_host_category(nsys_cell(tables, category)))
            dataset_append_copy(records, &op_totals_schema, &total);
    }
}

static void free_run(gpointer data) {
    ProfiledRun *run = data;
    dataset_free(run->ops);
    table_free(run->copies);
    g_free(run);
}

static ProfiledRun *add_run(const Output *output) {
    OpCapture *capture = capture_new(output->tables->source, "nsys");
    if (output->runs->len)
        capture->source = intern_printf("%s #%u", capture->source, output->runs->len + 1);
    ProfiledRun *run = g_new(ProfiledRun, 1);
    *run = (ProfiledRun){.capture = capture,
                         .database = output->tables->database,
                         .best_report = GPU_REPORTS,
                         .ops = dataset_new(),
                         .copies = table_new(&copy_totals_schema)};
    g_ptr_array_add(output->runs, run);
    return run;
}

/* The latest run that the current table may belong to, or else a new one. */
static ProfiledRun *run_of_table(const Output *output) {
    const char *database = output->tables->database;
    for (guint i = output->runs->len; i-- > 0;) {
        ProfiledRun *run = output->runs->pdata[i];
        if (!run->database && output->runs->len == 1)
            run->database = database;
        if (run->database == database)
            return run;
        if (!database)
            break;
    }
    return add_run(output);
}

/* False for a table that was printed before, as by `--stats=true` and then `nsys stats`.
 * Two runs may copy the same bytes, so such tables count by their `run`; the others give NULL. */
static bool is_new_table(const Output *output, const ProfiledRun *run) {
    return g_hash_table_add(output->seen, g_strdup_printf("%p %s", (const void *)run,
                                                          g_checksum_get_string(output->checksum)));
}

static void read_gpu_report(Output *output, int report) {
    guint earlier_runs = output->runs->len;
    ProfiledRun *run = run_of_table(output);
    if (run->reports & 1U << report)
        run = add_run(output);
    output->capture = run->capture;
    g_autoptr(Dataset) rows = dataset_new();
    if (report == TRACE_REPORT)
        read_calls(output, rows);
    else
        read_totals(output, rows);
    if (!dataset_row_count(rows) || !is_new_table(output, NULL)) {
        g_ptr_array_set_size(output->runs, (gint)earlier_runs);
        return;
    }
    run->reports |= 1U << report;
    if (report < run->best_report) {
        run->best_report = report;
        g_ptr_array_set_size(run->ops->tables, 0);
        dataset_absorb(run->ops, rows);
    }
}

/* One report has the copies' times and another their sizes; a row here has only one of them. */
static void read_copies(const Output *output, bool by_size) {
    NsysTables *tables = output->tables;
    UnitColumn amount =
        by_size ? size_column(tables, "Total*") : time_column(tables, "Total Time*");
    int name = nsys_column(tables, "Operation|Name");
    int calls = nsys_column(tables, "Count|Operations|Instances");
    const ProfiledRun *run = run_of_table(output);
    size_t before = table_length(run->copies);
    while (nsys_next_row(tables)) {
        CopyTotal copy = {.capture = run->capture,
                          .name = intern(nsys_cell(tables, name)),
                          .calls = NAN,
                          .total_ns = NAN,
                          .bytes = NAN};
        if (by_size) {
            copy.bytes = read_bytes(tables, amount);
        } else {
            copy.calls = read_whole_number(nsys_cell(tables, calls));
            copy.total_ns = read_ns(tables, amount);
        }
        if (accept_row(output, name, copy.bytes >= 0 || copy.total_ns >= 0))
            table_append_copy(run->copies, &copy);
    }
    if (!is_new_table(output, run))
        g_array_set_size(run->copies->rows, (guint)before);
}

static void read_table(Output *output) {
    ProfiledRun *last = output->runs->len ? output->runs->pdata[output->runs->len - 1] : NULL;
    if (last && !last->database)
        last->database = output->tables->generated;
    const char *report = output->tables->report;
    g_checksum_reset(output->checksum);
    if (text_equal(report, "cuda_gpu_mem_time_sum"))
        read_copies(output, false);
    else if (text_equal(report, "cuda_gpu_mem_size_sum"))
        read_copies(output, true);
    for (int i = 0; i < GPU_REPORTS; i++)
        if (text_equal(report, gpu_reports[i]))
            read_gpu_report(output, i);
}

static void read_output(Source *source, Dataset *records) {
    g_auto(NsysTables) tables = nsys_tables_open(source);
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func(free_run);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    Output output = {.tables = &tables, .runs = runs, .seen = seen, .checksum = checksum};
    while (nsys_next_table(&tables))
        read_table(&output);
    bool has_kernels = false;
    for (guint i = 0; i < runs->len; i++) {
        const ProfiledRun *run = runs->pdata[i];
        has_kernels |= run->reports != 0;
        dataset_absorb(records, run->ops);
        if (run->reports && run->best_report >= FIRST_WITHOUT_COPIES)
            dataset_append_table(records, run->copies);
    }
    if (!has_kernels && !source->partial && !source->failed)
        source_skip_file(source, "nsys's reports, with none of GPU kernels",
                         "run nsys stats with --report cuda_gpu_trace or cuda_gpu_kern_sum");
}

const Reader nsys_output_reader = {
    .name = "nsys-output",
    .description = "Nsight Systems' printed reports, as text tables or CSV",
    .command = "nsys stats REPORT > FILE",
    .probe = probe,
    .read = read_output,
    .anywhere = true,
};
