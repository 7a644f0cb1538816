#include "base/path_template.h"

#include "base/intern.h"

#include <string.h>

Pattern *path_template_new(const char *template, const char **problem) {
    g_autoptr(GString) expression = g_string_new("(?:\\A|/)");
    for (const char *at = template; *at;) {
        size_t name = strspn(at + 1, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_");
        if (*at == '{' && (!name || at[1 + name] != '}' || g_ascii_isdigit(at[1]))) {
            *problem = "a name in braces takes letters, digits and _, as in {nodes}";
            return NULL;
        }
        size_t length = 1;
        if (*at == '{') {
            g_string_append_printf(expression, "(?<%.*s>[^/]+?)", (int)name, at + 1);
            length = name + 2;
        } else if (g_str_has_prefix(at, "**/")) {
            g_string_append(expression, "(?:.*/)?");
            length = strlen("**/");
        } else if (*at == '*') {
            length = strspn(at, "*");
            g_string_append(expression, length > 1 ? ".*" : "[^/]*?");
        } else {
            g_string_append_printf(expression, g_ascii_ispunct(*at) ? "\\%c" : "%c", *at);
        }
        at += length;
    }
    g_string_append(expression, "(?:\\.(?:gz|xz|zst|bz2))?\\z");
    return pattern_new(expression->str, problem);
}

bool path_template_matches(Pattern *pattern, const char *path) {
    pattern_start(pattern, path);
    return pattern_next(pattern);
}
