/* Neutral names for files and folders, for --anonymous. A name has one alias wherever it occurs, so
 * aliased paths have the shape of the real ones. Until alias_finish, an alias has a hyphen that is
 * not ASCII's, so that a benchmark named file-1 is not taken for one. Returned text is interned.
 *
 * The table is global. Only alias_reveal may be called while other threads run. */
#pragma once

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

/* `text` with the real names in place of any aliases; `text` itself if it has none. */
const char *alias_reveal(const char *text);

/* `text` with its aliases as they are published. */
const char *alias_finish(const char *text);
