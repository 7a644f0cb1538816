#include "readers/build/ninja_builds.h"

#include "records/build.h"

#include <math.h>

/* The resolution of mtimes, on file systems that keep whole seconds and on the others. */
enum { COARSE_CLOCK_MS = 2000, FINE_CLOCK_MS = 20 };

/* Ninja writes seconds (before 1.9), Windows' 100 ns ticks, or nanoseconds. */
static double mtime_ms(const NinjaEntry *entry) {
    if (entry->mtime < 1e11)
        return entry->mtime * 1e3;
    if (entry->mtime < 1e17)
        return entry->mtime * 1e-4;
    return entry->mtime * 1e-6;
}

/* When its build began, at the latest: an mtime is no earlier than its step's start. */
static double began_ms(const NinjaEntry *entry) {
    return mtime_ms(entry) - entry->start_ms;
}

static double resolution_ms(const NinjaEntry *entry) {
    return fabs(remainder(mtime_ms(entry), 1000)) < 0.01 ? COARSE_CLOCK_MS : FINE_CLOCK_MS;
}

/* Whether the entry's build cannot have followed that of `other`, which may be NULL. */
static bool began_before(const NinjaEntry *entry, const NinjaEntry *other) {
    return other && (entry->mtime < other->mtime ||
                     began_ms(entry) + resolution_ms(entry) < mtime_ms(other) ||
                     fabs(began_ms(entry) - began_ms(other)) < FINE_CLOCK_MS);
}

/* Whether the step was over when `other` was written, although the log has it end later. */
static bool ended_before(const NinjaEntry *entry, const NinjaEntry *other) {
    return other && began_ms(entry) + entry->end_ms + resolution_ms(entry) < mtime_ms(other);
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
    size_t dated;             /* entries with an mtime */
    size_t early;             /* those too early to follow the entries above them */
    size_t early_end;         /* just past the last of those */
    bool goes_back;           /* one of those is older than an entry above it */
    const NinjaEntry *newest; /* of all entries up to `end` */
} Stretch;

static Stretch next_stretch(const NinjaEntry *entries, size_t limit, const Stretch *above) {
    Stretch stretch = {.end = above->end, .newest = above->newest};
    do {
        const NinjaEntry *entry = &entries[stretch.end++];
        if (entry->mtime <= 0)
            continue;
        stretch.dated++;
        if (began_before(entry, above->newest) || ended_before(entry, stretch.newest)) {
            stretch.early++;
            stretch.early_end = stretch.end;
            stretch.goes_back |= stretch.newest && entry->mtime < stretch.newest->mtime;
        }
        if (!stretch.newest || entry->mtime > stretch.newest->mtime)
            stretch.newest = entry;
    } while (stretch.end < limit && entries[stretch.end].end_ms >= entries[stretch.end - 1].end_ms);
    return stretch;
}

/* Takes in the entries after the first `length` that belong to no later build. A real build may
 * follow them without a fall. */
static size_t extend(const NinjaEntry *entries, size_t length, size_t limit) {
    const NinjaEntry *newest = entries;
    for (size_t i = 0; i < limit; i++) {
        if (i >= length && entries[i].mtime > 0 && !began_before(&entries[i], newest))
            return i;
        newest = entries[i].mtime > newest->mtime ? &entries[i] : newest;
    }
    return limit;
}

/* Real builds follow one another in time; the stretches of a compacted part do not. A copied file
 * may keep an old mtime in a real build too, so a few early entries prove nothing. */
static size_t compacted_length(const NinjaEntry *entries, size_t count) {
    size_t limit = first_repeat(entries, count), length = 0, early = 0;
    bool goes_back = false;
    for (Stretch stretch = {0}; stretch.end < limit;) {
        size_t first = stretch.end;
        stretch = next_stretch(entries, limit, &stretch);
        if (!first && stretch.end == limit)
            return 0; /* all in order */
        if (stretch.early && 2 * stretch.early >= stretch.dated) {
            length = stretch.early_end;
            early += stretch.early;
            goes_back |= stretch.goes_back;
        }
    }
    return goes_back && (early > 1 || length <= 10) ? extend(entries, length, limit) : 0;
}

