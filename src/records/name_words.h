/* A result's name for reading. Series, settings and data files have the name itself. */
#pragma once

/* "sort, impl = seq, n = 10" for "sort/impl=seq/n=10"; interned. */
const char *name_in_sentence(const char *name);

/* The same for a chain of several settings, or for an address. "sort/n=10" stays as it is. */
const char *name_in_words(const char *name);
