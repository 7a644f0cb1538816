/* Puts the figures and tables that the user declared into the document. */
#pragma once

#include "base/settings.h"
#include "doc/document.h"

/* Checks their sizes and captions, and the numbers that notes and captions quote. A LaTeX caption
 * may hold any command only if it is from the command line, or `trusts_file`. */
bool own_figures_check(const Settings *settings, bool trusts_file, Diagnostics *diagnostics);

/* `figures` holds DeclaredFigure. Each goes to its `section`, which is added if there is none. */
void own_figures_add(Document *document, const GPtrArray *figures, const Dataset *results);

/* The title of the section that an entry of `figures` goes to. */
const char *own_figure_section(const Value *entry);

/* The first section that a setting means by `name`; or NULL. */
Section *section_named(const Document *document, const char *name);
