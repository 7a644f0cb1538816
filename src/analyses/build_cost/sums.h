/* Sums over the targets that are shown together, which cannot be stored with any one of them. */
#pragma once

#include "analyses/build_cost/tables.h"

/* A BuildTotal for each name among `totals`, with its duration and share; the costliest first. */
Table *totals_by_name(const Rows *totals);
