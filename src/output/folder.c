/* The new report is written beside the old one, given hard links to the files that are not ours,
 * and exchanged with it in one rename. Where that cannot be done (a mount point, the working
 * directory, NFS, a read-only parent), it is written inside the folder, and only then moved into
 * place a file at a time, with the old files kept until all of the new ones are there. */
#include "output/folder.h"

#include "base/array.h"
#include "base/files.h"
#include "base/intern.h"
#include "base/parallel.h"
#include "base/path.h"
#include "input/report_folder.h"
#include "records/own_files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define MANIFEST_HEADER "# benchfolio wrote these files, and replaces them with its next report.\n"

#define DRAFT REPORT_MANIFEST "-draft"

enum { MOST_LINKED = 5000 };

typedef struct {
    const char *folder; /* resolved */
    const FolderContents *contents;
    GHashTable *new;           /* the contents' names */
    GHashTable *old;           /* the names that the earlier report wrote */
    GHashTable *plain_folders; /* those that were found to have no link on their way */
    bool has_manifest;         /* one that is not empty or damaged */
    int linked;
    bool exchanged;
    const char *failed; /* the name that could not be written */
} Publishing;

static char *join(const char *folder, const char *name) {
    return g_build_filename(folder, name, NULL);
}

static bool exists(const char *folder, const char *name) {
    g_autofree char *path = join(folder, name);
    struct stat status;
    return lstat(path, &status) == 0;
}

/* Whether `name` lies in the folder itself, with no link or ".." on the way. */
static bool stays_inside(const Publishing *state, const char *name) {
    g_autofree char *enclosed = g_strconcat("/", name, "/", NULL);
    if (strstr(enclosed, "/../"))
        return false;
    g_autofree char *path = join(state->folder, name);
    const char *parent = intern_take(g_path_get_dirname(path));
    if (g_hash_table_contains(state->plain_folders, parent))
        return true;
    g_autofree char *resolved = path_resolve(parent);
    return (!resolved || strcmp(resolved, parent) == 0) &&
           g_hash_table_add(state->plain_folders, (gpointer)parent);
}

static void read_manifest(Publishing *state) {
    g_autofree char *path = join(state->folder, state->contents->manifest);
    g_autofree char *text = NULL;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_get_contents(path, &text, NULL, NULL))
        return;
    state->has_manifest = g_str_has_prefix(text, "# benchfolio");
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; (state->has_manifest || state->contents->wrote_before) && *line;
         line++)
        if (**line && **line != '#' && stays_inside(state, *line))
            g_hash_table_add(state->old, (gpointer)intern(*line));
}

/* Without a manifest, a folder that is clearly a report owns the names that we write. */
static const char *find_conflict(const Publishing *state) {
    bool owns_names = state->contents->wrote_before && !state->has_manifest;
    for (unsigned i = 0; i < state->contents->names->len; i++) {
        const char *name = state->contents->names->pdata[i];
        g_autofree char *path = join(state->folder, name);
        bool foreign =
            exists(state->folder, name) && !owns_names && !g_hash_table_contains(state->old, name);
        if (foreign || g_file_test(path, G_FILE_TEST_IS_DIR) || !stays_inside(state, name))
            return name;
    }
    return NULL;
}

static bool is_ours(const Publishing *state, const char *name) {
    return g_str_has_prefix(name, REPORT_MANIFEST) || g_hash_table_contains(state->old, name) ||
           g_hash_table_contains(state->new, name);
}

/* With `with_old`, it covers both reports, so that a run killed while moving files leaves none
 * unowned. */
static GString *manifest_of(const Publishing *state, bool with_old) {
    GString *text = g_string_new(MANIFEST_HEADER);
    for (unsigned i = 0; i < state->contents->names->len; i++)
        g_string_append_printf(text, "%s\n", (const char *)state->contents->names->pdata[i]);
    g_autoptr(GList) old = with_old ? g_hash_table_get_keys(state->old) : NULL;
    for (GList *name = old; name; name = name->next)
        g_string_append_printf(text, "%s\n", (const char *)name->data);
    return text;
}

