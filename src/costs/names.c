#include "costs/names.h"

#include "base/intern.h"
#include "base/text.h"

#include <string.h>

#define ADDRESS "\\b0x[0-9a-fA-F]{6,}\\b"
#define UNSTABLE                                                                                   \
    "\\+0x[0-9a-f]+\\b"                                         /* an offset */                    \
    "|\\.[A-Za-z]+\\K(:\\d+){1,2}\\b"                           /* a line and a column */          \
    "|(\\.(constprop|isra|part|lto_priv|llvm|__uniq)\\.\\d+)+$" /* a clone */                      \
    "|::h[0-9a-f]{16}$|-[0-9a-f]{16}\\b"                        /* Rust's hashes */                \
    "|\\$\\$Lambda\\K\\$\\d+"                                                                      \
    "|\\b(?i:pid|tid|process|thread)\\K[ :=-]\\d{3,}\\b"

#define VERSION "[ @-]v?\\d+(\\.\\d+)+"

enum { MOST_KEPT_FOLDERS = 3 };

static const char *replace(GRegex **compiled, const char *pattern, const char *name,
                           const char *replacement) {
    if (g_once_init_enter(compiled))
        g_once_init_leave(compiled, g_regex_new(pattern, G_REGEX_OPTIMIZE, 0, NULL));
    char *replaced = g_regex_replace_literal(*compiled, name, -1, 0, replacement, 0, NULL);
    return replaced ? intern_take(replaced) : name;
}

const char *cost_name_stable(const char *name) {
    static GRegex *unstable, *address;
    const char *stable = replace(&address, ADDRESS, replace(&unstable, UNSTABLE, name, ""), "0x…");
    return intern(text_shorten(*stable ? stable : name, LONGEST_COST_NAME));
}

/* Without a version, and with only the last `folders` of its path, as in "run (lib/a.py)". */
static const char *loose_name(const char *name, int folders) {
    static GRegex *version;
    name = replace(&version, VERSION, name, "");
    const char *tail = name + strlen(name);
    while (tail > name && (tail[-1] != '/' || folders-- > 0))
        tail--;
    const char *start = tail;
    while (start > name && !strchr(" (", start[-1]))
        start--;
    return intern_printf("%.*s%s", (int)(start - name), name, tail);
}

/* From a loose name to the one name that has it, or to NULL if several do. */
static GHashTable *index_loosely(const GPtrArray *names, int folders, GHashTable *taken) {
    GHashTable *index = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < names->len; i++) {
        if (g_hash_table_contains(taken, names->pdata[i]))
            continue;
        gpointer loose = (gpointer)loose_name(names->pdata[i], folders);
        g_hash_table_insert(index, loose,
                            g_hash_table_contains(index, loose) ? NULL : names->pdata[i]);
    }
    return index;
}

GHashTable *cost_names_moved(const GPtrArray *gone, const GPtrArray *fresh) {
    GHashTable *moved = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    for (int folders = MOST_KEPT_FOLDERS; folders >= 0 && gone->len && fresh->len; folders--) {
        g_autoptr(GHashTable) before = index_loosely(gone, folders, taken);
        g_autoptr(GHashTable) now = index_loosely(fresh, folders, taken);
        GHashTableIter each;
        gpointer loose, earlier;
        for (g_hash_table_iter_init(&each, before);
             g_hash_table_iter_next(&each, &loose, &earlier);) {
            gpointer present = g_hash_table_lookup(now, loose);
            if (!earlier || !present)
                continue;
            g_hash_table_insert(moved, earlier, present);
            g_hash_table_add(taken, earlier);
            g_hash_table_add(taken, present);
        }
    }
    return moved;
}
