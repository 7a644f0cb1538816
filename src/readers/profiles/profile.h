/* What every reader of call stacks fills: a tree of costs for each event. */
#pragma once

#include "costs/tree.h"
#include "readers/profiles/frame_names.h"
#include "readers/reader.h"
#include "records/profiles.h"

typedef struct {
    ProfileRecord record; /* its unit is the one in which costs are added, such as "ns" */
    CostTree *tree;
    GHashTable *lines;
    GArray *totals; /* FunctionFact, of a format that states them */
} ProfileEvent;

typedef struct {
    Source *source;
    ProfileRecord about; /* what all events have in common */
    GPtrArray *events;   /* ProfileEvent; the first leads */
} StackProfile;

StackProfile *profile_new(Source *source, const char *tool);
void profile_free(StackProfile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StackProfile, profile_free)

/* The event of this name and unit, which is added if it is new. Too many events are an error. */
ProfileEvent *profile_event(StackProfile *profile, const char *name, const char *unit);

/* The node for a call from `caller`. A NULL function is no frame, and gives `caller`. */
CostNode *profile_call(StackProfile *profile, ProfileEvent *event, CostNode *caller,
                       const char *function);

/* Notes that so much of a function's self cost lies on one line. */
void profile_add_line(ProfileEvent *event, CodeLine line, double cost);

/* Appends the records, whose unit is s for any time and B for any size. */
void profile_finish(StackProfile *profile, Dataset *records);
