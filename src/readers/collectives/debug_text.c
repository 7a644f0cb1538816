#include "readers/collectives/debug_text.h"

#include <stdbool.h>
#include <string.h>

enum { LONGEST_HOST = 255 };

/* Steps back over ":DIGITS" that end at `end`; NULL if they are not there. */
static char *before_number(const char *line, char *end) {
    char *at = end;
    while (at && at > line && g_ascii_isdigit(at[-1]))
        at--;
    return at && at < end && at > line && at[-1] == ':' ? at - 1 : NULL;
}

static char *find_host_end(char *line) {
    for (char *at = line; (at = strchr(at, ' ')); at++) {
        if (at[1] != '[' && !g_str_has_prefix(at, " NCCL "))
            continue;
        char *end = before_number(line, before_number(line, at));
        /* A clock in a prefix has the same shape, with two digits a part. */
        if (end && !(at - end == 6 && end[3] == ':' && end > line && g_ascii_isdigit(end[-1])))
            return end;
    }
    return NULL;
}

/* Where the longest known name starts in a word that ends with it; else NULL. */
static char *find_host(char *word, GHashTable *hosts) {
    size_t length = strlen(word);
    for (char *at = word + length - MIN(length, LONGEST_HOST); *at; at++)
        if (g_hash_table_contains(hosts, at))
            return at;
    return NULL;
}

/* The message may bring a launcher's tag or a time of its own: "-1[1,3]<stdout>:". */
static void cut_trailing_tag(char *line) {
    g_strchomp(line);
    char *open = strrchr(line, '[');
    if (open && (g_str_has_suffix(open, "]") || g_str_has_suffix(open, ":")))
        *open = '\0';
}

void cut_debug_text(char *line, GHashTable *hosts) {
    char *end = strstr(line, "CCL ") ? find_host_end(line) : NULL;
    if (!end)
        return;
    *end = '\0';
    char *word = end;
    while (word > line && !strchr(" \t:]", word[-1]))
        word--;
    char *host = find_host(word, hosts);
    /* Fields are right-aligned, so one with a name glued to it follows a space and a field. */
    size_t gap = 0;
    while (word - gap > line && word[-1 - (long)gap] == ' ')
        gap++;
    bool may_be_field = gap > 1 && word - gap > line && g_ascii_isalnum(word[-1 - (long)gap]);
    if (!host && may_be_field && *word) {
        memcpy(word, UNREADABLE_FIELD, sizeof UNREADABLE_FIELD);
        return;
    }
    if (!host && *word)
        g_hash_table_add(hosts, g_strdup(word));
    *(host ? host : word) = '\0';
    cut_trailing_tag(line);
}
