#include "readers/collectives/words.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"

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
    return present(number_parse(word));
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

bool is_whole_amount(double number) {
    return number >= 0 && number <= 0x1p53 && number == floor(number);
}

/* The length of `name` at the start of `text`, with any separators between its letters; or 0. */
static size_t spelled_length(const char *text, const char *name) {
    const char *at = text;
    for (; *name; name++) {
        if (*name == '_')
            continue;
        at += at > text && *at && strchr("_- ", *at);
        if (g_ascii_tolower(*at++) != *name)
            return 0;
    }
    return g_ascii_islower(*at) && !g_str_has_prefix(at, "perf") ? 0 : (size_t)(at - text);
}

const char *collective_named_in(const char *text) {
    /* A name comes before those that it contains. */
    static const char *const names[] = {
        "all_reduce_bias", "all_reduce", "all_gatherv", "all_gather", "reduce_scatter", "alltoallv",
        "alltoallw",       "alltoall",   "sendrecv",    "broadcast",  "hypercube",      "gatherv",
        "gather",          "scatterv",   "scatter",     "reduce",     "barrier",        "bcast"};
    for (size_t i = 0; text && i < G_N_ELEMENTS(names); i++) {
        for (const char *at = text; *at; at++) {
            bool starts_word = at == text || !g_ascii_isalpha(at[-1]) ||
                               (g_ascii_isupper(*at) && g_ascii_islower(at[-1]));
            if (starts_word && spelled_length(at, names[i]))
                return text_equal(names[i], "bcast") ? "broadcast" : names[i];
        }
    }
    return NULL;
}

const char *named_in_path(const Source *source, const char *(*named_in)(const char *text)) {
    for (int depth = 0; path_part(source->path, depth); depth++) {
        const char *found = named_in(path_part(source->path, depth));
        if (found)
            return found;
    }
    const char *folder = path_part(source->location, 1);
    return folder ? named_in(folder) : NULL;
}

CollectivePoint collective_point_new(const Source *source, const char *kind, long line) {
    CollectivePoint point;
    row_clear(&collective_points_schema, &point);
    point.source = source->path;
    point.folder = path_part(source->location, 1);
    point.kind = kind;
    point.run = 1;
    point.line = (double)line;
    return point;
}

double in_microseconds(double time, double unit_us) {
    return unit_us == 1 ? time : round(time * unit_us * 1e6) / 1e6;
}
