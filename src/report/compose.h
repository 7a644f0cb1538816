/* Builds the document of a run from its result tables. */
#pragma once

#include "analyses/analysis.h"
#include "records/job.h"

typedef struct {
    const RunInfo *run;
    const Settings *settings;
    Dataset *results;          /* of all jobs; its findings are ranked here */
    const GPtrArray *jobs;     /* with several, each has sections of its own; else unused */
    const GPtrArray *baseline; /* jobs; or NULL */
    const char *site;          /* as in Document */
    bool site_has_results;
    const GPtrArray *figures; /* DeclaredFigure; or NULL */
    bool shows_all_rows;      /* see section_limit */
} Contents;

/* The summary, a section for each analysis with results, and the closing sections. */
Document *compose_report(const Contents *contents);

/* Adds the whole tables and the links to results. Call it last, when no row moves any more. */
void compose_links(Document *document, const Contents *contents);

/* The analyses' options with which a job was computed, and so is shown. The caller frees them. */
Settings *job_settings(const Job *job);

/* Adds one analysis's section, with its warnings, to `document`. `job` may be NULL. */
Section *compose_analysis(Document *document, const Analysis *analysis, Presentation presentation,
                          const char *job);
