/* The steps that commands share: configure, read, compute, and choose an exit status. */
#pragma once

#include "pipeline/request.h"

typedef enum {
    EXIT_DONE = 0,
    EXIT_REGRESSION = 1,
    EXIT_USAGE = 2,
    EXIT_UNREADABLE = 3,
    EXIT_NOTHING_TO_COMPARE = 4,
    EXIT_NOT_WRITTEN = 5,
    EXIT_CANNOT_TELL = 125, /* only with --bisect */
} ExitStatus;

typedef struct {
    Request *request;
    Diagnostics *diagnostics; /* borrowed */
    Settings *settings;
    const char *config_file;
    RunInfo info;
    bool date_is_given;
    int threads;
    Dataset *records;
    Dataset *results;
    GPtrArray *figure_files; /* TypedTable: the files that figures name; NULL in a baseline */
    bool reads_only_figure_data;
    GPtrArray *figures;  /* DeclaredFigure, once the report is rendered; else NULL */
    GPtrArray *datasets; /* Table, likewise */
} Run;

/* `info` with the title, author, notice and web addresses of the settings. */
RunInfo run_info_with_settings(RunInfo info, const Settings *settings);

/* Takes over the request, and loads the settings. NULL after a usage error. */
Run *run_new(Request *request, Diagnostics *diagnostics);
void run_free(Run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)

/* Reads `paths` into `records`. False after a usage error, or when nothing was recognised. */
bool run_read(Run *run, const GPtrArray *paths);

/* Computes one analysis, or all when `only` is NULL. False after a usage error. */
bool run_compute(Run *run, const Analysis *only);

/* Done, or unreadable if there was an error (with --strict, a warning). */
ExitStatus run_status(const Run *run);

/* Of a command that could not write its output: bad usage, if that was the cause. */
ExitStatus failure_status(const Diagnostics *diagnostics);
