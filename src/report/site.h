/* The index over a folder of reports, and what each report stores for it. */
#pragma once

#include "base/value.h"
#include "doc/document.h"

/* A report's verdict and headline numbers, for the member "summary" of results.json. */
Value *site_summary_of(const Document *document, const Dataset *results);

typedef struct {
    const char *folder; /* relative to the site */
    const char *link;   /* to its page, or to what it has in place of one */
    RunInfo info;
    Value *summary;
} SiteEntry;

/* `entries` are SiteEntry, the newest first; there is at least one. */
Document *site_compose(const GArray *entries, const RunInfo *site);
