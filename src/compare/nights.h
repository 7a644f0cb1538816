/* A series by night. The runs of one night are repeats, and their median is the night's value. */
#pragma once

#include "compare/judge.h"

/* The current night and the latest earlier ones. Older nights say little of today's machine. */
enum { MAX_NIGHTS = 65 };

/* Which runs form each night, oldest night first, in runs before the current one. */
typedef struct {
    size_t count;
    size_t first_runs_ago[MAX_NIGHTS], last_runs_ago[MAX_NIGHTS];
} Calendar;

/* The calendar of a current run that has `past_count` runs before it. */
Calendar calendar_of(size_t past_count, const JudgeOptions *options);

/* The nights on which a series has a value, oldest first. The last is the current night. */
typedef struct {
    size_t count;
    double values[MAX_NIGHTS];
    size_t calendar_index[MAX_NIGHTS];
    size_t accepted; /* the first night of the accepted level; 0 without one */
    size_t repeats;  /* the runs with a value on the current night */
} Nights;

/* `series` must have a current value. */
void nights_collect(Nights *nights, const JudgedSeries *series, const Calendar *calendar);
