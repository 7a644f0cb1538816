/* A line of progress on stderr: only on a terminal, and only once the work has taken a second. */
#pragma once

#include <stddef.h>

/* Turns it on, if stderr is a terminal. Until then the other functions do nothing. */
void progress_begin(void);

/* Names what is being done, and how many units it has; 0 when that is not known. */
void progress_stage(const char *name, double units);

/* From any thread. */
void progress_add(size_t units);

/* Clears the line, so that messages can be printed. */
void progress_end(void);
