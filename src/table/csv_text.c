#include "table/csv_text.h"

#include <csv.h>
#include <stdbool.h>
#include <string.h>

static bool starts_formula(const char *text) {
    return *text && strchr("=+-@\t\r", *text);
}

void csv_append_text(GString *out, const char *text) {
    if (!text || !*text)
        return;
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
    return cell + (*cell == '\'' && starts_formula(cell + 1));
}
