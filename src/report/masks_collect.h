/* Finds all that identifies someone in a report, before any of it is masked. */
#pragma once

#include "base/settings.h"
#include "records/job.h"
#include "report/masks.h"

typedef struct {
    RunInfo *run;
    Dataset *results;
    Settings *settings;

    /* These may be NULL. */
    GPtrArray *figure_files; /* TypedTable */
    Value *options;
    const GPtrArray *jobs;
    const GPtrArray *baseline; /* jobs */
    const char *history;
    GHashTable *revealed; /* from anonymous_reveal_metrics */
} ReportToAnonymise;

void masks_collect(Masks *masks, const ReportToAnonymise *report);
