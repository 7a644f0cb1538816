/* The density of values, mirrored around their box. */
#pragma once

#include "plot/drawing.h"

void draw_violins(const Drawing *drawing);
