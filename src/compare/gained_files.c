#include "compare/gained_files.h"

#include "base/keyed.h"
#include "base/number.h"
#include "base/text.h"
#include "compare/match.h"

#include <string.h>

/* The same for a result in all files that differ only in a hash; NULL if its file has none. */
static const char *key_of(const GRegex *dates, const Metric *metric) {
    const char *file = strchr(metric->series, '@') ? match_file(dates, metric->source) : NULL;
    if (!file || !strchr(file, '*'))
        return NULL;
    return TEXT_KEY(metric->analysis, metric->name, metric->metric, metric->unit, file);
}

/* Whether it has had one value, up to the last run. A file that is written anew is a variant. */
static bool was_kept(const Timeline *timeline, const Track *track) {
    ARRAY_FOREACH (const double, value, track->values)
        if (has_value(*value) && *value != track->latest.value)
            return false;
    return track->last_run + 1 == timeline->runs->len && track->latest.failed != 1;
}

/* The one that came last by `run`, or NULL; of several that came at once, the best. */
static const Track *newest_by(const GPtrArray *kept, size_t run) {
    const Track *newest = NULL;
    for (unsigned i = 0; i < kept->len; i++) {
        const Track *track = kept->pdata[i];
        if (track->first_run > run || (newest && track->first_run < newest->first_run))
            continue;
        if (!newest || track->first_run > newest->first_run ||
            (track->latest.value > newest->latest.value) ==
                text_equal(track->latest.better, "higher"))
            newest = track;
    }
    return newest;
}

static void inherit_past(Track *track, const GPtrArray *kept) {
    for (const Track *earlier; track->first_run > 0; track->first_run--) {
        if (!(earlier = newest_by(kept, track->first_run - 1)))
            break;
        double value = track_value(earlier, track->first_run - 1);
        g_array_prepend_val(track->values, value);
        if (track->few_rows && has_value(value))
            g_ptr_array_insert(track->few_rows, 0, g_strdup(""));
        if (!track->predecessor)
            track->predecessor = &earlier->latest;
    }
    if (track->few_rows && track->few_rows->len >= FEW_VALUES)
        g_clear_pointer(&track->few_rows, g_ptr_array_unref);
}

/* `tracks` are those of one key_of. */
static void join(const Timeline *timeline, const GPtrArray *tracks) {
    size_t newest = 0;
    for (unsigned i = 0; i < tracks->len; i++)
        newest = MAX(newest, ((const Track *)tracks->pdata[i])->first_run);
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    for (unsigned i = 0; i < tracks->len; i++)
        if (((const Track *)tracks->pdata[i])->first_run < newest &&
            was_kept(timeline, tracks->pdata[i]))
            g_ptr_array_add(kept, tracks->pdata[i]);
    for (unsigned i = 0; i < tracks->len; i++)
        if (((const Track *)tracks->pdata[i])->first_run == newest)
            inherit_past(tracks->pdata[i], kept);
}

void gained_files_join(Timeline *timeline) {
    g_autoptr(GRegex) dates = match_dates_new();
    g_autoptr(Keyed) alike = keyed_new_lists();
    for (unsigned i = 0; i < timeline->tracks->len; i++) {
        Track *track = timeline->tracks->pdata[i];
        const char *key = key_of(dates, &track->latest);
        if (key)
            keyed_append(alike, key, track);
    }
    for (unsigned i = 0; i < alike->items->len; i++)
        join(timeline, alike->items->pdata[i]);
}
