/* Markdown, for a pull-request comment or a job summary. */
#pragma once

#include "doc/document.h"

/* summary.md: the title, and the nodes marked IN_SUMMARY, within the size of a comment. */
void markdown_write_summary(const Document *document, GString *out);

void markdown_write_node(const Node *node, GString *out);
