/* What was understood of the inputs, as settings. */
#pragma once

#include "cli/arguments.h"
#include "pipeline/run.h"

typedef struct {
    const char *key;   /* "section.key" */
    const char *value; /* YAML in one line, or for a list one item a line */
    bool is_list;
    bool is_active; /* the report is the same with it; else it is only a suggestion */
} UnderstoodSetting;

/* The settings that spell out what `run` guessed, as a GArray of UnderstoodSetting. Each is tried
 * on the PATHs of `arguments`, and is active if the results stay as they are. */
GArray *understood_settings(const Run *run, const Arguments *arguments);
