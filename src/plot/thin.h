/* Keeps a chart light however much data it has. */
#pragma once

#include "plot/layout.h"

/* The data worth drawing at this size, with every extreme. The caller frees it. */
GArray *thin_data(const Layout *layout, const Series *series);
