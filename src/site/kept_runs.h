/* A site keeps every run that it has shown in a history of its own, from which its pages are made.
 * So it loses none when a job has a shorter history, or none. The site must be locked. */
#pragma once

#include "base/bundle.h"
#include "site/reports.h"

#define KEPT_RUNS "kept-runs"

typedef struct {
    const char *site;    /* its folder */
    const char *history; /* or NULL, and then the reports give the runs */
    GArray *reports;     /* SiteReport */
    bool prunes;         /* drop the runs that the history, or else the reports, no longer have */
    const Settings *settings;
    Diagnostics *diagnostics;
} RunSources;

/* The history within the site. */
const char *kept_runs_folder(const char *site);

/* Adds the runs that it lacks. Pull requests among reports that do not give their kind get it.
 * False after an error, also if the site's pages show runs that would be lost. */
bool kept_runs_update(const RunSources *sources);

/* Adds to a site's files the one which says that all runs of its pages are kept. */
void kept_runs_add_notice(Bundle *files);
