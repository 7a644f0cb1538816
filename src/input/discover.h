/* Finds the files under the PATHs, and gives each the path by which reports know it. */
#pragma once

#include "base/settings.h"

typedef struct {
    const char *path;    /* interned; relative to the parent of its PATH */
    char *location;      /* absolute */
    double size;         /* in bytes; NaN for what is not a file, or is one of very many */
    bool named;          /* it was a PATH itself */
    const char *skipped; /* why it is not to be read, or NULL */
} Found;

/* The files in the order of their paths, as a GArray of Found that frees its contents.
 * An archive counts as a folder; call members_clear when its members have been read.
 * Links met in a folder are not followed. A PATH that does not exist is a usage error. */
GArray *discover(const GPtrArray *paths, const Settings *settings, int threads,
                 Diagnostics *diagnostics);
