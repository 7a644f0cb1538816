/* What every template can use. */
#pragma once

#include "base/value.h"
#include "doc/document.h"

/* The variables that every template has: title, date, commit and so on. The caller frees them. */
Value *template_variables(const Document *document);
