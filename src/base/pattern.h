/* Users' regular expressions, in Perl's syntax, with a limit on the work that matching may take.
 * `^` and `$` match at each line, and the terms of pattern_grammar.h stand for numbers. A pattern
 * serves one thread. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Pattern Pattern;

/* NULL for a faulty expression; `*problem` then says what is wrong, and at which character. */
Pattern *pattern_new(const char *expression, const char **problem);
void pattern_free(Pattern *pattern);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pattern, pattern_free)

/* The names of its groups, interned, in the order in which they are written. */
const GPtrArray *pattern_names(const Pattern *pattern);

/* Begins a search in valid UTF-8 `text`, which must outlive it. */
void pattern_start(Pattern *pattern, const char *text);

/* Moves to the next match that is not empty; false after the last, or at the limit. */
bool pattern_next(Pattern *pattern);

/* Whether the search ended because it took too much work for the length of the text. */
bool pattern_gave_up(const Pattern *pattern);

/* Where in the text the current match starts, or where the search gave up; in bytes. */
size_t pattern_position(const Pattern *pattern);

/* Where the current match ends. */
size_t pattern_end(const Pattern *pattern);

/* What a named group holds in the current match, for the caller to free; NULL if it is unset. */
char *pattern_group(const Pattern *pattern, const char *name);

/* The same for its first group, or the whole match if it has no group. */
char *pattern_first_group(const Pattern *pattern);

/* For the program's own expressions, which need no limit: a named group, interned; "" if unset. */
const char *match_group(const GMatchInfo *match, const char *name);
