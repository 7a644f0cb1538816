/* PCRE2 is used directly, since GRegex can neither count its steps nor list its groups. */
#include "base/pattern.h"

#include "base/intern.h"
#include "base/pattern_grammar.h"

#include <string.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum { STEPS_PER_BYTE = 500, SPARE_STEPS = 5000000, HEAP_LIMIT_KIB = 65536 };

struct Pattern {
    char *expression; /* as written */
    pcre2_code *code;
    pcre2_match_context *context;
    pcre2_match_data *match;
    GPtrArray *names;
    const char *text;
    size_t length;
    size_t match_start, match_end;
    size_t last_position; /* of the matcher, at its last step */
    double steps_left;
    bool gave_up;
};

/* Called before each item of the expression. Every character passed over counts as a step too. */
static int count_step(pcre2_callout_block *block, void *data) {
    Pattern *pattern = data;
    size_t position = block->current_position, last = pattern->last_position;
    pattern->steps_left -= 1 + (position > last ? (double)(position - last) : 0);
    pattern->last_position = position;
    pattern->match_start = block->start_match;
    return pattern->steps_left < 0 ? PCRE2_ERROR_CALLOUT : 0;
}

/* PCRE2's table is sorted by name. An entry is a group's number in two bytes, then its name. */
static GPtrArray *list_names(const pcre2_code *code) {
    uint32_t groups, count, entry_size;
    PCRE2_SPTR table;
    pcre2_pattern_info(code, PCRE2_INFO_CAPTURECOUNT, &groups);
    pcre2_pattern_info(code, PCRE2_INFO_NAMECOUNT, &count);
    pcre2_pattern_info(code, PCRE2_INFO_NAMEENTRYSIZE, &entry_size);
    pcre2_pattern_info(code, PCRE2_INFO_NAMETABLE, &table);
    GPtrArray *names = g_ptr_array_new();
    for (uint32_t group = 1; group <= groups; group++) {
        for (size_t i = 0; i < count; i++) {
            PCRE2_SPTR entry = table + i * entry_size;
            if (entry[0] * 256U + entry[1] != group)
                continue;
            const char *name = intern((const char *)entry + 2);
            if (!g_ptr_array_find(names, name, NULL))
                g_ptr_array_add(names, (gpointer)name);
        }
    }
    return names;
}

static pcre2_code *compile(const char *expression, const char **problem) {
    int error;
    size_t offset;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)expression, PCRE2_ZERO_TERMINATED,
                                     PCRE2_UTF | PCRE2_MULTILINE | PCRE2_DUPNAMES |
                                         PCRE2_AUTO_CALLOUT | PCRE2_NEVER_BACKSLASH_C,
                                     &error, &offset, NULL);
    if (!code) {
        PCRE2_UCHAR message[200];
        pcre2_get_error_message(error, message, sizeof message);
        *problem = intern_printf("%s, at character %ld", (const char *)message,
                                 MAX(1, g_utf8_strlen(expression, (gssize)offset)));
    }
    return code;
}

Pattern *pattern_new(const char *expression, const char **problem) {
    g_autofree char *expanded = grammar_expand(expression);
    pcre2_code *code = compile(expanded, problem);
    if (!code) {
        /* Unexpanded terms are plain text, so this places the fault in what the user wrote. */
        pcre2_code_free(compile(expression, problem));
        return NULL;
    }
    Pattern *pattern = g_new0(Pattern, 1);
    pattern->expression = g_strdup(expression);
    pattern->code = code;
    pattern->names = list_names(code);
    pattern->match = pcre2_match_data_create_from_pattern(code, NULL);
    pattern->context = pcre2_match_context_create(NULL);
    pcre2_set_callout(pattern->context, count_step, pattern);
    pcre2_set_match_limit(pattern->context, UINT32_MAX); /* count_step sets the limit */
    pcre2_set_heap_limit(pattern->context, HEAP_LIMIT_KIB);
    return pattern;
}

void pattern_free(Pattern *pattern) {
    if (!pattern)
        return;
    pcre2_match_context_free(pattern->context);
    pcre2_match_data_free(pattern->match);
    pcre2_code_free(pattern->code);
    g_ptr_array_unref(pattern->names);
    g_free(pattern->expression);
    g_free(pattern);
}

const GPtrArray *pattern_names(const Pattern *pattern) {
    return pattern->names;
}

void pattern_start(Pattern *pattern, const char *text) {
    pattern->text = text;
    pattern->length = strlen(text);
    pattern->match_start = pattern->match_end = pattern->last_position = 0;
    pattern->steps_left = SPARE_STEPS + STEPS_PER_BYTE * (double)pattern->length;
    pattern->gave_up = false;
}

bool pattern_next(Pattern *pattern) {
    int result =
        pcre2_match(pattern->code, (PCRE2_SPTR)pattern->text, pattern->length, pattern->match_end,
                    PCRE2_NOTEMPTY | PCRE2_NO_UTF_CHECK, pattern->match, pattern->context);
    pattern->gave_up = result < 0 && result != PCRE2_ERROR_NOMATCH;
    if (result < 0)
        return false;
    const size_t *bounds = pcre2_get_ovector_pointer(pattern->match);
    pattern->match_start = bounds[0];
    pattern->match_end = bounds[1];
    return true;
}

bool pattern_gave_up(const Pattern *pattern) {
    return pattern->gave_up;
}

size_t pattern_position(const Pattern *pattern) {
    return pattern->match_start;
}

size_t pattern_end(const Pattern *pattern) {
    return pattern->match_end;
}

char *pattern_group(const Pattern *pattern, const char *name) {
    PCRE2_UCHAR *found;
    size_t length;
    if (pcre2_substring_get_byname(pattern->match, (PCRE2_SPTR)name, &found, &length) != 0)
        return NULL;
    GString *text = g_string_new_len((const char *)found, (gssize)length);
    pcre2_substring_free(found);
    grammar_respell(pattern->expression, name, text);
    return g_string_free(text, FALSE);
}

char *pattern_first_group(const Pattern *pattern) {
    const size_t *bounds = pcre2_get_ovector_pointer(pattern->match);
    if (pcre2_get_ovector_count(pattern->match) > 1)
        bounds += 2;
    return bounds[0] == PCRE2_UNSET || bounds[1] < bounds[0]
               ? NULL
               : g_strndup(pattern->text + bounds[0], bounds[1] - bounds[0]);
}

const char *match_group(const GMatchInfo *match, const char *name) {
    char *text = g_match_info_fetch_named(match, name);
    return text ? intern_take(text) : intern("");
}
