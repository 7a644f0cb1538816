/* YAML as a Value tree. Every scalar stays text, since only its option knows what it should be. */
#pragma once

#include "base/diag.h"
#include "base/value.h"

/* Parses one document into `*result` (NULL if it is empty). Bad YAML is a usage error at `path`. */
bool yaml_parse_value(const char *text, const char *path, Diagnostics *diagnostics, Value **result);

/* The line on which a node from yaml_parse_value began (for a map's member, its key), or 0. */
long yaml_line(const Value *value);
