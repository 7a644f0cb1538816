/* What build logs record. */
#pragma once

#include "base/diag.h"
#include "table/table.h"

/* One compile of a kernel variant; a rebuild adds another. */
typedef struct {
    const char *soc;
    const char *op; /* as written, with any `_apt` */
    double index;
    double duration_s;
    double size_bytes;     /* missing when the compile failed */
    double start_s, end_s; /* since 1970 */
    Place place;
} KernelBuild;
extern const Schema kernel_builds_schema;

/* A script that builds one variant, whether or not it ran. */
typedef struct {
    const char *soc, *op;
    double index;
} KernelScript;
extern const Schema kernel_scripts_schema;
