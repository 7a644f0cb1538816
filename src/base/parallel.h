/* Independent jobs on several threads. */
#pragma once

#include <stddef.h>

/* Calls `job(context, i)` once for each i below `count`, and returns when all are done.
 * The first runs on the calling thread, and so reuses the memory that this has freed. */
void parallel_for(size_t count, int threads, void (*job)(void *context, size_t index),
                  void *context);
