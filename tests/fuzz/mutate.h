/* Mutations that keep a text well-formed, and so reach the arithmetic behind the parsers. */
#pragma once

#include <glib.h>

/* Puts awkward values in the place of numbers or strings, or drops or repeats lines. */
void mutate_text(GString *text, GRand *random);
