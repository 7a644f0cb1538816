/* The team's say in a document: report.notes and report.sections. */
#pragma once

#include "base/settings.h"
#include "doc/document.h"

/* Adds each note to the section that its key names, or else as a section with that title. */
void arrange_add_notes(Document *document, const Settings *settings, const Dataset *results);

/* Keeps the sections listed, in that order, after the summary. */
void arrange_sections(Document *document, const Settings *settings);

/* Whether every entry of report.sections names a section; reports a usage error if not. */
bool arrange_check(const Settings *settings, Diagnostics *diagnostics);
