/* Makes the chart of a declared figure from its parts. */
#pragma once

#include "figure/parts.h"

/* NULL after an error. */
Chart *parts_assemble(SettingEntry *entry, const GPtrArray *parts);
