/* LaTeX for a paper: tables/ID.tex, figures/ID.tex, figures.tex and numbers.tex. */
#pragma once

#include "base/bundle.h"
#include "output/styling.h"

void latex_write(const Document *document, const Dataset *results, Styling *styling, Bundle *files);
