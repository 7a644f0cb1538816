/* Puts aliases in place of the private names of base/aliases.h, in text and in the settings. */
#pragma once

#include "base/settings.h"

/* The alias of some words, or NULL. */
typedef const char *AliasOf(const char *words, const void *data);

/* `text`, interned, with an alias for each longest run of whole words that is a private name or has
 * one by `alias_of`, which may be NULL. */
const char *text_with_aliases(const char *text, AliasOf *alias_of, const void *data);

/* Makes the figures, numbers, styles and notes of the settings speak of the aliases, as the results
 * now do. Globs are left alone, since they match real names. */
void settings_use_aliases(Settings *settings);
