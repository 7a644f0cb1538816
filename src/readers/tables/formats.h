/* The harnesses' formats that formats/ declares, each as an entry of inputs.tables. */
#pragma once

#include "base/value.h"

typedef struct {
    const char *name; /* of its file */
    const Value *entry;
} DeclaredFormat;

/* Ended by {0}. */
const DeclaredFormat *declared_formats(void);
