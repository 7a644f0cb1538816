/* Every format that is read, for help and for the manual. */
#pragma once

#include <glib.h>

typedef struct {
    const char *name; /* as in the table `inputs` */
    const char *description;
    const char *command; /* that writes it; or NULL */
} FormatInfo;

/* A GArray of FormatInfo, sorted by name. */
GArray *format_list(void);
