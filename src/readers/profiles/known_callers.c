#include "readers/profiles/known_callers.h"

#include "base/text.h"

#include <string.h>

enum { MOST_KNOWN = 250000, BLOCK_SIZE = 4 * sizeof(guint64) };

/* SplitMix64's mixer, in which every bit of the input reaches every bit of the result. */
static guint64 mix(guint64 state, const char *bytes) {
    guint64 word;
    memcpy(&word, bytes, sizeof word);
    state ^= word;
    state = (state ^ state >> 30) * 0xbf58476d1ce4e5b9U;
    state = (state ^ state >> 27) * 0x94d049bb133111ebU;
    return state ^ state >> 31;
}

/* Four words at a time, since nearly the whole file passes through here. */
static void take_fingerprint(const char *text, size_t length, guint64 fingerprint[4]) {
    guint64 a = 1, b = 2, c = 3, d = 4;
    char last[BLOCK_SIZE] = {0};
    memcpy(last, text + length - length % BLOCK_SIZE, length % BLOCK_SIZE);
    for (size_t i = 0; i < length; i += BLOCK_SIZE) {
        const char *block = i + BLOCK_SIZE <= length ? text + i : last;
        a = mix(a, block);
        b = mix(b, block + 8);
        c = mix(c, block + 16);
        d = mix(d, block + 24);
    }
    memcpy(fingerprint, (guint64[]){a, b, c, d}, BLOCK_SIZE);
}

static guint hash_callers(const void *key) {
    const guint64 *words = ((const Callers *)key)->fingerprint;
    return (guint)(words[0] + words[1] + words[2] + words[3]);
}

static gboolean callers_equal(const void *first, const void *second) {
    const Callers *a = first, *b = second;
    return a->event == b->event && a->length == b->length &&
           memcmp(a->fingerprint, b->fingerprint, sizeof a->fingerprint) == 0;
}

GHashTable *known_callers_new(void) {
    return g_hash_table_new_full(hash_callers, callers_equal, g_free, NULL);
}

Callers *known_callers_get(GHashTable *known, const ProfileEvent *event, const char *text,
                           size_t length) {
    Callers wanted = {.event = event, .length = length};
    take_fingerprint(text, length, wanted.fingerprint);
    Callers *callers = g_hash_table_lookup(known, &wanted);
    if (callers)
        return callers;
    if (g_hash_table_size(known) == MOST_KNOWN)
        g_hash_table_remove_all(known);
    wanted.lines = text_count_lines(text, length);
    callers = g_memdup2(&wanted, sizeof wanted);
    g_hash_table_add(known, callers);
    return callers;
}
