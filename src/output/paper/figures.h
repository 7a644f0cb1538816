/* Each chart as a file of its own, laid out afresh at the size at which it will be printed. */
#pragma once

#include "base/bundle.h"
#include "output/look.h"

typedef struct {
    const char *name;
    double column, full; /* widths, in points */
    double height;       /* of every figure; 0 for what each needs */
    double tallest;      /* that fits a page with its caption */
    double text_size;
} Preset;

/* The preset that report.preset names. */
const Preset *preset_of(const Settings *settings);

/* "column", "full", or a length such as 8cm, 3.3in, 85mm or 240pt; NaN for anything else. */
double figure_width_points(const char *text, const Preset *preset);

/* The width of one figure: its own, else report.figure_width. */
double figure_width(const Node *figure, const Settings *settings);

/* Adds figures/ID.FORMAT for each of report.figure_formats, and warns of any figure that cannot
 * meet its preset. False after an error. */
bool figures_write(const Document *document, Look *look, Bundle *files);
