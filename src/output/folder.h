/* Writes a report or a site to its folder, whole or not at all, and leaves other files alone. */
#pragma once

#include "base/bundle.h"
#include "base/diag.h"

/* Writes a report. False after an error, which has been reported; what was there is then intact. */
bool folder_publish(const char *name, const Bundle *files, int threads, Diagnostics *diagnostics);

typedef struct {
    const char *name; /* as given */
    char *resolved;
    int lock;
} LockedFolder;

/* Makes the folder, and waits for any other run that is writing it. NULL after an error. */
LockedFolder *folder_lock(const char *name, Diagnostics *diagnostics);
void folder_unlock(LockedFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LockedFolder, folder_unlock)

/* Removes the drafts that killed runs left in `folder`, and leaves those of living ones. */
void folder_remove_drafts(const char *folder);

/* The same, and then removes the folder if it is empty. One that is being written is left alone. */
void folder_remove_if_abandoned(const char *folder);

/* Files that need not all be in memory at once. */
typedef struct {
    const char *manifest; /* the file that lists them, so that the next run can replace them */
    bool wrote_before;    /* the folder is clearly ours, even if that file is lost */
    bool in_place;        /* move them in one by one, and leave the folder itself where it is */
    const GPtrArray *names;
    int threads;
    /* Creates every file below `draft`. On failure it sets errno and returns that file's name. */
    const char *(*write)(void *context, const char *draft);
    void *context;
    const char *conflict_hint;
} FolderContents;

/* As folder_publish. */
bool folder_write(const LockedFolder *folder, const FolderContents *contents,
                  Diagnostics *diagnostics);

/* For a `write` function, with the same result. */
const char *folder_write_bundle(const char *folder, const Bundle *files, int threads);
