/* The distinct values of a key column, in the order in which a figure shows them. */
#pragma once

#include "table/query.h"

typedef struct {
    const char *name;  /* as readers see it; NULL for the one level of no column */
    const char *value; /* as a CSV has it; NULL for an empty cell */
    double number;     /* NaN for text */
    bool is_renamed;   /* by the user, so that `name` needs nothing added */
} Level;

typedef struct {
    const Column *column; /* or NULL */
    GArray *items;        /* Level */
    GHashTable *indexes;  /* from a level's value */
} Levels;

/* In the order of the column's filter in `where`; else numbers rise and text keeps its order. */
Levels levels_of(const Rows *rows, const Column *column, const Filter *where);
void levels_clear(Levels *levels);

/* The level of one of those rows. */
unsigned levels_index(const Levels *levels, const void *row);

/* Adds a level of text that no row has, and returns its index. */
unsigned levels_add(Levels *levels, const char *name);

/* A level's name where nothing else says what it is: "8 threads" for 8. */
const char *level_title(const Levels *levels, unsigned index);

/* "1 node", "8 threads", "Batch 4" or "Timeout 5 s". */
const char *number_with_title(const Column *column, const char *number);

static inline Level *level_at(const Levels *levels, unsigned index) {
    return &g_array_index(levels->items, Level, index);
}

static inline unsigned levels_count(const Levels *levels) {
    return levels->items->len;
}
