/* One profile while its results are computed, and the steps that work on it, in their order. */
#pragma once

#include "analyses/analysis.h"
#include "analyses/ops/names.h"
#include "analyses/ops/tables.h"
#include "records/dimensions.h"
#include "records/ops.h"

typedef struct {
    const char *short_name;
    OpRole role;
} OpName;

/* Why an op does not count in the totals. */
typedef enum {
    NOT_LEFT_OUT,
    LEFT_OUT_FIRST,
    LEFT_OUT_LAST,
    LEFT_OUT_NOT_REPLAYED,
    LEFT_OUT_INCOMPLETE
} LeftOut;

/* One op, on all the devices that ran it. There may be millions, so it is kept small. */
typedef struct {
    const OpEvent *first; /* on the lowest device; see next_device */
    double time_ns;
    guint32 line; /* where it stands among the signposts */
    guint16 devices;
    guint8 left_out; /* LeftOut */
} Op;

/* A signpost or an annotation. */
typedef struct {
    const OpEvent *event;
    guint first;    /* the index of the first op after it, or inside it */
    guint end;      /* of an annotation: past its last op */
    bool is_closed; /* of a region: something marks its end */
} OpMarker;

/* Ops that ran once through: one replay of a trace, or all that are selected. */
typedef struct {
    GPtrArray *ops; /* Op, less the skipped ones */
    int trace, replay;
    double weight;   /* of its ops in the totals: 1, or its share of the mean replay, or 0 */
    guint iteration; /* among the whole replays of its trace */
} Pass;

enum { FIDELITIES = 4 };

/* A Tenstorrent chip's peaks; those that are unknown are missing. */
typedef struct {
    const char *name;
    double clock_ghz, dram_gb_s;
    double dram_sharded_cores;       /* such a program computes on one core per DRAM bank */
    double core_tflop_s[FIDELITIES]; /* LoFi, HiFi2, HiFi3 and HiFi4 */
} Chip;

typedef struct {
    const Computation *computation;
    const OpCapture *capture;
    const OpEvent *events; /* none when the file has only totals */
    size_t event_count;
    const OpTotal *totals;
    size_t total_count;

    bool on_kernel_time;
    bool is_timed;
    const OpEvent **next_device; /* for each event, the same op on the next device; or NULL */
    GHashTable *names;           /* a whole name to its OpName */
    GArray *ops;                 /* Op */
    GArray *markers;             /* OpMarker */
    guint first, end;            /* the selected ops */
    guint32 first_line, end_line;
    GArray *passes;    /* Pass, of the selected ops */
    guint iterations;  /* how often each trace was replayed; 0 if not, or not equally often */
    guint warm_up_end; /* past the last op of a warm-up run; 0 without one */
    Chip chip;
    OpSummary summary;
} OpProfile;

static inline const OpEvent *next_device(const OpProfile *profile, const OpEvent *event) {
    return profile->next_device[event - profile->events];
}

static inline Op *selection_start(const OpProfile *profile) {
    return &g_array_index(profile->ops, Op, profile->first);
}

static inline Op *selection_end(const OpProfile *profile) {
    return &g_array_index(profile->ops, Op, profile->end);
}

/* The weight of an op of this pass in the tracked results: after a warm-up, the mean inference. */
static inline double tracked_weight(const OpProfile *profile, const Pass *pass, const Op *op) {
    if (!profile->warm_up_end)
        return pass->weight;
    return op < selection_start(profile) + profile->warm_up_end ? 0
                                                                : 1 / profile->summary.inferences;
}

/* profile.c */

/* A Profile for each file, less the totals that repeat a trace. */
GPtrArray *profiles_of(const Computation *computation);

const OpName *profile_name(const OpProfile *profile, const char *whole);

static inline Place profile_place(const OpProfile *profile, long line) {
    return (Place){profile->capture->source, line};
}

/* The duration that counts: firmware or kernel time. */
static inline double profile_time(const OpProfile *profile, const OpEvent *event) {
    return profile->on_kernel_time ? event->kernel_ns : event->duration_ns;
}

/* A time for the gate and the history. */
typedef struct {
    const char *name, *metric, *dimensions;
    double time_us;
    const Samples *samples; /* or NULL */
} Tracked;

/* Adds the profiler and the kind of duration to the result's name and dimensions, and tracks it. */
Metric *profile_track(const OpProfile *profile, Tracked result);

/* The same for a result of the selected ops alone, to which the signpost is added too. */
Metric *profile_track_selected(const OpProfile *profile, Tracked result);

/* tree.c: gives the profile's total its costs. */
void profile_track_tree(const OpProfile *profile, Metric *total);

/* regions.c: a OpMarker with its `end` for each pass through a region, in the order of their
 * starts.
 */
GArray *profile_region_spans(const OpProfile *profile);

/* merge.c: fills `ops` and `markers`. */
void profile_merge(OpProfile *profile);

/* times.c */

/* One duration of an op over its devices. */
typedef struct {
    double counted, least, mean, most;
    const OpEvent *slowest; /* never NULL */
    guint timed;            /* devices */
} DeviceTimes;

DeviceTimes op_device_times(const OpProfile *profile, const Op *op, bool on_kernel_time);

/* The mean over the devices; a negative gap, where ops overlap, is none. */
double op_gap_ns(const OpProfile *profile, const Op *op);

/* Chooses the duration that counts, and gives each op its time. */
void profile_time_ops(OpProfile *profile);

/* select.c: chooses each profile's ops by signpost, and removes the profiles that lack it. False
 * after a usage error. */
bool profiles_select(const Computation *computation, GPtrArray *profiles);

/* passes.c: splits the selection into passes, skips ops, and gives each op its weight. */
void profile_weigh(OpProfile *profile);

/* These add rows to the results and fill in the summary, in this order. */
void profile_add_totals(OpProfile *profile);   /* totals.c */
void profile_add_groups(OpProfile *profile);   /* groups.c */
void profile_add_regions(OpProfile *profile);  /* regions.c */
void profile_add_devices(OpProfile *profile);  /* devices.c */
void profile_add_activity(OpProfile *profile); /* activity.c */
void profile_add_copies(OpProfile *profile);   /* copies.c */
void profile_add_matmuls(OpProfile *profile);  /* matmuls.c */
void profile_add_advice(OpProfile *profile);   /* advice.c */
void profile_add_times(OpProfile *profile);    /* times.c; the largest table, so it comes last */

/* matmuls.c: gives the row of a matmul its shape and rates. */
void matmul_fill_rates(const OpProfile *profile, const Op *op, OpTime *row);

/* "32 × 4096 × 4096", after its batch if it has one. */
const char *matmul_shape(const MatmulWork *work);

/* The rows of `schema` that this profile has just added. */
Rows *profile_rows(const OpProfile *profile, const Schema *schema);

/* Events are nearly always in order already, which is far quicker to check than to sort. */
static inline void sort_unless_sorted(GPtrArray *items, GCompareFunc compare) {
    if (!is_sorted(items->pdata, items->len, sizeof(gpointer), compare))
        g_ptr_array_sort(items, compare);
}

/* Orders events by trace, and then by replay. */
int compare_passes(const OpEvent *a, const OpEvent *b);

/* Compares the profiles that do the same work, once all have their results. */
void profiles_add_findings(const Computation *computation);
