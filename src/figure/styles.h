/* One name keeps one colour and marker in all figures. */
#pragma once

#include "base/value.h"
#include "doc/chart.h"

/* Styles the series of a GPtrArray of Chart by their names. Names that share a chart differ.
 * `pins` is report.styles, or NULL. */
void styles_share(const GPtrArray *charts, const Value *pins);

/* The same for charts that the report drew by itself, in which a reference stays grey. */
void styles_share_colours(const GPtrArray *charts);

/* An Option's `check` for report.styles. */
const char *styles_check(const Value *styles);

/* Applies report.styles to the series that it names. */
void styles_pin(Chart *chart, const Value *styles);
