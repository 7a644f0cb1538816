/* The table in a log of nccl-tests or rccl-tests: labels, then a group of columns a placement. */
#pragma once

#include "readers/collectives/points.h"
#include "readers/collectives/words.h"

enum { MOST_GROUPS = 2, MOST_COLUMNS = 24 };

typedef enum {
    FIELD_OTHER,
    FIELD_REDOP,
    FIELD_ROOT,
    FIELD_TIME,
    FIELD_CPU_TIME,
    FIELD_ALGBW,
    FIELD_BUSBW,
    FIELD_WRONG,
    FIELD_ERROR,
    FIELD_CHECK, /* either of the two, told by its form */
    FIELD_MIN,
    FIELD_MAX,
    FIELD_P99,
    FIELD_CV,
    FIELD_TIMESTAMP,
    FIELD_ALGORITHM,
    FIELD_PROTOCOL,
    FIELD_CHANNELS,
} LogField;

typedef struct {
    LogField at[MOST_COLUMNS];
    size_t count;
} Fields;

typedef struct {
    Fields labels; /* those after size, count and type */
    Fields group, trailer;
    size_t groups;  /* that the header promises; 0 without a header */
    double unit_us; /* of the times */
} LogColumns;

/* False, leaving `layout` alone, unless the line is the header. */
bool layout_from_header(Words line, LogColumns *layout);

/* The layout that a row suggests where there is no header. */
LogColumns layout_from_row(Words row);

/* The line from its size on, if it starts a row; else no words. Unless `any_type` is set, the
 * third word must be a known data type. */
Words find_log_row(Words line, bool any_type);

/* The line from its first number on, if it can be the rest of a row; else no words. */
Words find_row_continuation(Words line);

/* Whether a row lacks some of the numbers that the layout allows. */
bool row_has_room(const LogColumns *layout, Words row);

/* Fills in a point for each group of a row, and returns how many; 0 if it is not understood. */
size_t parse_log_row(const LogColumns *layout, Words row, CollectivePoint points[MOST_GROUPS]);
