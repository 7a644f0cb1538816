#include "records/own_files.h"

#include <glib.h>
#include <string.h>

bool results_json_begins(const char *text) {
    enum { REACH = 200 };
    return text[strspn(text, " \t\n")] == '{' && g_strstr_len(text, REACH, "\"format_version\"") &&
           g_strstr_len(text, REACH, "\"benchfolio ");
}
