/* The last sections of a report: inputs and method, data files, and the PDF's appendix. */
#pragma once

#include "doc/document.h"

/* The id of the table of messages. */
#define MESSAGES_ID "inputs-messages"

void closing_add_sections(Document *document, const Dataset *results);

/* Empties the table of messages if callouts give every one of them already. */
void closing_drop_repeated_messages(Document *document, const Dataset *results);
