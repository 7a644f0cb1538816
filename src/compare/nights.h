/* The latest nights of a series, as the judge reads them from its account. */
#pragma once

#include "compare/judgement.h"

/* The current night and the latest earlier ones. Older nights say little of today's machine. */
enum { MAX_NIGHTS = 65 };

/* The latest nights of some accounts. */
typedef struct {
    const Accounts *accounts; /* or NULL, and then there is only the current night */
    size_t first_night, count;
} Calendar;

Calendar calendar_of(const Accounts *accounts);

/* The nights on which a series has a value, oldest first. The last is the current night. */
typedef struct {
    size_t count;
    double values[MAX_NIGHTS];
    size_t calendar_index[MAX_NIGHTS];
    bool starts_level[MAX_NIGHTS];
    size_t accepted; /* the first night of the last accepted level; 0 without one */
    size_t repeats;  /* the runs with a value on the current night */
} Nights;

/* `series` must have a current value. */
void nights_collect(Nights *nights, const JudgedSeries *series, const Calendar *calendar);

/* The first run of one of those nights. */
size_t nights_first_run(const Nights *nights, size_t night, const Calendar *calendar);
