/* Reads an entry's `steps`, and runs them. */
#pragma once

#include "figure/entry.h"

/* What the steps need beside their table. */
typedef struct {
    /* The table that the key `data` of a join names; NULL after an error. */
    TypedTable *(*find_joined)(SettingEntry *entry, const Value *join, const void *context);
    const void *context;
    double most_cells; /* see shape_most_cells */
} StepSetting;

/* A new table; NULL after an error. */
TypedTable *steps_run(SettingEntry *entry, const TypedTable *table, const Value *steps,
                      StepSetting setting);
