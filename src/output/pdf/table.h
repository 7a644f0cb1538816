/* Lays out a table as one block a row, so that it can break between pages. */
#pragma once

#include "output/pdf/flow.h"

void flow_table(Flow *flow, const Node *node);
