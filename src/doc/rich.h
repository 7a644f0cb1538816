/* A run of text with emphasis and links. It holds no markup, so users' text stays text. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { TONE_PLAIN, TONE_STRONG, TONE_MUTED, TONE_GOOD, TONE_BAD, TONE_WARNING } Tone;

/* A tracked result of one machine. Text is interned. */
typedef struct {
    const char *series, *unit, *labels;
    bool is_group; /* it stands for the results that moved with it, such as a sweep */
} ResultKey;

/* A copy that lasts. */
ResultKey *result_key_new(const char *series, const char *unit, const char *labels);

typedef struct {
    const char *text;
    Tone tone;
    const char *link;        /* "#anchor", a file of the report, or a web address; or NULL */
    const ResultKey *result; /* the result that it names, to which it is to link; or NULL */
} Span;

typedef struct {
    GArray *spans; /* Span */
} Rich;

Rich *rich_new(void);
void rich_free(Rich *rich);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rich, rich_free)

/* Appends `format`, whose only conversions are %s and %%; numbers come from table/format.h.
 * In the format, never in its arguments, `*` turns strong text on and off. Returns `rich`. */
Rich *rich_add(Rich *rich, const char *format, ...) G_GNUC_PRINTF(2, 3);
Rich *rich_add_span(Rich *rich, const char *text, Tone tone, const char *link);

/* Appends the name of a result, which a report then links to where it is shown. */
Rich *rich_add_result(Rich *rich, const char *text, const ResultKey *result);

#define rich_printf(...) rich_add(rich_new(), __VA_ARGS__)

/* The text alone, interned. */
const char *rich_plain(const Rich *rich);

/* A copy, up to the end of its first sentence. */
Rich *rich_first_sentence(const Rich *rich);
