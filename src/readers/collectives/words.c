#include "readers/collectives/words.h"

#include "base/intern.h"
#include "base/number.h"

#include <string.h>

size_t words_find(Words words, const char *choices) {
    size_t index = 0;
    while (index < words.count && !word_is(words.at[index], choices))
        index++;
    return index;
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

double printed_step(const char *number) {
    if (!number)
        return 0;
    const char *mark = strpbrk(number, ".,"), *exponent = strpbrk(number, "eE");
    double decimals = mark ? (double)strspn(mark + 1, G_CSET_DIGITS) : 0;
    double step = pow(10, (exponent ? number_parse(exponent + 1) : 0) - decimals);
    return isfinite(step) ? step : 0;
}
