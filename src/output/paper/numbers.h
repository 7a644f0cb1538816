/* numbers.tex: a macro for each declared and each headline number, and a key for each tracked
 * result. */
#pragma once

#include "base/bundle.h"
#include "doc/document.h"

void latex_write_numbers(const Document *document, const Dataset *results, const char *prefix,
                         Bundle *files);