static bool write_manifest(Publishing *state, const char *folder, bool with_old) {
    g_autoptr(GString) manifest = manifest_of(state, with_old);
    g_autofree char *path = join(folder, state->contents->manifest);
    state->failed = state->contents->manifest;
    return file_create(path, manifest);
}

typedef struct {
    const GPtrArray *names;
    const char *folder;
    bool (*action)(const char *path);
    atomic_int error; /* errno of a failure, or 0 */
} FileJobs;

static void run_file_job(void *context, size_t index) {
    FileJobs *jobs = context;
    g_autofree char *path = join(jobs->folder, jobs->names->pdata[index]);
    if (!jobs->action(path))
        jobs->error = errno;
}

/* For actions that wait for the disk, which serves several at once much sooner than one by one. */
static bool for_each_file(const FolderContents *contents, const char *folder,
                          bool (*action)(const char *path)) {
    enum { FILES_PER_THREAD = 32, MOST_THREADS = 8 };
    int threads = 1;
    if (contents->threads > 1)
        threads = (int)MIN(contents->names->len / FILES_PER_THREAD + 1, MOST_THREADS);
    FileJobs jobs = {.names = contents->names, .folder = folder, .action = action};
    parallel_for(contents->names->len, threads, run_file_job, &jobs);
    errno = jobs.error;
    return !jobs.error;
}

static bool remove_file(const char *path) {
    return unlink(path) == 0;
}

/* Flushes `folder`, and each folder below it that holds some of the contents. */
static bool flush_folders(const FolderContents *contents, const char *folder) {
    g_autoptr(GHashTable) flushed = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < contents->names->len; i++) {
        for (const char *parent = path_parent(contents->names->pdata[i]);
             g_hash_table_add(flushed, (gpointer)parent); parent = path_parent(parent)) {
            g_autofree char *path = join(folder, parent);
            if (!file_flush(path))
                return false;
        }
    }
    return true;
}

static bool write_draft(Publishing *state, const char *draft) {
    const FolderContents *contents = state->contents;
    g_autofree char *manifest = join(draft, contents->manifest);
    state->failed = contents->write(contents->context, draft);
    return !state->failed && write_manifest(state, draft, false) && file_flush(manifest) &&
           for_each_file(contents, draft, file_flush) && flush_folders(contents, draft);
}

static bool holds_ours(const Publishing *state, const char *folder) {
    g_autoptr(GList) old = g_hash_table_get_keys(state->old);
    for (GList *name = old; name; name = name->next)
        if (path_is_within(name->data, folder))
            return true;
    return false;
}

/* Links or renames, and makes the folders that `to` lacks. */
static bool give_name(int (*call)(const char *, const char *), const char *from, const char *to) {
    if (call(from, to) == 0)
        return true;
    if (errno != ENOENT)
        return false;
    g_autofree char *parent = g_path_get_dirname(to);
    return g_mkdir_with_parents(parent, 0777) == 0 && call(from, to) == 0;
}

/* Gives `target` whatever `origin` holds below `relative` that is not ours. */
static bool link_foreign(Publishing *state, const char *origin, const char *target,
                         const char *relative) {
    g_autofree char *folder = join(origin, relative);
    g_autoptr(GPtrArray) names = folder_list(folder);
    bool ok = names != NULL;
    for (unsigned i = 0; ok && i < names->len; i++) {
        g_autofree char *name = join(relative, names->pdata[i]);
        g_autofree char *from = join(origin, name);
        g_autofree char *to = join(target, name);
        struct stat status;
        if (lstat(from, &status) != 0)
            ok = errno == ENOENT;
        else if (!S_ISDIR(status.st_mode))
            ok = is_ours(state, name) || (state->exchanged && exists(target, name)) ||
                 (++state->linked <= MOST_LINKED && give_name(link, from, to));
        else
            ok = ++state->linked <= MOST_LINKED &&
                 (holds_ours(state, name) || (g_mkdir_with_parents(to, 0700) == 0 &&
                                              chmod(to, status.st_mode & 07777) == 0)) &&
                 link_foreign(state, origin, target, name);
    }
    return ok;
}

