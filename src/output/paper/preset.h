/* The pages that figures are laid out for, and the width of each figure on them. */
#pragma once

#include "base/settings.h"
#include "doc/document.h"

typedef struct {
    const char *name;
    double column, full; /* widths, in points */
    double height;       /* of every figure; 0 for what each needs */
    double tallest;      /* that fits a page with its caption */
    double text_size;
} Preset;

/* The preset that report.preset names. */
const Preset *preset_of(const Settings *settings);

/* The width of one figure: its own, else report.figure_width. */
double figure_width(const Node *figure, const Settings *settings);

/* An Option's `check` for the width of a figure. */
const char *figure_width_check(const Value *width);
const char *figure_height_check(const Value *height);

/* The height of one figure; 0 for what it needs. A slide is always filled. */
double figure_height(const Node *figure, const Settings *settings);
