/* Most samples of `perf script` repeat an earlier one's callers letter for letter, so their lines
 * need not be parsed again. This knows such texts by their fingerprints, in bounded memory. */
#pragma once

#include "readers/profiles/profile.h"

/* The lines of all of a sample's frames but the leaf. */
typedef struct {
    guint64 fingerprint[4];
    const ProfileEvent *event;
    size_t length;
    long lines;
    CostNode *node; /* at which they end; NULL until the reader sets it */
} Callers;

GHashTable *known_callers_new(void);

/* Those with this event and text, which are added if they are new. Valid until the next call. */
Callers *known_callers_get(GHashTable *known, const ProfileEvent *event, const char *text,
                           size_t length);
