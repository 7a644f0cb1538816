/* The entries of a tar or zip file, one after another. Nothing is written to disk. */
#pragma once

#include "base/settings.h"

#include <sys/types.h>

typedef struct ArchiveReader ArchiveReader;

typedef struct {
    const char *name; /* in UTF-8; valid until the next entry */
    mode_t type;      /* S_IFREG, S_IFDIR, S_IFLNK and so on */
    const char *link; /* a symbolic link's target; "" for a hard link */
} ArchiveEntry;

/* Whether a file's name ends as an archive's does: .zip, .tar, .tar.zst, .tgz and the like. */
bool is_archive_name(const char *name);

/* Whether a file begins as an archive does, after any decompression. */
bool is_archive_content(const char *location, const Settings *settings);

/* Never NULL: a file that is no archive has a fault and no entries. */
ArchiveReader *archive_reader_open(const char *location, const Settings *settings);

/* The same for a zip file in memory, which must outlast the reader. */
ArchiveReader *archive_reader_open_zip(const GString *zip, const Settings *settings);

void archive_reader_free(ArchiveReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ArchiveReader, archive_reader_free)

/* False at the end, or after a fault. */
bool archive_reader_next(ArchiveReader *reader, ArchiveEntry *entry);

/* Reads from the current entry, and returns how much; 0 at its end, or after a fault. */
size_t archive_reader_read(ArchiveReader *reader, void *buffer, size_t size);

/* Why reading ended early, or NULL. */
const char *archive_reader_fault(const ArchiveReader *reader);

/* Whether that fault is the limit on the unpacked size. */
bool archive_reader_at_limit(const ArchiveReader *reader);
