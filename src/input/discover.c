#include "input/discover.h"

#include "base/array.h"
#include "base/files.h"
#include "base/intern.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"
#include "input/report_folder.h"
#include "input/roots.h"
#include "records/own_files.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    GArray *roots;
    GArray *found;
    const Settings *settings;
    int threads;
    Diagnostics *diagnostics;
    bool stopped;
} Search;

/* What lstat says of a name. */
typedef struct {
    int fault; /* errno, or 0 */
    mode_t mode;
    double size;
} Status;

static Status status_of(int folder, const char *name) {
    struct stat status;
    if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return (Status){errno};
    return (Status){0, status.st_mode, (double)status.st_size};
}

enum { NAMES_A_JOB = 512 };

typedef struct {
    int folder;
    const GPtrArray *names;
    Status *statuses;
} Listing;

static void examine_some(void *context, size_t job) {
    const Listing *listing = context;
    for (size_t i = job * NAMES_A_JOB; i < MIN((job + 1) * NAMES_A_JOB, listing->names->len); i++)
        listing->statuses[i] = status_of(listing->folder, listing->names->pdata[i]);
}

/* The status of each name in a folder, for the caller to free; NULL with errno set. */
static Status *examine(const char *location, const GPtrArray *names, int threads) {
    int folder = open(location, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return NULL;
    Listing listing = {folder, names, g_new0(Status, names->len + 1)};
    parallel_for((names->len + NAMES_A_JOB - 1) / NAMES_A_JOB, threads, examine_some, &listing);
    close(folder);
    return listing.statuses;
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

/* What version control, Python, macOS and benchfolio leave beside other files. */
static bool is_housekeeping(const char *name) {
    return text_is_one_of(name, ".git|.hg|.svn|__pycache__|__MACOSX|.DS_Store") ||
           g_str_has_prefix(name, "._") || g_str_has_prefix(name, REPORT_MANIFEST);
}

static void visit(Search *search, const char *path, const char *location, Status status, int depth);

/* In a report folder that is itself a PATH, only what benchfolio did not write is input. */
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
    g_autofree Status *statuses = examine(location, names, search->threads);
    if (!statuses) {
        fail_to_open(search, path, location, errno);
        return;
    }
    for (unsigned i = 0; i < names->len && !search->stopped; i++) {
        const char *name = names->pdata[i];
        if (is_housekeeping(name) || (is_report && is_report_file(name)))
            continue;
        g_autofree char *child_path = g_strconcat(path, "/", name, NULL);
        g_autofree char *child_location = g_strconcat(location, location[1] ? "/" : "", name, NULL);
        visit(search, child_path, child_location, statuses[i], depth + 1);
    }
}

static void visit(Search *search, const char *path, const char *location, Status status,
                  int depth) {
    if (depth > 0 && path_glob_any(setting_list(search->settings, "inputs.exclude"), path))
        add(search, path, location, NAN, "matches inputs.exclude");
    else if (status.fault)
        report_lost(search, path, location, status.fault);
    else if (S_ISLNK(status.mode))
        visit_link(search, path, location);
    else if (S_ISDIR(status.mode) && depth >= setting_number(search->settings, "inputs.max_depth"))
        refuse(search, path, location, "a folder deeper than inputs.max_depth allows", NULL);
    else if (S_ISDIR(status.mode))
        visit_folder(search, path, location, depth);
    else if (!S_ISREG(status.mode))
        refuse(search, path, location, "a pipe, socket or device",
               "save its output to a file first");
    else
        add(search, path, location, status.size, NULL);
}

static void found_clear(gpointer found) {
    g_free(((Found *)found)->location);
}

static int compare_found(gconstpointer a, gconstpointer b) {
    return text_compare_natural(((const Found *)a)->path, ((const Found *)b)->path);
}

GArray *discover(const GPtrArray *paths, const Settings *settings, int threads,
                 Diagnostics *diagnostics) {
    g_autoptr(GArray) roots = roots_resolve(paths, diagnostics);
    Search search = {roots, array_new(Found), settings, threads, diagnostics, roots->len == 0};
    g_array_set_clear_func(search.found, found_clear);
    ARRAY_FOREACH (const Root, root, roots) {
        unsigned first = search.found->len;
        visit(&search, root_label(root), root->location, status_of(AT_FDCWD, root->location), 0);
        Found *only =
            search.found->len == first + 1 ? &g_array_index(search.found, Found, first) : NULL;
        if (only && strcmp(only->location, root->location) == 0)
            only->named = true;
    }
    array_sort(search.found, compare_found);
    return search.found;
}
