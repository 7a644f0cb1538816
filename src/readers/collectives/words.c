#include "readers/collectives/words.h"

#include "base/intern.h"
#include "base/number.h"

#include <string.h>

enum { MOST_PREFIX_WORDS = 3, LONGEST_TAG = 128 };

size_t words_find(Words words, const char *choices) {
    size_t index = 0;
    while (index < words.count && !word_is(words.at[index], choices))
        index++;
    return index;
}

double number_at(Words row, int column) {
    return column < 0 ? NAN : number_parse(word_at(row, (size_t)column));
}

const char *words_join(Words words) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < words.count; i++)
        g_string_append_printf(text, "%s%s", i ? " " : "", words.at[i]);
    return text->len ? intern(text->str) : NULL;
}

bool word_is_number(const char *word) {
    return has_value(number_parse(word));
}

char *word_untagged(char *word) {
    char *start = word + strlen(word);
    while (start > word && !strchr(":]>)|", start[-1]))
        start--;
    bool is_clock = start - word > 1 && start[-1] == ':' && g_ascii_isdigit(start[-2]) &&
                    strchr(word, ':') - word >= 2 && strcspn(start, ".,") == 2;
    return is_clock ? word : start;
}

/* The length of the tag that starts a word: "[1,0]<stdout>:", "[rank0]:", "[0]" or "0:"; or 0. */
static size_t tag_length(const char *word, size_t length) {
    const char *end = g_strstr_len(word, (gssize)length, ">:");
    if (!end)
        end = g_strstr_len(word, (gssize)length, "]:");
    if (end && *word == '[')
        return (size_t)(end - word) + 2;
    bool has_bracket = *word == '[';
    size_t digits = strspn(word + has_bracket, G_CSET_DIGITS);
    bool is_rank = digits && length == has_bracket + digits + 1;
    char closer = has_bracket ? ']' : ':';
    return is_rank && word[length - 1] == closer ? length : 0;
}

static void remove_all(char *text, const char *tag) {
    size_t length = strlen(tag);
    bool needs_space = g_ascii_isdigit(*tag); /* "0:" is also part of a clock */
    char *out = text;
    while (*text) {
        if (strncmp(text, tag, length) == 0 && (!needs_space || text[length] == ' ')) {
            text += length;
            *out++ = ' ';
        } else {
            *out++ = *text++;
        }
    }
    *out = '\0';
}

void remove_repeated_tags(char *line) {
    char *word = line;
    for (int i = 0; i < MOST_PREFIX_WORDS; i++) {
        word += strspn(word, " \t");
        size_t length = strcspn(word, " \t"), tagged = tag_length(word, length);
        if (*word == '#')
            return;
        if (tagged && tagged <= LONGEST_TAG) {
            g_autofree char *tag = g_strndup(word, tagged);
            remove_all(word + tagged, tag);
            return;
        }
        word += length;
    }
}

Words find_numeric_row(Words line) {
    size_t first = 0;
    while (first < line.count && !word_is_number(word_untagged(line.at[first]))) {
        /* The words of a prefix hold punctuation, or are a date. */
        if (!strpbrk(line.at[first], ":[]|") && !word_is_date(line.at[first]))
            return (Words){0};
        first++;
    }
    if (first < line.count)
        line.at[first] = word_untagged(line.at[first]);
    return words_from(line, first);
}

double printed_step(const char *number) {
    if (!number)
        return 0;
    const char *mark = strpbrk(number, ".,"), *exponent = strpbrk(number, "eE");
    double decimals = mark ? (double)strspn(mark + 1, G_CSET_DIGITS) : 0;
    double step = pow(10, (exponent ? number_parse(exponent + 1) : 0) - decimals);
    return isfinite(step) ? step : 0;
}
