#include "input/discover.h"

#include "base/array.h"
#include "base/files.h"
#include "base/intern.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"
#include "input/archive_reader.h"
#include "input/bytes.h"
#include "input/members.h"
#include "input/options.h"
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
    const char *const *excluded; /* globs */
    double most_files;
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
        return (Status){.fault = errno};
    return (Status){.mode = status.st_mode, .size = (double)status.st_size};
}

enum { NAMES_PER_JOB = 512, VERY_MANY_NAMES = 4096 };

typedef struct {
    int folder;
    const GPtrArray *names;
    GHashTable *others; /* those that may not be regular files */
    Status *statuses;
} Listing;

/* Very many files are mostly small, and asking twice for a size would be much of their cost. */
static Status status_in(const Listing *listing, const char *name) {
    if (listing->names->len >= VERY_MANY_NAMES && !g_hash_table_contains(listing->others, name) &&
        !is_archive_name(name))
        return (Status){.mode = S_IFREG, .size = NAN};
    return status_of(listing->folder, name);
}

static void stat_some(void *context, size_t job) {
    const Listing *listing = context;
    for (size_t i = job * NAMES_PER_JOB; i < MIN((job + 1) * NAMES_PER_JOB, listing->names->len);
         i++)
        listing->statuses[i] = status_in(listing, listing->names->pdata[i]);
}

