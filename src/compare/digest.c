#include "compare/digest.h"

#include "base/date.h"
#include "base/intern.h"
#include "base/number.h"
#include "compare/rules.h"
#include "records/changes.h"

typedef struct {
    const Timeline *timeline;
    size_t first_new_night;
    const Rules *rules;
    Table *table;
} Digest;

static void add_entry(const Digest *digest, const Track *track, const char *state,
                      const Step *step) {
    const Metric *metric = &track->latest;
    const Timeline *timeline = digest->timeline;
    DigestEntry *entry = table_append(digest->table);
    entry->series = metric->series;
    entry->name = metric->name;
    entry->metric = metric->metric;
    entry->unit = metric->unit;
    entry->labels = timeline->labels;
    entry->state = intern(state);
    entry->before = step->before;
    entry->current = track->account->latest;
    entry->change_pct = percent_change(entry->before, entry->current);
    entry->date = date_iso_text(timeline_run(timeline, step->first_run)->info.date);
    Onset onset = onset_of(timeline, step);
    entry->last_good = onset.last_good;
    entry->first_bad = onset.first_bad;
    entry->owner = rules_owner(digest->rules, metric);
}

/* The latest regression that was open on some night of the digest; or NULL. */
static const Step *was_open(const Digest *digest, const Account *account) {
    for (size_t count = account->steps->len; count > 0; count--) {
        OpenRegression open = account_regression_after(account, count);
        if (open.first)
            return open.first;
        if (g_array_index(account->steps, Step, count - 1).found_night < digest->first_new_night)
            break;
    }
    return NULL;
}

/* A step is new by the night on which it was found, so that none falls between two digests. */
static void add_track(const Digest *digest, const Track *track) {
    const Account *account = track->account;
    const Step *last = account_last_step(account), *earlier = was_open(digest, account);
    if (account->cause_fails) {
        add_entry(digest, track, DIGEST_NEW, &account->cause);
    } else if (account->open.first) {
        bool is_new = account->open.last->found_night >= digest->first_new_night;
        add_entry(digest, track, is_new ? DIGEST_NEW : DIGEST_OPEN, &account->cause);
    } else if (earlier &&
               digest->first_new_night < accounts_night_count(digest->timeline->accounts)) {
        add_entry(digest, track, last->accepted ? DIGEST_ACCEPTED : DIGEST_MENDED, earlier);
    }
}

static size_t first_night_after(const Timeline *timeline, gint64 since) {
    for (size_t run = 0; run < timeline->runs->len; run++)
        if (timeline_run(timeline, run)->info.date > since)
            return accounts_night_of(timeline->accounts, run);
    return accounts_night_count(timeline->accounts);
}

void digest_compute(const GPtrArray *timelines, const gint64 *since, const Settings *settings,
                    Dataset *results) {
    g_autoptr(Rules) rules = rules_new(settings);
    Table *table = dataset_table(results, &digest_schema);
    for (unsigned t = 0; t < timelines->len; t++) {
        const Timeline *timeline = timelines->pdata[t];
        Digest digest = {.timeline = timeline,
                         .first_new_night =
                             first_night_after(timeline, since ? *since : G_MAXINT64),
                         .rules = rules,
                         .table = table};
        for (unsigned i = 0; i < timeline->tracks->len; i++) {
            const Track *track = timeline->tracks->pdata[i];
            if (track->account->is_gated && !track->account->is_retired)
                add_track(&digest, track);
        }
    }
    TABLE_FOREACH (HistorySpan, span, dataset_table(results, &history_schema))
        span->since = since ? date_iso_text(*since) : NULL;
    table_sort(table, "-date series labels");
}
