/* A benchmark's name, with some of its dimensions left out. */
#include "analyses/benchmarks/benchmarks.h"

#include "base/intern.h"
#include "base/text.h"
#include "records/benchmarks.h"

#include <string.h>

#define SEPARATORS "/, "

/* What stands for each dimension that stays. */
typedef enum { AS_MARK, AS_WRITTEN, AS_BARE_WORD } Spelling;

/* Takes "key=" or "key:" off the end of `text`. */
static void drop_key(GString *text, const char *key) {
    size_t length = strlen(key) + 1;
    if (text->len >= length && strchr("=:", text->str[text->len - 1]) &&
        g_str_has_prefix(text->str + text->len - length, key))
        g_string_truncate(text, text->len - length);
}

static const char *spell(const Benchmark *benchmark, const GPtrArray *omitted, Spelling spelling) {
    g_autoptr(GArray) dimensions = dimensions_split(benchmark->own_dimensions);
    g_autoptr(GString) text = g_string_new(NULL);
    unsigned index = 0;
    for (const char *at = benchmark->family; *at; at++) {
        if (*at != *PARAMETER_MARK || index == dimensions->len) {
            g_string_append_c(text, *at);
            continue;
        }
        Dimension pair = g_array_index(dimensions, Dimension, index++);
        bool is_omitted = omitted && text_is_among(pair.key, omitted);
        if (is_omitted || (spelling == AS_BARE_WORD && g_ascii_isalpha(*pair.value)))
            drop_key(text, pair.key);
        while (is_omitted && text->len && strchr(SEPARATORS "-_", text->str[text->len - 1]))
            g_string_truncate(text, text->len - 1);
        if (!is_omitted)
            g_string_append(text, spelling == AS_MARK ? PARAMETER_MARK : pair.value);
        else if (at[1] == '%')
            at++;
    }
    g_string_replace(text, "[]", "", 0);
    const char *label = text->str + strspn(text->str, SEPARATORS);
    return *label ? intern(label) : NULL;
}

const char *benchmark_case(const Benchmark *benchmark, const GPtrArray *keys) {
    return spell(benchmark, keys, AS_BARE_WORD);
}

void benchmark_drop_dimensions(Benchmark *benchmark, const GPtrArray *keys) {
    if (!keys->len)
        return;
    const char *name = spell(benchmark, keys, AS_WRITTEN),
               *family = spell(benchmark, keys, AS_MARK);
    bool has_suite = benchmark->result != benchmark->name;
    benchmark->name = name ? name : benchmark->metric;
    benchmark->family = family ? family : benchmark->metric;
    benchmark->result =
        has_suite ? intern_printf("%s: %s", benchmark->suite, benchmark->name) : benchmark->name;
    for (unsigned i = 0; i < keys->len; i++)
        benchmark->own_dimensions = dimensions_without(benchmark->own_dimensions, keys->pdata[i]);
    benchmark->dimensions = benchmark->own_dimensions;
}
