/* Text as LaTeX source that pdflatex takes with no package for encodings. */
#pragma once

#include <glib.h>

/* The first line of each file. */
#define MADE_BY "% Written by benchfolio; the next report replaces it.\n"

/* Interned. A character that LaTeX's own fonts lack is written as its code, "[U+77E9]". */
const char *latex_text(const char *text);
