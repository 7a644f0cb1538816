/* An analysis turns records into result tables, and result tables into a section.
 * It knows no file, no reader and no output format. */
#pragma once

#include "analyses/counterparts.h"
#include "base/bundle.h"
#include "base/settings.h"
#include "doc/document.h"
#include "records/changes.h"
#include "records/run_info.h"

typedef struct {
    const Dataset *records;
    const Settings *settings;
    Dataset *results;
    Diagnostics *diagnostics; /* its warnings are shown in the analysis's section */
    int threads;              /* that it may use; 0 means 1 */
    bool is_tracked;          /* its results meet those of another run */
    const RunInfo *run;       /* or NULL */
} Computation;

/* A tracked result with the gate's verdict on it. */
typedef struct {
    const Metric *metric;
    const Change *change;
} JudgedResult;

typedef struct {
    const Dataset *results;
    const Settings *settings;
    /* Results of the run given with --baseline, to be drawn beside these; or NULL. */
    const Dataset *baseline;
    Section *section;
    const Counterparts *counterparts; /* how the results were matched with the baseline's */
    bool is_customised; /* the settings name its figures or tables, so none is left out to save room
                         */
    const GArray *judged; /* JudgedResult: the analysis's own, the weightiest first; or NULL */
} Presentation;

typedef struct {
    const char *id, *words;
} MetricWords;

typedef struct {
    const char *name; /* of its command, its section's anchor and its metrics */
    const char *title;
    const char *summary; /* one line for --help */
    const char *method;  /* a short paragraph for the report's last section */
    OptionSection options;
    const Schema *const *tables; /* its results, NULL-terminated */
    /* Optional, and ended by {0}: the metrics whose ids do not read as words. */
    const MetricWords *metric_words;

    /* Does no I/O. Leaves its tables absent when it has no records. */
    void (*compute)(const Computation *computation);
    /* Sees only result tables, so stored results can be shown again. It may derive shares, sums and
     * ratios from them for display. Called only when one of its tables has rows. */
    void (*present)(const Presentation *presentation);

    /* Optional: for stored results without trees, gives its totals the costs that its tables tell.
     */
    void (*derive_costs)(Dataset *results);

    /* Optional: the same two steps for comparing the jobs of a merged report. There are no records;
     * the results hold the rows of every job. */
    void (*compute_jobs)(const Computation *computation);
    void (*present_jobs)(const Presentation *presentation);
} Analysis;

/* Every analysis, in the order of the report; NULL-terminated. */
extern const Analysis *const analyses[];

const Analysis *analysis_find(const char *name);
bool analysis_has_results(const Analysis *analysis, const Dataset *results);
