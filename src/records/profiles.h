/* Profiles of call stacks. Each record is followed, in the other two tables, by as many rows as it
 * counts. Costs are as the file counts them, so that they add up exactly. */
#pragma once

#include "table/table.h"
#include "table/units.h"

/* One event of one file. */
typedef struct {
    const char *source;
    const char *file_name; /* the real one, without a thread's number */
    const char *process;   /* equal for the files that hold the threads of one process; or NULL */
    const char *command;   /* that was profiled; or NULL */
    const char *tool;
    const char *event, *unit;
    double samples;     /* 0 when the costs were counted, and not sampled */
    double minor;       /* 1 for an event that is listed, but neither tracked nor drawn */
    double apportioned; /* 1 when the stacks are estimated from a graph of callers and callees */
    double node_count, fact_count;
    UnitFactor to_unit; /* not a column: from the costs to `unit` */
} ProfileRecord;
extern const Schema profile_records_schema;

/* The frame, which is no function, that gathers the smallest paths of a call graph. */
#define SMALL_CALLS "(small calls)"

/* A node of the record's tree. The root comes first, and parents before their children. */
typedef struct {
    double parent; /* an index among the record's nodes */
    const char *function;
    double self, calls;
} CallNode;
extern const Schema call_nodes_schema;

/* What the file says of a function beyond its stacks. */
typedef struct {
    const char *function;
    double total;     /* missing where it follows from the stacks */
    const char *line; /* "parse.c:120", where most of its self cost lies; or NULL */
    double line_self;
} FunctionFact;
extern const Schema function_facts_schema;
