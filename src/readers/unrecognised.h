/* What to say of a file that no reader takes. */
#pragma once

#include "input/source.h"

/* Sets `passed` to the reason, or reports an error. Most such files are simply not results, so a
 * warning goes only to one that plainly holds some, may be broken results, or was `named` as a
 * PATH. */
void explain_unrecognised(Source *source, bool named);
