/* Lists of samples, as the writers of data files need them. */
#pragma once

#include "base/files.h"
#include "table/schema.h"

/* For a GHashTable of Samples, by their values. */
guint samples_hash(gconstpointer samples);
gboolean samples_equal(gconstpointer first, gconstpointer second);

/* The values, so that they read back exactly, with `separator` between them. */
void samples_write(const Samples *samples, const char *separator, int threads, TextOutput *output);
