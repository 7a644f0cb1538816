/* What the user asked for, in typed form. The pipeline never sees a command line. */
#pragma once

#include "analyses/analysis.h"
#include "records/run_info.h"

/* One setting given outside the configuration file. */
typedef struct {
    const char *key;
    const char *text; /* as --set takes it; or NULL, and then `value` holds it */
    Value *value;     /* owned */
} SettingChange;

/* Adds an analysis's files for data/classic/, by plain name. */
typedef void (*ExportFiles)(const Analysis *analysis, const Dataset *results,
                            const Settings *settings, Bundle *files);

/* Text is borrowed, and NULL when it was not given. */
typedef struct {
    GPtrArray *paths;
    const char *config;
    GArray *setting_changes; /* SettingChange, in the order given */
    int threads;
    bool strict; /* warnings count as errors */

    RunInfo info; /* its date, commit, id and labels; the rest comes from the settings */
    bool date_is_given;

    const char *baseline;
    const char *history;
    const char *baseline_run, *current_run; /* runs of the history */
    const char *since;                      /* a run, a date or a span of the history */
    bool is_pull_request;
    bool is_partial; /* the run measures only some results */
    bool record;     /* add this run to the history */
    bool gate;
    bool bisect; /* the exit status is for `git bisect run` */
    const char *junit;

    const char *templates;
    const char *flop_modules; /* a folder of Python modules that count flops */
    ExportFiles export_files;
} Request;

Request *request_new(void);
void request_free(Request *request);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Request, request_free)
