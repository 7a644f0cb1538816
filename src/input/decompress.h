/* Decompresses a stream of gzip, xz, zstd or bzip2 with libarchive. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Sets `*data` to the next chunk of the compressed stream, and returns its length; 0 at the end. */
typedef size_t (*ChunkSource)(void *context, const char **data);

typedef struct Decompressor Decompressor;

/* NULL unless `first`, the stream's first chunk, begins as one of those formats does. `fd` is the
 * whole stream as a file, for gzip's check sum; or -1. */
Decompressor *decompressor_new(const char *first, size_t length, ChunkSource more, void *context,
                               int fd);
void decompressor_free(Decompressor *decompressor);

/* The next chunk, valid until the next call; 0 at the end or after a fault. */
size_t decompressor_next(Decompressor *decompressor, const char **data);

/* Why the data ended early or cannot be trusted, or NULL. */
const char *decompressor_fault(const Decompressor *decompressor);
