/* What a run keeps of the tree behind a tracked result: its largest parts and frames. */
#pragma once

#include "costs/tree.h"
#include "records/metrics.h"
#include "table/rows.h"

enum { MOST_COST_PARTS = 5000, MOST_COST_FRAMES = 2000, DEEPEST_COST_FRAME = 200 };

/* All nodes of one name. A last part without a name holds the `merged` smallest ones. */
typedef struct {
    const char *series, *kind, *part, *unit;
    double self, calls, samples, merged;
    const char *facts, *line;
} CostPart;
extern const Schema cost_parts_schema;

/* A node. A series' frames are depth first, from the root, which has no name. What a `total` has
 * beyond `self` and its children's totals was spent in frames that are too small to keep. */
typedef struct {
    const char *series;
    double depth;
    const char *frame, *unit;
    double self, total;
    double baseline_self, baseline_total; /* missing unless it was compared, and is known */
} CostFrame;
extern const Schema cost_frames_schema;

/* Immutable, and never freed. */
typedef struct Costs {
    const CostPart *parts; /* the costliest first */
    const CostFrame *frames;
    size_t part_count, frame_count;
} Costs;

/* Says that `metric` is the total of `tree`, whose costs are in the metric's unit. `kind` is the
 * word for a part, such as "function". `samples` is how many the tree was estimated from, or 0 if
 * its costs were measured. The tree is summed, and not kept. */
void costs_track(Metric *metric, CostTree *tree, const char *kind, double samples);

/* A lasting copy of stored CostPart and CostFrame rows; NULL unless they make a tree. */
const Costs *costs_new(const Rows *parts, const Rows *frames);

/* Gives stored metrics their `costs` from the tables, and the reverse. */
void costs_from_tables(Dataset *results);
void costs_to_tables(Dataset *results);

/* Makes the frames' baselines missing. */
void costs_forget_baselines(Dataset *results);

/* The CostFrame rows of one series, in order. */
Rows *cost_frames_of(const Dataset *results, const char *series);