/* Waits for any other run that is writing this folder. That run swaps it, so look again after. */
static int lock_folder(const char *folder) {
    for (;;) {
        int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        struct stat locked, current;
        if (fd < 0 || flock(fd, LOCK_EX) != 0 || fstat(fd, &locked) != 0)
            return fd;
        if (stat(folder, &current) == 0 ? locked.st_ino == current.st_ino : errno != ENOENT)
            return fd;
        close(fd);
    }
}

static char *draft_beside(const char *folder) {
    g_autofree char *parent = g_path_get_dirname(folder);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA1, folder, -1);
    return g_strdup_printf("%s/" DRAFT "-%.12s", parent, hash);
}

static bool publish_by_exchange(Publishing *state) {
    g_autofree char *working = path_resolve(".");
    g_autofree char *draft = draft_beside(state->folder);
    struct stat status;
    if ((working && path_is_within(working, state->folder)) || stat(state->folder, &status) != 0 ||
        status.st_uid != geteuid() || access(state->folder, W_OK) != 0 || mkdir(draft, 0700) != 0)
        return false;
    /* The draft becomes the folder, and the next run must wait until its name is free again. */
    int lock = lock_folder(draft);
    bool done = lock >= 0 && chown(draft, (uid_t)-1, status.st_gid) == 0 &&
                chmod(draft, status.st_mode & 07777) == 0 && write_draft(state, draft) &&
                link_foreign(state, state->folder, draft, "") &&
                renameat2(AT_FDCWD, draft, AT_FDCWD, state->folder, RENAME_EXCHANGE) == 0;
    state->linked = 0;
    state->exchanged = done;
    if (done) /* for what others added meanwhile, such as a run of a history kept in this folder */
        link_foreign(state, draft, state->folder, "");
    g_autofree char *parent = g_path_get_dirname(state->folder);
    if (done) /* should this fail, a power cut can only bring back the whole earlier report */
        file_flush(parent);
    file_remove_tree(draft);
    if (lock >= 0)
        close(lock);
    return done;
}

static bool move(const char *from_folder, const char *to_folder, const char *name) {
    g_autofree char *from = join(from_folder, name);
    g_autofree char *to = join(to_folder, name);
    return give_name(rename, from, to);
}

/* The old file is kept by a link where that is possible, so that its name is never vacant. */
static bool replace(Publishing *state, const char *draft, const char *kept, const char *name) {
    g_autofree char *current = join(state->folder, name);
    g_autofree char *copy = join(kept, name);
    state->failed = name;
    return (!exists(state->folder, name) || give_name(link, current, copy) ||
            move(state->folder, kept, name)) &&
           move(draft, state->folder, name);
}

/* Undoes `replace`, whether that succeeded or not. */
static void restore(const Publishing *state, const char *draft, const char *kept,
                    const char *name) {
    int cause = errno;
    if (!move(kept, state->folder, name) && !exists(draft, name))
        move(state->folder, draft, name);
    errno = cause;
}

/* New names go first, so that a replaced page never links to a file that is not there yet. */
static bool move_into_place(Publishing *state, const char *draft, const char *kept) {
    const GPtrArray *names = state->contents->names;
    g_autoptr(GPtrArray) ordered = g_ptr_array_new();
    g_autoptr(GPtrArray) existing = g_ptr_array_new();
    for (unsigned i = 0; i < names->len; i++)
        g_ptr_array_add(exists(state->folder, names->pdata[i]) ? existing : ordered,
                        names->pdata[i]);
    g_ptr_array_extend(ordered, existing, NULL, NULL);
    for (unsigned i = 0; i < ordered->len; i++) {
        if (replace(state, draft, kept, ordered->pdata[i]))
            continue;
        for (unsigned undo = 0; undo <= i; undo++)
            restore(state, draft, kept, ordered->pdata[undo]);
        return false;
    }
    return true;
}

