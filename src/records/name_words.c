#include "records/name_words.h"

#include "base/intern.h"
#include "base/text.h"

#include <pthread.h>
#include <string.h>

/* Keys that a word for their value can do without. */
#define NAMING_KEYS                                                                                \
    "impl|implementation|variant|algorithm|algo|method|name|library|backend|engine|framework|"     \
    "model|dataset|workload|benchmark|test|op|operation|dtype"

bool value_is_flag(const char *value) {
    return text_is_one_of_any_case(value, "true|false|yes|no|on|off|none|auto");
}

static GRegex *key_pattern;

static void compile_key_pattern(void) {
    key_pattern =
        g_regex_new("(?:^|/)([[:alpha:]_][\\w.]*(?: \\w+)*(?: ?\\([^()=]*\\))?)=", 0, 0, NULL);
}

static const char *spell_out(const char *name, unsigned fewest_settings) {
    if (!strchr(name, '='))
        return name;
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, compile_key_pattern);
    /* The head, then each key and its value. */
    g_auto(GStrv) parts = g_regex_split(key_pattern, name, 0);
    if (g_strv_length(parts) < 1 + 2 * fewest_settings || g_strv_length(parts) % 2 == 0)
        return name;
    GString *text = g_string_new(parts[0]);
    for (char **key = parts + 1; *key; key += 2) {
        const char *value = key[1];
        if (text->len)
            g_string_append(text, ", ");
        if (!text_is_one_of_any_case(*key, NAMING_KEYS) || !g_ascii_isalpha(*value) ||
            strlen(value) == 1 || value_is_flag(value))
            g_string_append_printf(text, "%s = ", *key);
        g_string_append(text, value);
    }
    return intern_take_string(text);
}

const char *name_in_sentence(const char *name) {
    return spell_out(name, 1);
}

const char *name_in_words(const char *name) {
    return spell_out(name, *name == '/' ? 1 : 2);
}
