#include "input/markdown_row.h"

#include <string.h>

bool markdown_is_rule(const char *line) {
    return strchr(line, '-') && strchr(line, '|') && !line[strspn(line, "|-: ")];
}

static char *without_markup(char *cell) {
    size_t length = strlen(g_strstrip(cell)), marks = 0;
    while (2 * marks + 2 < length && strchr("`*", cell[marks]) &&
           cell[marks] == cell[length - 1 - marks])
        marks++;
    return g_strndup(cell + marks, length - 2 * marks);
}

GPtrArray *markdown_split_row(const char *line) {
    GPtrArray *cells = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) cell = g_string_new(NULL);
    const char *at = line + strspn(line, " ");
    bool in_code = false;
    if (*at == '|')
        at++;
    for (; *at; at++) {
        if (*at == '`')
            in_code = !in_code && strchr(at + 1, '`');
        if (*at == '|' && !in_code) {
            g_ptr_array_add(cells, without_markup(cell->str));
            g_string_truncate(cell, 0);
            continue;
        }
        if (*at == '\\' && at[1] == '|')
            at++;
        g_string_append_c(cell, *at);
    }
    if (cell->str[strspn(cell->str, " ")])
        g_ptr_array_add(cells, without_markup(cell->str));
    return cells;
}
