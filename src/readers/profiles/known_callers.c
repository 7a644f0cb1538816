#include "readers/profiles/known_callers.h"

#include <string.h>

enum { MOST_BYTES = 32 << 20 };

static guint64 mix(guint64 hash, const char *bytes) {
    guint64 word;
    memcpy(&word, bytes, sizeof word);
    return (hash ^ word ^ hash >> 29) * 0x9e3779b97f4a7c15U;
}

/* Four words at a time, since nearly the whole file passes through here. */
static guint hash_callers(const void *key) {
    const Callers *callers = key;
    guint64 a = callers->length, b = 0, c = 0, d = 0;
    size_t i = 0;
    for (; i + 32 <= callers->length; i += 32) {
        a = mix(a, callers->text + i);
        b = mix(b, callers->text + i + 8);
        c = mix(c, callers->text + i + 16);
        d = mix(d, callers->text + i + 24);
    }
    for (; i < callers->length; i++)
        a = a * 33 + (guchar)callers->text[i];
    guint64 hash = a + 3 * b + 5 * c + 7 * d;
    return (guint)(hash ^ hash >> 32);
}

static gboolean callers_equal(const void *first, const void *second) {
    const Callers *a = first, *b = second;
    return a->event == b->event && a->length == b->length &&
           memcmp(a->text, b->text, a->length) == 0;
}

void known_callers_clear(KnownCallers *known) {
    g_clear_pointer(&known->texts, g_hash_table_unref);
    known->bytes = 0;
}

Callers *known_callers_get(KnownCallers *known, const Callers *callers) {
    Callers *found = known->texts ? g_hash_table_lookup(known->texts, callers) : NULL;
    if (found)
        return found;
    if (known->bytes > MOST_BYTES)
        known_callers_clear(known);
    if (!known->texts)
        known->texts = g_hash_table_new_full(hash_callers, callers_equal, g_free, NULL);
    Callers *copy = g_malloc(sizeof *copy + callers->length);
    *copy = (Callers){callers->event, memcpy(copy + 1, callers->text, callers->length),
                      callers->length};
    g_hash_table_add(known->texts, copy);
    known->bytes += sizeof *copy + callers->length;
    return copy;
}
