/* The command line, parsed against tables of flags that also yield the help. */
#pragma once

#include "base/settings.h"

typedef struct {
    const char *name;     /* without dashes; NULL ends a table */
    const char *argument; /* its name in the help; NULL for a switch */
    const char *help;
    char letter;         /* the short form, or 0 */
    const char *setting; /* the key that it sets, or NULL */
} Flag;

typedef struct {
    const Flag *flag;
    const char *value; /* NULL for a switch given bare */
} GivenFlag;

typedef struct {
    GArray *flags;       /* GivenFlag, in the order given */
    GPtrArray *operands; /* borrowed from argv */
} Arguments;

/* `flags` holds `const Flag *`. NULL after a usage error. */
Arguments *arguments_parse(const char *command, char **words, const GPtrArray *flags,
                           Diagnostics *diagnostics);
void arguments_free(Arguments *arguments);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arguments, arguments_free)

bool arguments_has(const Arguments *arguments, const char *name);

/* The last value given for a flag, or NULL. */
const char *arguments_value(const Arguments *arguments, const char *name);

/* Appends a table's flags, or one for each option of a section: `--skip-first` for skip_first. */
void flags_add(GPtrArray *flags, const Flag *table);
void flags_add_section(GPtrArray *flags, const OptionSection *section);
