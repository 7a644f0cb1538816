/* The page: the document as template variables, rendered through page.html and report.css. */
#pragma once

#include "base/bundle.h"
#include "output/look.h"

/* Adds index.html and report.css. False after a usage error in a template. */
bool html_write(const Document *document, Look *look, Bundle *files);

/* Appends the style sheet in the look's theme. */
bool html_style_sheet(Look *look, GString *out);
