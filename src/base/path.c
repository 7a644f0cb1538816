#include "base/path.h"

#include "base/intern.h"
#include "base/text.h"

#include <string.h>

/* Two stars in place of a folder also stand for none. From `from` on, the next `most` of them are
 * tried both ways. */
static bool glob_path(const char *pattern, size_t from, int most, const char *path) {
    const char *stars = most ? strstr(pattern + from, "**/") : NULL;
    if (stars) {
        size_t at = (size_t)(stars - pattern);
        g_autofree char *without = g_strdup_printf("%.*s%s", (int)at, pattern, stars + 3);
        return glob_path(pattern, at + 3, most - 1, path) ||
               ((at == 0 || stars[-1] == '/') && glob_path(without, at, most - 1, path));
    }
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/'))
        if (text_glob(pattern, slash + 1))
            return true;
    return text_glob(pattern, path);
}

bool path_glob(const char *pattern, const char *path) {
    enum { MOST_DOUBLE_STARS = 4 };
    const char *last = strrchr(path, '/');
    if (!strchr(pattern, '/'))
        return text_glob(pattern, last ? last + 1 : path);
    return glob_path(pattern, 0, MOST_DOUBLE_STARS, path);
}

bool path_glob_any(const char *const *patterns, const char *path) {
    while (*patterns && !path_glob(*patterns, path))
        patterns++;
    return *patterns != NULL;
}

const char *path_part(const char *path, int from_end) {
    for (const char *end = path + strlen(path); end > path; from_end--) {
        const char *start = end;
        while (start > path && start[-1] != '/')
            start--;
        if (from_end == 0)
            return intern_n(start, end - start);
        end = start > path ? start - 1 : path;
    }
    return NULL;
}

const char *path_parent(const char *path) {
    return intern_take(g_path_get_dirname(path));
}

bool path_is_within(const char *path, const char *folder) {
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

const char *path_without_compression(const char *name) {
    const char *dot = strrchr(name, '.');
    if (dot && dot > name && text_is_one_of(dot + 1, "gz|xz|zst|bz2"))
        return intern_n(name, dot - name);
    return name;
}

const char *path_stem(const char *name) {
    size_t length = strlen(path_without_compression(name));
    const char *dot = g_strrstr_len(name, (gssize)length, ".");
    bool is_extension = dot && dot > name && g_ascii_isalpha(dot[1]) && name + length - dot <= 6;
    return intern_n(name, is_extension ? (size_t)(dot - name) : length);
}

const char *path_label(const char *path, int attempt) {
    const char *stem = path_stem(path_part(path, 0) ? path_part(path, 0) : path);
    const char *folder = attempt ? path_part(path, (attempt + 1) / 2) : NULL;
    if (!folder)
        return stem;
    return attempt % 2 ? folder : intern_printf("%s/%s", folder, stem);
}

void paths_to_labels(const char **paths, size_t count) {
    /* A folder's name alone is a label only if all the files have the same stem. */
    bool same_stem = true;
    for (size_t i = 1; i < count; i++)
        same_stem &= path_label(paths[i], 0) == path_label(paths[0], 0);
    g_autofree bool *done = g_new0(bool, count);
    /* From a label to the one path that would have it, or to "" if several would. */
    g_autoptr(GHashTable) owners = g_hash_table_new(NULL, NULL);
    for (int attempt = 0; attempt < PATH_LABELS; attempt += same_stem ? 1 : 2) {
        for (size_t i = 0; i < count; i++) {
            if (done[i])
                continue;
            gpointer label = (gpointer)path_label(paths[i], attempt);
            const char *owner = g_hash_table_lookup(owners, label);
            bool is_shared = owner && !text_equal(owner, paths[i]);
            g_hash_table_insert(owners, label, (gpointer)(is_shared ? "" : paths[i]));
        }
        for (size_t i = 0; i < count; i++) {
            if (done[i])
                continue;
            const char *label = path_label(paths[i], attempt);
            if (text_equal(g_hash_table_lookup(owners, label), paths[i])) {
                paths[i] = label;
                done[i] = true;
            }
        }
    }
}

GHashTable *paths_labelled(const GPtrArray *paths) {
    g_autoptr(GPtrArray) labels = g_ptr_array_copy((GPtrArray *)paths, NULL, NULL);
    paths_to_labels((const char **)labels->pdata, labels->len);
    GHashTable *by_path = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < paths->len; i++)
        g_hash_table_insert(by_path, paths->pdata[i], labels->pdata[i]);
    return by_path;
}

const char *label_with_commas(const char *label) {
    g_auto(GStrv) names = g_strsplit(label, "/", -1);
    return intern_take(g_strjoinv(", ", names));
}
