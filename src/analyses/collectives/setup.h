/* What a series measures, which decides what it can be compared with. */
#pragma once

#include "analyses/collectives/tables.h"

/* Text is interned. All but `redop` may be missing, and then match anything. */
typedef struct {
    const char *collective;
    double ranks;
    const char *dtype, *redop, *mode;
} Setup;

Setup setup_of(const CollectiveSeries *series);
bool setups_match(Setup a, Setup b);

/* What either of two matching setups knows. */
Setup setups_join(Setup a, Setup b);

/* "all_reduce, 8 ranks, float". */
const char *setup_title(Setup setup);
