/* File operations that leave what was there intact when they fail. Failure sets errno. */
#pragma once

#include "base/diag.h"

#include <stdio.h>

/* Creates `path`, which must not exist, and its parent folders. */
bool file_create(const char *path, const GString *content);

/* Text on its way to a file; or, with no `file`, text that stays in memory. */
typedef struct {
    GString *text;
    FILE *file;
} TextOutput;

/* Moves a long `text` to the file. A writer calls it between rows. */
void text_output_drain(TextOutput *output);

typedef void (*TextWriter)(const void *data, TextOutput *output);

/* As file_create, for content that is too large to hold. */
bool file_create_by(const char *path, TextWriter writer, const void *data);

/* Waits until a file, or a folder's list of names, is on the disk. */
bool file_flush(const char *path);

/* Creates and flushes `path` in one step, so that it is never seen in part. Fails with EEXIST if it
 * exists. */
bool file_create_whole(const char *path, const GString *content);

/* Removes the drafts that killed runs left in `folder` through that function or the next. */
void file_remove_drafts(const char *folder);

/* Replaces `path` in one step, creating its parent folders. A failure is reported as an error. */
bool file_replace(const char *path, const GString *content, Diagnostics *diagnostics);

/* Removes a file or a whole folder, following no link. */
void file_remove_tree(const char *path);

/* The names in a folder in natural order, or NULL. The caller frees the array. */
GPtrArray *folder_list(const char *path);

/* The same. It adds to the set `others` those names that may not be of regular files. */
GPtrArray *folder_list_noting_others(const char *path, GHashTable *others);

/* The absolute path with links resolved, or NULL. The caller frees it. */
char *path_resolve(const char *path);
