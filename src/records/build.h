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

/* One page of cargo's timings. */
typedef struct {
    const char *source;
    const char *log;     /* the same for the pages that cargo keeps together */
    const char *profile; /* or NULL */
    const char *started; /* an ISO 8601 time, or NULL */
    double known_units;  /* with those that were fresh */
    double failed;
} CargoBuild;
extern const Schema cargo_builds_schema;

/* One run of rustc or of a build script. */
typedef struct {
    const char *source, *name, *crate;
    const char *kind; /* "crate", "build script" or "build script run" */
    double start_s, duration_s;
    double frontend_s; /* or missing */
} CargoUnit;
extern const Schema cargo_units_schema;

/* One translation unit, from the compiler's own trace. */
typedef struct {
    const char *source;
    double duration_s, frontend_s, backend_s;
    double start_s; /* since 1970, or missing */
} Compile;
extern const Schema compiles_schema;

#define DETAIL_HEADER "header"
#define DETAIL_TEMPLATE "template"

/* What one header or template cost in one translation unit. */
typedef struct {
    const char *source, *kind, *name;
    double count;
    double duration_s;  /* with whatever it includes or instantiates */
    double self_s;      /* without others of its kind */
    double own_s;       /* without any other header or template */
    const char *parent; /* that first included or instantiated it; or NULL */
} CompileDetail;
extern const Schema compile_details_schema;
