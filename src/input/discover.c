#include "input/discover.h"

#include "base/array.h"
#include "base/files.h"
#include "base/intern.h"
#include "base/path.h"
#include "base/text.h"
#include "records/own_files.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    char *location; /* resolved */
    char *typed;    /* absolute, but with its links as the user named them */
    int parts;      /* how many of the last names of `typed` its paths start with */
} Root;

typedef struct {
    GArray *roots;
    GArray *found;
    const Settings *settings;
    Diagnostics *diagnostics;
    bool stopped;
} Search;

static bool starts_with_signature(const char *folder, const char *name, const char *signature) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "re") : NULL;
    if (!file)
        return false;
    char head[512] = "";
    size_t length = fread(head, 1, sizeof head - 1, file);
    fclose(file);
    return g_strstr_len(head, (gssize)length, signature) != NULL;
}

/* Artifact uploads often drop hidden files, so the report's own files identify it too. */
bool is_report_folder(const char *location) {
    return starts_with_signature(location, REPORT_MANIFEST, "benchfolio") ||
           starts_with_signature(location, "index.html", "name=\"generator\" content=\"benchfolio");
}

static void add(Search *search, const char *path, const char *location, double size,
                const char *skipped) {
    array_push(search->found, &(Found){intern(path), g_strdup(location), size, .skipped = skipped});
    if (search->found->len > setting_number(search->settings, "inputs.max_files") &&
        !search->stopped) {
        diag_usage(search->diagnostics, "limit", NOWHERE,
                   "the PATHs hold more files than inputs.max_files allows")
            ->hint = "name a smaller folder, use inputs.exclude, or raise that setting";
        search->stopped = true;
    }
}

static void refuse(Search *search, const char *path, const char *location, const char *reason,
                   const char *hint) {
    diag_warn(search->diagnostics, "not-read", (Place){intern(path), 0}, "not read: %s", reason)
        ->hint = hint;
    add(search, path, location, NAN, reason);
}

static void fail_to_open(Search *search, const char *path, const char *location, int cause) {
    const char *reason = intern_printf("cannot be opened: %s", g_strerror(cause));
    diag_error(search->diagnostics, "unreadable", (Place){intern(path), 0}, "%s", reason);
    add(search, path, location, NAN, reason);
}

/* A running job's temporary file may be gone by the time it is looked at. */
static void report_lost(Search *search, const char *path, const char *location, int cause) {
    if (cause == ENOENT)
        refuse(search, path, location, "it was removed during the search", NULL);
    else
        fail_to_open(search, path, location, cause);
}

static void visit_link(Search *search, const char *path, const char *location) {
    g_autofree char *target = path_resolve(location);
    if (!target) {
        refuse(search, path, location, errno == ELOOP ? "a loop of links" : "a link to nothing",
               NULL);
        return;
    }
    ARRAY_FOREACH (const Root, root, search->roots) {
        if (path_is_within(target, root->location)) {
            add(search, path, location, NAN,
                "a link to something that is searched under its own name");
            return;
        }
    }
    refuse(search, path, location, "a link that leads out of the folders named",
           "name it as a PATH to have it read, or add it to inputs.exclude");
}

static void visit(Search *search, const char *path, const char *location, int depth);

/* In a report folder that is itself a PATH, only what benchfolio did not write is input. */
static bool is_report_file(const char *name) {
    return text_is_one_of(
        name,
        "index.html|report.css|report.js|report.pdf|results.json|summary.md|data|figures|tables");
}

static void visit_folder(Search *search, const char *path, const char *location, int depth) {
    g_autoptr(GPtrArray) names = folder_list(location);
    if (!names) {
        fail_to_open(search, path, location, errno);
        return;
    }
    bool is_report =
        (text_is_among(REPORT_MANIFEST, names) || text_is_among("index.html", names)) &&
        is_report_folder(location);
    if (is_report && depth > 0) /* unlisted, so that a second run gives the same bytes */
        return;
    for (unsigned i = 0; i < names->len && !search->stopped; i++) {
        const char *name = names->pdata[i];
        if (text_is_one_of(name, ".git|.hg|.svn|__pycache__") ||
            g_str_has_prefix(name, REPORT_MANIFEST) || (is_report && is_report_file(name)))
            continue;
        g_autofree char *child_path = g_strconcat(path, "/", name, NULL);
        g_autofree char *child_location = g_strconcat(location, location[1] ? "/" : "", name, NULL);
        visit(search, child_path, child_location, depth + 1);
    }
}

