/* The kernel launches in Nsight Compute's text, or in its CSV: the long form or the raw page. */
#pragma once

#include "input/source.h"

typedef struct {
    const char *kernel; /* its name as printed */
    const char *arch;   /* "sm_80", or NULL */
    double count;       /* 1, or the invocations that a row of a summary averages */
    GHashTable *metrics;
    Place place;
} NcuLaunch;

/* Whether the head has a launch in the text form. */
bool ncu_has_text(const Source *source);

/* Whether it has the header row of either CSV. */
bool ncu_has_header(const Source *source);

/* NcuLaunch, in the file's order, with only the metrics that bear on a roofline. Sets `*error_line`
 * to that of the first error that ncu printed, or to 0. */
GPtrArray *ncu_read_launches(Source *source, long *error_line);

/* A metric in seconds, bytes, hertz or ones; or missing. `smsp__` metrics go by `sm__` names,
 * as both count the same things. */
double ncu_metric(const NcuLaunch *launch, const char *counter, const char *suffix);

/* The launch's metric names; the caller frees the list. */
GList *ncu_metric_names(const NcuLaunch *launch);
