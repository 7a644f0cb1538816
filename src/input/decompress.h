/* Decompresses a stream of gzip, xz, zstd or bzip2, and passes any other on as it is. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Sets `*data` to the next chunk of the stored stream, and returns its length; 0 at the end. */
typedef size_t (*ChunkSource)(void *context, const char **data);

typedef struct Decompressor Decompressor;

Decompressor *decompressor_new(ChunkSource more, void *context);
void decompressor_free(Decompressor *decompressor);

/* Whether the stream is compressed. */
bool decompressor_is_needed(const Decompressor *decompressor);

/* The next chunk, valid until the next call; 0 at the end or after a fault. */
size_t decompressor_next(Decompressor *decompressor, const char **data);

/* Why the data ended early or cannot be trusted, or NULL. */
const char *decompressor_fault(const Decompressor *decompressor);
