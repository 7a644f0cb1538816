#include "readers/build/ninja_builds.h"

#include "records/build.h"

#include <math.h>

/* Ninja writes seconds (before 1.9), Windows' 100 ns ticks, or nanoseconds. */
static double mtime_ms(const NinjaEntry *entry) {
    return entry->mtime * (entry->mtime < 1e11 ? 1e3 : entry->mtime < 1e17 ? 1e-4 : 1e-6);
}

/* Whether the entry's build had begun by `time_ms`. An mtime is no earlier than the step's start,
 * but for the resolution of the file system's clock. */
static bool began_before(const NinjaEntry *entry, double time_ms) {
    double written = mtime_ms(entry);
    double resolution = fabs(remainder(written, 1000)) < 0.01 ? 2000 : 20;
    return written < time_ms || written - entry->start_ms + resolution < time_ms;
}

/* The compacted part names each output once, so it ends no later than the first repeat. */
static size_t first_repeat(const NinjaEntry *entries, size_t count) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    size_t i = 0;
    while (i < count && g_hash_table_add(seen, (gpointer)entries[i].output))
        i++;
    return i;
}

/* A stretch of entries without a fall in the end time, which passes for a build. */
typedef struct {
    size_t end;
    size_t dated;     /* entries with an mtime */
    size_t early;     /* those whose build began before the stretches above were done */
    size_t early_end; /* just past the last of those */
    size_t opening;   /* how many of those open the stretch */
    bool goes_back;   /* one of those is older than an entry above it */
    double newest_ms; /* of all entries up to `end` */
} Stretch;

static Stretch next_stretch(const NinjaEntry *entries, size_t limit, const Stretch *above) {
    Stretch stretch = {.end = above->end, .newest_ms = above->newest_ms};
    do {
        const NinjaEntry *entry = &entries[stretch.end++];
        if (entry->mtime <= 0)
            continue;
        stretch.dated++;
        if (above->newest_ms > 0 && began_before(entry, above->newest_ms)) {
            stretch.early++;
            stretch.early_end = stretch.end;
            stretch.opening += stretch.end - 1 == above->end + stretch.opening;
            stretch.goes_back |= mtime_ms(entry) < stretch.newest_ms;
        }
        stretch.newest_ms = fmax(stretch.newest_ms, mtime_ms(entry));
    } while (stretch.end < limit && entries[stretch.end].end_ms >= entries[stretch.end - 1].end_ms);
    return stretch;
}

/* Real builds follow one another in time; the stretches of a compacted part do not. A copied file
 * may keep an old mtime in a real build too, so a few early entries prove nothing. */
static size_t compacted_length(const NinjaEntry *entries, size_t count) {
    size_t limit = first_repeat(entries, count), length = 0, early = 0;
    bool goes_back = false;
    for (Stretch stretch = {0}; stretch.end < limit;) {
        size_t first = stretch.end;
        stretch = next_stretch(entries, limit, &stretch);
        if (stretch.early && 2 * stretch.early >= stretch.dated) {
            length = stretch.early_end;
            early += stretch.early;
            goes_back |= stretch.goes_back;
        } else if (length && length == first) {
            length += stretch.opening; /* a real build may follow the last entry with no fall */
        }
    }
    if (!goes_back || (early < 2 && length > 10))
        return 0;
    while (length < limit && entries[length].mtime <= 0)
        length++;
    return length;
}

void ninja_number_builds(NinjaEntry *entries, size_t count) {
    size_t compacted = compacted_length(entries, count);
    g_autoptr(GHashTable) makers = g_hash_table_new(NULL, NULL);
    unsigned build = BUILD_COMPACTED;
    for (size_t i = 0; i < count; i++) {
        NinjaEntry *entry = &entries[i];
        /* A slower rebuild shows no fall, but no build makes an output twice. */
        const NinjaEntry *maker = g_hash_table_lookup(makers, entry->output);
        bool is_remade = maker && maker->build == build && !ninja_same_step(maker, entry);
        if (i == compacted || (i > compacted && (entry->end_ms < entry[-1].end_ms || is_remade)))
            build++;
        entry->build = build;
        g_hash_table_insert(makers, (gpointer)entry->output, entry);
    }
}
