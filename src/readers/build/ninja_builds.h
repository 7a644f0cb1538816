/* Tells apart the builds in a ninja log, which marks neither their ends nor its compaction. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* One line of the log. */
typedef struct {
    double start_ms, end_ms;
    double mtime;              /* as written; 0 when the command made no file */
    const char *output, *hash; /* equal texts have one address */
    unsigned build;            /* see BuildStep */
} NinjaEntry;

/* Whether two lines are outputs of one run of a command. */
static inline bool ninja_same_step(const NinjaEntry *a, const NinjaEntry *b) {
    return a->start_ms == b->start_ms && a->end_ms == b->end_ms && a->hash == b->hash;
}

/* Puts lines that were logged late in their place, and sets every entry's `build`. */
void ninja_number_builds(NinjaEntry *entries, size_t count);
