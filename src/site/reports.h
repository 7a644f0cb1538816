/* The reports that lie below a site's folder. */
#pragma once

#include "base/settings.h"
#include "records/run_info.h"

typedef struct {
    const char *name; /* its folder or file, relative to the site */
    const char *link; /* to its page, or to what it has in place of one */
    RunInfo info;
    GArray *jobs;             /* RunInfo: the runs that it covers */
    const char *verdict;      /* as in the summary of results.json; NULL if unknown */
    const char *statement;    /* its opening sentence; or NULL */
    const char *results_file; /* where its results.json is; or NULL */
    const char *page_file;    /* where its index.html is, if it is a folder; or NULL */
    Value *change_options;    /* the `changes` settings that it was made with; or NULL */
} SiteReport;

/* The ways to match a run with a report, the surest first. */
typedef enum { BY_RUN_ID, BY_TIME, BY_DAY, KEY_KINDS } KeyKind;

/* Interned; NULL if the run lacks what that kind of key needs. */
const char *run_key(const RunInfo *run, KeyKind kind);

/* The newest report that is a run's, and not a comparison or the like; or NULL. */
const SiteReport *newest_run_report(const GArray *reports);

/* A GArray of SiteReport, the newest first. */
GArray *site_reports_find(const char *folder, const Settings *settings, Diagnostics *diagnostics);
