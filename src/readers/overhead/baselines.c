/* A CSV of untraced speeds by model and thread count. */
#include "base/number.h"
#include "base/text.h"
#include "input/csv.h"
#include "readers/reader.h"
#include "records/overhead.h"

enum { MODEL, THREADS, FIRST_SPEED, COLUMN_COUNT = FIRST_SPEED + PHASE_COUNT };

static const char *const required[] = {"model", "threads|n_threads", "prefill_speed",
                                       "decode_speed", NULL};

static bool probe_speeds(Source *source) {
    return csv_probe(source, required);
}

static UntracedSpeeds read_row(Csv *csv, const int *columns) {
    UntracedSpeeds row = {.model = model_name(csv_text(csv, columns[MODEL])),
                          .threads = csv_number(csv, columns[THREADS]),
                          .source = csv_place(csv).path};
    if (row.model && text_is_one_of_any_case(row.model, "total|totals|sum|mean|average"))
        csv_reject(csv, "this row is a total, not a measurement");
    if (!row.model || !is_thread_count(row.threads))
        csv_reject(csv, "a baseline needs a model and a whole number of threads");
    for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
        row.tok_s[phase] = csv_number(csv, columns[FIRST_SPEED + phase]);
        if (has_value(row.tok_s[phase]) && !is_token_speed(row.tok_s[phase]))
            csv_reject(csv, "%s must be a speed above 0", required[FIRST_SPEED + phase]);
    }
    if (!has_value(row.tok_s[PREFILL]) && !has_value(row.tok_s[DECODE]))
        csv_reject(csv, "this baseline has no speed");
    return row;
}

static void read_speeds(Source *source, Dataset *records) {
    g_autoptr(Csv) csv = csv_open(source, required);
    do {
        int columns[COLUMN_COUNT];
        for (int i = 0; i < COLUMN_COUNT; i++)
            columns[i] = csv_column(csv, required[i]);
        while (csv_next(csv)) {
            UntracedSpeeds row = read_row(csv, columns);
            if (csv_row_ok(csv))
                dataset_append_copy(records, &untraced_speeds_schema, &row);
        }
    } while (csv_next_table(csv));
}

const Reader untraced_speeds_reader = {
    .name = "untraced-speeds",
    .description = "Baselines for tracing: a CSV of model, threads, prefill_speed, decode_speed",
    .command = "any program or spreadsheet",
    .probe = probe_speeds,
    .read = read_speeds,
};
