/* Leads from a result's name to where it is drawn or listed, and from a trend to its numbers. */
#pragma once

#include "doc/document.h"

/* Links each cell and span that names a result, in the document and in its table pages, to the
 * first of: its page in the site, its trend, its section's chart of changes, its row in its
 * section, and its row among the changes. One that has none of these stays plain text. */
void result_links_add(Document *document);
