/* Neutral names for files and folders, for --anonymous. A name has one alias wherever it occurs, so
 * aliased paths have the shape of the real ones. Until alias_finish, an alias has a hyphen that is
 * not ASCII's, so that a benchmark named file-1 is not taken for one. Returned text is interned.
 *
 * Private names, such as hosts within files, are only noted while files are read. They are replaced
 * in the finished results, so that no number can depend on it.
 *
 * The table is global. Only the functions that reveal, and aliases_add_private, may be called while
 * other threads run. */
#pragma once

#include "base/real_names.h"

#include <glib.h>
#include <stdbool.h>

/* Forgets all aliases. The functions that give or look up aliases need `wanted` to be true. */
void aliases_reset(bool wanted);
bool aliases_are_wanted(void);

/* Gives aliases to all names in these paths of files, numbered in the names' own order. */
void aliases_add_paths(const GPtrArray *paths);

/* `path` with an alias for each name, such as folder-1/file-2.csv; new names get one now. */
const char *alias_of_path(const char *path);

/* Whether each name in `path` has an alias, is one, or needs none. */
bool alias_is_known(const char *path);

/* `text` with its aliases as they are published. */
const char *alias_finish(const char *text);

/* Notes a private name. `kind` is a literal such as "host", with which its alias will start. */
void aliases_add_private(const char *name, const char *kind);

bool alias_is_private(const char *name);

/* In bytes. */
size_t aliases_longest_private(void);

/* Such as "host-2", numbered in the order of the calls; NULL for any other text. */
const char *alias_of_private(const char *name);
