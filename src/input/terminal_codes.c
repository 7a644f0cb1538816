#include "input/terminal_codes.h"

#include <stdbool.h>
#include <string.h>

/* ESC [ or ESC ( runs to a letter, and ESC ] to a bell or the next ESC. */
static Escape next_state(Escape state, char c) {
    if (c == '\033')
        return ESCAPE_OPENED;
    if (state == ESCAPE_OPENED && (c == '[' || c == '('))
        return ESCAPE_SEQUENCE;
    if (state == ESCAPE_OPENED && c == ']')
        return ESCAPE_STRING;
    if (state == ESCAPE_SEQUENCE && c >= '0' && c <= '?')
        return ESCAPE_SEQUENCE;
    if (state == ESCAPE_STRING && c != '\a')
        return ESCAPE_STRING;
    return ESCAPE_NONE;
}

/* Any other character ends the code and is kept, so that a stray ESC hides no number or line. */
static bool is_part_of_code(Escape state, char c) {
    if (c == '\033')
        return true;
    if (state == ESCAPE_OPENED)
        return strchr("[(]\\", c) != NULL;
    if (state == ESCAPE_SEQUENCE)
        return c >= '0' && c <= '~';
    return state == ESCAPE_STRING && c != '\n';
}

void terminal_codes_remove(Escape *state, GString *text, size_t from) {
    char *write = *state == ESCAPE_NONE ? strchr(text->str + from, '\033') : text->str + from;
    if (!write)
        return;
    for (const char *read = write; *read; read++) {
        if (is_part_of_code(*state, *read)) {
            *state = next_state(*state, *read);
        } else {
            *state = ESCAPE_NONE;
            *write++ = *read;
        }
    }
    g_string_truncate(text, write - text->str);
}
