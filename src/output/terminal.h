/* The document as text for a terminal. Figures are left out. */
#pragma once

#include "doc/document.h"

typedef struct {
    size_t width; /* in columns */
    bool colour;
} Terminal;

/* Standard output: its window's width or COLUMNS, and colour only on a terminal without NO_COLOR.
 * A pipe has no width, so that a log gets whole lines. */
Terminal terminal_of_stdout(void);

/* The section's nodes that are marked IN_TERMINAL. */
void terminal_write_section(const Section *section, Terminal terminal, GString *out);
