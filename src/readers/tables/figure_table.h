#pragma once

#include "readers/reader.h"

/* It is not in the registry, and adds no records: it sets the source's `table`. */
extern const Reader figure_table_reader;
