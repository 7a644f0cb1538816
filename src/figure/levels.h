/* The distinct values of one or more key columns, in the order in which a figure shows them. */
#pragma once

#include "figure/figure.h"

typedef struct {
    const char *name;        /* as readers see it; NULL for the one level of no column */
    const char *value;       /* as a CSV has it; NULL for an empty cell */
    double number;           /* NaN for text */
    const char *title;       /* its name where nothing else says what it is: "8 threads" for 8 */
    const char *given_title; /* the same, as it was before renaming */
    /* With several columns, the name in two parts, and the value of the first column. */
    const char *head, *tail, *first_value;
} Level;

typedef struct {
    GPtrArray *columns;   /* Column; may be empty */
    const Column *column; /* the first; or NULL */
    GArray *items;        /* Level */
    GHashTable *indexes;  /* from the key of a row's cells */
    Renames renames;
} Levels;

/* In the order of each column's filter in `where`; else numbers rise and text keeps its order. It
 * takes over `columns`. A level's head has the first column, or with `nests` all but the last. */
Levels levels_of(const Rows *rows, GPtrArray *columns, bool nests, const FigureSpec *spec);
void levels_clear(Levels *levels);

/* The level of one of those rows. */
unsigned levels_index(const Levels *levels, const void *row);

/* Adds a level of text that no row has, and returns its index. */
unsigned levels_add(Levels *levels, const char *value);

/* Makes one level of each level and each of the names. With `splits`, a name is the tail. */
void levels_multiply(Levels *levels, const GPtrArray *names, bool splits);

/* The new name of a value, or NULL. */
const char *renames_find(Renames renames, const char *value);

/* "1 node", "8 threads", "Batch 4" or "Timeout 5 s". */
const char *number_with_title(const Column *column, const char *number);

static inline Level *level_at(const Levels *levels, unsigned index) {
    return &g_array_index(levels->items, Level, index);
}

static inline const char *level_title(const Levels *levels, unsigned index) {
    return level_at(levels, index)->title;
}

static inline unsigned levels_count(const Levels *levels) {
    return levels->items->len;
}
