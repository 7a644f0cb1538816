/* One file of a history: a run's description and its tracked results. docs/history.md gives the
 * format. */
#pragma once

#include "input/source.h"
#include "records/environment.h"
#include "records/metrics.h"
#include "records/run_info.h"
#include "table/rows.h"

enum { HISTORY_FORMAT_VERSION = 2 };

typedef struct {
    RunInfo info;
    double order; /* among runs of one date, for imported ones; else 0 */
    Environment environment;
    bool is_partial; /* it was meant to measure only some results */
    const char
        *batch; /* the same for runs of several machines that one command recorded; or NULL */
    const char *commit_url; /* as report.commit_url, if the file of an import gave it; or NULL */
} StoredRun;

/* Ends a text with its check sum. The reverse cuts that off, and returns what is wrong or NULL. */
void run_file_seal(GString *text);
const char *run_file_unseal(char *text);
enum { RUN_FILE_TRAILER_SIZE = 22 };

void run_file_write(const StoredRun *run, const Rows *metrics, GString *out);

/* Checks the whole file, and returns what is wrong with it or NULL. Then `*rows` is the text of
 * its rows, a line each, which lasts as long as the source and which the caller may cut up. */
const char *run_file_open(Source *source, StoredRun *run, char **rows);

/* False if that fault only says that the file is too large, or of a later format. */
bool run_file_fault_is_damage(const Source *source, const char *fault);

/* Reads only the run's description, unchecked; false if the file's start does not hold it. */
bool run_file_peek(const char *location, StoredRun *run);

/* Parses only a row's value, and returns the length of the text that gives its series and unit. */
size_t run_file_row_key(char *row, double *value);

/* Parses only a row's dimensions, which may be NULL. */
const char *run_file_row_dimensions(const char *row);

/* False if the text is not a valid row. */
bool run_file_parse_row(const char *row, Metric *metric);

/* Samples are never freed, so this leaves them out. */
bool run_file_parse_without_samples(const char *row, Metric *metric);
