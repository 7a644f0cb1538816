/* Joins each run with its report, and the machines' runs into nights. */
#include "base/date.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/text.h"
#include "site/site.h"
#include "stats/summary.h"

#define HOUR 3600
#define DAY (24 * HOUR)

enum { RECENT_INTERVALS = 10, MISSED_RUNS = 3 };

static GHashTable *index_reports(const GArray *reports) {
    GHashTable *index = g_hash_table_new(NULL, NULL);
    ARRAY_FOREACH (const SiteReport, report, reports)
        ARRAY_FOREACH (const RunInfo, job, report->jobs)
            for (KeyKind kind = 0; kind < KEY_KINDS; kind++)
                if (!report->info.kind && run_key(job, kind))
                    g_hash_table_insert(index, (gpointer)run_key(job, kind), (gpointer)report);
    return index;
}

static void add_runs(SiteMachine *machine, GHashTable *reports) {
    const Timeline *timeline = machine->timeline;
    for (size_t i = 0; i < timeline->runs->len; i++) {
        MachineRun run = {.info = &g_array_index(timeline->runs, StoredRun, i).info,
                          .environment_change = runs_environment_change(timeline->runs, i)};
        for (KeyKind kind = 0; kind < KEY_KINDS && !run.report; kind++)
            run.report = g_hash_table_lookup(reports, run_key(run.info, kind));
        array_push(machine->runs, &run);
    }
    MachineRun *runs = &g_array_index(machine->runs, MachineRun, 0);
    for (unsigned t = 0; t < timeline->tracks->len; t++) {
        g_autoptr(GArray) indices = array_new(size_t);
        g_array_unref(track_values(timeline->tracks->pdata[t], indices));
        ARRAY_FOREACH (const size_t, index, indices)
            runs[*index].result_count++;
    }
}

/* An imported run may have no date, and is then known by its id alone. */
static bool is_same_night(const RunInfo *a, const RunInfo *b) {
    if (!a->date || !b->date)
        return a->date == b->date && text_equal(a->run_id, b->run_id);
    return text_equal(a->commit, b->commit) && ABS(a->date - b->date) < 12 * HOUR;
}

/* The latest night that can take the run, and is after the machine's run before; else a new one. */
static size_t night_for(Site *site, const SiteMachine *machine, const RunInfo *run) {
    for (size_t i = site->nights->len; i-- > 0;) {
        const Night *night = site_night(site, i);
        if (night->runs[machine->index] || run->date - night->info->date > DAY)
            break;
        if (is_same_night(night->info, run))
            return i;
    }
    array_push(site->nights,
               &(Night){.info = run, .runs = g_new0(const MachineRun *, site->machines->len)});
    return site->nights->len - 1;
}

/* The machine whose next run is the earliest; NULL when none has any left. */
static SiteMachine *next_machine(const Site *site, const size_t *next) {
    SiteMachine *chosen = NULL;
    const StoredRun *earliest = NULL;
    for (unsigned i = 0; i < site->machines->len; i++) {
        SiteMachine *machine = site->machines->pdata[i];
        if (next[i] == machine->runs->len)
            continue;
        const StoredRun *run = &g_array_index(machine->timeline->runs, StoredRun, next[i]);
        if (!earliest || stored_run_compare(run, earliest) < 0) {
            earliest = run;
            chosen = machine;
        }
    }
    return chosen;
}

static void join_into_nights(Site *site) {
    g_autofree size_t *next = g_new0(size_t, site->machines->len + 1);
    for (SiteMachine *machine; (machine = next_machine(site, next));) {
        MachineRun *run = &g_array_index(machine->runs, MachineRun, next[machine->index]++);
        run->night = night_for(site, machine, run->info);
        site_night(site, run->night)->runs[machine->index] = run;
    }
}

static bool dates_tell_nights_apart(const Site *site) {
    size_t distinct = 1;
    for (size_t i = 1; i < site->nights->len; i++)
        distinct += site_night(site, i)->info->date != site_night(site, i - 1)->info->date;
    return site->nights->len > 1 && site_night(site, 0)->info->date &&
           4 * distinct > site->nights->len && distinct > 1;
}

static void name_nights(Site *site) {
    ARRAY_FOREACH (Night, night, site->nights) {
        const RunInfo *run = night->info;
        night->name = run->date ? date_tick_text(run->date, G_MAXINT64)
                                : intern_printf("Run %s", run->run_id);
        night->commit = run->commit ? text_shorten(commit_short(run->commit), 24) : NULL;
        night->commit_link = run_commit_link(&site->info, run->commit);
        night->description = night->commit
                                 ? intern_printf("%s, commit %s", night->name, night->commit)
                                 : night->name;
    }
}

/* It has missed several of its usual runs while another machine went on. */
static bool has_stopped(const SiteMachine *machine, gint64 latest) {
    size_t count = machine->runs->len;
    g_autoptr(GArray) intervals = array_new(double);
    for (size_t i = count - MIN(count - 1, RECENT_INTERVALS); i < count; i++)
        array_push(intervals, &(double){(double)(machine_run(machine, i)->info->date -
                                                 machine_run(machine, i - 1)->info->date)});
    double usual = fmax(stats_median(doubles(intervals), intervals->len), DAY);
    return (double)(latest - machine_latest_run(machine)->info->date) > (MISSED_RUNS - 0.5) * usual;
}

void site_arrange_runs(Site *site) {
    g_autoptr(GHashTable) reports = index_reports(site->reports);
    for (unsigned i = 0; i < site->machines->len; i++)
        add_runs(site->machines->pdata[i], reports);
    join_into_nights(site);
    name_nights(site);
    site->by_date = dates_tell_nights_apart(site);
    if (site->nights->len)
        site->info.date = site_night(site, site->nights->len - 1)->info->date;
    for (unsigned i = 0; i < site->machines->len; i++) {
        SiteMachine *machine = site->machines->pdata[i];
        machine->has_stopped = has_stopped(machine, site->info.date);
        ARRAY_FOREACH (MachineRun, run, machine->runs)
            run->x = site->by_date ? (double)run->info->date : (double)run->night;
    }
}
