/* Words and numbers as the logs of collective benchmarks spell them. */
#pragma once

#include "base/text.h"

#include <glib.h>

/* The words of a line from some position on; they belong to the line. */
typedef struct {
    char **at;
    size_t count;
} Words;

static inline Words words_of(const GPtrArray *array) {
    return (Words){(char **)array->pdata, array->len};
}

/* "" past the end. */
static inline const char *word_at(Words words, size_t index) {
    return index < words.count ? words.at[index] : "";
}

static inline Words words_from(Words words, size_t index) {
    return index < words.count ? (Words){words.at + index, words.count - index} : (Words){0};
}

/* The position of the first word among "a|b|c", in any case; `words.count` when there is none. */
size_t words_find(Words words, const char *choices);

static inline bool words_have(Words words, const char *choices) {
    return words_find(words, choices) < words.count;
}

/* The number in a column; missing for any other word, and for the column -1. */
double number_at(Words row, int column);

/* The words joined by spaces, interned; NULL when there are none. */
const char *words_join(Words words);

/* Whether `word` is one of "a|b|c", in any case. */
static inline bool word_is(const char *word, const char *choices) {
    return text_is_one_of_any_case(word, choices);
}

bool word_is_number(const char *word);

static inline bool word_is_date(const char *word) {
    return text_glob("2*-*-*", word);
}

/* `word` without a tag that is glued to its front, as in "[1,0]<stdout>:1024". */
char *word_untagged(char *word);

/* Removes, in place, the repeats of the tag that opens a line. A launcher tags each write, and a
 * benchmark may write one row in several. */
void remove_repeated_tags(char *line);

/* The words of a table's row, after any launcher's prefix; no words if the line is no row. */
Words find_numeric_row(Words line);

/* The place value of a number's last digit: 0.01 for "2.50", 100000 for "1.6e+06". */
double printed_step(const char *number);
