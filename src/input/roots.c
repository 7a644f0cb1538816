#include "input/roots.h"

#include "base/array.h"
#include "base/files.h"
#include "base/intern.h"
#include "base/path.h"
#include "base/text.h"
#include "input/options.h"
#include "input/report_folder.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

const char *root_label(const Root *root) {
    const char *start = root->typed + strlen(root->typed);
    for (int part = 0; part < root->parts && start > root->typed; part++)
        start = memrchr(root->typed, '/', start - root->typed);
    return start[1] ? start + 1 : "root";
}

/* Lengthens equal labels until they differ. */
static void make_labels_distinct(GArray *roots) {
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

/* `/` sorts before every other character, so that a folder's contents follow it directly. */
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

/* Copies standard input to a file in memory, since readers look at a file more than once. Returns
 * why that failed, or NULL. */
static const char *copy_standard_input(int copy, const Settings *settings) {
    double room = input_limit_bytes(settings, "inputs.max_file_mib");
    char chunk[1 << 16];
    ssize_t length;
    while ((length = TEMP_FAILURE_RETRY(read(STDIN_FILENO, chunk, sizeof chunk))) > 0) {
        room -= (double)length;
        if (room < 0)
            return "it is larger than inputs.max_file_mib allows";
        if (write(copy, chunk, (size_t)length) != length)
            return "it does not fit in memory";
    }
    return length < 0 ? g_strerror(errno) : NULL;
}

static void add_standard_input(GArray *roots, const Settings *settings, Diagnostics *diagnostics) {
    int copy = memfd_create("stdin", MFD_CLOEXEC); /* open until the process ends */
    const char *fault = copy < 0 ? g_strerror(errno) : copy_standard_input(copy, settings);
    if (fault) {
        diag_usage(diagnostics, "unreadable", NOWHERE, "standard input cannot be read: %s", fault);
        return;
    }
    array_push(roots, &(Root){.location = g_strdup_printf("/proc/self/fd/%d", copy),
                              .typed = g_strdup("/stdin"),
                              .parts = 1,
                              .is_standard_input = true});
}

GArray *roots_resolve(const GPtrArray *paths, const Settings *settings, Diagnostics *diagnostics) {
    GArray *roots = array_new(Root);
    g_array_set_clear_func(roots, root_clear);
    for (unsigned i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        if (strcmp(path, "-") == 0)
            continue;
        char *location = path_resolve(path);
        const char *cause = g_strerror(errno);
        if (location)
            array_push(roots, &(Root){.location = location,
                                      .typed = g_canonicalize_filename(path, NULL),
                                      .parts = 1});
        else
            diag_usage(diagnostics, "no-such-path", (Place){intern(path), 0}, "%s",
                       access(path, F_OK) == 0
                           ? "is a pipe; give it as standard input, with the PATH -"
                           : cause);
    }
    drop_covered_roots(roots);
    if (text_is_among("-", paths))
        add_standard_input(roots, settings, diagnostics);
    make_labels_distinct(roots);
    return roots;
}
