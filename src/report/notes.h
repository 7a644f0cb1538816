/* The team's own notes: Markdown becomes nodes, and raw HTML stays text. */
#pragma once

#include "doc/document.h"

void notes_add(Section *section, const char *markdown);
