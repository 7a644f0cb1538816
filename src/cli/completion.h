/* Shell completion scripts, made from the tables of commands, flags and options. */
#pragma once

#include "cli/commands.h"

void completion_write_bash(GString *out);
void completion_write_zsh(GString *out);

typedef enum {
    OFFER_NOTHING,
    OFFER_FILES,
    OFFER_FOLDERS,
    OFFER_WORD,    /* one of `words` */
    OFFER_LIST,    /* several of `words`, between commas */
    OFFER_SETTING, /* KEY=VALUE */
} OfferKind;

/* What a shell proposes at one place on the command line. */
typedef struct {
    OfferKind kind;
    const char *words; /* "a b c", or "" */
} Offer;

Offer offer_for_flag(const Flag *flag, const Settings *settings);
Offer offer_for_option(const Option *option);

/* The words of which one must be the first operand, as "import list export"; or "". */
const char *command_actions(const Command *command);

/* For the operands other than an action. */
Offer offer_for_operands(const Command *command);
