/* Lets a reader get from a shortened table to all of its rows. */
#pragma once

#include "doc/document.h"

/* The Schemas of the result tables that the page lists in part, and that are short enough to be
 * worth composing again without limits. */
GPtrArray *whole_tables_wanted(const Document *document, const Dataset *results);

/* Links each table that shows only part of a result table to the whole of it. That is a page, or in
 * a single file a section; or, where it is too long for either, its CSV. The whole consists of the
 * same tables in `uncut`, which gives them up, and of a plain one where those leave rows out. Both
 * documents must be finished. */
void whole_tables_add(Document *document, Document *uncut, const Dataset *results);
