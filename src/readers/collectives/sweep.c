/* Sweeps of a collective library over sizes: a row for each lane count, or with its repeats. */
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "input/csv.h"
#include "readers/collectives/test_run.h"
#include "readers/reader.h"

#include <string.h>

#define BANDWIDTH "bus_bw_gbps|mean_gbps"

static const char *const by_lanes[] = {"actual_bytes|requested_bytes", "bus_bw_gbps", NULL};
static const char *const with_repeats[] = {"bytes", "mean_gbps", NULL};

typedef struct {
    int actual_size, size, bandwidth, time, lanes, link_cap, lane_cap, link_use;
    int mode, dtype, sd, samples;
} Columns;

static bool probe(Source *source) {
    return csv_probe(source, by_lanes) || csv_probe(source, with_repeats);
}

static Columns find_columns(const Csv *csv) {
    return (Columns){
        .actual_size = csv_column(csv, "actual_bytes"),
        .size = csv_column(csv, "requested_bytes|bytes"),
        .bandwidth = csv_column(csv, BANDWIDTH),
        .time = csv_column(csv, "time_us"),
        .lanes = csv_column(csv, "lanes"),
        .link_cap = csv_column(csv, "nvlink_cap_gbps"),
        .lane_cap = csv_column(csv, "nvlink_lane_cap_gbps"),
        .link_use = csv_column(csv, "nvlink_util_percent"),
        .mode = csv_column(csv, "timing_mode"),
        .dtype = csv_column(csv, "dtype"),
        .sd = csv_column(csv, "stddev_gbps"),
        .samples = csv_column(csv, "samples"),
    };
}

static const char *dtype_named_in(const char *name) {
    g_autofree char *lower = g_ascii_strdown(name, -1);
    g_autoptr(GPtrArray) words = text_split_words(g_strdelimit(lower, "_-.", ' '));
    for (unsigned i = 0; i < words->len; i++)
        if (collective_dtype(words->pdata[i]) && !word_is(words->pdata[i], "half|double|int|char"))
            return intern(words->pdata[i]);
    for (unsigned i = 0; words->len <= 2 && i < words->len; i++)
        if (collective_dtype(words->pdata[i])) /* an everyday word counts only on its own */
            return intern(words->pdata[i]);
    return NULL;
}

static const Samples *read_samples(Csv *csv, int column) {
    g_autofree char *list = g_strdup(csv_cell(csv, column));
    g_autoptr(GPtrArray) words = text_split_words(g_strdelimit(list, ",;[]", ' '));
    g_autoptr(GArray) values = array_new(double);
    for (unsigned i = 0; i < words->len; i++) {
        double value = number_parse(words->pdata[i]);
        if (!(value >= 0))
            csv_reject(csv, "the samples are not a list of bandwidths");
        array_push(values, &value);
    }
    return values->len > 1 ? samples_new(doubles(values), values->len) : NULL;
}

static void read_row(Csv *csv, const Columns *columns, CollectivePoint *point) {
    double actual = csv_amount(csv, columns->actual_size);
    point->size_bytes = has_value(actual) ? actual : csv_amount(csv, columns->size);
    point->busbw_gb_s = csv_amount(csv, columns->bandwidth);
    /* A spreadsheet drops trailing zeros, so "25" is as exact as "25.00". */
    point->busbw_step = fmin(0.01, printed_step(csv_cell(csv, columns->bandwidth)));
    point->time_us = csv_amount(csv, columns->time);
    point->lanes = csv_amount(csv, columns->lanes);
    point->link_cap_gb_s = csv_amount(csv, columns->link_cap);
    point->lane_cap_gb_s = csv_amount(csv, columns->lane_cap);
    point->link_util_pct = csv_amount(csv, columns->link_use);
    point->mode = csv_text(csv, columns->mode);
    point->dtype = csv_text(csv, columns->dtype);
    point->busbw_sd_gb_s = csv_amount(csv, columns->sd);
    point->busbw_samples = read_samples(csv, columns->samples);
    if (word_is(csv_cell(csv, 0), "total|totals"))
        csv_reject(csv, "this row is a total, not a measurement");
    if (!is_whole_amount(point->size_bytes))
        csv_reject(csv, "this row has no size in whole bytes");
    if (has_value(point->busbw_gb_s) && !point_is_sound(point))
        csv_reject(csv, "this row has an impossible time or bandwidth");
}

static void read_sweep(Source *source, Dataset *records) {
    g_autoptr(Csv) csv = csv_open(source, csv_probe(source, by_lanes) ? by_lanes : with_repeats);
    const char *dtype = named_in_path(source, dtype_named_in);
    long first_empty = 0, empty_rows = 0;
    do {
        Columns columns = find_columns(csv);
        while (csv_next(csv)) {
            CollectivePoint point = collective_point_new(source, "sweep", csv_place(csv).line);
            read_row(csv, &columns, &point);
            point.dtype = point.dtype ? point.dtype : dtype;
            if (csv_row_ok(csv) && has_value(point.busbw_gb_s))
                dataset_append_copy(records, &collective_points_schema, &point);
            else if (csv_row_ok(csv) && !empty_rows++)
                first_empty = csv_place(csv).line;
        }
    } while (csv_next_table(csv));
    if (empty_rows && dataset_row_count(records))
        diag_note(source->diagnostics, "no-bandwidth", (Place){source->path, first_empty},
                  "this row has no bandwidth and is skipped%s",
                  empty_rows > 1 ? intern_printf(", as are %ld more", empty_rows - 1) : "");
}

const Reader collective_sweep_reader = {
    .name = "collective-sweep",
    .description = "CSV sweeps of bus bandwidth by size, such as yali_sweep.csv",
    .command = "any script that writes the columns bytes and mean_gbps",
    .probe = probe,
    .read = read_sweep,
};
