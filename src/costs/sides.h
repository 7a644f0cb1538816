/* Both sides of a comparison, as the steps of costs_compare share them. Amounts are in the total's
 * unit. */
#pragma once

#include "base/keyed.h"
#include "costs/comparison.h"

enum { BEFORE, NOW, SIDES };

/* A part on both sides. */
typedef struct {
    const char *name, *key; /* the key is its stable name now */
    const char *was;        /* its earlier name, if it moved */
    const char *line;       /* its costliest now */
    double self[SIDES], calls[SIDES];
    const char *facts[SIDES];
    bool is_listed[SIDES];
    double bound;  /* on its cost on a side that kept only larger parts; else 0 */
    double spread; /* the standard deviation over the good runs; 0 if unknown */
    double factor; /* from its cost in the latest good run to self[BEFORE] */
} DiffPart;

/* A node on both sides. */
typedef struct {
    const char *written; /* its name now, of which the node has the key; or NULL */
    double self[SIDES], total[SIDES];
    double unkept[SIDES]; /* of frames below it; for a node that a side lacks, a bound on it */
    bool is_listed[SIDES];
    bool is_group, is_known;
    double left;  /* of its change, what is not named yet */
    double named; /* 0 unless the headline names it */
} DiffNode;

typedef struct {
    const CostComparison *comparison;
    const Costs *costs[SIDES];
    double total[SIDES];
    double scale[SIDES];  /* from the costs to the total's unit */
    double period[SIDES]; /* the variance of a cost, divided by that cost; 0 unless sampled */
    Keyed *parts;         /* DiffPart by its key, and also by the key that a moved part had */
    double unkept_parts;  /* how many more there are now */
    CostTree *tree;       /* of both sides, by keys */
    GArray *branches;     /* a DiffNode for each of its nodes */
} Diff;

static inline double part_change(const DiffPart *part) {
    return part->self[NOW] - part->self[BEFORE];
}

static inline DiffNode *branch_of(const Diff *diff, const CostNode *node) {
    return &g_array_index(diff->branches, DiffNode, node->index);
}

static inline double branch_change(const DiffNode *branch) {
    return branch->total[NOW] - branch->total[BEFORE];
}

/* Whether a benchmark is explained by a profile, which was measured apart from it. */
static inline bool diff_is_indirect(const Diff *diff) {
    return diff->comparison->total.tree != diff->comparison->total.series;
}

/* A cost that a side did not keep counts as known only if the other side's is this many times the
 * bound on it. */
enum { TIMES_THE_BOUND = 4 };

/* A change must be this many standard errors. */
#define LEAST_ERRORS 3.0

bool exceeds_sampling_error(const Diff *diff, double before, double now);

/* Whether something grew, or shrank, at least twice as fast as the rest of a whole. */
bool stands_out(double before, double change, double whole_before, double whole_change);
