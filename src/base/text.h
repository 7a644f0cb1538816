/* Small operations on UTF-8 text. Returned strings are interned or the argument itself. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* NULL equals only NULL. */
static inline bool text_equal(const char *a, const char *b) {
    return a == b || g_strcmp0(a, b) == 0;
}

/* One interned key for several texts, which differs from that of any other list. A NULL is as "".
 */
#define TEXT_KEY(...)                                                                              \
    text_key_of((const char *const[]){__VA_ARGS__},                                                \
                G_N_ELEMENTS(((const char *const[]){__VA_ARGS__})))
const char *text_key_of(const char *const *parts, size_t count);

/* Orders runs of digits by value, so "x2" precedes "x10". NULL comes first. */
int text_compare_natural(const char *a, const char *b);

/* Whether `word` is one of `choices`, written "a|b|c". */
bool text_is_one_of(const char *word, const char *choices);
bool text_is_one_of_any_case(const char *word, const char *choices);

/* Whether an array of strings holds `text`. */
bool text_is_among(const char *text, const GPtrArray *texts);

/* Whether `text` is one or more digits, and nothing else. */
bool text_is_digits(const char *text);

/* The line ends in the first `length` bytes. */
long text_count_lines(const char *text, size_t length);

/* Shell-style match in which `*` also crosses `/`. A pattern matches the real name of an alias. */
bool text_glob(const char *pattern, const char *text);
bool text_glob_any(const char *const *patterns, const char *text);

/* At most `most` characters, with an ellipsis in the middle. */
const char *text_shorten(const char *text, long most);

/* Whether a character controls a terminal or the direction of text. Tabs and line breaks count. */
bool char_is_control(gunichar c);

/* The same, but keeping the characters around the index `keep` too, with an ellipsis on either
 * side of them if need be. A negative `keep` asks for none. */
const char *text_shorten_keeping(const char *text, long most, long keep);

/* For each text, the index of the first character in which it differs from the one that is most
 * like it; -1 if there is no other. The caller frees the array. */
long *texts_distinct_at(const char *const *texts, size_t count);

/* Line breaks and tabs become spaces; other controls and direction overrides become U+FFFD. */
const char *text_printable(const char *text);

/* Lower-case ASCII letters, digits and single hyphens: safe as a file name or an anchor. */
const char *text_slug(const char *text);

/* `text` with whatever is unsafe in a file name replaced by `_`. */
const char *text_file_name(const char *text);

/* "a, b"; or the one that is not NULL, or NULL. */
const char *text_join(const char *first, const char *second);

/* With its first letter in upper case, unless that would change a name such as p99. */
const char *text_capitalised(const char *text);

/* "a, b and c", or "a, b and 7 more" beyond `most` items. */
const char *text_list(const GPtrArray *items, unsigned most);

/* The candidate that is the fewest edits from `word`, or NULL when there are none. */
const char *text_nearest(const char *word, const GPtrArray *candidates);

/* The words of `line`, which is cut in place. The array borrows from it. */
GPtrArray *text_split_words(char *line);

/* Without its digits and decimal points. */
const char *text_without_digits(const char *text);
