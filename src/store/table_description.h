/* A table's columns as results.json describes them. */
#pragma once

#include "base/value.h"
#include "table/schema.h"

Value *column_describe(const Column *column);

/* The schema of a stored table that this version has no schema for; NULL if its description is
 * damaged. A column of an unknown type is read as text. */
const Schema *schema_from_description(const char *name, const Value *stored);

bool schemas_have_same_columns(const Schema *a, const Schema *b);
