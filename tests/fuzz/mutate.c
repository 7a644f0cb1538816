#include "mutate.h"

#include <stdbool.h>
#include <string.h>

typedef struct {
    size_t start, length;
} Span;

static size_t below(GRand *random, size_t count) {
    return count ? (size_t)g_rand_int_range(random, 0, (gint32)count) : 0;
}

static void replace(GString *text, Span span, const char *with) {
    g_string_erase(text, (gssize)span.start, (gssize)span.length);
    g_string_insert(text, (gssize)span.start, with);
}

/* The first number from `from` on; its length is 0 if there is none. */
static Span number_at(const GString *text, size_t from) {
    size_t start = from + strcspn(text->str + from, "0123456789");
    while (start && (g_ascii_isdigit(text->str[start - 1]) || text->str[start - 1] == '.'))
        start--;
    char *end;
    g_ascii_strtod(text->str + start, &end);
    return (Span){start, end - (text->str + start)};
}

static Span line_at(const GString *text, size_t at) {
    while (at && text->str[at - 1] != '\n')
        at--;
    return (Span){at, MIN(strcspn(text->str + at, "\n") + 1, text->len - at)};
}

static const char *awkward_number(GRand *random) {
    static const char *const numbers[] = {"0",
                                          "0",
                                          "1",
                                          "2",
                                          "-1",
                                          "0.5",
                                          "-0",
                                          "",
                                          "null",
                                          "NaN",
                                          "1e308",
                                          "-1e308",
                                          "5e-324",
                                          "1e-300",
                                          "1e-30",
                                          "1e30",
                                          "9e99",
                                          "1e-99",
                                          "1e15",
                                          "65536",
                                          "2147483648",
                                          "4294967296",
                                          "9007199254740993",
                                          "9223372036854775807",
                                          "18446744073709551616",
                                          "1.0000000000000002"};
    return numbers[below(random, G_N_ELEMENTS(numbers))];
}

/* With `everywhere`, so are the later numbers that follow the same few bytes: a whole column. */
static void change_number(GString *text, GRand *random, bool everywhere) {
    Span span = number_at(text, below(random, text->len));
    const char *number = awkward_number(random);
    size_t context = below(random, MIN(span.start, 8) + 1);
    g_autofree char *before = g_strndup(text->str + span.start - context, context);
    replace(text, span, number);
    for (size_t at = span.start + strlen(number); everywhere && at < text->len;) {
        span = number_at(text, at);
        if (span.start < at || !span.length)
            break;
        bool is_alike = g_str_has_prefix(text->str + span.start - context, before);
        if (is_alike)
            replace(text, span, number);
        at = span.start + (is_alike ? strlen(number) : span.length) + 1;
    }
}

static void change_string(GString *text, GRand *random) {
    static const char *const values[] = {"null", "\"\"",  "[]",  "{}",       "true",
                                         "0",    "\"x\"", "[0]", "\"%s<&\"", "\"\\u0000\\n\""};
    const char *open = strchr(text->str + below(random, text->len), '"');
    if (open && open[1] && strchr(",:]}", open[1])) /* that was a closing quote */
        open = strchr(open + 1, '"');
    const char *close = open ? strchr(open + 1, '"') : NULL;
    if (close)
        replace(text, (Span){open - text->str, close + 1 - open},
                close[1] == ':' ? "\"x\"" : values[below(random, G_N_ELEMENTS(values))]);
}

static void empty_field(GString *text, GRand *random) {
    size_t start = below(random, text->len);
    start = MIN(start + strcspn(text->str + start, ",\t") + 1, text->len);
    replace(text, (Span){start, strcspn(text->str + start, ",\t\n")}, "");
}

static void drop_lines(GString *text, GRand *random) {
    size_t at = below(random, text->len);
    for (size_t count = (size_t)1 << below(random, 4); count && at < text->len; count--)
        replace(text, line_at(text, at), "");
}

static void repeat_line(GString *text, GRand *random) {
    Span line = line_at(text, below(random, text->len));
    g_autofree char *copy = g_strndup(text->str + line.start, line.length);
    Span place = g_rand_boolean(random) ? line : line_at(text, below(random, text->len));
    replace(text, (Span){place.start, 0}, copy);
}

void mutate_text(GString *text, GRand *random) {
    for (size_t count = 1 + below(random, 3); count; count--) {
        size_t choice = below(random, 10);
        if (choice < 4)
            change_number(text, random, choice == 0);
        else if (choice < 7)
            change_string(text, random);
        else if (choice == 7)
            empty_field(text, random);
        else if (choice == 8)
            drop_lines(text, random);
        else
            repeat_line(text, random);
    }
}
