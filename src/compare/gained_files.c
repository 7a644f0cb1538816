#include "compare/gained_files.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "compare/match.h"

#include <string.h>

/* The same for a result in all files that differ only in a hash; NULL if its file has none. */
static const char *key_of(const GRegex *dates, const Metric *metric) {
    const char *file = match_file(dates, metric->source);
    return file && strchr(file, '*')
               ? TEXT_KEY(metric->analysis, metric->name, metric->metric, metric->unit, file)
               : NULL;
}

static bool is_preferred(const Track *track, const Track *other) {
    if (track->first_run != other->first_run)
        return track->first_run > other->first_run;
    return (track->latest.value > other->latest.value) ==
           text_equal(track->latest.better, "higher");
}

void gained_files_compare(const Timeline *timeline, GArray *cases, PreviousKind kind) {
    g_autoptr(GPtrArray) added = g_ptr_array_new();
    ARRAY_FOREACH (Case, subject, cases)
        if (!subject->previous)
            g_ptr_array_add(added, subject);
    if (!added->len)
        return;
    g_autoptr(GRegex) dates = match_dates_new();
    g_autoptr(GHashTable) latest = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < timeline->tracks->len; i++) {
        Track *track = timeline->tracks->pdata[i];
        bool was_kept = track->first_run < track->last_run &&
                        track->last_run + 1 == timeline->runs->len &&
                        has_value(track->latest.value) && track->latest.failed != 1;
        const char *key = was_kept ? key_of(dates, &track->latest) : NULL;
        const Track *other = g_hash_table_lookup(latest, key);
        if (key && (!other || is_preferred(track, other)))
            g_hash_table_insert(latest, (gpointer)key, track);
    }
    for (unsigned i = 0; i < added->len && g_hash_table_size(latest); i++) {
        Case *subject = added->pdata[i];
        const Track *track = g_hash_table_lookup(latest, key_of(dates, subject->current));
        if (!track)
            continue;
        subject->previous = &track->latest;
        subject->previous_kind = kind;
        subject->track = NULL; /* its own has only this run */
    }
}
