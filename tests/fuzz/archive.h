/* Several files as one input. A line "--- NAME" begins a file; NAME may have folders. */
#pragma once

#include <glib.h>

#define ARCHIVE_MARK "--- "

/* The length of the first file, with its opening line. */
size_t archive_first_length(const char *data, size_t size);

/* Writes the files below `folder`, each after `mend` (which may be NULL) has seen it. A file whose
 * name could lead out of the folder is left out. */
void archive_unpack(const char *data, size_t size, const char *folder,
                    void (*mend)(GString *content));
