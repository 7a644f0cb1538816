/* The steps of the general benchmarks analysis. */
#pragma once

#include "analyses/analysis.h"
#include "analyses/benchmarks/tables.h"
#include "base/number.h"
#include "records/dimensions.h"

/* The defaults of benchmarks.files and benchmarks.rows. */
#define USUAL_FILES 8
#define USUAL_ROWS 12

void benchmarks_compute(const Computation *computation);
void benchmarks_present(const Presentation *presentation);

/* The result that the records of one benchmark's metric add up to. */
Benchmark benchmark_merge(const Rows *measurements);

/* What stands for it beside other results: missing if it failed, or had too many errors. */
static inline double benchmark_sound_value(const Benchmark *benchmark) {
    return benchmark->errors ? NAN : benchmark->value;
}

/* Takes its numbers away. */
void benchmark_fail(Benchmark *benchmark, const char *failure);

/* Gives a curve to each of `benchmarks` that differs from two or more others in one numeric
 * dimension. They share a file, a suite, a metric and a unit. */
void benchmarks_find_sweeps(const Rows *benchmarks);

/* Makes the values of `repeats`, which are one result, the samples of the first. */
void benchmarks_pool(const Rows *repeats);

/* The name without the dimensions that have these keys; NULL if it has nothing else. A value that
 * is a word stands without its key. `keys` may be NULL. */
const char *benchmark_case(const Benchmark *benchmark, const GPtrArray *keys);

/* Takes these dimensions out of the benchmark and its names. */
void benchmark_drop_dimensions(Benchmark *benchmark, const GPtrArray *keys);

/* Drops the rows of each file that holds the values of a larger or earlier one. */
void benchmarks_drop_copies(Rows *benchmarks, Diagnostics *diagnostics);

/* A curve's label without its parameter where that ends it, for a chart whose axis shows it. */
const char *curve_without_parameter(const char *label, const char *parameter);

/* The FolderName records by folder; and the renaming of a benchmark that is named for one. */
GHashTable *benchmarks_folder_names(const Dataset *records);
void benchmark_take_folder_name(Benchmark *benchmark, GHashTable *folder_names);

/* Drops the rows of a file that only repeats another's run in a lesser form. */
void benchmarks_drop_repeated_forms(Table *benchmarks, Diagnostics *diagnostics);

/* Takes out the printed runs of vLLM and SGLang that were also saved as JSON. The text may lack the
 * model, so its numbers identify a run. */
void measurements_drop_printed_runs(Rows *measurements, Diagnostics *diagnostics);
