#include "input/decompress.h"

#include "base/intern.h"

#include <archive.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

typedef struct {
    const char *name, *signature;
    int (*support)(struct archive *);
} Format;

static const Format formats[] = {
    {"gzip", "\x1f\x8b", archive_read_support_filter_gzip},
    {"xz", "\3757zXZ", archive_read_support_filter_xz},
    {"zstd", "\x28\xb5\x2f\xfd", archive_read_support_filter_zstd},
    {"zstd", "\x50\x2a\x4d\x18", archive_read_support_filter_zstd}, /* as pzstd writes it */
    {"bzip2", "BZh", archive_read_support_filter_bzip2},
};

struct Decompressor {
    const Format *format;
    struct archive *archive;
    const char *first;
    size_t first_length;
    ChunkSource more;
    void *context;
    int fd; /* -1 unless there is a gzip file to check */
    uLong crc;
    bool input_ended, ended;
    const char *fault;
};

static const Format *format_of(const char *data, size_t length) {
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        size_t needed = strlen(formats[i].signature);
        if (length >= needed && memcmp(data, formats[i].signature, needed) == 0)
            return &formats[i];
    }
    return NULL;
}

static la_ssize_t feed(struct archive *archive, void *data, const void **chunk) {
    Decompressor *decompressor = data;
    const char *start = decompressor->first;
    size_t length = decompressor->first_length;
    if (!start)
        length = decompressor->more(decompressor->context, &start);
    decompressor->first = NULL;
    decompressor->input_ended = length == 0;
    *chunk = start;
    return (la_ssize_t)length;
}

static void fail(Decompressor *decompressor, bool is_cut_short) {
    decompressor->ended = true;
    decompressor->fault = intern_printf("the %s data is %s", decompressor->format->name,
                                        is_cut_short ? "cut short" : "damaged");
}

Decompressor *decompressor_new(const char *first, size_t length, ChunkSource more, void *context,
                               int fd) {
    const Format *format = format_of(first, length);
    if (!format)
        return NULL;
    Decompressor *decompressor = g_new(Decompressor, 1);
    *decompressor = (Decompressor){.format = format,
                                   .archive = archive_read_new(),
                                   .first = first,
                                   .first_length = length,
                                   .more = more,
                                   .context = context,
                                   .fd = g_str_equal(format->name, "gzip") ? fd : -1};
    struct archive *archive = decompressor->archive;
    struct archive_entry *entry;
    archive_read_support_format_raw(archive);
    archive_read_support_format_empty(archive);
    if (format->support(archive) != ARCHIVE_OK) { /* it would run a program instead */
        decompressor->ended = true;
        decompressor->fault = intern_printf("this system's libarchive lacks %s", format->name);
    } else if (archive_read_open(archive, decompressor, NULL, feed, NULL) != ARCHIVE_OK ||
               archive_filter_code(archive, 0) == ARCHIVE_FILTER_NONE) {
        fail(decompressor, decompressor->input_ended);
    } else {
        int status = archive_read_next_header(archive, &entry);
        decompressor->ended = status == ARCHIVE_EOF;
        if (status < ARCHIVE_OK)
            fail(decompressor, decompressor->input_ended);
    }
    return decompressor;
}

void decompressor_free(Decompressor *decompressor) {
    if (!decompressor)
        return;
    archive_read_free(decompressor->archive);
    g_free(decompressor);
}

static bool gzip_file_ends_with_crc(int fd, uLong crc) {
    struct stat status;
    guint32 stored;
    return fstat(fd, &status) == 0 && pread(fd, &stored, 4, status.st_size - 8) == 4 &&
           GUINT32_FROM_LE(stored) == crc;
}

/* libarchive ignores gzip's check sums. A file of one member ends with that of all its data; zlib
 * reads any other again, and checks each member. */
static void check_gzip_file(Decompressor *decompressor) {
    if (gzip_file_ends_with_crc(decompressor->fd, decompressor->crc))
        return;
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", decompressor->fd);
    gzFile file = gzopen(path, "rbe");
    char discarded[1 << 15];
    while (gzread(file, discarded, sizeof discarded) > 0)
        continue;
    int status = Z_ERRNO;
    gzerror(file, &status);
    gzclose(file);
    if (status != Z_OK)
        fail(decompressor, status == Z_BUF_ERROR);
}

size_t decompressor_next(Decompressor *decompressor, const char **data) {
    if (decompressor->ended)
        return 0;
    const void *chunk = NULL;
    size_t length = 0;
    la_int64_t offset;
    int status = archive_read_data_block(decompressor->archive, &chunk, &length, &offset);
    if (status == ARCHIVE_OK) {
        *data = chunk;
        if (decompressor->fd >= 0)
            decompressor->crc = crc32_z(decompressor->crc, chunk, length);
        return length;
    }
    decompressor->ended = true;
    if (status != ARCHIVE_EOF)
        fail(decompressor, decompressor->input_ended);
    else if (decompressor->fd >= 0)
        check_gzip_file(decompressor);
    return 0;
}

const char *decompressor_fault(const Decompressor *decompressor) {
    return decompressor->fault;
}
