/* Lets a reader get from a shortened table to all of its rows. */
#pragma once

#include "doc/document.h"

/* Links each table that shows only part of a result table to the whole of it. That is an page, or
 * in a single file a section; or, where it is too long for either, its CSV. Call it after
 * document_finish. */
void whole_tables_add(Document *document, const Dataset *results, bool is_single_file);
