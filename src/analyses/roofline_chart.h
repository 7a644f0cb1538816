/* Turns a chart of points, intensity against performance, into a roofline. */
#pragma once

#include "doc/chart.h"

typedef struct {
    const char *name; /* interned or literal; or NULL */
    double value;     /* one that is missing or not positive is passed over */
    bool in_use;      /* a compute ceiling that bounds some points */
} Roof;

typedef struct {
    const Roof *compute, *memory;
    size_t compute_count, memory_count;
    const char *compute_unit; /* also that of the points' y: "flop/cycle", "TFLOP/s" */
    const char *memory_unit;  /* "B/cycle", "GB/s" */
    /* One memory unit at 1 flop/byte, in compute units: 1e-3 for GB/s and TFLOP/s; 0 means 1. */
    double memory_scale;
} Roofs;

/* Call it after adding the points, whose x is in flop/byte. Sets both axes to hold the points and
 * the ridges, and draws each ceiling behind them with its name and value. The slowest memory and
 * the compute ceilings in use (if none is, the highest) are in ink; the others are dashed. */
void roofline_chart_finish(Chart *chart, const Roofs *roofs);