/* The status of each name in a folder, for the caller to free; NULL with errno set. */
static Status *stat_all(const char *location, const GPtrArray *names, GHashTable *others,
                        int threads) {
    int folder = open(location, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return NULL;
    Listing listing = {.folder = folder,
                       .names = names,
                       .others = others,
                       .statuses = g_new0(Status, names->len + 1)};
    parallel_for((names->len + NAMES_PER_JOB - 1) / NAMES_PER_JOB, threads, stat_some, &listing);
    close(folder);
    return listing.statuses;
}

static void add(Search *search, const char *path, const char *location, double size,
                const char *skipped) {
    array_push(search->found, &(Found){.path = intern(path),
                                       .location = g_strdup(location),
                                       .size = size,
                                       .skipped = skipped});
    if (search->found->len > search->most_files && !search->stopped) {
        diag_usage(search->diagnostics, "limit", NOWHERE,
                   "the PATHs hold more files than inputs.max_files allows")
            ->hint = "name a smaller folder, use inputs.exclude, or raise that setting";
        search->stopped = true;
    }
}

static void skip_with_warning(Search *search, const char *path, const char *location,
                              const char *reason, const char *hint) {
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
static void report_stat_failure(Search *search, const char *path, const char *location, int cause) {
    if (cause == ENOENT)
        skip_with_warning(search, path, location, "it was removed during the search", NULL);
    else
        fail_to_open(search, path, location, cause);
}

static void visit_link(Search *search, const char *path, const char *location) {
    g_autofree char *target = path_resolve(location);
    if (!target) {
        skip_with_warning(search, path, location,
                          errno == ELOOP ? "a loop of links" : "a link to nothing", NULL);
        return;
    }
    ARRAY_FOREACH (const Root, root, search->roots) {
        if (path_is_within(target, root->location)) {
            add(search, path, location, NAN,
                "a link to something that is searched under its own name");
            return;
        }
    }
    skip_with_warning(search, path, location, "a link that leads out of the folders named",
                      "name it as a PATH to have it read, or add it to inputs.exclude");
}

/* What version control, Python, macOS and benchfolio leave beside other files. */
static bool is_ignored_name(const char *name) {
    return text_is_one_of(name,
                          ".git|.hg|.svn|__pycache__|.ipynb_checkpoints|__MACOSX|.DS_Store") ||
           g_str_has_prefix(name, "._") || g_str_has_prefix(name, REPORT_MANIFEST);
}

static void visit(Search *search, const char *path, const char *location, Status status, int depth);

/* In a report folder that is itself a PATH, only what benchfolio did not write is input. */
static void visit_folder(Search *search, const char *path, const char *location, int depth) {
    g_autoptr(GHashTable) others = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) names = folder_list_noting_others(location, others);
    if (!names) {
        fail_to_open(search, path, location, errno);
        return;
    }
    bool is_report =
        (text_is_among(REPORT_MANIFEST, names) || text_is_among("index.html", names)) &&
        is_report_folder(location);
    if (is_report && depth > 0) /* unlisted, so that a second run gives the same bytes */
        return;
    g_autofree Status *statuses = stat_all(location, names, others, search->threads);
    if (!statuses) {
        fail_to_open(search, path, location, errno);
        return;
    }
    for (unsigned i = 0; i < names->len && !search->stopped; i++) {
        const char *name = names->pdata[i];
        if (is_ignored_name(name) || (is_report && is_report_file(name)))
            continue;
        g_autofree char *child_path = g_strconcat(path, "/", name, NULL);
        g_autofree char *child_location = g_strconcat(location, location[1] ? "/" : "", name, NULL);
        visit(search, child_path, child_location, statuses[i], depth + 1);
    }
}

/* Whether a member, or a folder that holds it, would be passed over if it were on disk. */
static bool is_member_hidden(const Member *member, GHashTable *report_folders) {
    g_auto(GStrv) names = g_strsplit(member->name, "/", -1);
    g_autoptr(GString) folder = g_string_new(member->archive);
    for (char **name = names; *name; name++) {
        bool in_report = g_hash_table_contains(report_folders, folder->str);
        if (is_ignored_name(*name) || (in_report && (name > names || is_report_file(*name))))
            return true;
        g_string_append_printf(folder, "/%s", *name);
    }
    return false;
}

static bool is_member_excluded(const Search *search, const char *archive, const char *path) {
    const char *const *globs = search->excluded;
    for (; *globs && strlen(path) > strlen(archive); path = path_parent(path))
        if (path_glob_any(globs, path))
            return true;
    return false;
}

static void visit_member(Search *search, const char *archive, const Member *member) {
    const char *path = intern_printf("%s/%s", archive, member->name);
    g_autofree char *location = g_strconcat(member->archive, "/", member->name, NULL);
    if (is_member_excluded(search, intern(archive), path))
        add(search, path, location, NAN, "matches inputs.exclude");
    else if (member->link_leaves_archive)
        skip_with_warning(search, path, location, "a link that leads out of its archive", NULL);
    else if (member->type == S_IFLNK)
        add(search, path, location, NAN, "a link to something that is searched under its own name");
    else if (member->type != S_IFREG)
        skip_with_warning(search, path, location, "a pipe, socket or device", NULL);
    else if (is_archive_name(path_part(path, 0)))
        skip_with_warning(search, path, location, "an archive within an archive",
                          "unpack the outer one");
    else
        add(search, path, location, (double)member->size, NULL);
}

static void visit_archive(Search *search, const char *path, const char *location, double size) {
    Place place = {intern(path), 0};
    g_autoptr(GPtrArray) members = NULL;
    if (size > input_limit_bytes(search->settings, "inputs.max_file_mib"))
        diag_error(search->diagnostics, "limit", place,
                   "the file is larger than inputs.max_file_mib allows")
            ->hint = LIMIT_HINT;
    else
        members = members_load(location, search->settings, place, search->diagnostics);
    if (!members) {
        add(search, path, location, size, "an archive that could not be read");
        return;
    }
    g_autoptr(GHashTable) report_folders =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < members->len; i++) {
        const Member *member = members->pdata[i];
        if (!text_is_one_of(path_part(member->name, 0), REPORT_MANIFEST "|index.html"))
            continue;
        g_autofree char *file = g_strconcat(location, "/", member->name, NULL);
        g_autofree char *folder = g_path_get_dirname(file);
        if (is_report_folder(folder))
            g_hash_table_add(report_folders, g_steal_pointer(&folder));
    }
    for (unsigned i = 0; i < members->len && !search->stopped; i++)
        if (!is_member_hidden(members->pdata[i], report_folders))
            visit_member(search, path, members->pdata[i]);
}

/* Workbooks are zip files too, so the content decides only for a PATH with no extension. */
static bool is_archive(const Search *search, const char *path, const char *location, int depth) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    return is_archive_name(name) ||
           (depth == 0 && !strchr(name, '.') && is_archive_content(location, search->settings));
}

