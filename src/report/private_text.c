#include "report/private_text.h"

#include "base/aliases.h"
#include "base/intern.h"
#include "base/text.h"

#include <string.h>

enum { LONGEST_NAME_WORDS = 40, SHORTEST_PLAIN_NAME = 3 };

static bool is_word_character(char c) {
    return g_ascii_isalnum(c) || (guchar)c >= 0x80;
}

/* A name such as "a" is one only as a whole part, as in "sort/host=a". A key is never one. */
static bool stands_as_value(const char *text, const char *start, const char *end) {
    if (end - start >= SHORTEST_PLAIN_NAME)
        return *end != '=';
    if (start == text)
        return strchr("/,", *end) != NULL;
    return strchr("=/'", start[-1]) && strchr("/,'@ ", *end);
}

/* The alias of the longest name at `*at`, which then moves past it; or NULL. */
static const char *alias_at(const char *text, const char **at, AliasOf *alias_of,
                            const void *data) {
    const char *start = *at, *end = start, *other = NULL;
    g_autofree char *name = NULL;
    for (int words = 0; *end; words++) {
        if (words >= LONGEST_NAME_WORDS && (size_t)(end - start) >= aliases_longest_private())
            break;
        for (end++; is_word_character(*end) && is_word_character(end[-1]);)
            end++;
        g_autofree char *candidate = g_strndup(start, end - start);
        bool is_private = alias_is_private(candidate) && stands_as_value(text, start, end);
        const char *found = alias_of && !is_private ? alias_of(candidate, data) : NULL;
        if (!is_private && !found)
            continue;
        g_free(name);
        name = is_private ? g_steal_pointer(&candidate) : NULL;
        other = found;
        *at = end;
    }
    return name ? alias_of_private(name) : other;
}

const char *text_with_aliases(const char *text, AliasOf *alias_of, const void *data) {
    if (alias_is_private(text))
        return alias_of_private(text);
    GString *out = g_string_new(NULL);
    for (const char *p = text; *p;) {
        bool starts_word = p == text || !is_word_character(p[-1]) || !is_word_character(*p);
        const char *alias = starts_word ? alias_at(text, &p, alias_of, data) : NULL;
        if (alias)
            g_string_append(out, alias);
        else
            g_string_append_c(out, *p++);
    }
    return intern_take_string(out);
}

/* Of a text, or of each in a list or a map. Columns of files have their own aliases. */
static void replace_values(Value *value) {
    if (json_object_is_type(value, json_type_string))
        json_object_set_string(value, text_with_aliases(value_text(value), NULL, NULL));
    for (size_t i = 0; i < value_length(value); i++)
        replace_values(value_at(value, i));
    if (!value_is_map(value))
        return;
    json_object_object_foreach (value, key, member)
        if (!text_is_one_of(key, "file|source|path|suite"))
            replace_values(member);
}

static void replace_keys(Value *map) {
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    if (value_is_map(map)) {
        json_object_iter member;
        json_object_object_foreachC (map, member)
            g_ptr_array_add(keys, (gpointer)intern(member.key));
    }
    for (unsigned i = 0; i < keys->len; i++) {
        const char *key = keys->pdata[i], *alias = text_with_aliases(key, NULL, NULL);
        if (alias == key)
            continue;
        value_set(map, alias, json_object_get(json_object_object_get(map, key)));
        json_object_object_del(map, key);
    }
}

static void replace_in_entry(const Value *entry) {
    if (!value_is_map(entry))
        return;
    json_object_object_foreach (entry, key, value) {
        if (text_equal(key, "rename"))
            replace_keys(value);
        else if (text_is_one_of(key,
                                "where|relative_to|caption|latex_caption|label|title|notes|ideal"))
            replace_values(value);
        else
            replace_in_entry(value);
        for (size_t i = 0; i < value_length(value); i++)
            replace_in_entry(value_at(value, i));
    }
}

static void replace_in_entries(const Value *entries) {
    if (!value_is_map(entries))
        return;
    json_object_iter entry;
    json_object_object_foreachC (entries, entry)
        replace_in_entry(entry.val);
}

void settings_use_aliases(Settings *settings) {
    replace_in_entries(settings_entries(settings, "figures"));
    replace_in_entries(settings_entries(settings, "numbers"));
    replace_in_entries(setting_value(settings, "report.figures"));
    replace_keys(setting_value(settings, "report.styles"));
    replace_values(setting_value(settings, "report.notes"));
}
