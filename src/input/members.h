/* The members of archives, which are read as if each archive were a folder: a member's location is
 * the archive's, a slash and its name.
 *
 * The table of members is global. Discovery fills it, and threads only look things up. */
#pragma once

#include "input/bytes.h"

#include <sys/types.h>

typedef struct {
    const char *archive; /* its location */
    const char *name;    /* interned; relative, and without "." or ".." */
    size_t index;        /* among the archive's entries */
    mode_t type;
    bool link_leaves_archive;
    size_t size;
    const char *sha256;
    GBytes *start; /* all of it, unless it is large or binary: the rest is then read when needed */
} Member;

/* Reads through an archive, and returns its members other than folders. The caller frees the array.
 * NULL after a fault, which is reported at `place`. */
GPtrArray *members_load(const char *location, const Settings *settings, Place place,
                        Diagnostics *diagnostics);
void members_clear(void);

/* NULL unless `location` is that of a member that is a regular file. */
const Member *member_at(const char *location);

/* The bytes of a member or of a file on disk; see bytes_open. */
Bytes *location_open(const char *location, const Settings *settings);

/* These two look in archives and on disk alike, and follow no link. The caller frees the array of
 * names, which is in natural order; NULL if there is no such folder. */
bool location_is_file(const char *location);
GPtrArray *location_list(const char *folder);
