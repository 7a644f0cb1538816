#include "table/csv_text.h"

#include "base/intern.h"
#include "base/text.h"

#include <csv.h>
#include <stdbool.h>
#include <string.h>

static bool starts_formula(const char *text) {
    return *text && strchr("=+-@\t\r", *text);
}

static bool needs_escape(gunichar c) {
    return char_is_control(c) && c != '\t' && c != '\n';
}

static const char *escape_controls(const char *text) {
    const char *p = text;
    while (*p >= ' ' && *p <= '~')
        p++;
    if (!*p)
        return text;
    GString *out = g_string_new(NULL);
    for (p = intern(text); *p; p = g_utf8_next_char(p)) {
        gunichar c = g_utf8_get_char(p);
        if (needs_escape(c))
            g_string_append_printf(out, "\\u%04x", c);
        else
            g_string_append_unichar(out, c);
    }
    return intern_take_string(out);
}

/* The character that an escape at `text` stands for, or 0. */
static gunichar escaped_control_at(const char *text) {
    char digits[5] = "";
    if (!g_str_has_prefix(text, "\\u") || strspn(text + 2, "0123456789abcdef") < 4)
        return 0;
    gunichar c = (gunichar)g_ascii_strtoull(memcpy(digits, text + 2, 4), NULL, 16);
    return needs_escape(c) ? c : 0;
}

void csv_append_text(GString *out, const char *text) {
    if (!text || !*text)
        return;
    text = escape_controls(text);
    g_autofree char *guarded = starts_formula(text) ? g_strconcat("'", text, NULL) : NULL;
    text = guarded ? guarded : text;
    size_t length = strlen(text), start = out->len;
    /* A semicolon or tab is quoted too: some spreadsheets would start a new cell there. */
    if (!strpbrk(text, ",\"\n\r;\t") && *text != ' ' && text[length - 1] != ' ') {
        g_string_append_len(out, text, (gssize)length);
        return;
    }
    size_t needed = csv_write(NULL, 0, text, length);
    g_string_set_size(out, start + needed);
    csv_write(out->str + start, needed, text, length);
}

const char *csv_unguarded(const char *cell) {
    if (*cell == '\'' && starts_formula(cell + 1))
        cell++;
    GString *out = g_string_new(NULL);
    while (*cell) {
        gunichar control = escaped_control_at(cell);
        if (control) {
            g_string_append_unichar(out, control);
            cell += strlen("\\u0000");
        } else {
            g_string_append_c(out, *cell++);
        }
    }
    return intern_take_string(out);
}

bool csv_spells_failure(const char *cell) {
    /* ">60000" is a time limit that was reached. */
    const char *bound = cell + strspn(cell, ">= ");
    if ((*cell == '>' && g_ascii_isdigit(*bound)) || g_str_has_prefix(cell, "≥"))
        return true;
    /* A reason may follow, as in "timeout (60 s)" and "ERROR: no memory". */
    char word[24];
    size_t length = strcspn(cell, ":(!");
    if (!g_ascii_isalpha(*cell) || length >= sizeof word)
        return false;
    g_strlcpy(word, cell, length + 1);
    return text_is_one_of_any_case(
        g_strchomp(word),
        "fail|failed|failure|error|err|timeout|time out|time-out|timed out|timed_out|timedout|t/o|"
        "tle|mle|oom|out of memory|memout|crash|crashed|killed|abort|aborted|segfault|sigsegv|"
        "sigkill|sigabrt|panic|exception|hang|hung|dnf");
}
