#include "report/masks.h"

#include "base/aliases.h"
#include "base/array.h"
#include "base/intern.h"
#include "report/private_text.h"

/* A name of three or more parts whose ending files and dotted identifiers seldom have, or an
 * address in a private network. */
#define HOST_IN_TEXT                                                                               \
    "(?<![\\w.-])(([A-Za-z0-9-]++\\.){2,10}"                                                       \
    "(com|org|net|edu|gov|mil|cloud|internal|local|lan|corp|example|eu|uk|de|ch|fr|nl|se|fi|dk|"   \
    "it|es|ca|cn|hk|sg|jp|kr|tw|au|br|il)|(10\\.\\d+|192\\.168|172\\.(1[6-9]|2\\d|3[01]))"         \
    "\\.\\d{1,3}\\.\\d{1,3})(?![\\w-]|\\.\\w)"

static GRegex *compile(const char *pattern) {
    return g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
}

Masks *masks_new(GHashTable *revealed) {
    Masks *masks = g_new(Masks, 1);
    *masks = (Masks){
        .aliases = g_hash_table_new(g_str_hash, g_str_equal),
        .personal = g_hash_table_new(g_str_hash, g_str_equal),
        .counts = g_hash_table_new(g_str_hash, g_str_equal),
        .done = {g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL)},
        .revealed = revealed ? g_hash_table_ref(revealed) : g_hash_table_new(NULL, NULL),
        .noted = g_hash_table_new(NULL, NULL),
        .row_messages = g_hash_table_new(g_str_hash, g_str_equal),
        /* Names of libraries and chips say what was measured, and nothing of who measured it. */
        .neutral = compile("^(nccl|rccl|yali|osu|baseline|configuration|ascend[0-9]+[a-z]?(_[0-9]+)"
                           "?|[0-9]{1,4})$"),
        .absolute_path =
            compile("(?<![\\w.…/)\\]])((~|[a-z]:)?[/\\\\](home|users)[/\\\\][^/\\\\\\s]+[/"
                    "\\\\]?|(~|[a-z]:)?[/\\\\](?=[^/\\\\\\s]+[/\\\\]))([^/\\\\\\s]+[/\\\\])*"),
        .address =
            compile("\\b[a-z][a-z0-9+]*://"
                    "\\S+|\\b[\\w.-]+@[\\w-]+(\\.[a-z][\\w-]*)+|\\b(?=[0-9]*[a-f])[0-9a-f]{40}\\b"),
        .ip_address = compile("^([0-9]{1,3}\\.){3}[0-9]{1,3}(:[0-9]+)?$"),
        .host = g_regex_new(HOST_IN_TEXT, 0, 0, NULL),
        .quotation = compile("(?<!\\w)'.*'(?!\\w)"),
    };
    return masks;
}

void masks_free(Masks *masks) {
    GHashTable *tables[] = {masks->aliases, masks->personal, masks->counts, masks->done[0],
                            masks->done[1], masks->revealed, masks->noted,  masks->row_messages};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        g_hash_table_unref(tables[i]);
    GRegex *patterns[] = {masks->neutral,    masks->absolute_path, masks->address,
                          masks->ip_address, masks->host,          masks->quotation};
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++)
        g_regex_unref(patterns[i]);
    g_free(masks);
}

void masks_add_alias(Masks *masks, const char *value, const char *kind) {
    if (!value || !*value || g_hash_table_contains(masks->aliases, value) ||
        g_regex_match(masks->neutral, value, 0, NULL))
        return;
    unsigned number = count_up(masks->counts, kind);
    g_hash_table_insert(masks->aliases, (gpointer)intern(value),
                        (gpointer)intern_printf("%s-%u", kind, number));
}

static const char *alias_in_any_text(const char *words, const void *masks) {
    return g_hash_table_lookup(((const Masks *)masks)->personal, words);
}

static const char *alias_in_free_text(const char *words, const void *masks) {
    const char *alias = g_hash_table_lookup(((const Masks *)masks)->aliases, words);
    return alias ? alias : alias_in_any_text(words, masks);
}

const char *mask_matches(const GRegex *pattern, const char *text, const char *replacement) {
    char *replaced = g_regex_replace_literal(pattern, text, -1, 0, replacement, 0, NULL);
    return replaced ? intern_take(replaced) : "";
}

static const char *mask_places(const Masks *masks, const char *text) {
    return mask_matches(masks->address, mask_matches(masks->absolute_path, text, "…/"), "…");
}

const char *mask_text(Masks *masks, const char *text, bool is_free_text) {
    const char *known = text ? g_hash_table_lookup(masks->done[is_free_text], text) : NULL;
    if (!text || known)
        return known;
    AliasOf *alias_of_words = is_free_text ? alias_in_free_text : alias_in_any_text;
    known = alias_finish(mask_places(masks, text_with_aliases(text, alias_of_words, masks)));
    g_hash_table_insert(masks->done[is_free_text], (gpointer)text, (gpointer)known);
    return known;
}

const char *masks_alias_of(const Masks *masks, const char *value) {
    const char *alias = value ? g_hash_table_lookup(masks->aliases, value) : NULL;
    return alias ? alias : value;
}

void masks_add_label(Masks *masks, const char *value, const char *kind) {
    if (!value || g_hash_table_contains(masks->aliases, value))
        return;
    if (alias_is_known(value))
        g_hash_table_insert(masks->aliases, (gpointer)value,
                            (gpointer)alias_finish(alias_of_path(value)));
    else
        masks_add_alias(masks, value, kind);
}
