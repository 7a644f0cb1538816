/* The room that an output gives a chart. */
#pragma once

#include <stdbool.h>

typedef struct {
    double width;
    double height;     /* 0 for what the chart needs */
    double em;         /* the size of its text, and the measure of everything else */
    bool for_print;    /* compact, and with marks that differ in grey as well as in colour */
    bool gives_values; /* data without a mark of their own get a SHAPE_VALUE */
} PlotSize;
