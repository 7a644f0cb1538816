/* The evidence that a series' latest nights have left its level. */
#pragma once

#include "compare/noise.h"

typedef struct {
    const Noise *noise;
    const Spikes *spikes;  /* of the series like it; NULL to go by its own noise alone */
    double baseline, base; /* costs that stand for the level, or beside it; or NaN */
    double unrest;         /* how many times likelier than usual a spike is on the current night */
    size_t least_nights, most_nights;
    double series_alpha; /* the weighted p at which one series alone would be reported */
} ShiftTest;

typedef struct {
    size_t nights;     /* that are the evidence; 0 when there is none */
    size_t first;      /* the night on which the change began */
    size_t level_from; /* the level rests on the nights from this one until `first` */
    double change;     /* of the current night; positive is worse */
    double shared;     /* the part of it that all those nights show */
    double sds;        /* the same in standard deviations of one night */
    double p;          /* two-sided */
    double weighted_p; /* the larger, the smaller the change and the more nights it took */
    bool may_be_spike; /* the spikes of the series like it set `p` */
} Shift;

/* The number of latest nights that gives the strongest evidence. */
Shift shift_find(const ShiftTest *test);

/* How far the current night lies from both the level and the night before, in standard deviations.
 */
double shift_jump(const ShiftTest *test);

/* The least change for the worse that the current night alone would show, as a difference of
 * costs. */
double shift_detectable(const ShiftTest *test);
