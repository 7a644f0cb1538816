/* Where settings come from: the defaults, then a configuration file, then the command line. */
#pragma once

#include "pipeline/request.h"

/* Every section, at its defaults. */
Settings *default_settings(void);

typedef struct {
    const char *key; /* "section.key" */
    const OptionSection *section;
    const Option *option;
} KeyedOption;

/* The KeyedOptions of every section, in order. */
GArray *options_list(void);

/* Applies -c FILE or the file at the top of the first PATH, and then the changes. Sets `*file` to
 * the configuration's path as reports show it, if it was found under a PATH. */
bool configure(Settings *settings, const Request *request, const char **file,
               Diagnostics *diagnostics);
