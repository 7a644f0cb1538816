/* Finds the records in nested JSON, where no pointer says where they are.
 *
 * A list of objects gives a row for each. So do members of one shape, and their key becomes a
 * column. What an object says beside its records holds for them all. */
#pragma once

#include "base/value.h"
#include "input/cells.h"

/* The `rows` of an entry that asks for this. */
#define ANY_RECORDS "/**"

typedef struct JsonRecords JsonRecords;

JsonRecords *json_records_new(Cells *cells);
void json_records_free(JsonRecords *records);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JsonRecords, json_records_free)

/* Whether the object is a row as it stands: some member, or a member's member, is a measure. */
bool json_records_is_flat(JsonRecords *records, const Value *object);

/* Whether there is a measure or a statistic anywhere in the value. */
bool json_records_are_in(JsonRecords *records, const Value *value);

/* Adds the object's rows to the cells. */
void json_records_add(JsonRecords *records, const Value *object, long line);

/* Sets a cell of the last row to a scalar, or to a list of them as "[1 2]". NULL after an error. */
CellColumn *json_set_cell(Cells *cells, const char *header, const Value *value);
