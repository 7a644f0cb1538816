/* A template of inputs.paths, such as "{machine}/nodes{nodes}/run{repeat}.out". It matches the end
 * of a path. A name in braces and `*` stand for text within one folder's or file's name, and `**`
 * for any. */
#pragma once

#include "base/pattern.h"

/* A pattern with a group for each name. NULL for a faulty template; `*problem` then says why. */
Pattern *path_template_new(const char *template, const char **problem);

bool path_template_matches(Pattern *pattern, const char *path);
