#include "base/files.h"

#include "base/intern.h"
#include "base/text.h"
#include "base/text_sort.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define DRAFT_PREFIX ".benchfolio-draft-"

static bool make_parents(const char *path) {
    g_autofree char *parent = g_path_get_dirname(path);
    return g_mkdir_with_parents(parent, 0777) == 0;
}

/* A pipe or a terminal cannot be flushed, and gives EINVAL. */
static bool flush(int fd) {
    return fsync(fd) == 0 || errno == EINVAL;
}

/* Closes `fd`, and keeps the errno of an earlier failure. */
static bool close_after(int fd, bool succeeded) {
    int cause = errno;
    bool closed = close(fd) == 0;
    if (!succeeded)
        errno = cause;
    return succeeded && closed;
}

static bool write_all(int fd, const GString *content) {
    for (size_t done = 0; done < content->len;) {
        ssize_t written = TEMP_FAILURE_RETRY(write(fd, content->str + done, content->len - done));
        if (written < 0)
            return false;
        done += (size_t)written;
    }
    return true;
}

static bool write_and_close(int fd, const GString *content) {
    return close_after(fd, write_all(fd, content) && flush(fd));
}

bool file_create(const char *path, const GString *content) {
    const int flags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
    int fd = open(path, flags, 0666);
    if (fd < 0 && errno == ENOENT && make_parents(path))
        fd = open(path, flags, 0666);
    if (fd < 0)
        return false;
    bool written = write_all(fd, content);
    if (written) /* so that flushing many files later takes one wait, not one each */
        sync_file_range(fd, 0, 0, SYNC_FILE_RANGE_WRITE);
    return close_after(fd, written);
}

void text_output_drain(TextOutput *output) {
    enum { CHUNK_SIZE = 1 << 16, WRITE_BACK_SIZE = 1 << 22 };
    if (!output->file || output->text->len < CHUNK_SIZE)
        return;
    fwrite(output->text->str, 1, output->text->len, output->file); /* the stream keeps any error */
    /* The disk starts on each few megabytes at once, so that the last flush has little to wait for.
     */
    if ((size_t)ftello(output->file) % WRITE_BACK_SIZE < output->text->len)
        sync_file_range(fileno(output->file), 0, 0, SYNC_FILE_RANGE_WRITE);
    g_string_truncate(output->text, 0);
}

bool file_create_by(const char *path, TextWriter writer, const void *data) {
    FILE *file = make_parents(path) ? fopen(path, "wxe") : NULL;
    if (!file)
        return false;
    g_autoptr(GString) text = g_string_new(NULL);
    writer(data, &(TextOutput){text, file});
    bool written = fwrite(text->str, 1, text->len, file) == text->len && !ferror(file);
    return fclose(file) == 0 && written;
}

bool file_flush(const char *path) {
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return errno == EACCES; /* a folder may be writable and not readable */
    return close_after(fd, flush(fd));
}

/* A draft is locked for as long as its writer lives. */
void file_remove_drafts(const char *folder) {
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        if (!g_str_has_prefix(name, DRAFT_PREFIX))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        int fd = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
        if (fd < 0)
            continue;
        if (flock(fd, LOCK_SH | LOCK_NB) == 0)
            unlink(path);
        close(fd);
    }
}

/* Sets `*draft` to the name of a new, locked file in `folder`. */
static int open_draft(const char *folder, char **draft) {
    for (;;) {
        g_free(*draft);
        *draft = g_build_filename(folder, DRAFT_PREFIX "XXXXXX", NULL);
        int fd = g_mkstemp_full(*draft, O_WRONLY | O_CLOEXEC, 0666);
        if (fd < 0 || flock(fd, LOCK_EX) != 0 || access(*draft, F_OK) == 0)
            return fd;
        close(fd); /* another run removed it just before it was locked */
    }
}

/* Writes a draft (a hidden temporary file) beside `path`, and gives it that name with `move`. */
static bool write_through_draft(const char *path, const GString *content,
                                int (*move)(const char *draft, const char *path)) {
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *draft = NULL;
    int lock = make_parents(path) ? open_draft(parent, &draft) : -1;
    if (lock < 0)
        return false;
    int fd = dup(lock); /* NFS may report a failed write only on close */
    bool done =
        fd >= 0 && write_and_close(fd, content) && move(draft, path) == 0 && file_flush(parent);
    int cause = errno;
    unlink(draft);
    close(lock);
    errno = cause;
    return done;
}

/* Renames without replacing. link() is tried first because it works on NFS; some file systems have
 * no links, and some lack RENAME_NOREPLACE too. */
static int rename_without_replacing(const char *draft, const char *path) {
    if (link(draft, path) == 0 ||
        (errno != EEXIST && renameat2(AT_FDCWD, draft, AT_FDCWD, path, RENAME_NOREPLACE) == 0))
        return 0;
    return errno == EINVAL ? rename(draft, path) : -1;
}

bool file_create_whole(const char *path, const GString *content) {
    return write_through_draft(path, content, rename_without_replacing);
}

bool file_replace(const char *path, const GString *content, Diagnostics *diagnostics) {
    /* A link, a pipe or a device such as /dev/stdout is written through, not replaced. */
    struct stat status;
    bool ok;
    if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
        ok = fd >= 0 && write_and_close(fd, content);
    } else {
        g_autofree char *parent = g_path_get_dirname(path);
        file_remove_drafts(parent);
        ok = write_through_draft(path, content, rename);
    }
    if (!ok) {
        const char *cause = g_strerror(errno);
        diag_error(diagnostics, "write-failed", (Place){intern(path), 0}, "cannot be written: %s",
                   cause);
    }
    return ok;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    remove(path);
    return 0;
}

void file_remove_tree(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

GPtrArray *folder_list(const char *path) {
    return folder_list_noting_others(path, NULL);
}

GPtrArray *folder_list_noting_others(const char *path, GHashTable *others) {
    DIR *folder = opendir(path);
    if (!folder)
        return NULL;
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (text_is_one_of(entry->d_name, ".|.."))
            continue;
        g_ptr_array_add(names, g_strdup(entry->d_name));
        if (others && entry->d_type != DT_REG)
            g_hash_table_add(others, names->pdata[names->len - 1]);
    }
    closedir(folder);
    texts_sort_naturally(names);
    return names;
}

char *path_resolve(const char *path) {
    return realpath(path, NULL);
}
