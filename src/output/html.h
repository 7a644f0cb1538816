/* The page, rendered through page.html and report.css. False after a usage error in a template. */
#pragma once

#include "base/bundle.h"
#include "output/styling.h"

/* Adds index.html, and the files that it links to. */
bool html_write(const Document *document, Styling *styling, Bundle *files);

/* Adds an index.html that holds its style, fonts and logo, and the CSVs already in `files`. */
bool html_write_single_file(const Document *document, Styling *styling, Bundle *files);

/* Adds the style sheet, script, fonts and logo. */
bool html_write_assets(const Document *document, Styling *styling, Bundle *files);

/* Renders one page, which finds those files at `root` ("" or "../"). It adds the page's own
 * variables to `variables`. */
bool html_write_page(const Document *document, Styling *styling, const char *template,
                     const char *root, Value *variables, GString *out);
