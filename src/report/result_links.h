/* Leads from a result's name to its own trend or comparison, and from a trend to its numbers. */
#pragma once

#include "doc/document.h"

/* Sets the link of each cell that names a result: to its page in the site, or else to its trend, or
 * else to its row in its analysis's section. Call it after document_finish. */
void result_links_add(Document *document, const Dataset *results);
