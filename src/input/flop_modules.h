/* Runs one of the user's flop-count modules. Nothing else in the program runs code. */
#pragma once

#include <glib.h>

typedef struct {
    const char *folder; /* absolute; holds ARCH/VARIANT.py, and is put on the import path */
    const char *module; /* relative to the folder */
    double n_obs;
    double timeout_s;
} FlopCall;

typedef struct {
    const char *problem; /* interned and free of paths; NULL when all went well */
    long line;           /* in the module, or 0 */
} FlopFault;

/* Appends total(n_iter=1, n_p=size, n_obs=…) to `counts` for each of `sizes`, all doubles.
 * No process that the module started in its group outlives the call. */
FlopFault flop_module_run(const FlopCall *call, const GArray *sizes, GArray *counts);
