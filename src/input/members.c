#include "input/members.h"

#include "base/files.h"
#include "base/intern.h"
#include "base/path.h"
#include "base/text.h"
#include "input/archive_reader.h"
#include "input/options.h"
#include "input/sha256.h"

#include <string.h>
#include <sys/stat.h>

enum { CHUNK_SIZE = 1 << 16, LARGEST_KEPT = 1 << 24, START_SIZE = 1 << 12 };

static GHashTable *members; /* a location to its Member */
static GHashTable *folders; /* a location to the GPtrArray of the names of its members */

static void member_free(gpointer data) {
    Member *member = data;
    g_bytes_unref(member->start);
    g_free(member);
}

void members_clear(void) {
    g_clear_pointer(&members, g_hash_table_unref);
    g_clear_pointer(&folders, g_hash_table_unref);
}

static const char *tidy_name(const char *stored) {
    g_autofree char *absolute = g_canonicalize_filename(stored, "/");
    return intern(absolute + strspn(absolute, "/"));
}

static bool link_leaves_archive(const char *name, const char *target) {
    g_autofree char *folder = g_build_filename("/archive", path_parent(name), NULL);
    g_autofree char *resolved = g_canonicalize_filename(target, folder);
    return *target == '/' || !path_is_within(resolved, "/archive");
}

/* Three NULs in a row occur in no text, UTF-16 included. */
static bool is_binary(const char *name, const GByteArray *data) {
    return path_without_compression(name) == name &&
           memmem(data->data, MIN(data->len, START_SIZE), "\0\0\0", 3);
}

static void read_content(ArchiveReader *reader, Member *member) {
    g_autoptr(GByteArray) kept = g_byte_array_new();
    g_autofree guint8 *chunk = g_malloc(CHUNK_SIZE);
    Sha256 hash = sha256_start();
    bool keeps_all = true;
    for (size_t length; (length = archive_reader_read(reader, chunk, CHUNK_SIZE));) {
        sha256_add(&hash, chunk, length);
        member->size += length;
        if (keeps_all) {
            g_byte_array_append(kept, chunk, (guint)length);
            keeps_all = kept->len <= LARGEST_KEPT && !is_binary(member->name, kept);
        }
    }
    member->sha256 = sha256_text(&hash);
    member->start = g_bytes_new(kept->data, keeps_all ? kept->len : MIN(kept->len, START_SIZE));
}

static void add_to_folder(const char *location) {
    char *folder = g_path_get_dirname(location);
    GPtrArray *names = g_hash_table_lookup(folders, folder);
    if (names) {
        g_free(folder);
    } else {
        names = g_ptr_array_new_with_free_func(g_free);
        g_hash_table_insert(folders, folder, names);
    }
    g_ptr_array_add(names, g_path_get_basename(location));
}

/* Takes over the members of `by_name`, and returns them in the order of their names. */
static GPtrArray *add_to_table(GHashTable *by_name, const char *archive) {
    if (!members) {
        members = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, member_free);
        folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                        (GDestroyNotify)g_ptr_array_unref);
    }
    GPtrArray *added = g_ptr_array_new();
    g_autoptr(GList) names =
        g_list_sort(g_hash_table_get_keys(by_name), (GCompareFunc)text_compare_natural);
    for (GList *name = names; name; name = name->next) {
        Member *member = g_hash_table_lookup(by_name, name->data);
        char *location = g_strconcat(archive, "/", member->name, NULL);
        add_to_folder(location);
        g_hash_table_insert(members, location, member);
        g_ptr_array_add(added, member);
    }
    g_hash_table_steal_all(by_name);
    return added;
}

