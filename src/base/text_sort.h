/* Sorts an array of texts. */
#pragma once

#include <glib.h>

/* By their bytes. */
void texts_sort(GPtrArray *texts);

/* As text_compare_natural orders them. */
void texts_sort_naturally(GPtrArray *texts);
