#include "base/real_names.h"

#include "base/intern.h"

#include <glib.h>
#include <string.h>

static struct {
    GHashTable *reals;             /* an alias to its real name */
    GRegex *alias, *private_alias; /* NULL until they can match */
} table;

void real_names_add(const char *alias, const char *real) {
    if (!table.reals) {
        table.reals = g_hash_table_new(g_str_hash, g_str_equal);
        table.alias = g_regex_new(ALIAS_PATTERN, G_REGEX_RAW, 0, NULL);
    }
    g_hash_table_insert(table.reals, (gpointer)alias, (gpointer)real);
    if (!table.private_alias && !strstr(alias, ALIAS_HYPHEN))
        table.private_alias = g_regex_new("[a-z]+-[0-9]+", G_REGEX_RAW, 0, NULL);
}

void real_names_clear(void) {
    g_clear_pointer(&table.reals, g_hash_table_unref);
    g_clear_pointer(&table.alias, g_regex_unref);
    g_clear_pointer(&table.private_alias, g_regex_unref);
}

static gboolean append_real_name(const GMatchInfo *match, GString *out, gpointer unused) {
    g_autofree char *alias = g_match_info_fetch(match, 0);
    const char *real = g_hash_table_lookup(table.reals, alias);
    g_string_append(out, real ? real : alias);
    return FALSE;
}

static const char *reveal(const GRegex *alias, const char *text) {
    return intern_take(g_regex_replace_eval(alias, text, -1, 0, 0, append_real_name, NULL, NULL));
}

const char *alias_reveal(const char *text) {
    return table.alias && text && strstr(text, ALIAS_HYPHEN) ? reveal(table.alias, text) : text;
}

const char *alias_reveal_private(const char *text) {
    if (!table.private_alias || !strchr(text, '-'))
        return text;
    const char *real = reveal(table.private_alias, text);
    return strcmp(real, text) == 0 ? text : real;
}
