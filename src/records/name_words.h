/* A result's name for reading. Series, settings and data files have the name itself. */
#pragma once

#include <stdbool.h>

/* Such as true, off or auto, which says nothing without its key. */
bool value_is_flag(const char *value);

/* "sort, seq, n = 10" for "sort/impl=seq/n=10"; interned. */
const char *name_in_sentence(const char *name);

/* The same for a chain of several settings, or for an address. "sort/n=10" stays as it is. */
const char *name_in_words(const char *name);
