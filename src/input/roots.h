/* The PATHs that a command names, resolved and given distinct labels. */
#pragma once

#include "base/settings.h"

typedef struct {
    char *location; /* resolved */
    char *typed;    /* absolute, but with its links as the user named them */
    int parts;      /* how many of the last names of `typed` its paths start with */
    bool is_standard_input;
} Root;

/* A GArray of Root that frees its contents. The PATH "-" is standard input. A PATH that does not
 * exist is a usage error. */
GArray *roots_resolve(const GPtrArray *paths, const Settings *settings, Diagnostics *diagnostics);

/* What the paths of a root's files start with. */
const char *root_label(const Root *root);
