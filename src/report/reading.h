/* The box on the first screen that says how the files were understood. */
#pragma once

#include "doc/document.h"

/* Without `has_roles`, it says only whether all was read. */
void reading_add(Section *summary, const Dataset *results, bool has_roles);
