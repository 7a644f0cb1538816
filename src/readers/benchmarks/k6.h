/* k6's results, for the readers of its two forms. */
#pragma once

#include "input/source.h"
#include "table/table.h"

/* Members that the JSON lacks: how many iterations threw, and whether the test was cut off. */
#define K6_EXCEPTIONS "(exceptions)"
#define K6_ABORTED "(aborted)"

/* `summary` is as in the JSON. `form` is missing, or FORM_CONSOLE. */
void k6_add_summary(Source *source, Place place, const Value *summary, double form,
                    Dataset *records);
