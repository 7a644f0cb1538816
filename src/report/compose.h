/* Builds the document of a run from its result tables. */
#pragma once

#include "analyses/analysis.h"

typedef struct {
    const RunInfo *run;
    const Settings *settings;
    const Dataset *results;
    const Dataset *baseline; /* or NULL */
} Contents;

/* The summary, a section for each analysis with results, and the closing sections. */
Document *compose_report(const Contents *contents);

/* Adds one analysis's section, with its warnings, to `document`. */
Section *compose_analysis(Document *document, const Analysis *analysis, const Contents *contents);
