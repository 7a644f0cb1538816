/* Text at a point, with a leader line. */
#pragma once

#include "plot/layout.h"

void note_draw(Layout *layout, const Datum *note);
