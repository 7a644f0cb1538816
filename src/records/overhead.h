/* What the folders of a tracing experiment record. A run's records share their `folder`. */
#pragma once

#include "base/diag.h"
#include "table/table.h"

typedef enum { PREFILL, DECODE, PHASE_COUNT } Phase;

typedef enum {
    FLAG_STRUCTURE,
    FLAG_COUNTERS,
    FLAG_ALL_OPS,
    FLAG_PERF_BUFFER,
    FLAG_COUNT
} TraceFlag;

typedef struct {
    const char *key;  /* absolute: for joining, never for output */
    const char *path; /* as reports show it */
} RunFolder;

typedef struct {
    RunFolder folder;
    const char *model;
    double threads, n_tokens;
    bool traced;
    double flags[FLAG_COUNT];
    const char *json; /* the whole configuration, which may hold secrets */
} RunConfig;
extern const Schema run_configs_schema;

typedef struct {
    RunFolder folder;
    double tok_s[PHASE_COUNT], tokens[PHASE_COUNT];
} RunSpeeds;
extern const Schema run_speeds_schema;

/* A BPF program that was loaded on the host, whether or not it belongs to the tracer. */
typedef struct {
    RunFolder folder;
    const char *name;
    double id, loaded_at;  /* together they tell one loading of it from any other; or missing */
    double time_ns, calls; /* since it was loaded */
} BpfProgram;
extern const Schema bpf_programs_schema;

/* One measurement without the tracer; one of its speeds may be missing. */
typedef struct {
    const char *model;
    double threads;
    double tok_s[PHASE_COUNT];
    const char *source;
} UntracedSpeeds;
extern const Schema untraced_speeds_schema;

/* Whether a number can be a speed in tokens/s, or a count of threads. */
bool is_token_speed(double tok_s);
bool is_thread_count(double threads);

/* A model given as an absolute path goes by its file's name. NULL for NULL or empty text. */
const char *model_name(const char *text);
