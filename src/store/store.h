/* A history folder: one immutable file a run, which any number of jobs may add to at once. */
#pragma once

#include "store/run_file.h"

/* The id of a run that was given none: its commit or else its day, and a hash of its results. */
const char *default_run_id(const RunInfo *info, const Rows *metrics);

typedef enum { STORE_ADDED, STORE_KNOWN, STORE_FAILED } StoreResult;

/* Adds a run that has an id. One already stored stays as it is, unless its file is damaged, which
 * is then kept as NAME.damaged. A failure is reported. */
StoreResult store_add(const char *folder, const StoredRun *run, const Rows *metrics,
                      const Settings *settings, Diagnostics *diagnostics);

/* Calls `visit` for each sound file, in no useful order, with the text of its rows. A damaged file
 * is a warning; a folder that does not exist is an empty history. */
void store_walk(const char *folder, const Settings *settings, Diagnostics *diagnostics,
                void (*visit)(void *context, const StoredRun *run, char *rows), void *context);

/* Orders runs by date, then as imported, then by id. */
int stored_run_compare(const StoredRun *a, const StoredRun *b);
