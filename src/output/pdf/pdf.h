/* The typeset report. */
#pragma once

#include "base/bundle.h"
#include "output/styling.h"

/* Adds report.pdf. False after an error, which has been reported. */
bool pdf_write(const Document *document, Styling *styling, Bundle *files);
