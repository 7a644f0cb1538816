/* Small operations on UTF-8 text. Returned strings are interned or the argument itself. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* NULL equals only NULL. */
static inline bool text_equal(const char *a, const char *b) {
    return a == b || g_strcmp0(a, b) == 0;
}

/* Orders runs of digits by value, so "x2" precedes "x10". NULL comes first. */
int text_compare_natural(const char *a, const char *b);

/* Whether `word` is one of `choices`, written "a|b|c". */
bool text_is_one_of(const char *word, const char *choices);

/* Shell-style match in which `*` also crosses `/`. */
bool text_glob(const char *pattern, const char *text);
bool text_glob_any(const char *const *patterns, const char *text);

/* A glob without `/` matches the file's own name; one with `/` matches the path or a tail of it. */
bool path_glob(const char *pattern, const char *path);
bool path_glob_any(const char *const *patterns, const char *path);

/* The nth name from the end of `path` (0 is the file's own), or NULL when there are fewer. */
const char *path_part(const char *path, int from_end);
const char *path_parent(const char *path);

/* At most `most` characters, with an ellipsis in the middle. */
const char *text_shorten(const char *text, long most);

/* Line breaks and tabs become spaces; other controls and direction overrides become U+FFFD. */
const char *text_printable(const char *text);

/* Lower-case ASCII letters, digits and single hyphens: safe as a file name or an anchor. */
const char *text_slug(const char *text);

/* `text` with whatever is unsafe in a file name replaced by `_`. */
const char *text_file_name(const char *text);

/* "a, b and c", or "a, b and 7 more" beyond `most` items. */
const char *text_list(const GPtrArray *items, unsigned most);

/* The candidate that is the fewest edits from `word`, or NULL when there are none. */
const char *text_nearest(const char *word, const GPtrArray *candidates);

/* Replaces each path by the shortest label that tells it from the others. */
void paths_to_labels(const char **paths, size_t count);

/* The words of `line`, which is cut in place. The array borrows from it. */
GPtrArray *text_split_words(char *line);
