/* fio's results, for the readers of its two forms. */
#pragma once

#include "input/source.h"
#include "table/table.h"

/* A JSON document, which is a run's result unless a later one of that run replaces it. */
typedef struct {
    Value *document;
    Place place;
    const char *failure; /* of all its jobs */
    bool is_from_text;
} FioReport;

void fio_add_run(Source *source, const FioReport *report, Dataset *records);
