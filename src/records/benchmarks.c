#include "records/benchmarks.h"

static const Column columns[] = {
    KEY_TEXT(Measurement, source, "File"),
    NOTE_INTEGER(Measurement, line, "Line"),
    NOTE_TEXT(Measurement, harness, "Harness"),
    KEY_TEXT(Measurement, suite, "Suite"),
    NOTE_FLAG(Measurement, suite_counts, "Suite counts"),
    NOTE_INTEGER(Measurement, form, "Form"),
    NOTE_FLAG(Measurement, is_own_table, "Own table"),
    KEY_TEXT(Measurement, name, "Benchmark"),
    NOTE_TEXT(Measurement, spelled, "Written out"),
    KEY_TEXT(Measurement, dimensions, "Dimensions"),
    NOTE_TEXT(Measurement, family, "Family"),
    NOTE_TEXT(Measurement, settings, "Settings"),
    NOTE_TEXT(Measurement, identity, "Identity"),
    KEY_TEXT(Measurement, metric, "Metric"),
    KEY_TEXT(Measurement, unit, "Unit"),
    NOTE_TEXT(Measurement, better, "Better"),
    MEASURE(Measurement, sample, "Sample"),
    SAMPLES(Measurement, samples, "Samples"),
    MEASURE(Measurement, median, "Median"),
    MEASURE(Measurement, mean, "Mean"),
    MEASURE(Measurement, sd, "Standard deviation"),
    COUNT(Measurement, count, "Repeats"),
    MEASURE(Measurement, low, "Low"),
    MEASURE(Measurement, high, "High"),
    MEASURE(Measurement, ci_low, "Interval from"),
    MEASURE(Measurement, ci_high, "Interval to"),
    NOTE_TEXT(Measurement, failure, "Failure"),
    NOTE_TEXT(Measurement, errors, "Errors"),
    KEY_TEXT(Measurement, run, "Run"),
    NOTE_TEXT(Measurement, commit, "Commit"),
    MEASURE(Measurement, date, "Date"),
    {0},
};
const Schema measurements_schema = {"measurements", "Measurements",
                                    "a sample or a summary of a benchmark's metric",
                                    sizeof(Measurement), columns};

static const Column name_columns[] = {
    KEY_TEXT(FolderName, folder, "Folder"),
    NOTE_TEXT(FolderName, name, "Benchmark"),
    NOTE_TEXT(FolderName, family, "Family"),
    NOTE_TEXT(FolderName, dimensions, "Dimensions"),
    {0},
};
const Schema folder_names_schema = {"folder_names", "Names of folders", "a benchmark's name",
                                    sizeof(FolderName), name_columns};
