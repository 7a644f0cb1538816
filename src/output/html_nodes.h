/* The document's sections as template variables; docs/templates.md lists them. */
#pragma once

#include "base/bundle.h"
#include "output/styling.h"

typedef struct {
    const Document *document;
    Styling *styling;
    const Bundle *embedded; /* for a single file, the files that its links embed; else NULL */
    bool gives_values;      /* its script reads the values of its charts */
} Page;

void html_set_section(const Page *page, Value *map, const Section *section);

/* Sets the list `spans`. */
void html_set_spans(Value *map, const Rich *text);

/* Its class in report.css; NULL for plain text. */
const char *tone_name(Tone tone);
