/* Puts a report into its folder: whole or not at all, and without touching other files. */
#pragma once

#include "base/bundle.h"
#include "base/diag.h"

/* False after an error, which has been reported; what was there is then intact. */
bool folder_publish(const char *folder, const Bundle *files, int threads, Diagnostics *diagnostics);
