/* Which machine's ceilings apply to a point. */
#pragma once

#include "analyses/roofline/roofline.h"

typedef struct {
    const char *name;
    const char *source, *tool; /* both NULL when it is configured */
    const char *processor;     /* NULL when unknown */
    const char *arch;          /* the only architecture that it serves, or NULL */
    double threads;            /* the only count that it serves, or 0 */
    bool is_outdone;           /* its file, or the configuration, has a faster count of threads */
    Rows *compute, *memory;    /* its RooflineRoof; either may be empty */
    const char *last_arch;     /* the last that it served without being tied to it */
} RooflineMachine;

/* Usually one machine. Either is NULL when no ceiling of its kind applies. */
typedef struct {
    const RooflineMachine *compute, *memory;
} MachineChoice;

/* Owns its Machines. Warns if roofline.machine names none of them. */
GPtrArray *machines_new(const Computation *computation, const Rows *points);

/* For all points of one architecture, file, unit and count of threads. Warns when there is no clear
 * choice. */
MachineChoice machines_choose(const Computation *computation, const GPtrArray *machines,
                              const RooflinePoint *point);

/* A ceiling in the measure of `point`, if need be through the point's own clock rate. Missing for
 * NULL. */
double ceiling_for_point(const RooflineRoof *roof, const RooflinePoint *point);
