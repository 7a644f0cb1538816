/* Who calls whom at what cost, as callgrind records it, and the stacks that this suggests. */
#pragma once

#include "readers/profiles/profile.h"

typedef struct CallGraph CallGraph;

/* It has a cost for each of the profile's events. */
CallGraph *call_graph_new(StackProfile *profile);
void call_graph_free(CallGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CallGraph, call_graph_free)

/* A function in one context, such as one level of its recursion. */
typedef struct Routine Routine;

/* The routine with this key, which is added if it is new; the texts are interned. It
 * `adds_to_total` of its function unless it may be called within another routine of that function.
 */
Routine *call_graph_routine(CallGraph *graph, const char *key, const char *function,
                            bool adds_to_total);

void call_graph_add_self(const CallGraph *graph, Routine *routine, const double *costs);
void call_graph_add_calls(CallGraph *graph, Routine *caller, Routine *callee, double count,
                          const double *costs);

/* Fills each event's totals and tree. A function's self costs in the tree add up to its own; they
 * are shared among its callers in proportion to what each one's calls cost. */
void call_graph_finish(CallGraph *graph);
