#include "compare/absent.h"

#include "base/number.h"

/* A failure of a whole run has a series of its own, which ends when it is mended. A name that came
 * and went, such as one with a date in it, is forgotten in time. */
static bool is_missed(const Track *track, size_t absent_nights) {
    size_t values = 0;
    ARRAY_FOREACH (const double, value, track->values)
        values += has_value(*value);
    return values >= (absent_nights <= MISSING_NIGHTS ? 1 : STEP_RUNS);
}

/* For each night, the number of the later ones that were meant to measure everything. */
static size_t *count_whole_nights(const Timeline *timeline) {
    const Accounts *accounts = timeline->accounts;
    size_t nights = accounts_night_count(accounts), *later = g_new0(size_t, nights);
    for (size_t night = nights - 1; night > 0; night--) {
        bool is_whole = false;
        for (size_t run = accounts_night_start(accounts, night);
             run < accounts_night_start(accounts, night + 1); run++)
            is_whole |= !timeline_run(timeline, run)->is_partial;
        later[night - 1] = later[night] + is_whole;
    }
    return later;
}

void absent_results_add(const Timeline *timeline, const Rules *rules, GArray *cases) {
    size_t last_run = timeline->runs->len - 1;
    g_autofree size_t *later_nights = count_whole_nights(timeline);
    for (unsigned i = 0; i < timeline->tracks->len; i++) {
        const Track *track = timeline->tracks->pdata[i];
        if (track->last_run == last_run)
            continue;
        size_t nights = later_nights[accounts_night_of(timeline->accounts, track->last_run)];
        if (!nights && !timeline_run(timeline, last_run)->is_partial)
            nights = 1; /* an earlier attempt of this night had it */
        if (nights && is_missed(track, nights) &&
            (nights == 1 || rules_is_gated(rules, &track->latest)))
            array_push(
                cases,
                &(Case){.previous = &track->latest, .track = track, .absent_nights = nights});
    }
}

/* The nights of `current`, itself included, since its labels were recorded in `batch`; 0 if they
 * never were. */
static size_t nights_since(const GArray *files, const MeasuredRun *current, const char *batch) {
    const RunInfo *info = &current->run.info, *last = NULL;
    size_t nights = 0;
    ARRAY_FOREACH (const StoredFile, file, files) {
        const RunInfo *stored = &file->run.info;
        if (labels_text(stored) != labels_text(info) || stored->date > info->date ||
            stored->run_id == info->run_id)
            continue;
        if (file->run.batch == batch)
            nights = 1;
        else if (nights && stored->run_id != last->run_id && !runs_are_repeats(stored, last) &&
                 !runs_are_repeats(stored, info))
            nights++;
        last = stored;
    }
    return nights;
}

GArray *absent_jobs_find(const GArray *files, const GArray *current) {
    GArray *absent = array_new(AbsentJob);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (size_t i = files->len; i-- > 0;) {
        const StoredRun *latest = &g_array_index(files, StoredFile, i).run;
        AbsentJob job = {.labels = labels_text(&latest->info)};
        if (!g_hash_table_add(seen, (gpointer)job.labels) || !latest->batch ||
            measured_runs_find(current, job.labels))
            continue;
        ARRAY_FOREACH (const MeasuredRun, run, current)
            job.nights = MAX(job.nights, nights_since(files, run, latest->batch));
        if (job.nights && job.nights <= MISSING_NIGHTS)
            array_push(absent, &job);
    }
    return absent;
}
