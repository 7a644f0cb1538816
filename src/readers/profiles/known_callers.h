/* Most samples of `perf script` repeat an earlier one's callers letter for letter, so their lines
 * need not be parsed again. This remembers such texts, in bounded memory. */
#pragma once

#include "readers/profiles/profile.h"

typedef struct {
    const ProfileEvent *event;
    const char *text; /* the lines of all frames but the leaf */
    size_t length;
    long lines;
    CostNode *node; /* at which they end */
} Callers;

typedef struct {
    GHashTable *texts;
    size_t bytes;
} KnownCallers;

void known_callers_clear(KnownCallers *known);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KnownCallers, known_callers_clear)

/* Those with the same event and text. If there are none, a copy without a node is added. It is
 * valid until the next call. */
Callers *known_callers_get(KnownCallers *known, const Callers *callers);