static void remove_stale(const Publishing *state) {
    g_autoptr(GList) old = g_hash_table_get_keys(state->old);
    for (GList *name = old; name; name = name->next) {
        g_autofree char *path = join(state->folder, name->data);
        g_autofree char *parent = g_path_get_dirname(path);
        if (!g_hash_table_contains(state->new, name->data) && unlink(path) == 0 &&
            strchr(name->data, '/'))
            rmdir(parent);
    }
}

static bool publish_in_place(Publishing *state) {
    g_autofree char *work = join(state->folder, DRAFT);
    g_autofree char *draft = join(work, "new");
    g_autofree char *kept = join(work, "old");
    const char *manifest = state->contents->manifest;
    bool drafted = write_draft(state, draft) && write_manifest(state, work, true);
    bool done =
        drafted && replace(state, work, kept, manifest) && move_into_place(state, draft, kept);
    if (drafted && !done)
        restore(state, work, kept, manifest);
    int cause = errno;
    if (done) {
        remove_stale(state);
        move(draft, state->folder, manifest);
        flush_folders(state->contents, state->folder);
        for_each_file(state->contents, kept, remove_file);
    }
    file_remove_tree(work);
    errno = cause;
    return done;
}

static void remove_drafts_of_killed_runs(const char *folder) {
    g_autofree char *beside = draft_beside(folder);
    g_autofree char *inside = join(folder, DRAFT);
    file_remove_tree(beside);
    file_remove_tree(inside);
}

/* -1 if it is no folder, or a living run has it. */
static int try_to_lock(const char *folder) {
    int fd = open(folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    struct stat locked, current;
    if (fd < 0 || (flock(fd, LOCK_EX | LOCK_NB) == 0 && fstat(fd, &locked) == 0 &&
                   stat(folder, &current) == 0 && locked.st_ino == current.st_ino))
        return fd;
    close(fd);
    return -1;
}

void folder_remove_drafts(const char *folder) {
    file_remove_drafts(folder);
    g_autoptr(GPtrArray) names = folder_list(folder);
    for (unsigned i = 0; names && i < names->len; i++) {
        g_autofree char *draft = join(folder, names->pdata[i]);
        int lock = g_str_has_prefix(names->pdata[i], DRAFT "-") ? try_to_lock(draft) : -1;
        if (lock < 0)
            continue;
        file_remove_tree(draft);
        close(lock);
    }
}

void folder_remove_if_abandoned(const char *folder) {
    int lock = try_to_lock(folder);
    if (lock < 0)
        return;
    g_autofree char *inside = join(folder, DRAFT);
    file_remove_tree(inside);
    file_remove_drafts(folder);
    rmdir(folder);
    close(lock);
}

/* Until it is locked, a new folder looks abandoned, and another run may remove it. */
static int make_and_lock(const char *name, char **resolved) {
    enum { MOST_TRIES = 5 };
    for (int tries = 0; tries < MOST_TRIES && g_mkdir_with_parents(name, 0777) == 0; tries++) {
        g_free(*resolved);
        *resolved = path_resolve(name);
        int lock = *resolved ? lock_folder(*resolved) : -1;
        if (lock >= 0 || errno != ENOENT)
            return lock;
    }
    return -1;
}

LockedFolder *folder_lock(const char *name, Diagnostics *diagnostics) {
    char *resolved = NULL;
    int lock = make_and_lock(name, &resolved);
    if (lock < 0) {
        const char *cause = g_strerror(errno);
        diag_error(diagnostics, "write-failed", (Place){intern(name), 0},
                   "this folder cannot be made or opened: %s", cause);
        g_free(resolved);
        return NULL;
    }
    LockedFolder *folder = g_new0(LockedFolder, 1);
    *folder = (LockedFolder){.name = intern(name), .resolved = resolved, .lock = lock};
    return folder;
}

void folder_unlock(LockedFolder *folder) {
    if (!folder)
        return;
    close(folder->lock);
    g_free(folder->resolved);
    g_free(folder);
}

bool folder_write(const LockedFolder *folder, const FolderContents *contents,
                  Diagnostics *diagnostics) {
    g_autoptr(GHashTable) old = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) new = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < contents->names->len; i++)
        g_hash_table_add(new, contents->names->pdata[i]);
    g_autoptr(GHashTable) plain_folders = g_hash_table_new(NULL, NULL);
    Publishing state = {.folder = folder->resolved,
                        .contents = contents,
                        .plain_folders = plain_folders,
                        .new = new,
                        .old = old};
    Place place = {folder->name, 0};
    remove_drafts_of_killed_runs(state.folder);
    read_manifest(&state);
    const char *conflict = find_conflict(&state);
    if (conflict) {
        diag_error(diagnostics, "write-failed", place,
                   "%s is in the way, and benchfolio did not write it", conflict)
            ->hint = contents->conflict_hint;
        return false;
    }
    if ((!contents->in_place && publish_by_exchange(&state)) || publish_in_place(&state))
        return true;
    const char *cause = g_strerror(errno);
    diag_error(diagnostics, "write-failed", place, "%s cannot be written: %s", state.failed, cause)
        ->hint = "any earlier report there is intact";
    return false;
}