static void visit(Search *search, const char *path, const char *location, Status status,
                  int depth) {
    if (depth > 0 && path_glob_any(search->excluded, path))
        add(search, path, location, NAN, "matches inputs.exclude");
    else if (status.fault)
        report_stat_failure(search, path, location, status.fault);
    else if (S_ISLNK(status.mode))
        visit_link(search, path, location);
    else if (S_ISDIR(status.mode) && depth >= setting_number(search->settings, "inputs.max_depth"))
        skip_with_warning(search, path, location, "a folder deeper than inputs.max_depth allows",
                          NULL);
    else if (S_ISDIR(status.mode))
        visit_folder(search, path, location, depth);
    else if (!S_ISREG(status.mode))
        skip_with_warning(search, path, location, "a pipe, socket or device",
                          "save its output to a file first");
    else if (is_archive(search, path, location, depth))
        visit_archive(search, path, location, status.size);
    else
        add(search, path, location, status.size, NULL);
}

static void found_clear(gpointer found) {
    g_free(((Found *)found)->location);
}

static int compare_found(gconstpointer a, gconstpointer b) {
    return text_compare_natural(((const Found *)a)->path, ((const Found *)b)->path);
}

/* Whether a file on disk has a member's content, and ends with its name, folders included. */
static bool is_unpacked_copy(const Found *file, const Member *member, const Settings *settings) {
    g_autofree char *ending = g_strconcat("/", member->name, NULL);
    if (!g_str_has_suffix(file->location, ending))
        return false;
    g_autoptr(Bytes) bytes = location_open(file->location, settings);
    return bytes_digest(bytes) == member->sha256;
}

static char *name_and_size(const Found *found) {
    double size = isnan(found->size) ? status_of(AT_FDCWD, found->location).size : found->size;
    return g_strdup_printf("%s %.0f", strrchr(found->location, '/'), size);
}

/* An archive often lies beside its unpacked content, which must not count twice. */
static void skip_unpacked_members(GArray *files, const Settings *settings) {
    g_autoptr(GHashTable) members = /* a name and size, to the GPtrArray of Found that have them */
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    ARRAY_FOREACH (Found, found, files) {
        if (found->skipped || !member_at(found->location))
            continue;
        g_autofree char *key = name_and_size(found);
        if (!g_hash_table_contains(members, key))
            g_hash_table_insert(members, g_strdup(key), g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(members, key), found);
    }
    if (!g_hash_table_size(members))
        return;
    ARRAY_FOREACH (const Found, file, files) {
        if (file->skipped || member_at(file->location))
            continue;
        g_autofree char *key = name_and_size(file);
        const GPtrArray *candidates = g_hash_table_lookup(members, key);
        for (unsigned i = 0; candidates && i < candidates->len; i++) {
            Found *packed = candidates->pdata[i];
            if (!packed->skipped && is_unpacked_copy(file, member_at(packed->location), settings))
                packed->skipped = "an unpacked copy is read in its place";
        }
    }
}

static Status status_of_root(const Root *root) {
    struct stat status;
    if (root->is_standard_input && stat(root->location, &status) == 0)
        return (Status){.mode = status.st_mode, .size = (double)status.st_size};
    return status_of(AT_FDCWD, root->location);
}

GArray *discover(const GPtrArray *paths, const Settings *settings, int threads,
                 Diagnostics *diagnostics) {
    g_autoptr(GArray) roots = roots_resolve(paths, settings, diagnostics);
    Search search = {.roots = roots,
                     .found = array_new(Found),
                     .settings = settings,
                     .excluded = setting_list(settings, "inputs.exclude"),
                     .most_files = setting_number(settings, "inputs.max_files"),
                     .threads = threads,
                     .diagnostics = diagnostics,
                     .stopped = roots->len == 0};
    g_array_set_clear_func(search.found, found_clear);
    ARRAY_FOREACH (const Root, root, roots) {
        unsigned first = search.found->len;
        visit(&search, root_label(root), root->location, status_of_root(root), 0);
        Found *only =
            search.found->len == first + 1 ? &g_array_index(search.found, Found, first) : NULL;
        if (only && strcmp(only->location, root->location) == 0)
            only->named = true;
    }
    skip_unpacked_members(search.found, settings);
    array_sort(search.found, compare_found);
    return search.found;
}