static void visit(Search *search, const char *path, const char *location, int depth) {
    struct stat status;
    if (depth > 0 && path_glob_any(setting_list(search->settings, "inputs.exclude"), path))
        add(search, path, location, NAN, "matches inputs.exclude");
    else if (lstat(location, &status) != 0)
        report_lost(search, path, location, errno);
    else if (S_ISLNK(status.st_mode))
        visit_link(search, path, location);
    else if (S_ISDIR(status.st_mode) &&
             depth >= setting_number(search->settings, "inputs.max_depth"))
        refuse(search, path, location, "a folder deeper than inputs.max_depth allows", NULL);
    else if (S_ISDIR(status.st_mode))
        visit_folder(search, path, location, depth);
    else if (!S_ISREG(status.st_mode))
        refuse(search, path, location, "a pipe, socket or device",
               "save its output to a file first");
    else
        add(search, path, location, (double)status.st_size, NULL);
}

static const char *root_label(const Root *root) {
    const char *start = root->typed + strlen(root->typed);
    for (int part = 0; part < root->parts && start > root->typed; part++)
        start = memrchr(root->typed, '/', start - root->typed);
    return start[1] ? start + 1 : "root";
}

/* Lengthens equal labels until they differ. */
static void keep_roots_apart(GArray *roots) {
    for (bool grew = true; grew;) {
        g_autoptr(GHashTable) uses = g_hash_table_new(g_str_hash, g_str_equal);
        ARRAY_FOREACH (const Root, root, roots)
            count_up(uses, root_label(root));
        grew = false;
        ARRAY_FOREACH (Root, root, roots) {
            if (count_of(uses, root_label(root)) > 1 && path_part(root->typed, root->parts)) {
                root->parts++;
                grew = true;
            }
        }
    }
}

static void root_clear(gpointer data) {
    Root *root = data;
    g_free(root->location);
    g_free(root->typed);
}

/* With `/` as the least character, a folder is followed at once by what it holds. */
static int compare_roots(gconstpointer a, gconstpointer b) {
    const Root *first = a, *second = b;
    g_autofree char *p = g_strdelimit(g_strdup(first->location), "/", '\1');
    g_autofree char *q = g_strdelimit(g_strdup(second->location), "/", '\1');
    return strcmp(p, q) ? strcmp(p, q) : strcmp(first->typed, second->typed);
}

/* A PATH within another is dropped, so that no file counts twice; unless it is in a report. */
static void drop_covered_roots(GArray *roots) {
    g_array_sort(roots, compare_roots);
    for (unsigned i = 1, outer = 0; i < roots->len;) {
        const char *inner = g_array_index(roots, Root, i).location;
        const char *folder = g_array_index(roots, Root, outer).location;
        g_autofree char *parent = g_path_get_dirname(inner);
        if (!path_is_within(inner, folder))
            outer = i++;
        else if (strcmp(inner, g_array_index(roots, Root, i - 1).location) != 0 &&
                 is_report_folder(parent))
            i++;
        else
            g_array_remove_index(roots, i);
    }
}

static GArray *resolve_roots(const GPtrArray *paths, Diagnostics *diagnostics) {
    GArray *roots = array_new(Root);
    g_array_set_clear_func(roots, root_clear);
    for (unsigned i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        char *location = path_resolve(path);
        const char *cause = g_strerror(errno);
        if (location)
            array_push(roots, &(Root){location, g_canonicalize_filename(path, NULL), 1});
        else
            diag_usage(diagnostics, "no-such-path", (Place){intern(path), 0}, "%s",
                       access(path, F_OK) == 0 ? "is a pipe, not a file; save it to a file first"
                                               : cause);
    }
    drop_covered_roots(roots);
    keep_roots_apart(roots);
    return roots;
}

static void found_clear(gpointer found) {
    g_free(((Found *)found)->location);
}

static int compare_found(gconstpointer a, gconstpointer b) {
    return text_compare_natural(((const Found *)a)->path, ((const Found *)b)->path);
}

GArray *discover(const GPtrArray *paths, const Settings *settings, Diagnostics *diagnostics) {
    g_autoptr(GArray) roots = resolve_roots(paths, diagnostics);
    Search search = {roots, array_new(Found), settings, diagnostics, roots->len == 0};
    g_array_set_clear_func(search.found, found_clear);
    ARRAY_FOREACH (const Root, root, roots) {
        unsigned first = search.found->len;
        visit(&search, root_label(root), root->location, 0);
        Found *only =
            search.found->len == first + 1 ? &g_array_index(search.found, Found, first) : NULL;
        if (only && strcmp(only->location, root->location) == 0)
            only->named = true;
    }
    g_array_sort(search.found, compare_found);
    return search.found;
}