typedef struct {
    const Bundle *files;
    int threads;
    const char *folder;
    int *errors; /* errno for each file, or 0 */
} BundleWriter;

static void write_bundle_file(void *context, size_t index) {
    const BundleWriter *writer = context;
    const BundleFile *file = &g_array_index(writer->files->files, BundleFile, index);
    g_autofree char *path = join(writer->folder, file->name);
    if (!bundle_file_create(file, path))
        writer->errors[index] = errno;
}

const char *folder_write_bundle(const char *folder, const Bundle *files, int threads) {
    size_t count = files->files->len;
    g_autofree int *errors = g_new0(int, count);
    parallel_for(count, threads, write_bundle_file,
                 &(BundleWriter){.files = files, .folder = folder, .errors = errors});
    for (size_t i = 0; i < count; i++) {
        if (errors[i]) {
            errno = errors[i];
            return g_array_index(files->files, BundleFile, i).name;
        }
    }
    return NULL;
}

static const char *write_report(void *context, const char *draft) {
    const BundleWriter *writer = context;
    return folder_write_bundle(draft, writer->files, writer->threads);
}

bool folder_publish(const char *name, const Bundle *files, int threads, Diagnostics *diagnostics) {
    g_autoptr(LockedFolder) folder = folder_lock(name, diagnostics);
    if (!folder)
        return false;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    ARRAY_FOREACH (const BundleFile, file, files->files)
        g_ptr_array_add(names, (gpointer)file->name);
    g_autofree char *site_manifest = join(folder->resolved, SITE_MANIFEST);
    bool is_report =
        is_report_folder(folder->resolved) || is_damaged_report_folder(folder->resolved);
    FolderContents contents = {.manifest = REPORT_MANIFEST,
                               .wrote_before =
                                   is_report && !g_file_test(site_manifest, G_FILE_TEST_EXISTS),
                               .names = names,
                               .threads = threads,
                               .write = write_report,
                               .context = &(BundleWriter){.files = files, .threads = threads},
                               .conflict_hint = "move it, or choose another folder with -o"};
    return folder_write(folder, &contents, diagnostics);
}
