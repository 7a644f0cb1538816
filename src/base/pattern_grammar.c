#include "base/pattern_grammar.h"

#include <stdbool.h>
#include <string.h>

/* A number is never a part of a longer one. Spaces also set columns apart, so they group digits
 * only if the rest of the pattern needs that. */
#define NUMBER                                                                                     \
    "(?<!\\d)(?<!\\d[.'’])[-+]?"                                                                 \
    "(?:\\d++(?:(?:,\\d\\d)+,\\d{3}|(?:[,.'’]\\d{3})*(?:\\x20\\d{3})*?)(?:[.,]\\d+)?|\\.\\d+)"   \
    "(?:[eE][-+]?\\d+)?(?![.'’]?\\d)"
#define CLOCK "(?<!\\d)(?:\\d+(?::\\d\\d){1,2}(?:\\.\\d+)?|(?:\\d+h)?\\d+m\\d+(?:\\.\\d+)?s)"
#define TIME_UNIT "(?:[pnuµμm]?s|[num]?secs?|(?:nano|micro|milli)?seconds?|m|min|minutes?|h|hours?)"

#define LOOSE_NUMBER "(?:[-+.]?\\d(?:\\S|\\x20(?=\\d{3}))*|[-+]?(?i:nan|inf))"
#define LOOSE_QUANTITY LOOSE_NUMBER "(?:\\x20?\\S+)?"

typedef struct {
    const char *name, *exact, *loose;
} Term;

static const Term terms[] = {
    {"number", NUMBER, LOOSE_NUMBER},
    {"quantity", CLOCK "|" NUMBER "\\x20?[\\pL%/]++", LOOSE_QUANTITY},
    {"time", CLOCK "|" NUMBER "\\x20?" TIME_UNIT "(?!\\pL)", LOOSE_QUANTITY},
};

#define TERM_PATTERN "%\\{(number|quantity|time)(?::(\\w+))?\\}"

static gboolean write_term(const GMatchInfo *match, GString *out, gpointer is_loose) {
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_autofree char *group = g_match_info_fetch(match, 2);
    const Term *term = terms;
    while (!g_str_equal(term->name, name))
        term++;
    const char *body = *(bool *)is_loose ? term->loose : term->exact;
    if (group && *group)
        g_string_append_printf(out, "(?<%s>%s)", group, body);
    else
        g_string_append_printf(out, "(?:%s)", body);
    return FALSE;
}

static char *write_terms(const char *expression, bool is_loose) {
    if (!strstr(expression, "%{") || !g_utf8_validate(expression, -1, NULL))
        return g_strdup(expression);
    g_autoptr(GRegex) regex = g_regex_new(TERM_PATTERN, 0, 0, NULL);
    return g_regex_replace_eval(regex, expression, -1, 0, 0, write_term, &is_loose, NULL);
}

char *grammar_expand(const char *expression) {
    return write_terms(expression, false);
}

char *grammar_loosen(const char *expression) {
    static const char *const spellings[] = {"[\\d.]+",  "[0-9.]+",  "[\\d.,]+",   "[\\d,.]+",
                                            "[0-9.,]+", "[0-9,.]+", "\\d+\\.\\d+"};
    g_autoptr(GString) text = g_string_new(expression);
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        g_string_replace(text, spellings[i], "%{number}", 0);
    g_string_replace(text, ">\\d+)", ">%{number})", 0);
    return write_terms(text->str, true);
}

static bool has_term(const char *expression, const char *term, const char *name) {
    g_autofree char *written = g_strdup_printf("%%{%s:%s}", term, name);
    return strstr(expression, written) != NULL;
}

/* India groups by hundreds above the first thousand. */
static bool is_grouped_by_hundreds(const char *text) {
    const char *comma = strchr(text, ',');
    return comma && strspn(comma + 1, "0123456789") == 2 && comma[3] == ',';
}

void grammar_respell(const char *expression, const char *name, GString *text) {
    if (g_str_has_suffix(text->str, "m") && has_term(expression, "time", name))
        g_string_append(text, "in");
    if (!is_grouped_by_hundreds(text->str))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(terms); i++)
        if (has_term(expression, terms[i].name, name))
            g_string_replace(text, ",", "", 0);
}
