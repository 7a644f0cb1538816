/* The lines and the file of Tenstorrent's op_perf_results.py, which CI jobs read. */
#pragma once

#include "analyses/ops/sequence.h"
#include "base/files.h"

typedef struct {
    const OpSummary *summary;
    const char *label; /* short, and unique among the profiles */
    Sequence sequence;
} ClassicProfile;

/* A ClassicProfile for each profile whose ops have an order. */
GArray *classic_profiles(const Dataset *results);

/* One line for each op, with its range over the devices or with each device's time. */
void classic_write_ops(const ClassicProfile *profile, bool each_device, GString *out);

/* "Tokens/s/user: …" and similar lines; nothing where there is no rate. */
void classic_write_rates(const OpSummary *summary, GString *out);

void classic_write_csv(const ClassicProfile *profile, TextOutput *output);
