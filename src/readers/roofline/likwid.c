/* likwid-perfctr's tables for the groups MEM_DP, MEM_SP and MEM_HP. */
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "readers/reader.h"
#include "records/kernels.h"
#include "records/pipes.h"

#include <string.h>

/* No node comes near these, whereas a counter that overflowed goes far beyond them. */
#define MOST_MBYTE_S 1e8
#define MOST_MFLOP_S_PER_THREAD 1e7

typedef enum { TABLE_OTHER, TABLE_REGION_INFO, TABLE_THREADS, TABLE_STATISTICS } TableKind;

typedef struct {
    const char *name;
    const char *precision; /* NULL in a group that gives no point */
    Place place;
    double threads;
    double mflop_s, mbyte_s;        /* summed over threads */
    double seconds, region_seconds; /* of the slowest thread; the region's has more digits */
    double intensity;               /* as printed for a single thread */
} Region;

typedef struct {
    Source *source;
    Dataset *records;
    Region region;
    TableKind table;
    unsigned width;                  /* of the table, in cells */
    unsigned sum_column, max_column; /* of a table of statistics */
} Tables;

/* The text after "Group N:" if `line` opens a group's tables, else NULL. */
static const char *group_name(const char *line) {
    const char *at = g_str_has_prefix(line, "Region") ? g_strrstr(line, "Group ") : line;
    if (!at || !g_str_has_prefix(at, "Group "))
        return NULL;
    at += strlen("Group ");
    size_t digits = strspn(at, "0123456789");
    return digits && at[digits] == ':' ? at + digits + 1 + strspn(at + digits + 1, " \t") : NULL;
}

static bool probe(Source *source) {
    bool has_group = source_head_has(source, ": MEM_DP") || source_head_has(source, ": MEM_SP") ||
                     source_head_has(source, ": MEM_HP");
    return has_group && source_head_has(source, "Group ") && source_head_has(source, "+---") &&
           !source_has_extension(source, "md|rst");
}

static const char *region_name(const char *line) {
    if (!g_str_has_prefix(line, "Region"))
        return "whole run";
    const char *start = line + strlen("Region"), *end = g_strrstr(line, "Group ");
    start += strspn(start, ": \t");
    while (end > start && (end[-1] == ' ' || end[-1] == ','))
        end--;
    bool bracketed = end - start > 2 && *start == '<' && end[-1] == '>';
    return end > start ? intern_n(start + bracketed, end - start - 2L * bracketed) : "unnamed";
}

static void skip_overflow(const Tables *tables, double value, const char *unit) {
    const Region *region = &tables->region;
    source_skip_row(tables->source, region->place.line, "impossible",
                    "%s shows %.3g %s, which no machine reaches; a counter probably overflowed",
                    text_shorten(region->name, 80), value, unit);
}

/* Reports what is missing or impossible. Returns false if the region has no usable flop rate. */
static bool check_region(Tables *tables) {
    Region *region = &tables->region;
    if (!has_value(region->mflop_s)) {
        source_skip_row(tables->source, region->place.line, "bad-row", "%s has no '%s [MFLOP/s]'",
                        text_shorten(region->name, 80), region->precision);
        return false;
    }
    double threads = has_value(region->threads) ? region->threads : 1000;
    if (region->mflop_s > threads * MOST_MFLOP_S_PER_THREAD) {
        skip_overflow(tables, region->mflop_s, "MFLOP/s");
        return false;
    }
    if (region->mbyte_s > MOST_MBYTE_S) {
        skip_overflow(tables, region->mbyte_s, "MBytes/s");
        region->mbyte_s = NAN;
        region->intensity = NAN;
    } else if (!has_value(region->mbyte_s) && !has_value(region->intensity)) {
        source_skip_row(tables->source, region->place.line, "bad-row",
                        "%s has no 'Memory bandwidth [MBytes/s]', and so no intensity",
                        text_shorten(region->name, 80));
    }
    return true;
}

static void close_region(Tables *tables) {
    const Region *region = &tables->region;
    if (!region->precision || !check_region(tables))
        return;
    KernelRun *run = dataset_append(tables->records, &kernel_runs_schema);
    run->variant = region->name;
    run->scope = region->place.path;
    run->precision = region->precision;
    run->pipe = pipe_from_name(region->precision);
    run->processor = PROCESSOR_CPU;
    run->threads = region->threads;
    run->place = region->place;
    if (region->region_seconds > 0)
        run->seconds = region->region_seconds;
    else if (region->seconds > 0)
        run->seconds = region->seconds;
    run->gflop_s = region->mflop_s / 1e3;
    run->intensity =
        has_value(region->mbyte_s) ? ratio(region->mflop_s, region->mbyte_s) : region->intensity;
    run->flops = region->mflop_s * 1e6 * run->seconds;
    run->bytes = region->mbyte_s * 1e6 * run->seconds;
}

static void open_region(Tables *tables, const char *line, const char *group) {
    close_region(tables);
    bool gives_point = text_is_one_of(group, "MEM_DP|MEM_SP|MEM_HP");
    tables->table = TABLE_OTHER;
    tables->region = (Region){
        .name = region_name(line),
        .precision = gives_point ? intern(group + strlen("MEM_")) : NULL,
        .place = source_place(tables->source),
        .threads = NAN,
        .mflop_s = NAN,
        .mbyte_s = NAN,
        .seconds = NAN,
        .region_seconds = NAN,
        .intensity = NAN,
    };
    if (!gives_point)
        diag_note(tables->source->diagnostics, "other-group", source_place(tables->source),
                  "only the groups MEM_DP, MEM_SP and MEM_HP give roofline points");
}

