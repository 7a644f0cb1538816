/* Shell completion scripts, made from the tables of commands, flags and options. */
#pragma once

#include "cli/commands.h"

void completion_write_bash(GString *out);
void completion_write_zsh(GString *out);

typedef enum {
    COMPLETE_NOTHING,
    COMPLETE_FILES,
    COMPLETE_FOLDERS,
    COMPLETE_WORD,    /* one of `words` */
    COMPLETE_LIST,    /* several of `words`, between commas */
    COMPLETE_SETTING, /* KEY=VALUE */
} CompletionKind;

/* What a shell proposes at one place on the command line. */
typedef struct {
    CompletionKind kind;
    const char *words; /* "a b c", or "" */
} Completion;

/* `options` are from options_list. */
Completion completion_for_flag(const Flag *flag, const GArray *options);
Completion completion_for_option(const Option *option);

/* The words of which one must be the first operand, as "import list export"; or "". */
const char *command_actions(const Command *command);

/* For the operands other than an action. */
Completion completion_for_operands(const Command *command);
