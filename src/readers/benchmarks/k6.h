/* k6's results, for the readers of its two forms. */
#pragma once

#include "input/source.h"
#include "table/table.h"

/* `metrics` is that member of the JSON. `form` is missing, or FORM_CONSOLE. */
void k6_add_summary(Source *source, Place place, Value *metrics, double form, Dataset *records);
