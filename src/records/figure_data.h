/* Which files the user's figures, numbers and datasets name; and the table of those numbers. */
#pragma once

#include "base/settings.h"
#include "table/table.h"

/* Whether the `data` of some figure leads to the file; or that of any figure, number or dataset. */
bool figures_draw_file(const Settings *settings, const char *path);
bool figures_need_file(const Settings *settings, const char *path);

typedef struct {
    const char *name;
    double value;
    const char *unit, *text;
    const char *digits;
} NumberRow;
extern const Schema numbers_schema;
