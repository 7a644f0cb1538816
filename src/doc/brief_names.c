#include "doc/brief_names.h"

#include "base/intern.h"
#include "base/text.h"

#include <stdbool.h>
#include <string.h>

enum { LONGEST_NAME = 48, LONGEST_EXTENSION = 3 };

/* A bracket that opens a name, or follows a dot, is the name: "<module>", "json.(*Decoder).next".
 */
static bool opens_details(const char *name, const char *at) {
    if (at == name || (*at != '<' && *at != '('))
        return false;
    return at[-1] != '.' && at[-1] != ':';
}

/* The length of an operator's name, such as "operator<<", whose signs open nothing; or 0. */
static size_t operator_length(const char *name, const char *at) {
    if (!g_str_has_prefix(at, "operator") || (at > name && !strchr(": ", at[-1])))
        return 0;
    const char *signs = at + strlen("operator");
    size_t length = g_str_has_prefix(signs, "()") ? 2 : strspn(signs, "<>=!+-*/%&|^~,[]");
    return length || *signs == ' ' ? strlen("operator") + length : 0;
}

const char *name_without_details(const char *name) {
    if (*name == '[')
        return intern(name);
    g_autoptr(GString) brief = g_string_new(NULL);
    int depth = 0;
    bool is_template = false;
    size_t operator_start = G_MAXSIZE; /* in `brief` */
    for (const char *at = name; *at; at++) {
        if (depth > 0) {
            depth += (*at == '<' || *at == '(') - (*at == '>' || *at == ')');
        } else if (operator_length(name, at)) {
            operator_start = brief->len;
            g_string_append_len(brief, at, (gssize)operator_length(name, at));
            at += operator_length(name, at) - 1;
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
    size_t length = MIN(strlen(plain), operator_start);
    const char *space = memrchr(plain, ' ', length);
    if (is_template && space && strcspn(plain, "<(") >= length)
        plain += space + 1 - plain;
    return intern(depth == 0 && *plain ? g_strchomp(plain) : name);
}

const char *name_in_brief(const char *name) {
    if (g_utf8_strlen(name, -1) > LONGEST_NAME)
        name = name_without_details(name);
    const char *slash = strrchr(name, '/'); /* after a package's folders */
    if (slash && slash[1] && g_utf8_strlen(name, -1) > LONGEST_NAME)
        name = intern(slash + 1);
    return text_shorten(name, LONGEST_NAME);
}

Cell *grid_function(Grid *grid, const char *name) {
    Cell *cell = grid_text(grid, name);
    if (name && g_utf8_strlen(name, -1) > LONGEST_NAME) {
        cell->whole = cell_full_text(cell);
        cell->text = name_in_brief(text_printable(name));
    }
    return cell;
}

const char *name_without_scope(const char *name) {
    const char *last = name;
    for (const char *at = name; *name != '[' && *at && at[1]; at++)
        if (*at == '/' || (*at == ':' && at[1] != ':') ||
            (*at == '.' && strcspn(at + 1, ".") > LONGEST_EXTENSION))
            last = at + 1;
    return intern(last);
}