GPtrArray *members_load(const char *location, const Settings *settings, Place place,
                        Diagnostics *diagnostics) {
    g_autoptr(ArchiveReader) reader = archive_reader_open(location, settings);
    g_autoptr(GHashTable) by_name = g_hash_table_new_full(NULL, NULL, NULL, member_free);
    size_t size = strlen(location) + 1;
    const char *archive = memcpy(intern_alloc(size), location, size); /* it may not be UTF-8 */
    double most = setting_number(settings, "inputs.max_files");
    ArchiveEntry entry;
    size_t index = 0;
    for (; (double)index <= most && archive_reader_next(reader, &entry); index++) {
        const char *name = tidy_name(entry.name);
        if (entry.type == S_IFDIR || !*name)
            continue;
        Member *member = g_new(Member, 1);
        *member = (Member){.archive = archive, .name = name, .index = index, .type = entry.type};
        member->link_leaves_archive = entry.link && link_leaves_archive(name, entry.link);
        read_content(reader, member);
        g_hash_table_insert(by_name, (gpointer)name, member); /* as in unpacking, the last wins */
    }
    const char *fault = archive_reader_fault(reader);
    if ((double)index > most)
        diag_error(diagnostics, "limit", place, "holds more files than inputs.max_files allows")
            ->hint = LIMIT_HINT;
    else if (archive_reader_at_limit(reader))
        diag_error(diagnostics, "limit", place, "%s", fault)->hint = LIMIT_HINT;
    else if (fault)
        diag_error(diagnostics, "unreadable", place, "%s", fault);
    else
        return add_to_table(by_name, archive);
    return NULL;
}

const Member *member_at(const char *location) {
    const Member *member = members ? g_hash_table_lookup(members, location) : NULL;
    return member && member->type == S_IFREG ? member : NULL;
}

typedef struct {
    const Member *member;
    const Settings *settings;
    size_t offset;          /* into what the member has in memory */
    ArchiveReader *archive; /* opened for the rest */
} OpenMember;

/* Opens the member's archive again, at the offset, which is less than a chunk. */
static void reopen_archive(OpenMember *file, guchar *scratch) {
    file->archive = archive_reader_open(file->member->archive, file->settings);
    ArchiveEntry entry;
    for (size_t i = 0; i <= file->member->index; i++)
        archive_reader_next(file->archive, &entry);
    archive_reader_read(file->archive, scratch, file->offset);
}

static size_t read_member(void *context, guchar *buffer, size_t size, const char **fault) {
    OpenMember *file = context;
    size_t kept;
    const guchar *start = g_bytes_get_data(file->member->start, &kept);
    if (file->offset < kept) {
        size_t length = MIN(size, kept - file->offset);
        memcpy(buffer, start + file->offset, length);
        file->offset += length;
        return length;
    }
    if (!file->archive)
        reopen_archive(file, buffer);
    size_t length = archive_reader_read(file->archive, buffer, size);
    *fault = archive_reader_fault(file->archive);
    return length;
}

static void close_member(void *context) {
    OpenMember *file = context;
    archive_reader_free(file->archive);
    g_free(file);
}

Bytes *location_open(const char *location, const Settings *settings) {
    const Member *member = member_at(location);
    if (!member)
        return bytes_open(location, settings);
    OpenMember *file = g_new(OpenMember, 1);
    *file = (OpenMember){.member = member, .settings = settings};
    return bytes_open_held(
        (HeldFile){member->size, member->sha256, read_member, close_member, file}, settings);
}

bool location_is_file(const char *location) {
    struct stat status;
    return member_at(location) || (lstat(location, &status) == 0 && S_ISREG(status.st_mode));
}

static gpointer copy_name(gconstpointer name, gpointer unused) {
    return g_strdup(name);
}

GPtrArray *location_list(const char *folder) {
    GPtrArray *names = folders ? g_hash_table_lookup(folders, folder) : NULL;
    if (names)
        return g_ptr_array_copy(names, copy_name, NULL);
    struct stat status;
    return lstat(folder, &status) == 0 && S_ISDIR(status.st_mode) ? folder_list(folder) : NULL;
}
