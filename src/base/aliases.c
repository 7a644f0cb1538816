#include "base/aliases.h"

#include "base/array.h"
#include "base/intern.h"
#include "base/path.h"
#include "base/text.h"

#include <pthread.h>
#include <string.h>

/* Names that readers and analyses go by, and that say nothing of who measured. */
#define NEUTRAL_STEMS                                                                              \
    "^(|\\.|nccl|rccl|yali|osu|base|baseline|naive|old|new|binary|gen|measurements|criterion|"     \
    "benchfolio|\\.ninja_log|ascend[0-9]+[a-z]?(_[0-9]+)?|[0-9]{1,4}|" ALIAS_PATTERN ")$"

#define NEUTRAL_EXTENSIONS                                                                         \
    "^(\\.(csv|tsv|json|jsonl|xml|html|log|txt|out|md|yaml|py|sh|tar|tgz|zip|x[0-9]+))?"           \
    "(\\.(gz|xz|zst|bz2))?$"

static struct {
    GHashTable *stems;      /* a name without its extension, to its alias */
    GHashTable *extensions; /* likewise */
    unsigned files, folders;
    GRegex *neutral_stem, *neutral_extension;

    GHashTable *private_kinds;   /* a private name to its kind */
    GHashTable *private_aliases; /* to its alias, once that was asked for */
    GHashTable *private_counts;  /* a kind to its last number */
    size_t longest_private;
} table;

static pthread_mutex_t private_lock = PTHREAD_MUTEX_INITIALIZER;

void aliases_reset(bool wanted) {
    if (aliases_are_wanted()) {
        g_hash_table_unref(table.stems);
        g_hash_table_unref(table.extensions);
        g_regex_unref(table.neutral_stem);
        g_regex_unref(table.neutral_extension);
        g_hash_table_unref(table.private_kinds);
        g_hash_table_unref(table.private_aliases);
        g_hash_table_unref(table.private_counts);
    }
    real_names_clear();
    memset(&table, 0, sizeof table);
    if (!wanted)
        return;
    table.stems = g_hash_table_new(g_str_hash, g_str_equal);
    table.extensions = g_hash_table_new(g_str_hash, g_str_equal);
    table.neutral_stem = g_regex_new(NEUTRAL_STEMS, G_REGEX_CASELESS, 0, NULL);
    table.neutral_extension = g_regex_new(NEUTRAL_EXTENSIONS, G_REGEX_CASELESS, 0, NULL);
    table.private_kinds = g_hash_table_new(g_str_hash, g_str_equal);
    table.private_aliases = g_hash_table_new(g_str_hash, g_str_equal);
    table.private_counts = g_hash_table_new(g_str_hash, g_str_equal);
}

bool aliases_are_wanted(void) {
    return table.stems != NULL;
}

static const char *alias_of_stem(const char *stem, bool is_file) {
    const char *alias = g_hash_table_lookup(table.stems, stem);
    if (alias)
        return alias;
    if (g_regex_match(table.neutral_stem, stem, 0, NULL))
        return stem;
    alias = is_file ? intern_printf("file" ALIAS_HYPHEN "%u", ++table.files)
                    : intern_printf("folder" ALIAS_HYPHEN "%u", ++table.folders);
    g_hash_table_insert(table.stems, (gpointer)stem, (gpointer)alias);
    real_names_add(alias, stem);
    return alias;
}

/* An unusual extension can be a name too, as in run.node7. */
static const char *alias_of_name(const char *name, bool is_file) {
    const char *stem = path_stem(name), *extension = intern(name + strlen(stem));
    const char *stem_alias = alias_of_stem(stem, is_file);
    if (g_regex_match(table.neutral_extension, extension, 0, NULL))
        return intern_printf("%s%s", stem_alias, extension);
    if (!g_hash_table_contains(table.extensions, extension)) {
        const char *next = intern_printf(".x%u", g_hash_table_size(table.extensions) + 1);
        g_hash_table_insert(table.extensions, (gpointer)extension, (gpointer)next);
    }
    const char *alias = intern_printf(
        "%s%s", stem_alias, (const char *)g_hash_table_lookup(table.extensions, extension));
    real_names_add(alias, name);
    return alias;
}

static int compare_names(gconstpointer a, gconstpointer b) {
    return text_compare_natural(a, b);
}

static void add_in_order(GHashTable *names, bool are_files) {
    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_keys(names), compare_names);
    for (GList *name = sorted; name; name = name->next)
        alias_of_name(name->data, are_files);
}

void aliases_add_paths(const GPtrArray *paths) {
    g_autoptr(GHashTable) files = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) folders = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < paths->len; i++) {
        const char *name;
        for (int depth = 0; (name = path_part(paths->pdata[i], depth)); depth++)
            g_hash_table_add(depth ? folders : files, (gpointer)name);
    }
    add_in_order(files, true);
    add_in_order(folders, false);
}

const char *alias_of_path(const char *path) {
    g_auto(GStrv) names = g_strsplit(path, "/", -1);
    GString *out = g_string_new(NULL);
    for (char **name = names; *name; name++) {
        g_string_append(out, alias_of_name(intern(*name), !name[1]));
        if (name[1])
            g_string_append_c(out, '/');
    }
    return intern_take_string(out);
}

bool alias_is_known(const char *path) {
    g_auto(GStrv) names = g_strsplit(path, "/", -1);
    for (char **name = names; *name; name++) {
        const char *stem = path_stem(*name);
        if (!g_hash_table_contains(table.stems, stem) &&
            !g_regex_match(table.neutral_stem, stem, 0, NULL))
            return false;
    }
    return true;
}

const char *alias_finish(const char *text) {
    if (!text || !strstr(text, ALIAS_HYPHEN))
        return text;
    GString *out = g_string_new(text);
    g_string_replace(out, "file" ALIAS_HYPHEN, "file-", 0);
    g_string_replace(out, "folder" ALIAS_HYPHEN, "folder-", 0);
    return intern_take_string(out);
}

void aliases_add_private(const char *name, const char *kind) {
    name = intern(name);
    pthread_mutex_lock(&private_lock);
    const char *known = g_hash_table_lookup(table.private_kinds, name);
    if (!known || strcmp(kind, known) < 0) /* the same, whichever thread comes first */
        g_hash_table_insert(table.private_kinds, (gpointer)name, (gpointer)kind);
    table.longest_private = MAX(table.longest_private, strlen(name));
    pthread_mutex_unlock(&private_lock);
}

size_t aliases_longest_private(void) {
    return table.longest_private;
}

bool alias_is_private(const char *name) {
    return g_hash_table_contains(table.private_kinds, name);
}

/* A name that is spelled like an alias keeps its spelling, which no other name is then given. */
static const char *next_private_alias(const char *name, const char *kind) {
    const char *prefix = intern_printf("%s-", kind), *alias;
    if (g_str_has_prefix(name, prefix) && text_is_digits(name + strlen(prefix)))
        return name;
    do
        alias = intern_printf("%s%u", prefix, count_up(table.private_counts, kind));
    while (alias_is_private(alias));
    return alias;
}

const char *alias_of_private(const char *name) {
    const char *kind = g_hash_table_lookup(table.private_kinds, name);
    const char *alias = g_hash_table_lookup(table.private_aliases, name);
    if (alias || !kind)
        return alias;
    name = intern(name);
    alias = next_private_alias(name, kind);
    g_hash_table_insert(table.private_aliases, (gpointer)name, (gpointer)alias);
    real_names_add(alias, name);
    return alias;
}
