/* A file's bytes in chunks: hashed as they pass, and decompressed if need be. */
#pragma once

#include "base/settings.h"

typedef struct Bytes Bytes;

/* A file that is not on disk itself, such as a member of an archive. */
typedef struct {
    size_t size;
    const char *sha256;
    /* Reads on, and returns how much. It may set `*fault`. */
    size_t (*read)(void *context, guchar *buffer, size_t size, const char **fault);
    void (*close)(void *context);
    void *context;
} HeldFile;

/* Never NULL: a file that cannot be opened has a fault and no bytes. For a location that may lie in
 * an archive, see location_open. */
Bytes *bytes_open(const char *path, const Settings *settings);
Bytes *bytes_open_held(HeldFile held, const Settings *settings);
void bytes_free(Bytes *bytes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bytes, bytes_free)

#define UNPACKED_LIMIT_MESSAGE "unpacks to more than inputs.max_unpacked_mib allows"

/* From now on, a large file is read and hashed on a second thread. */
void bytes_read_ahead(Bytes *bytes);

/* Saves the time of hashing a file whose digest will not be asked for. */
void bytes_skip_digest(Bytes *bytes);

/* The next chunk, valid until the next call; false at the end or after a fault. */
bool bytes_next(Bytes *bytes, const char **data, size_t *length);

/* Of the file as stored, when it was opened; NaN if it could not be. */
double bytes_size(const Bytes *bytes);

/* Why the bytes ended early, or NULL. */
const char *bytes_fault(const Bytes *bytes);

/* Whether that fault is the limit on the unpacked size. */
bool bytes_at_limit(const Bytes *bytes);

/* Reads to the end, and returns the SHA-256 of the file as stored; NULL if it cannot be read. */
const char *bytes_digest(Bytes *bytes);
