/* The files that criterion keeps for a benchmark, in target/criterion/ID/new/. */
#include "base/aliases.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "input/csv.h"
#include "input/json.h"
#include "readers/benchmarks/measurement.h"
#include "readers/benchmarks/parameters.h"
#include "readers/benchmarks/units.h"
#include "readers/reader.h"

static const char *const raw_columns[] = {
    "group",           "function", "value", "sample_measured_value|sample_time_nanos",
    "iteration_count", NULL};

static bool probe(Source *source) {
    if (source_has_extension(source, "csv"))
        return csv_probe(source, raw_columns);
    if (text_equal(source->name, "benchmark.json"))
        return json_probe(source, "full_id");
    if (text_equal(source->name, "sample.json"))
        return json_probe(source, "iters");
    return text_equal(source->name, "estimates.json") && json_probe(source, "point_estimate");
}

/* The folder "criterion" above the file, so that a run's benchmarks count as one source. */
static const char *run_folder(const char *path) {
    for (const char *folder = path; path_part(folder, 1);) {
        folder = path_parent(folder);
        if (text_equal(alias_reveal(path_part(folder, 0)), "criterion"))
            return folder;
    }
    return path;
}

static void read_name(const Source *source, const Value *document, Dataset *records) {
    Measurement named = measurement_new((Place){source->path, 0}, "criterion", NULL,
                                        value_get_text(document, "full_id"));
    parameters_find(&named, true);
    dataset_append_copy(
        records, &folder_names_schema,
        &(FolderName){path_parent(source->path), named.name, named.family, named.dimensions});
}

/* Each time is the total of its iterations, in nanoseconds. */
static void read_samples(Source *source, const Value *document, Dataset *records) {
    const Value *iterations = value_get(document, "iters"), *times = value_get(document, "times");
    g_autoptr(GArray) samples = array_new(double);
    for (size_t i = 0; i < value_length(times); i++)
        array_push(samples, &(double){value_number(value_at(times, i)) /
                                      value_number(value_at(iterations, i))});
    Measurement time =
        measurement_new((Place){run_folder(source->path), 0}, "criterion", NULL, NULL);
    time.name = time.family = path_parent(source->path);
    time.samples = samples_new(doubles(samples), samples->len);
    measurement_convert(&time, "ns");
    measurement_add(source, records, &time);
}

static bool has_samples_beside(const Source *source) {
    g_autoptr(Diagnostics) unheard = diag_new();
    const char *location = intern_printf("%s/sample.json", path_parent(source->location));
    g_autoptr(Source) samples = source_open_unhashed(location, location, source->settings, unheard);
    return source_head_has(samples, "iters");
}

/* Each row is a sample. The column "value" is the benchmark's parameter. */
static void read_raw_csv(Source *source, Dataset *records) {
    g_autoptr(Csv) csv = csv_open(source, raw_columns);
    while (csv_next(csv)) {
        g_autoptr(GString) name = g_string_new(csv_cell(csv, csv_column(csv, "group")));
        for (int i = 1; i <= 2; i++)
            if (*csv_cell(csv, csv_column(csv, raw_columns[i])))
                g_string_append_printf(name, "/%s", csv_cell(csv, csv_column(csv, raw_columns[i])));
        Measurement time = measurement_new((Place){run_folder(source->path), 0}, "criterion", NULL,
                                           intern(name->str));
        time.sample = ratio(csv_amount(csv, csv_column(csv, raw_columns[3])),
                            csv_amount(csv, csv_column(csv, "iteration_count")));
        const char *unit = csv_text(csv, csv_column(csv, "unit"));
        measurement_convert(&time, unit ? unit : "ns");
        if (csv_row_ok(csv))
            measurement_add(source, records, &time);
    }
}

static void read_file(Source *source, Dataset *records) {
    if (text_equal(source->name, "estimates.json")) {
        source->passed = "criterion's estimates; sample.json has the measurements";
        return;
    }
    bool is_raw = source_has_extension(source, "csv");
    if (is_raw && has_samples_beside(source)) {
        source->passed = "criterion's copy of sample.json";
        return;
    }
    const char *folder = path_part(source->location, 1);
    if (is_raw && !text_equal(folder, "base")) {
        read_raw_csv(source, records);
        return;
    }
    if (!text_equal(folder, "new")) {
        source->passed = "a baseline that criterion saved; the folder new has the latest run";
        return;
    }
    g_autoptr(Value) document = json_read_document(source);
    if (document && text_equal(source->name, "benchmark.json"))
        read_name(source, document, records);
    else if (document)
        read_samples(source, document, records);
}

const Reader criterion_reader = {"criterion", "criterion's files", probe, read_file,
                                 .command = "cargo bench, which fills target/criterion"};
