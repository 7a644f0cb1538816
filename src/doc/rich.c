#include "doc/rich.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/text.h"

#include <string.h>

ResultKey *result_key_new(const char *series, const char *unit, const char *labels) {
    ResultKey *key = intern_alloc(sizeof *key);
    *key = (ResultKey){.series = series, .unit = unit, .labels = labels};
    return key;
}

Rich *rich_new(void) {
    Rich *rich = g_new0(Rich, 1);
    rich->spans = array_new(Span);
    return rich;
}

void rich_free(Rich *rich) {
    if (!rich)
        return;
    g_array_unref(rich->spans);
    g_free(rich);
}

Rich *rich_add_span(Rich *rich, const char *text, Tone tone, const char *link) {
    if (text && *text)
        array_push(rich->spans, &(Span){intern(text_printable(text)), tone, intern(link)});
    return rich;
}

Rich *rich_add_result(Rich *rich, const char *text, const ResultKey *result) {
    array_push(rich->spans, &(Span){.text = intern(text_printable(text)), .result = result});
    return rich;
}

Rich *rich_add(Rich *rich, const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_autoptr(GString) run = g_string_new(NULL);
    bool strong = false;
    for (const char *p = format; *p; p++) {
        if (*p == '*') {
            rich_add_span(rich, run->str, strong ? TONE_STRONG : TONE_PLAIN, NULL);
            g_string_truncate(run, 0);
            strong = !strong;
        } else if (*p == '%' && *++p != '%') {
            g_assert(*p == 's');
            const char *argument = va_arg(args, const char *);
            g_string_append(run, argument ? argument : "");
        } else {
            g_string_append_c(run, *p);
        }
    }
    va_end(args);
    return rich_add_span(rich, run->str, strong ? TONE_STRONG : TONE_PLAIN, NULL);
}

const char *rich_plain(const Rich *rich) {
    GString *text = g_string_new(NULL);
    ARRAY_FOREACH (const Span, span, rich->spans)
        g_string_append(text, span->text);
    return intern_take_string(text);
}

Rich *rich_first_sentence(const Rich *rich) {
    Rich *sentence = rich_new();
    ARRAY_FOREACH (const Span, span, rich->spans) {
        /* What is emphasised may be a user's own sentence. */
        const char *stop = span->tone == TONE_PLAIN ? strstr(span->text, ". ") : NULL;
        rich_add_span(sentence, stop ? intern_n(span->text, stop + 1 - span->text) : span->text,
                      span->tone, span->link);
        bool is_last = span + 1 == ARRAY_END(Span, rich->spans);
        if (stop || (!is_last && span->tone == TONE_PLAIN && g_str_has_suffix(span->text, ".") &&
                     *span[1].text == ' '))
            break;
    }
    return sentence;
}
