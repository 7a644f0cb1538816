/* A history folder: one immutable file a run, which any number of jobs may add to at once. */
#pragma once

#include "store/run_file.h"

/* The id of a run that was given none: its commit or else its day, and a hash of its results. */
const char *default_run_id(const RunInfo *info, const Rows *metrics);

/* False after a usage error. */
bool store_check_folder(const char *folder, bool must_exist, Diagnostics *diagnostics);

typedef enum { STORE_ADDED, STORE_KNOWN, STORE_EMPTY, STORE_FAILED } StoreResult;

/* Adds a run that has an id, unless it is stored already. If that id has other results, it gets a
 * longer one. A damaged file of it is replaced, and kept as NAME.damaged. A failure is reported. */
StoreResult store_add(const char *folder, const StoredRun *run, const Table *metrics,
                      const Settings *settings, Diagnostics *diagnostics);

typedef struct {
    StoredRun run;
    char *name; /* within the folder */
} StoredFile;

/* The folder's files as StoredFile, the oldest run first. A file that gives no run is a warning; a
 * folder that does not exist is an empty history. `diagnostics` may be NULL, since the faults are
 * reported when the timelines are loaded. */
GArray *store_list(const char *folder, const Settings *settings, Diagnostics *diagnostics);

/* That of the newest run that has one; or NULL. */
const char *store_commit_url(const char *folder, const Settings *settings);

/* Reads and checks one file. `*rows` is as for run_file_open. A damaged file is a warning, and
 * gives NULL. */
Source *store_open(const char *folder, const StoredFile *file, const Settings *settings,
                   Diagnostics *diagnostics, char **rows);

/* Appends its rows to `metrics`. */
void store_read_metrics(const char *folder, const StoredFile *file, const Settings *settings,
                        Diagnostics *diagnostics, Table *metrics);

/* Gives a run that is yet to be added a longer id, with a warning, if one of the listed `files` has
 * its id with other results. */
void store_settle_run_id(const char *folder, const GArray *files, RunInfo *info,
                         const Rows *metrics, const Settings *settings, Diagnostics *diagnostics);

/* Calls `visit` for each undamaged file, the oldest first, with the text of its rows. */
void store_walk(const char *folder, const Settings *settings, Diagnostics *diagnostics,
                void (*visit)(void *context, const StoredRun *run, char *rows), void *context);

/* Orders runs by date, then as imported, then by id. */
int stored_run_compare(const StoredRun *a, const StoredRun *b);

/* Gives the history `target` a listed file of the history `folder`, in place of any other version
 * of it. A damaged file is a warning, and is not copied. False after an error. */
bool store_copy(const char *folder, const StoredFile *file, const char *target,
                const Settings *settings, Diagnostics *diagnostics);

/* Removes a listed file, with its parts. */
void store_remove(const char *folder, const StoredFile *file);

/* The totals of a listed file, as from cost_file_read. */
void store_read_costs(const char *folder, const StoredFile *file, const Settings *settings,
                      Table *totals);

/* The same for any run of a history. Each is read once, when it is first asked for. */
typedef struct StoredCosts StoredCosts;
StoredCosts *stored_costs_new(const char *folder, const Settings *settings);
void stored_costs_free(StoredCosts *costs);
const Table *stored_costs_find(StoredCosts *costs, const RunInfo *run);
