#include "readers/build/clang_names.h"

#include "base/intern.h"

#include <stdbool.h>
#include <string.h>

const char *clang_header_name(const char *path) {
    bool has_drive = g_ascii_isalpha(*path) && path[1] == ':';
    g_autofree char *slashed = g_strdelimit(g_strdup(path + (has_drive ? 2 : 0)), "\\", '/');
    g_autofree char *canonical = g_canonicalize_filename(slashed, "/");
    const char *name = canonical + strspn(canonical, "/");
    int dropped_folders = *slashed == '/' ? 2 : 0;
    for (int i = 0; i < dropped_folders && strchr(name, '/'); i++)
        name = strchr(name, '/') + 1;
    return intern(*name ? name : "(unnamed)");
}

/* The length of the operator, such as "operator<<", with which `text` starts; or 0. */
static size_t operator_length(const char *text) {
    static const char *const symbols[] = {"<=>", "<<=", ">>=", "->*", "<<", ">>",
                                          "<=",  ">=",  "->",  "()",  "<",  ">"};
    if (!g_str_has_prefix(text, "operator"))
        return 0;
    const char *rest = text + strlen("operator");
    /* The arguments follow directly: "operator<<int>" is < and "operator<<<int>" is <<. */
    if (g_str_has_prefix(rest, "<<") && rest[2] && !strchr("<=: ", rest[2]))
        return strlen("operator<");
    for (size_t i = 0; i < G_N_ELEMENTS(symbols); i++)
        if (g_str_has_prefix(rest, symbols[i]))
            return strlen("operator") + strlen(symbols[i]);
    return 0;
}

/* Parentheses are emptied too, as a lambda's hold the path of its file. */
const char *clang_template_name(const char *instantiation) {
    GString *name = g_string_new(NULL);
    int angles = 0, parentheses = 0;
    for (const char *at = instantiation; *at;) {
        size_t length = MAX(operator_length(at), 1);
        bool was_outside = angles + parentheses == 0;
        if (*at == '(')
            parentheses++;
        else if (*at == ')' && parentheses > 0)
            parentheses--;
        else if (*at == '<' && parentheses == 0)
            angles++;
        else if (*at == '>' && parentheses == 0 && angles > 0)
            angles--;
        if (was_outside || angles + parentheses == 0)
            g_string_append_len(name, at, (gssize)length);
        at += length;
    }
    return intern_take_string(name);
}
