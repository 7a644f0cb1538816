/* Settles the units and scales of a declared figure's axes, across the parts that share them. */
#pragma once

#include "figure/parts.h"

/* It may convert points. A panel whose values do not go with the others' gets axes of its own. */
void scales_settle(SettingEntry *entry, const GPtrArray *parts);
