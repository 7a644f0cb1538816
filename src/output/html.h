/* The page, rendered through page.html and report.css. False after a usage error in a template. */
#pragma once

#include "base/bundle.h"
#include "output/look.h"

/* Adds index.html, and the style sheet, script and logo that it links to. */
bool html_write(const Document *document, Look *look, Bundle *files);

/* Adds an index.html that holds its style, fonts and logo, and the CSVs already in `files`. */
bool html_write_single_file(const Document *document, Look *look, Bundle *files);
