/* The PDF's title block, running header and footer, from their XML templates. */
#pragma once

#include "output/pdf/flow.h"

/* Each element of the rendered template is a line of text; its name chooses the style:
 * logo, title, subtitle, line or notice in a block, and left, centre or right in a header or
 * footer. Returns a scene of `width`, or NULL after a usage error. */
Scene *pdf_template_lay_out(Styling *styling, const char *template_name, Value *variables,
                            double width);
