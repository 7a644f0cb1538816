/* The numbers that the user declared under `numbers`, to be quoted in text. */
#pragma once

#include "figure/declared.h"

/* Replaces the table `numbers` of `results`, if any are declared. One that has lost its data is an
 * error, and then this returns false. `figures` holds DeclaredFigure. */
bool numbers_compute(const DataSources *sources, const GPtrArray *figures, Dataset *results,
                     Diagnostics *diagnostics);

/* `text` with each {{NAME}} of that table replaced by its text, passed through `escape` if given.
 */
const char *numbers_expand(const char *text, const Dataset *results,
                           const char *(*escape)(const char *));

/* Reports a {{NAME}} in `text` that is no declared number, and returns false.  */
bool numbers_check_text(const char *text, const Settings *settings, Place place,
                        Diagnostics *diagnostics);
