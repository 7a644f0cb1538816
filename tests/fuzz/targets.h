/* What is fuzzed. A target takes one text (see parsers.h), or several files (see archive.h). */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *name;
    void (*run)(const char *data, size_t size);
    bool first_file_only; /* the other files are there for the first to act on */
    bool is_parser;       /* it needs no folder */
} Target;

/* Prepares the process as main() does. Aborts if there is no such target. */
const Target *target_start(const char *name);

/* Runs one input in a scratch folder of its own. A fault aborts. */
void target_run(const Target *target, const char *data, size_t size);
