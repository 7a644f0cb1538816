#include "doc/brief_names.h"

#include "base/intern.h"

#include <stdbool.h>
#include <string.h>

enum { LONGEST_EXTENSION = 3 };

/* A bracket that opens a name, or follows a dot, is the name: "<module>", "json.(*Decoder).next".
 */
static bool opens_details(const char *name, const char *at) {
    if (at == name || (*at != '<' && *at != '('))
        return false;
    return at[-1] != '.' && at[-1] != ':';
}

const char *name_without_details(const char *name) {
    if (strstr(name, "operator") || *name == '[')
        return intern(name);
    g_autoptr(GString) brief = g_string_new(NULL);
    int depth = 0;
    bool is_template = false;
    for (const char *at = name; *at; at++) {
        if (depth > 0) {
            depth += (*at == '<' || *at == '(') - (*at == '>' || *at == ')');
        } else if (opens_details(name, at)) {
            depth = 1;
            is_template |= *at == '<';
        } else {
            g_string_append_c(brief, *at);
        }
    }
    char *plain = g_strchomp(brief->str);
    if (g_str_has_suffix(plain, " const"))
        *strrchr(plain, ' ') = '\0';
    /* Only a template's name gives a return type. */
    if (is_template && strrchr(plain, ' ') && !strpbrk(plain, "<("))
        plain = strrchr(plain, ' ') + 1;
    return intern(depth == 0 && *plain ? plain : name);
}

const char *name_without_scope(const char *name) {
    const char *last = name;
    for (const char *at = name; *name != '[' && *at && at[1]; at++)
        if (*at == '/' || (*at == ':' && at[1] != ':') ||
            (*at == '.' && strcspn(at + 1, ".") > LONGEST_EXTENSION))
            last = at + 1;
    return intern(last);
}
