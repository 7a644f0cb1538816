/* The terms that every pattern may use: %{number}, %{quantity} and %{time}. With a name, as in
 * %{time:took}, a term is a named group. */
#pragma once

#include <glib.h>

/* `expression` with its terms written out; the caller frees it. */
char *grammar_expand(const char *expression);

/* The same, but what stands for a number, such as a term or [\d.]+, takes any word that starts as
 * one. It finds the lines that `expression` only just misses. */
char *grammar_loosen(const char *expression);

/* Rewrites what the group `name` of `expression` took, if that is a term, in a spelling that a
 * cell's number may have: "1.5m" as "1.5min", and "12,34,567" as "1234567". */
void grammar_respell(const char *expression, const char *name, GString *text);
