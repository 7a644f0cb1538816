/* Each chart as a file of its own, laid out afresh at the size at which it will be printed. */
#pragma once

#include "base/bundle.h"
#include "output/styling.h"

/* Adds figures/ID.FORMAT for each of report.figure_formats, and warns of any figure that cannot
 * meet its preset. False after an error. */
bool figures_write(const Document *document, Styling *styling, Bundle *files);