static TableKind table_kind(const char *title, bool has_sum) {
    if (text_equal(title, "Event"))
        return TABLE_OTHER;
    if (text_equal(title, "Region Info"))
        return TABLE_REGION_INFO;
    return has_sum ? TABLE_STATISTICS : TABLE_THREADS;
}

/* Whether the row heads a table, which then becomes the current one. */
static bool read_header(Tables *tables, char **cells, unsigned width) {
    if (!text_is_one_of(cells[0], "Metric|Event|Region Info"))
        return false;
    tables->width = width;
    tables->sum_column = tables->max_column = 0;
    for (unsigned i = 1; i < width; i++) {
        if (text_equal(cells[i], "Sum"))
            tables->sum_column = i;
        if (text_equal(cells[i], "Max"))
            tables->max_column = i;
    }
    tables->table = table_kind(cells[0], tables->sum_column > 0);
    if (tables->table == TABLE_THREADS)
        tables->region.threads = width - 1;
    return true;
}

/* Sets `*value` to the sum or the largest over threads. A thread without the counter shows "-". */
static void read_metric(Tables *tables, char **cells, bool add, double *value) {
    unsigned first = 1, last = tables->width - 1;
    if (tables->table == TABLE_STATISTICS)
        first = last = add ? tables->sum_column : tables->max_column;
    double result = NAN;
    for (unsigned i = first; first && i <= last; i++) {
        double number = number_parse(cells[i]);
        if (!(number >= 0) && !text_is_one_of(cells[i], "-|nan|-nan|nil")) {
            source_skip_row(tables->source, tables->source->line, "bad-row",
                            "'%s' is not a value of %s", text_shorten(intern(cells[i]), 40),
                            cells[0]);
            return;
        }
        result = add ? add_present(result, number) : fmax(result, number);
    }
    *value = has_value(result) ? result : *value;
}

/* The rate of all flops, not of one instruction set. Grace calls it "FP rate". The A64FX's groups
 * give a rate for each vector width that SVE could have; that processor's is 512 bits. */
static bool is_flop_rate(const char *metric, const char *precision) {
    if (g_str_has_prefix(metric, precision) && metric[2] == ' ')
        metric += 3;
    return text_is_one_of(metric,
                          "[MFLOP/s]|MFLOP/s|MFlops/s|FP rate [MFLOP/s]|(FP+SVE512) [MFLOP/s]");
}

static void read_row(Tables *tables, char **cells) {
    Region *region = &tables->region;
    char *metric = cells[0];
    if (g_str_has_suffix(metric, " STAT"))
        metric[strlen(metric) - strlen(" STAT")] = '\0';
    if (text_is_one_of(metric, "RDTSC Runtime [s]|gettimeofday Runtime [s]"))
        read_metric(tables, cells, false, &region->region_seconds);
    else if (text_is_one_of(metric, "Runtime (RDTSC) [s]|Runtime (gettimeofday) [s]"))
        read_metric(tables, cells, false, &region->seconds);
    else if (is_flop_rate(metric, region->precision))
        read_metric(tables, cells, true, &region->mflop_s);
    else if (text_is_one_of(metric, "Memory bandwidth [MBytes/s]|Memory bandwidth [MByte/s]"))
        read_metric(tables, cells, true, &region->mbyte_s);
    else if (text_is_one_of(metric, "Operational intensity|Operational intensity [FLOP/Byte]") &&
             tables->table == TABLE_THREADS && region->threads == 1)
        read_metric(tables, cells, true, &region->intensity);
}

static void read_table_line(Tables *tables, const char *line) {
    g_auto(GStrv) cells = g_strsplit(line + 1, "|", -1);
    unsigned count = g_strv_length(cells);
    for (unsigned i = 0; i < count; i++)
        g_strstrip(cells[i]);
    bool is_closed = count > 2 && !*cells[count - 1];
    if ((is_closed && read_header(tables, cells, count - 1)) || tables->table == TABLE_OTHER)
        return;
    if (is_closed && count - 1 == tables->width)
        read_row(tables, cells);
    else
        source_skip_row(tables->source, tables->source->line, "bad-row",
                        "this row does not have the %u cells of its table", tables->width);
}

static void read_likwid(Source *source, Dataset *records) {
    Tables tables = {.source = source, .records = records};
    for (char *line; (line = source_next_line(source));) {
        const char *group = group_name(g_strstrip(line));
        if (group)
            open_region(&tables, line, group);
        else if (*line == '|' && tables.region.precision)
            read_table_line(&tables, line);
        else if (*line && *line != '+')
            tables.table = TABLE_OTHER;
    }
    close_region(&tables);
}

const Reader likwid_reader = {
    .name = "likwid",
    .description = "likwid-perfctr output for the group MEM_DP, MEM_SP or MEM_HP",
    .command = "likwid-perfctr -C CORES -g MEM_DP COMMAND > FILE",
    .probe = probe,
    .read = read_likwid,
    .anywhere = true,
};