/* Whether the mtimes allow two steps to belong to one build. An mtime lies between its step's
 * start and end, which gives a window for the start of the build. */
static bool may_share_build(const NinjaEntry *a, const NinjaEntry *b) {
    double earliest = fmax(mtime_ms(a) - a->end_ms, mtime_ms(b) - b->end_ms);
    double latest = fmin(began_ms(a), began_ms(b));
    return earliest <= latest + resolution_ms(a) / 2;
}

/* Whether `entry` ended just before the line above it, in the same build. */
static bool was_logged_late(const NinjaEntry *entry, const NinjaEntry *above, double tolerance_ms) {
    double delay_ms = above->end_ms - entry->end_ms;
    if (delay_ms <= 0 || delay_ms > tolerance_ms || entry->output == above->output)
        return false;
    if (entry->mtime > 0 && above->mtime > 0)
        return may_share_build(entry, above);
    return delay_ms < entry->start_ms; /* the first step of a new build starts near 0 */
}

/* Tools that log from several threads, such as Siso, write some lines a little late. This moves
 * those up, so that a fall in the end time again marks a new build. */
static void restore_order(NinjaEntry *entries, size_t count) {
    enum { MOST_DELAY_MS = 5000, MOST_PLACES = 1024 };
    double longest_ms = 0;
    for (size_t i = 0; i < count; i++)
        longest_ms = fmax(longest_ms, entries[i].end_ms);
    double tolerance_ms = CLAMP(0.05 * longest_ms, FINE_CLOCK_MS, MOST_DELAY_MS);
    for (size_t i = 1; i < count; i++) {
        NinjaEntry entry = entries[i];
        size_t place = i;
        while (place > 0 && i - place < MOST_PLACES &&
               was_logged_late(&entry, &entries[place - 1], tolerance_ms)) {
            entries[place] = entries[place - 1];
            place--;
        }
        entries[place] = entry;
    }
}

/* The entries of one build so far. */
typedef struct {
    const NinjaEntry *first;
    const NinjaEntry *dated;  /* the last with an mtime; or NULL */
    bool has_one_beginning;   /* their mtimes agree on when it began, after the build before it */
    const NinjaEntry *before; /* the last dated entry of the builds before it; or NULL */
} Build;

static void add_to_build(Build *build, const NinjaEntry *entry) {
    if (entry->mtime <= 0)
        return;
    if (build->dated ? !may_share_build(entry, build->dated) : began_before(entry, build->before))
        build->has_one_beginning = false;
    build->dated = entry;
}

/* Whether the entry opens a later build although no end time falls: it started before any step had
 * ended, and yet its mtime shows that its build began after the steps above it were over. A step
 * that keeps an old mtime looks like such an earlier build, so their mtimes must be credible. */
static bool begins_after(const NinjaEntry *entry, const Build *build) {
    return build->dated && build->has_one_beginning && entry->start_ms < build->first->end_ms &&
           mtime_ms(entry) - entry->end_ms > mtime_ms(build->dated) + resolution_ms(entry);
}

void ninja_number_builds(NinjaEntry *entries, size_t count) {
    restore_order(entries, count);
    size_t compacted = compacted_length(entries, count);
    g_autoptr(GHashTable) makers = g_hash_table_new(NULL, NULL);
    unsigned number = BUILD_COMPACTED;
    Build build = {0};
    for (size_t i = 0; i < count; i++) {
        NinjaEntry *entry = &entries[i];
        /* A slower rebuild shows no fall, but no build makes an output twice. */
        const NinjaEntry *maker = g_hash_table_lookup(makers, entry->output);
        bool is_remade = maker && maker->build == number && !ninja_same_step(maker, entry);
        bool follows = i > compacted && !ninja_same_step(entry, &entry[-1]) &&
                       (entry->end_ms < entry[-1].end_ms || begins_after(entry, &build));
        if (i == compacted || follows || (i > compacted && is_remade)) {
            number++;
            build = (Build){.first = entry,
                            .has_one_beginning = true,
                            .before = build.dated ? build.dated : build.before};
        }
        entry->build = number;
        add_to_build(&build, entry);
        g_hash_table_insert(makers, (gpointer)entry->output, entry);
    }
}
