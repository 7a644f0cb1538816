/* Runs a producer of chunks on a thread of its own, a few chunks ahead of their user. */
#pragma once

#include <stddef.h>

/* Fills `buffer`, and returns how many bytes it holds; 0 at the end. */
typedef size_t (*ChunkProducer)(void *context, unsigned char *buffer);

typedef struct ReadAhead ReadAhead;

/* NULL when no thread can be started. Until read_ahead_next has given 0, or this is stopped,
 * `context` belongs to that thread. */
ReadAhead *read_ahead_start(ChunkProducer produce, void *context, size_t chunk_size);
void read_ahead_stop(ReadAhead *ahead);

/* The next chunk's length, or 0 at the end. `*data` is valid until the next call. */
size_t read_ahead_next(ReadAhead *ahead, unsigned char **data);
