/* What build logs record. */
#pragma once

#include "base/diag.h"
#include "table/table.h"

/* One compile of a kernel variant; a rebuild adds another. */
typedef struct {
    const char *folder; /* of its file */
    const char *soc;
    const char *op; /* as written, with any `_apt` */
    double index;
    const char *phase; /* of a variant built in several; NULL for the kernel's own compile */
    double variants;   /* how many the operator has, if the record says */
    double duration_s;
    double size_bytes;     /* missing when the compile failed */
    double start_s, end_s; /* since 1970; both or neither */
    Place place;
} KernelBuild;
extern const Schema kernel_builds_schema;

/* A script that builds one variant, whether or not it ran. */
typedef struct {
    const char *folder, *op;
    double index;
    Place place;
} KernelScript;
extern const Schema kernel_scripts_schema;

/* The `build` of the steps that a compacted log kept from earlier builds, in no order. */
enum { BUILD_COMPACTED = 0 };

/* One run of a command by a build tool whose log holds many builds. */
typedef struct {
    const char *source;
    double build;            /* from 1, in the order of the log; or BUILD_COMPACTED */
    const char *output;      /* its first, with `/` between folders; never an absolute path */
    double start_ms, end_ms; /* since its build began */
    double latest;           /* 1 unless later steps made all its outputs again */
} BuildStep;
extern const Schema build_steps_schema;
