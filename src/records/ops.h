/* What device profilers record. A profile may have millions of rows, so they are kept small. */
#pragma once

#include "table/table.h"

/* What the rows of one file share. It is never freed. */
typedef struct {
    const char *source;
    const char *profiler; /* in words: "Tenstorrent", "nsys"… */
    bool in_lockstep;     /* every device runs the same ops, so that their nth ops are one */
    const char *chip;     /* as the file names it, or NULL */
    bool on_host;  /* the ops were timed by a runtime on the CPU, and its threads are streams */
    bool warms_up; /* its annotations are inferences, of which the first is a warm-up */
    double ticks_per_ns; /* of the events' `start` and `end`; missing when unknown */
} OpCapture;

/* The work of one matrix multiplication, on padded sizes. */
typedef struct {
    double batch, m, k, n; /* all 0 for any other op */
    double dram_bytes;     /* missing when a tensor in DRAM has an unknown size */
    const char *fidelity;  /* or NULL */
    bool dram_sharded;
} MatmulWork;

enum { NOT_REPLAYED = -1, NO_STREAM = -1, LARGEST_DEVICE_ID = 4095 };

/* How an op was launched. Many calls share one, which keeps events small. It is never freed. */
typedef struct {
    const char *instance; /* the call's own name, where the event's name is its type; or NULL */
    const char *framework_op, *shapes; /* that launched it, and those of its inputs; or NULL */
    MatmulWork matmul;
    double bytes;      /* of a copy or fill */
    int stream;        /* or NO_STREAM */
    int trace, replay; /* both NOT_REPLAYED outside the replay of a trace */
    int cores;         /* 0 when unknown */
    bool compiled;     /* it missed the program cache */
} OpLaunch;

/* A launch of which nothing is known. */
extern const OpLaunch plain_launch;

static inline bool launch_is_matmul(const OpLaunch *launch) {
    return launch->matmul.m > 0;
}

typedef enum {
    EVENT_DEVICE_OP,
    EVENT_HOST_OP,
    EVENT_SIGNPOST,   /* a named place between rows */
    EVENT_ANNOTATION, /* a named span of one device's time */
} OpEventKind;

/* The rows of one file are adjacent, and in the file's order. */
typedef struct {
    const OpCapture *capture;
    const char *name;
    const OpLaunch *launch;
    double start, end;  /* in ticks from an arbitrary origin */
    double duration_ns; /* on Tenstorrent devices, of the firmware */
    double kernel_ns;
    double gap_ns; /* since the device's previous op */
    guint32 line;
    guint16 device;
    guint8 kind; /* OpEventKind */
} OpEvent;
extern const Schema op_events_schema;

/* All calls of one name, from a file that gives no order. */
typedef struct {
    const OpCapture *capture;
    const char *name;
    double calls, total_ns;
} OpTotal;
extern const Schema op_totals_schema;

/* All copies of one kind, where a file lists them apart from its ops. */
typedef struct {
    const OpCapture *capture;
    const char *name;
    double calls, total_ns, bytes;
} CopyTotal;
extern const Schema copy_totals_schema;
