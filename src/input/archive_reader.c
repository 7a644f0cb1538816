#include "input/archive_reader.h"

#include "base/intern.h"
#include "base/path.h"
#include "base/text.h"
#include "input/bytes.h"
#include "input/options.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <string.h>
#include <sys/stat.h>
#include <unicode/ucnv.h>

enum { TAR_MAGIC_OFFSET = 257, ZIP_BLOCK_SIZE = 1 << 16 };

struct ArchiveReader {
    struct archive *archive;
    Bytes *tar; /* the decompressed stream; NULL for zip, which libarchive opens to seek in it */
    locale_t utf8;
    double unpacked_size, unpacked_limit;
    char *name; /* of the current entry */
    size_t entries;
    const char *fault;
};

bool is_archive_name(const char *name) {
    const char *dot = strrchr(path_without_compression(name), '.');
    return dot && text_is_one_of_any_case(dot + 1, "zip|tar|tgz|txz|tzst|tbz2");
}

typedef enum { FORMAT_OTHER, FORMAT_ZIP, FORMAT_TAR } Format;

static Format format_of(const char *location, const Settings *settings) {
    g_autoptr(Bytes) bytes = bytes_open(location, settings);
    const char *data;
    size_t length;
    if (!bytes_next(bytes, &data, &length))
        return FORMAT_OTHER;
    if (length >= 4 && (memcmp(data, "PK\3\4", 4) == 0 || memcmp(data, "PK\5\6", 4) == 0))
        return FORMAT_ZIP;
    if (length > TAR_MAGIC_OFFSET + 5 && memcmp(data + TAR_MAGIC_OFFSET, "ustar", 5) == 0 &&
        memchr(data, '\0', TAR_MAGIC_OFFSET))
        return FORMAT_TAR;
    return FORMAT_OTHER;
}

bool is_archive_content(const char *location, const Settings *settings) {
    return format_of(location, settings) != FORMAT_OTHER;
}

static la_ssize_t feed_tar(struct archive *archive, void *bytes, const void **chunk) {
    const char *data = NULL;
    size_t length = 0;
    if (!bytes_next(bytes, &data, &length))
        return bytes_fault(bytes) ? ARCHIVE_FATAL : 0;
    *chunk = data;
    return (la_ssize_t)length;
}

static void fail(ArchiveReader *reader) {
    const char *cause = archive_error_string(reader->archive);
    if (reader->tar && bytes_fault(reader->tar))
        reader->fault = bytes_fault(reader->tar);
    else
        reader->fault =
            intern_printf("the archive is damaged or cut short (%s)",
                          cause ? intern_n(cause, strcspn(cause, "\n")) : "no cause given");
}

static ArchiveReader *archive_reader_new(const Settings *settings) {
    ArchiveReader *reader = g_new0(ArchiveReader, 1);
    reader->archive = archive_read_new();
    reader->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    reader->unpacked_limit = input_limit_bytes(settings, "inputs.max_unpacked_mib");
    return reader;
}

ArchiveReader *archive_reader_open_zip(const GString *zip, const Settings *settings) {
    ArchiveReader *reader = archive_reader_new(settings);
    archive_read_support_format_zip_seekable(reader->archive);
    if (archive_read_open_memory(reader->archive, zip->str, zip->len) != ARCHIVE_OK)
        fail(reader);
    return reader;
}

ArchiveReader *archive_reader_open(const char *location, const Settings *settings) {
    ArchiveReader *reader = archive_reader_new(settings);
    int status;
    if (format_of(location, settings) == FORMAT_ZIP) {
        archive_read_support_format_zip_seekable(reader->archive);
        status = archive_read_open_filename(reader->archive, location, ZIP_BLOCK_SIZE);
    } else {
        reader->tar = bytes_open(location, settings);
        archive_read_support_format_tar(reader->archive);
        status = archive_read_open(reader->archive, reader->tar, NULL, feed_tar, NULL);
    }
    if (status != ARCHIVE_OK)
        fail(reader);
    return reader;
}

void archive_reader_free(ArchiveReader *reader) {
    if (!reader)
        return;
    archive_read_free(reader->archive);
    bytes_free(reader->tar);
    if (reader->utf8)
        freelocale(reader->utf8);
    g_free(reader->name);
    g_free(reader);
}

/* A tar file ends with a block of zeros, but libarchive also accepts an end where a header should
 * be. A compressed stream's check sum comes after that block. */
static void read_to_end(ArchiveReader *reader) {
    bool has_end_mark =
        archive_filter_bytes(reader->archive, 0) > archive_read_header_position(reader->archive);
    const char *data;
    size_t length;
    while (bytes_next(reader->tar, &data, &length))
        continue;
    reader->fault = bytes_fault(reader->tar);
    if (!reader->fault && !has_end_mark)
        reader->fault = "the archive is cut short between two members";
}

/* A name that is not UTF-8 is read in zip's own code page, or as Latin-1. Both give each byte a
 * character, so different names stay different. libarchive gives none for a name that it fails to
 * convert. */
static char *name_in_utf8(const ArchiveReader *reader, const char *stored) {
    if (stored && g_utf8_validate(stored, -1, NULL))
        return g_strdup(stored);
    if (!stored)
        return g_strdup_printf("unnamed-%zu", reader->entries);
    int32_t size = 3 * (int32_t)strlen(stored) + 1;
    char *name = g_malloc0((size_t)size);
    UErrorCode status = U_ZERO_ERROR;
    ucnv_convert("UTF-8", reader->tar ? "ISO-8859-1" : "cp437", name, size, stored, -1, &status);
    return name;
}

static void describe(ArchiveReader *reader, struct archive_entry *header, ArchiveEntry *entry) {
    reader->entries++;
    g_free(reader->name);
    reader->name = name_in_utf8(reader, archive_entry_pathname(header));
    *entry = (ArchiveEntry){.name = reader->name,
                            .type = archive_entry_filetype(header),
                            .link = archive_entry_symlink(header)};
    if (archive_entry_hardlink(header)) {
        entry->type = S_IFLNK;
        entry->link = "";
    }
}

bool archive_reader_next(ArchiveReader *reader, ArchiveEntry *entry) {
    if (reader->fault)
        return false;
    locale_t before = uselocale(reader->utf8); /* libarchive converts names to the locale's */
    struct archive_entry *header;
    int status = archive_read_next_header(reader->archive, &header);
    bool found = status == ARCHIVE_OK || status == ARCHIVE_WARN;
    if (found)
        describe(reader, header, entry);
    uselocale(before);
    if (status == ARCHIVE_EOF && reader->tar)
        read_to_end(reader);
    else if (status != ARCHIVE_EOF && !found)
        fail(reader);
    else if (found && archive_entry_is_encrypted(header))
        reader->fault = "the archive is encrypted";
    return found && !reader->fault;
}

size_t archive_reader_read(ArchiveReader *reader, void *buffer, size_t size) {
    if (reader->fault)
        return 0;
    la_ssize_t length = archive_read_data(reader->archive, buffer, size);
    if (length < 0) {
        fail(reader);
        return 0;
    }
    reader->unpacked_size += (double)length;
    if (reader->unpacked_size > reader->unpacked_limit)
        reader->fault = UNPACKED_LIMIT_MESSAGE;
    return (size_t)length;
}

const char *archive_reader_fault(const ArchiveReader *reader) {
    return reader->fault;
}

bool archive_reader_at_limit(const ArchiveReader *reader) {
    return text_equal(reader->fault, UNPACKED_LIMIT_MESSAGE);
}
